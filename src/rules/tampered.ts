import { commonestFirst } from "../ecosystems/origins.ts";
import { PACKAGE_TYPES } from "../ecosystems/package-types.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { Package } from "../model/package.ts";
import { placeKey } from "../model/release.ts";
import { truncate } from "../model/text.ts";
import type { Breach } from "../model/violation.ts";
import type { Comparison } from "./comparison.ts";

const SHOWN_LENGTH = 28;

export function tamperedReleases(comparison: Comparison): Breach[] {
  const [checksumProblem, hostProblem] = [checksumTest(comparison), hostTest(comparison)];
  return comparison.touched.flatMap((dependency): Breach[] => {
    const problems = [checksumProblem(dependency), hostProblem(dependency)].filter((one) => one !== undefined);
    if (problems.length === 0) return [];
    const message = `${problems.join(" ")} Find out why, or restore the base's entry and lock again.`;
    return [{ rule: "tampered", package: dependency, message }];
  });
}

function checksumTest({ base, head, predecessorsOf, isSameFormat }: Comparison): (one: Package) => string | undefined {
  const summed = base.packages.filter(({ checksums, ownRegistry }) => checksums && !ownRegistry);
  const anywhere = new Map(summed.map((one) => [one.purl, one]));
  const kept = new Set(head.packages.filter(({ checksums }) => checksums).map(placeKey));
  // A file that is added beside one that keeps its checksum has lost nothing.
  const isHeir = (old: Package, current: Package): boolean =>
    isSameFormat(old, current) && (old.file === current.file || !kept.has(placeKey(old)));
  return (dependency) => {
    const near = predecessorsOf(dependency).filter(({ purl }) => purl === dependency.purl);
    const pinned = near.find((one) => isHeir(one, dependency) && losesChecksum(one, dependency));
    if (pinned?.checksums) {
      const loss = dependency.checksums ? "has a weaker kind of checksum" : "has lost its checksum";
      return `The same release ${loss}, where the base has ${shown(pinned.checksums)}.`;
    }
    if (!dependency.checksums) return undefined;
    const hasManyFiles = PACKAGE_TYPES.get(dependency.type)?.hasManyFiles;
    // Another project may lock other files of the release, or take its name from another registry.
    const far = hasManyFiles || dependency.ownRegistry ? undefined : anywhere.get(dependency.purl);
    const before = near.length > 0 || !far ? near : [far];
    const known = byAlgorithm(before);
    for (const [algorithm, now] of byAlgorithm([dependency])) {
      const then = known.get(algorithm) ?? now;
      const [added, lost] = [without(now, then), without(then, now)];
      // Files are added to a release later, and a tool locks those that its platforms need. A swap is neither.
      const isSwap = added.length === lost.length && before.some((one) => isSameFormat(one, dependency));
      if (added.length === 0 || (hasManyFiles && lost.length < then.length && !isSwap)) continue;
      return `The same release has another checksum: ${shown(added)}, where the base has ${shown([...lost, ...then])}.`;
    }
    return undefined;
  };
}

/** Other bytes would pass where the checksum is dropped, or gives way to a weaker kind that can't be compared with it. */
function losesChecksum(before: Package, after: Package): boolean {
  if (!before.checksums || PACKAGE_TYPES.get(after.type)?.needsChecksum) return false;
  // A copy that is bundled in another package has neither checksum nor address.
  if (!after.checksums) return before.host === undefined || after.host !== undefined;
  const [then, now] = [[...byAlgorithm([before]).keys()], [...byAlgorithm([after]).keys()]];
  const strengthOf = (algorithms: string[]): number =>
    Math.max(...algorithms.map((algorithm) => Number(/^sha(\d+)$/.exec(algorithm)?.[1] ?? 0)));
  return !now.some((algorithm) => then.includes(algorithm)) && strengthOf(now) < strengthOf(then);
}

function hostTest(comparison: Comparison): (one: Package) => string | undefined {
  const { base, touched, isFromPublicHost } = comparison;
  const used = new Set(base.packages.map(({ host }) => host));
  const types = new Set(base.packages.map(({ type }) => type));
  const typesWithHosts = new Set(base.packages.filter(({ host }) => host).map(({ type }) => type));
  // A lockfile that mostly names no host leaves it to the usual registry.
  const publicTypes = new Set(
    [...groupBy(base.packages, ({ file, type }) => `${type} ${file}`).values()].flatMap((packages) =>
      packages.some(isFromPublicHost) || usualHost(packages) === undefined ? (packages[0]?.type ?? []) : [],
    ),
  );
  const revealed = new Map(
    [...groupBy(touched, ({ file }) => file)].map(([file, packages]) => [
      file,
      namesHostsFirst(packages, typesWithHosts, comparison) ? usualHost(packages) : undefined,
    ]),
  );
  return (dependency) => {
    const { host, type, file, purl, fromGit } = dependency;
    if (used.has(host) || host === undefined || host === revealed.get(file)) return undefined;
    if (isFromPublicHost(dependency) && (publicTypes.has(type) || !types.has(type))) return undefined;
    // Package managers spell the address of one git repository differently.
    const isRespelled = (one: Package): boolean =>
      one.fromGit === true && one.purl === purl && !comparison.isSameFormat(one, dependency);
    if (fromGit && comparison.predecessorsOf(dependency).some(isRespelled)) return undefined;
    return `It is downloaded from ${host}, which the base never used.`;
  };
}

/** The file is the first of its project to name a registry, so the base may well have used the same. */
function namesHostsFirst(
  packages: readonly Package[],
  typesWithHosts: ReadonlySet<string>,
  { predecessorsOf, isSameFormat }: Comparison,
): boolean {
  if (packages.some((after) => predecessorsOf(after).some((before) => isSameFormat(before, after)))) return false;
  const before = packages.flatMap(predecessorsOf);
  return before.length > 0 ? usualHost(before) === undefined : !packages.some(({ type }) => typesWithHosts.has(type));
}

function usualHost(packages: readonly Package[]): string | undefined {
  return commonestFirst(packages.map(({ host }) => host))[0];
}

function byAlgorithm(packages: readonly Package[]): Map<string, string[]> {
  const all = packages.flatMap(({ checksums = [] }) => checksums);
  const spelled = all.map((checksum) => (/:[\da-f]+$/i.test(checksum) ? checksum.toLowerCase() : checksum));
  return groupBy(unique(spelled), (checksum) => checksum.slice(0, checksum.indexOf(":")));
}

function without(checksums: readonly string[], others: readonly string[]): string[] {
  const unwanted = new Set(others);
  return checksums.filter((checksum) => !unwanted.has(checksum));
}

function shown([checksum = ""]: readonly string[]): string {
  return truncate(checksum, SHOWN_LENGTH);
}
