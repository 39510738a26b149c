import { systemFacts } from "../ecosystems/system-release.ts";
import type { Release } from "../model/package.ts";

export interface Distribution {
  /** As `db sync --ecosystem` takes it. */
  readonly key: string;
  readonly osvName: string;
  readonly type: "apk" | "deb" | "rpm";
  /** What os-release files and PURLs call it, besides its key. */
  readonly ids?: readonly string[];
  /** Finds the release in an os-release's version. Absent for a distribution that has none. */
  readonly release?: RegExp;
  /** The suffixes of OSV's ecosystems for a release. Default: the release itself. With none, OSV is asked about all. */
  readonly suffixes?: (release: string) => readonly string[];
  /** The reverse, and undefined for another product of the same maker. */
  readonly releaseOfSuffix?: (suffix: string) => string | undefined;
  /** Default: advisories name source packages. */
  readonly names?: "binary" | "both";
}

/** A release of an OS package, as its distribution's advisories name it. */
export interface Filing {
  readonly distribution: Distribution;
  readonly release: string;
  readonly names: readonly string[];
  readonly version: string;
}

const MAJOR = /^\d+/;
const MINOR = /^\d+\.\d+/;

export const DISTRIBUTIONS: readonly Distribution[] = [
  { key: "almalinux", osvName: "AlmaLinux", type: "rpm", ids: ["alma"], release: MAJOR, names: "binary" },
  { key: "alpaquita", osvName: "Alpaquita", type: "apk", release: /^(?:\d+|stream)/ },
  {
    key: "alpine",
    osvName: "Alpine",
    type: "apk",
    release: MINOR,
    suffixes: (release) => [`v${release}`],
    releaseOfSuffix: (suffix) => suffix.slice(1),
  },
  { key: "azurelinux", osvName: "Azure Linux", type: "rpm", ids: ["mariner", "cbl-mariner"], release: MAJOR },
  {
    key: "bellsoft-hardened-containers",
    osvName: "BellSoft Hardened Containers",
    type: "apk",
    release: /^(?:\d+|stream)/,
  },
  { key: "chainguard", osvName: "Chainguard", type: "apk", names: "both" },
  { key: "cleanstart", osvName: "CleanStart", type: "apk", names: "both" },
  {
    key: "debian",
    osvName: "Debian",
    type: "deb",
    release: /^(?:\d+|sid)/,
    releaseOfSuffix: (suffix) => suffix.split(".")[0],
  },
  { key: "echo", osvName: "Echo", type: "deb" },
  { key: "mageia", osvName: "Mageia", type: "rpm", release: MAJOR },
  { key: "minimos", osvName: "MinimOS", type: "apk", names: "both" },
  {
    key: "openeuler",
    osvName: "openEuler",
    type: "rpm",
    release: /^\d+\.\d+-lts(?:-sp\d+)?/,
    suffixes: (release) => [release.toUpperCase()],
    releaseOfSuffix: (suffix) => suffix.toLowerCase(),
  },
  {
    key: "opensuse",
    osvName: "openSUSE",
    type: "rpm",
    ids: ["opensuse-leap", "opensuse.leap", "opensuse-tumbleweed"],
    release: /^\d+\.\d+|^(?=\d{8})/,
    suffixes: (release) => [release === "" ? "Tumbleweed" : `Leap ${release}`],
    releaseOfSuffix: (suffix) => (suffix === "Tumbleweed" ? "" : /^Leap (\d+\.\d+)/.exec(suffix)?.[1]),
  },
  {
    key: "redhat",
    osvName: "Red Hat",
    type: "rpm",
    ids: ["rhel"],
    release: MAJOR,
    suffixes: () => [],
    releaseOfSuffix: (suffix) => /^enterprise_linux:(\d+)/.exec(suffix)?.[1],
    names: "binary",
  },
  { key: "rocky", osvName: "Rocky Linux", type: "rpm", ids: ["rocky-linux"], release: MAJOR, names: "both" },
  {
    key: "suse",
    osvName: "SUSE",
    type: "rpm",
    ids: ["sles"],
    release: /^\d+(?:\.[1-9]\d*)?/,
    suffixes: () => [],
    releaseOfSuffix: (suffix) =>
      /^Linux Enterprise (?:Server|Module for \D+) (\d+(?: SP\d+)?)(?:\.0)?(?:-LTSS)?$/
        .exec(suffix)?.[1]
        ?.replace(" SP", "."),
  },
  {
    key: "ubuntu",
    osvName: "Ubuntu",
    type: "deb",
    release: MINOR,
    suffixes: (release) => (/[02468]\.04$/.test(release) ? [`${release}:LTS`, `Pro:${release}:LTS`] : [release]),
    // FIPS and real-time builds are other products.
    releaseOfSuffix: (suffix) => /^(?:Pro:)?(\d+\.\d+)(?::LTS)?$/.exec(suffix)?.[1],
  },
  { key: "wolfi", osvName: "Wolfi", type: "apk", names: "both" },
];

/** Some SBOMs name a release in words. */
const CODENAMES = new Map(
  [
    "jessie=8 stretch=9 buster=10 bullseye=11 bookworm=12 trixie=13 forky=14",
    "trusty=14.04 xenial=16.04 bionic=18.04 focal=20.04 jammy=22.04 noble=24.04 resolute=26.04",
  ].flatMap((line) => line.split(" ").map((pair) => [pair.split("=")[0], pair.split("=")[1]] as const)),
);

/** From one of OSV's ecosystems, such as `Ubuntu:Pro:22.04:LTS`. */
export function placeOfEcosystem(ecosystem: string): Pick<Filing, "distribution" | "release"> | undefined {
  const [name, ...rest] = ecosystem.split(":");
  const distribution = DISTRIBUTIONS.find(({ osvName }) => osvName === name);
  const suffix = rest.join(":");
  // On a distribution with no releases, a suffix marks its rebuilds of language packages.
  if (!distribution || (suffix === "") !== (distribution.release === undefined)) return undefined;
  const release = distribution.releaseOfSuffix ? distribution.releaseOfSuffix(suffix) : suffix;
  return release === undefined ? undefined : { distribution, release };
}

export function osvEcosystemsOf({ distribution, release }: Filing): string[] {
  const suffixes = distribution.release ? (distribution.suffixes?.(release) ?? [release]) : [];
  return suffixes.length === 0 ? [distribution.osvName] : suffixes.map((suffix) => `${distribution.osvName}:${suffix}`);
}

/** For an OS package. A string is the reason why OSV can have no advisories about it. */
export function filingOf(packaged: Release): Filing | string {
  const { vendor, distro = "", binary, source } = systemFacts(packaged);
  // The qualifier comes first: a package from a vendor's own repository still runs on that distribution.
  const [, prefix, rest = distro] = /^([a-z][a-z.-]*)-(\d.*|[a-z]+)$/.exec(distro) ?? [];
  const id = prefix ?? vendor;
  const distribution = DISTRIBUTIONS.find(
    ({ key, ids, type }) => type === packaged.type && (key === id || ids?.includes(id)),
  );
  const release = distribution?.release ? distribution.release.exec(CODENAMES.get(rest) ?? rest)?.[0] : "";
  if (!distribution || release === undefined) {
    return distro === "" ? "its PURL names no distribution and release" : `OSV has no advisories for ${distro}`;
  }
  const { names: kind } = distribution;
  const names = new Set([...(kind === "binary" ? [] : [source.name]), ...(kind ? [binary.name] : [])]);
  return { distribution, release, names: [...names], version: kind === "binary" ? binary.version : source.version };
}

/** Such as `Debian 12`. */
export function labelOf({ distribution, release }: Filing): string {
  return `${distribution.osvName} ${release}`.trim();
}
