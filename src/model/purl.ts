import { PackageURL } from "packageurl-js";
import { isSystemType, purlOf, releaseOf, spellQualifiers } from "./release.ts";

export interface ParsedPurl {
  readonly type: string;
  /** As in `Release`. An OS package's name starts with its vendor: `debian/curl`. */
  readonly name: string;
  readonly version: string | null;
  /** In our own spelling: no subpath, and no qualifiers but an OS package's. */
  readonly purl: string;
}

interface PurlParts {
  readonly type: string;
  readonly segments: readonly string[];
  readonly version: string | null;
  readonly qualifiers: ReadonlyMap<string, string>;
  readonly subpath: string;
}

// `upstream` names the source package, under which distributions file their advisories.
const OS_QUALIFIERS = ["arch", "distro", "epoch", "upstream"];
const NEEDS_NAMESPACE = new Set(["maven", "swift"]);
/** Zero-width spaces, soft hyphens and direction marks, which come along when text is pasted. */
export const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/**
 * Undefined when `text` is no PURL. `statedName` is the name that an SBOM gives beside the PURL: it restores the case
 * and the end of a Go module's path, which some generators lose. `upstream` is an OS package's source, likewise.
 */
export function parsePurl(text: string, statedName?: string, upstream?: string): ParsedPurl | undefined {
  const parts = splitPurl(text);
  if (!parts || (NEEDS_NAMESPACE.has(parts.type) && parts.segments.length < 2)) return undefined;
  const { type, version } = parts;
  const { name, purl } = releaseOf(type, nameIn(parts, statedName), version ?? "");
  const spelled = (version === null ? purlOf(type, name) : purl) + qualifiersOf(parts, upstream);
  // GitHub's export has a type of its own for actions, and adds the folder. Advisories name the repository.
  if (type === "githubactions") return { type: "github", name: name.split("/", 2).join("/"), version, purl: spelled };
  return { type, name, version, purl: spelled };
}

/** All the qualifiers of a PURL, by their keys in lower case. */
export function qualifiersIn(text: string): Map<string, string> {
  return new Map(text.includes("?") ? splitPurl(text)?.qualifiers : []);
}

// Only the library's splitter is used. Its constructor lower-cases npm names and crashes on a short Go version.
function splitPurl(text: string): PurlParts | undefined {
  try {
    const [type, namespace, last, version, qualifiers, subpath] = PackageURL.parseString(
      text.replace(INVISIBLE, "").trim(),
    );
    if (!type || !last || !/^[a-z][a-z\d.+-]*$/i.test(type)) return undefined;
    const [path, mendedVersion] = mended(type.toLowerCase(), plain(`${namespace ?? ""}/${last}`), plain(version ?? ""));
    const segments = segmentsOf(path);
    // The library takes `pkg:npm/@1.0.0`, which has no name, for a name with a raw `@`.
    if (segments.at(-1)?.startsWith("@") !== false) return undefined;
    return {
      type: type.toLowerCase(),
      segments,
      version: mendedVersion || null,
      qualifiers: new Map(Array.from(new URLSearchParams(qualifiers), ([key, value]) => [key.toLowerCase(), value])),
      subpath: segmentsOf(subpath ?? "").join("/"),
    };
  } catch {
    return undefined;
  }
}

/** No name or version holds an escape, so one that is left was encoded twice. */
function plain(part: string): string {
  return part
    .replace(/%(?:25)*(?:2[BF]|3A|40|5[BD]|7E)/gi, (escaped) => decodeURIComponent(`%${escaped.slice(-2)}`))
    .replace(INVISIBLE, "")
    .trim();
}

/** Undoes what tools and people copy into a PURL from the ecosystem's own way of naming a release. */
function mended(type: string, path: string, version: string): [path: string, version: string] {
  switch (type) {
    case "npm": {
      // An alias or pnpm's peer suffix holds an `@` too, and the library splits at the last one.
      const [, name, start] = /^(\/?[^/][^@]*)@(.+)/s.exec(path) ?? [];
      return name === undefined ? [path, version] : [name, version ? `${start}@${version}` : (start ?? "")];
    }
    case "pypi": // Extras.
      return [path.replace(/\[.*/s, "").trim(), version.replace(/(?<=\w)\[.*/s, "")];
    case "maven":
      return [path.replace(/^\/([^/:]+):(?=[^/:]+$)/, "$1/"), version];
    case "swift":
      return [path.replace(/^\/?git@([^/:]+):/, "$1/"), version];
    default:
      return [path, version];
  }
}

function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "");
}

function nameIn(parts: PurlParts, statedName: string | undefined): string {
  const { type, segments } = parts;
  const path = segments.join("/");
  switch (type) {
    case "maven":
      return `${segments.slice(0, -1).join(".")}:${segments.at(-1)}`;
    case "cocoapods": // What follows a slash is a subspec.
      return segments[0] ?? path;
    case "conan": // The namespace is a vendor, which is no part of a recipe's name.
      return segments.at(-1) ?? path;
    case "swift": // Syft puts the package's identity after the repository's address.
      return (segments[0] === "github.com" ? segments.slice(0, 3).join("/") : path).replace(/\.git(?:\/.*)?$/s, "");
    case "golang":
      return withStatedCase(goModuleIn(path, parts, statedName), statedName);
    case "jsr":
    case "npm":
      return withStatedCase(withScope(path, statedName), statedName);
    case "nuget":
      return withStatedCase(path, statedName);
    default:
      return path;
  }
}

// A subpath should be a package inside the module, but Syft long cut every module path after its third segment.
function goModuleIn(path: string, { subpath, version }: PurlParts, statedName: string | undefined): string {
  if (subpath === "") return path;
  const whole = `${path}/${subpath}`;
  const endsInMajor = /(?:^|\/)v\d+$/.test(subpath) && whole.endsWith(`/${version?.split(".")[0]}`);
  return endsInMajor || whole.toLowerCase() === statedName?.toLowerCase() ? whole : path;
}

/** A namespace can only be a scope. A scope that is gone altogether may be in the stated name. */
function withScope(path: string, statedName: string | undefined): string {
  if (path.includes("/")) return path.startsWith("@") ? path : `@${path}`;
  return statedName?.replace(/^@[^/]+\//, "") === path ? statedName : path;
}

function withStatedCase(name: string, statedName: string | undefined): string {
  return statedName?.toLowerCase() === name ? statedName : name;
}

function qualifiersOf({ type, segments, qualifiers }: PurlParts, upstream: string | undefined): string {
  if (!isSystemType(type)) return "";
  const values = new Map(qualifiers);
  if (upstream && !values.has("upstream")) values.set("upstream", upstream);
  // Docker Scout's own qualifiers.
  const [system, release] = [values.get("os_name"), values.get("os_version")];
  if (system && release && !values.has("distro")) values.set("distro", `${system}-${release}`);
  // Trivy gives Alpine's release as a bare number, and look-ups want `alpine-3.20.0`.
  const distro = values.get("distro") ?? "";
  if (type === "apk" && segments[0] === "alpine" && /^\d/.test(distro)) values.set("distro", `alpine-${distro}`);
  return spellQualifiers(OS_QUALIFIERS.map((key) => [key, values.get(key)]));
}
