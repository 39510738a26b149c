import type { Package, Release } from "./package.ts";

const LOWER_CASE_NAMES = new Set(["alpm", "apk", "bitnami", "composer", "deb", "hex", "oci", "pub"]);
// Their PURLs are lower case, but advisories name a repository as its owner spells it.
const LOWER_CASE_PURLS = new Set(["bitbucket", "github", "gitlab"]);
const UNSAFE = /[^\w.~:-]+/g;
const UNSAFE_IN_PATH = /[^\w.~:/-]+/g;

/** The release of a package that its ecosystem calls `name`. */
export function releaseOf(type: string, name: string, version: string): Release {
  const spelled = spellName(type, name);
  return { purl: `pkg:${type}/${pathOf(type, spelled)}@${encodePurlPart(version)}`, type, name: spelled, version };
}

/** The PURL of a package, or of one of its releases. */
export function purlOf(type: string, name: string, version = ""): string {
  const { purl } = releaseOf(type, name, version);
  return version === "" ? purl.slice(0, -1) : purl;
}

/** As it follows a PURL. Qualifiers with no value are left out. */
export function spellQualifiers(qualifiers: readonly (readonly [key: string, value: string | undefined])[]): string {
  const kept = qualifiers.flatMap(([key, value]) => (value ? [`${key}=${encodePurlPart(value)}`] : []));
  return kept.length === 0 ? "" : `?${kept.join("&")}`;
}

/** The name and version in a PURL of our own making. One from outside goes through `parsePurl`, which loads slowly. */
export function splitOwnPurl(purl: string): Pick<Release, "name" | "version"> {
  const [, type, path = purl, version = ""] = /^pkg:([^/]+)\/([^@]+)@([^?]*)/.exec(purl) ?? [];
  return {
    name: decodeURIComponent(type === "maven" ? path.replace("/", ":") : path),
    version: decodeURIComponent(version),
  };
}

/** PEP 503's spelling, under which two names of a package, an extra or a group are equal. */
export function normalisePep503(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

export function encodePurlPart(text: string): string {
  return escaped(text, UNSAFE);
}

function spellName(type: string, name: string): string {
  if (type === "pypi") return normalisePep503(name);
  return LOWER_CASE_NAMES.has(type) ? name.toLowerCase() : name;
}

function pathOf(type: string, name: string): string {
  const path = type === "maven" ? name.replace(":", "/") : name;
  const cased = LOWER_CASE_PURLS.has(type) ? path.toLowerCase() : path;
  return cased[0] === "@" ? `%40${escaped(cased.slice(1), UNSAFE_IN_PATH)}` : escaped(cased, UNSAFE_IN_PATH);
}

/** Looking costs a tenth of replacing, and there is seldom anything to replace. */
function escaped(text: string, unsafe: RegExp): string {
  return text.search(unsafe) === -1 ? text : text.replace(unsafe, percentEncode);
}

// encodeURIComponent would leave `!'()*` alone, and throws on half a surrogate pair.
function percentEncode(text: string): string {
  return Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
}

export function isSystemType(type: string): boolean {
  return type === "deb" || type === "apk" || type === "rpm";
}

/** The same for one release in one file. */
export function placeKey({ purl, file }: Pick<Package, "purl" | "file">): string {
  return `${purl} ${file}`;
}
