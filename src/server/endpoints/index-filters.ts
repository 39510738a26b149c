import type { Database } from "../../database/database.ts";
import { unique } from "../../model/collections.ts";
import { type DateField, entryOf, type Index, type IndexDocument } from "../documents/indices.ts";
import { type MatchingRows, partsOfKey, rankedKey, selectKeys } from "../paging.ts";
import { CVE_FORMAT, isWithin, type Parameter, type Query, quoted } from "../query.ts";
import { invalidParameters, Refusal } from "../refusal.ts";

export interface Order {
  readonly sort: DateField;
  readonly order: "asc" | "desc";
}

const DAY_FORMAT = "YYYY-MM-DD";

const PERIODS: readonly { readonly field: DateField; readonly start: string; readonly end: string }[] = [
  { field: "_timestamp", start: "lastModStartDate", end: "lastModEndDate" },
  { field: "_timestamp", start: "updatedAtStartDate", end: "updatedAtEndDate" },
  { field: "date_added", start: "pubStartDate", end: "pubEndDate" },
  { field: "date_added", start: "date", end: "date" },
];

/** Those that an index can honour. With no index, those that any can. */
export function filtersOf(index?: Index): Parameter[] {
  const periods = PERIODS.filter(({ field }) => !index || hasDate(index, field));
  const bound = (name: string, description: string): Parameter => ({ name, description, format: DAY_FORMAT });
  return [
    { name: "cve", description: "Only documents about this CVE", format: CVE_FORMAT },
    { name: "alias", description: "Only documents about the advisory with this id, such as a GHSA or MAL id" },
    ...periods.flatMap(({ field, start, end }) =>
      start === end
        ? [bound(start, `The day of ${field}`)]
        : [bound(start, `The first day of ${field}`), bound(end, `The last day of ${field}`)],
    ),
  ];
}

export function orderOf(index: Index, query: Query): Order {
  const sort = query.choice("sort", ["_timestamp", "date_added"]) ?? "_timestamp";
  if (!hasDate(index, sort)) throw invalidParameters(`public data has no ${sort} to sort ${index.name} by`);
  return { sort, order: query.choice("order", ["asc", "desc"]) ?? "desc" };
}

export async function listingOf(
  database: Database,
  index: Index,
  query: Query,
  cves: readonly string[] | undefined,
): Promise<MatchingRows<IndexDocument>> {
  const { sort, order } = orderOf(index, query);
  const periods = PERIODS.map(({ field, start, end }) => {
    return { field, start: query.day(start, "start"), end: query.day(end, "end") };
  });
  // A date that all the documents share orders nothing, and would move every key at each sync.
  const ranked = index.ownDates.includes(sort);
  const subjects = idsAskedFor(database, query, cves);
  const narrowed = subjects.length > 0 ? documentsAbout(database, index, subjects) : undefined;
  const keys = await selectKeys(database, query, { narrowed, all: () => index.all(database) }, (entry) => {
    if (!entry || !periods.every(({ field, start, end }) => isWithin(entry[1][field], start, end))) return [];
    return [rankedKey(ranked ? (entry[1][sort] ?? "0") : "", entry[0])];
  });
  return { keys, descending: order === "desc", read: (key) => index.document(database, partsOfKey(key).id) };
}

function hasDate({ ownDates }: Index, field: DateField): boolean {
  return field === "_timestamp" || ownDates.includes(field);
}

/** A document must be about one id of each list. */
function idsAskedFor(database: Database, query: Query, cves: readonly string[] | undefined): (readonly string[])[] {
  const [cve, alias] = [query.cve("cve"), query.text("alias")];
  if (alias !== undefined && database.recordsAbout(alias).length === 0) {
    throw new Refusal(404, `no advisory has the id ${quoted(alias)}, and public data has no names of flaws`);
  }
  return [cves, cve && [cve], alias && [alias.toUpperCase()]].filter((ids) => typeof ids === "object");
}

/** Undefined marks each look-up, so that a thousand of them take turns with other requests. */
function* documentsAbout(
  database: Database,
  index: Index,
  [first = [], ...others]: readonly (readonly string[])[],
): Generator<readonly [string, IndexDocument] | undefined> {
  const required = others.map((subjects) => new Set(subjects.flatMap((subject) => index.idsAbout(database, subject))));
  const seen = new Set<string>();
  for (const subject of unique(first)) {
    for (const id of index.idsAbout(database, subject)) {
      if (!seen.has(id) && required.every((ids) => ids.has(id))) yield* entryOf(id, index.document(database, id));
      seen.add(id);
    }
    yield undefined;
  }
}
