import { folderOf, nameOf } from "../files/paths.ts";
import type { Release } from "../model/package.ts";
import { isSystemType, releaseOf, spellQualifiers } from "../model/release.ts";
import type { OsRelease, SystemPackage } from "./artifact.ts";

/** Where a PURL's vendor is not the `ID` of os-release. */
const VENDORS = new Map([
  ["rhel", "redhat"],
  ["opensuse-leap", "opensuse"],
  ["opensuse-tumbleweed", "opensuse"],
]);

/** Its PURL holds all that a look-up needs, spelled as Syft spells it, so that nothing is lost in an SBOM. */
export function systemRelease({ type, name, version, arch, epoch, upstream }: SystemPackage, os: OsRelease): Release {
  const release = releaseOf(type, `${VENDORS.get(os.id) ?? os.id.replaceAll("/", "-")}/${name}`, version);
  const distro = os.version === "" ? os.id : `${os.id}-${os.version}`;
  return { ...release, purl: release.purl + spellQualifiers(Object.entries({ arch, distro, epoch, upstream })) };
}

/** What the PURL of an OS package tells. Versions hold their epochs. */
export interface SystemFacts {
  readonly vendor: string;
  /** The `distro` qualifier, such as `debian-12`. */
  readonly distro: string | undefined;
  readonly binary: { readonly name: string; readonly version: string };
  readonly source: { readonly name: string; readonly version: string };
}

export function systemFacts({ purl, type, name: whole, version: written }: Release): SystemFacts {
  const qualifiers = new URLSearchParams(purl.split("?")[1]);
  const name = nameOf(whole);
  const epoch = qualifiers.get("epoch") ?? "0";
  const version = epoch === "0" || /^\d+:/.test(written) ? written : `${epoch}:${written}`;
  const upstream = qualifiers.get("upstream") ?? name;
  // A source rpm's file name has no epoch, so its version is of no use.
  const [sourceName = name, sourceVersion = version] =
    type === "rpm" && upstream.endsWith(".rpm") ? [upstream.split("-").slice(0, -2).join("-")] : upstream.split("@");
  return {
    vendor: folderOf(whole).toLowerCase(),
    distro: qualifiers.get("distro")?.toLowerCase(),
    binary: { name, version },
    source: { name: sourceName, version: sourceVersion },
  };
}

/** Built from the kernel's source, and so listed with all of its flaws, though a container runs on its host's kernel. */
export function isFromKernel(release: Release): boolean {
  const { binary, source } = systemFacts(release);
  if (release.type === "rpm") return /^kernel(?:$|-(?:headers|source|default|rt|64k|uek)\b)/.test(source.name);
  const isNamedSo = /^linux-(?:libc-dev|headers|kbuild|image|modules|tools|(?:[\w.]+-){1,3}(?:headers|tools))\b/.test(
    binary.name,
  );
  return isNamedSo || /^linux(?:$|-(?:\d|lts|signed))/.test(source.name);
}

/** Another version of a package. For an OS package it is one that an advisory names, and so that of its source. */
export function atVersion(owner: Release, version: string): Release {
  const release = releaseOf(owner.type, owner.name, version);
  const distro = isSystemType(owner.type) ? systemFacts(owner).distro : undefined;
  if (distro === undefined) return release;
  const upstream = systemFacts(owner).source.name;
  return { ...release, purl: release.purl + spellQualifiers(Object.entries({ distro, upstream })) };
}

/** The release whose version a fix is to be compared with. */
export function asAdvised(owner: Release): Release {
  return isSystemType(owner.type) ? atVersion(owner, systemFacts(owner).source.version) : owner;
}
