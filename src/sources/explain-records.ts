import { isHijackRecord, missingAliases, recordsLacking } from "../advisories/corrections.ts";
import { detailsOfListing, type KevEntry } from "../advisories/kev.ts";
import type { NeutralRecord } from "../advisories/record.ts";
import { loadOrdering } from "../ecosystems/package-types.ts";
import { isCve } from "../model/advisory.ts";
import { unique, uniqueBy } from "../model/collections.ts";
import { type AffectedPackage, CISA_DEADLINE, type ExplanationPart, eventAt } from "../model/explanation.ts";
import { idsOf } from "../model/finding.ts";
import { compareText } from "../model/text.ts";
import { type AffectedVersions, intervalsIn } from "../versions/ranges.ts";

/** `id`, and the ids that the feeds fail to join it with. */
export function idsToAsk(id: string): string[] {
  return [id, ...missingAliases(id), ...recordsLacking(id)];
}

/** Each id of the flaw, and the CVEs that lend it evidence. A distribution's record inherits those without being them. */
export function idsIn(id: string, records: readonly NeutralRecord[]): { ids: string[]; cves: string[] } {
  const own = ownRecords(id, records);
  const ids = unique([...idsToAsk(id), ...own.flatMap(idsOf)]);
  const inherited = own.flatMap((record) => (record.id === id ? record.upstream : []));
  return { ids, cves: unique([...ids, ...inherited]).filter(isCve) };
}

/** The records under any id of the flaw, from a store that knows a record by each of its aliases. */
export async function recordsOfFlaw(
  id: string,
  about: (id: string) => NeutralRecord[] | Promise<NeutralRecord[]>,
): Promise<NeutralRecord[]> {
  const aboutAll = async (ids: readonly string[]): Promise<NeutralRecord[]> =>
    (await Promise.all(ids.map(async (each) => about(each)))).flat();
  return aboutAll(idsIn(id, await aboutAll(idsToAsk(id))).ids);
}

/** What OSV records and CISA's entries say. */
export async function readRecords(
  id: string,
  records: readonly NeutralRecord[],
  listings: readonly KevEntry[],
): Promise<Omit<ExplanationPart, "evidence" | "credit" | "diagnostics">> {
  const rankOf = (record: NeutralRecord): number => {
    if (record.id === id && !isCve(id)) return 0;
    return record.id.startsWith("GHSA-") ? 1 : 2;
  };
  // The first advisory tends to describe the flaw itself, and later ones a product that has it.
  const ranked = uniqueBy(records, (record) => record.id).sort(
    (a, b) => rankOf(a) - rankOf(b) || compareText(a.published ?? "9999", b.published ?? "9999"),
  );
  const own = ownRecords(id, ranked);
  const entries = ranked.flatMap((record) => record.affected);
  return {
    ids: idsIn(id, ranked).ids,
    details: [...own, ...listings.map(detailsOfListing)],
    malicious: own.some((record) => record.malicious || isHijackRecord(record.id)),
    attackers: [],
    timeline: [
      ...own.flatMap((record) => eventAt(record.published, `${record.id} published`)),
      ...listings.flatMap(({ dueDate }) => eventAt(dueDate, CISA_DEADLINE)),
    ],
    packages: await Promise.all(entries.map((entry) => packageOf(entry.type, entry.name, entry))),
  };
}

export async function packageOf(type: string, name: string, entry: AffectedVersions): Promise<AffectedPackage> {
  const ordering = await loadOrdering(type);
  const ranges = (entry.ranges ?? [])
    .flatMap((range) => intervalsIn(range, ordering))
    .map(({ start, end }) => ({
      introduced: start ?? null,
      fixed: end?.kind === "fixed" ? end.version : null,
      lastAffected: end?.kind === "last_affected" ? end.version : null,
    }));
  return { type, name, ranges, versions: ranges.length > 0 ? [] : (entry.versions ?? []) };
}

function ownRecords(id: string, records: readonly NeutralRecord[]): NeutralRecord[] {
  return records.filter((record) => record.id === id || record.upstream.length === 0 || record.aliases.includes(id));
}
