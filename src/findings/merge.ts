import { type Advisory, isCve, MALWARE_ID, mergeDetails } from "../model/advisory.ts";
import { append, reachable, unique } from "../model/collections.ts";
import { idsOf } from "../model/finding.ts";
import { compareText } from "../model/text.ts";
import type { Ordering } from "../versions/ordering.ts";

/** One record for each flaw of a release. Records that share an id or alias are one flaw, transitively. */
export function mergeAdvisories(advisories: readonly Advisory[], ordering: Ordering | undefined): Advisory[] {
  const named = advisories.map((advisory) => ({ ...advisory, aliases: unique(idsOf(advisory)) }));
  // One source's unnamed malware is what another source has a record for.
  const identified = named.some(({ id, malicious }) => malicious && id !== MALWARE_ID);
  return connectedGroups(named.filter(({ id }) => !identified || id !== MALWARE_ID)).map((group) =>
    mergeGroup(group, ordering),
  );
}

function connectedGroups(advisories: readonly Advisory[]): Advisory[][] {
  const byId = new Map<string, Advisory[]>();
  for (const advisory of advisories) for (const id of advisory.aliases) append(byId, id, advisory);
  const groupOf = new Map<Advisory, Advisory[]>();
  const groups: Advisory[][] = [];
  for (const advisory of advisories) {
    let group = groupOf.get(advisory);
    if (!group) {
      groups.push((group = []));
      const reached = reachable([advisory], ({ aliases }) => aliases.flatMap((id) => byId.get(id) ?? []));
      for (const member of reached) groupOf.set(member, group);
    }
    group.push(advisory);
  }
  return groups;
}

function mergeGroup(group: readonly Advisory[], ordering: Ordering | undefined): Advisory {
  const ids = unique(group.flatMap((advisory) => advisory.aliases)).sort(compareIds);
  const [id = MALWARE_ID] = [...ids.filter(isCve), ...group.map((advisory) => advisory.id).sort(compareIds)];
  // GitHub's records are reviewed, and have the best titles.
  const ranked = group.toSorted((a, b) => Number(b.id.startsWith("GHSA-")) - Number(a.id.startsWith("GHSA-")));
  return {
    id,
    aliases: ids.filter((alias) => alias !== id),
    upstream: unique(group.flatMap((advisory) => advisory.upstream)),
    ...mergeDetails(ranked),
    fixedVersion: highest(
      group.flatMap((advisory) => advisory.fixedVersion ?? []),
      ordering,
    ),
    ...(group.every((advisory) => advisory.isFixUnknown) && { isFixUnknown: true }),
    malicious: group.some((advisory) => advisory.malicious),
    ...(group.some((advisory) => advisory.isAboutUpload) && { isAboutUpload: true }),
    informational: group.every((advisory) => advisory.informational) ? (group[0]?.informational ?? null) : null,
  };
}

/** CVEs come first, by year and then by number. */
function compareIds(a: string, b: string): number {
  if (!isCve(a) || !isCve(b)) return Number(isCve(b)) - Number(isCve(a)) || compareText(a, b);
  return compareText(a.slice(0, 8), b.slice(0, 8)) || Number(a.slice(9)) - Number(b.slice(9));
}

function highest(versions: readonly string[], ordering: Ordering | undefined): string | null {
  const ordered = ordering && versions.length > 1 ? versions.filter((version) => ordering.isValid(version)) : [];
  return ordered.sort((a, b) => ordering?.compare(b, a) ?? 0)[0] ?? versions[0] ?? null;
}
