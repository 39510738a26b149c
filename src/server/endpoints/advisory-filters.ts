import type { AffectedReleases, NeutralRecord } from "../../advisories/record.ts";
import type { Database } from "../../database/database.ts";
import { nameKey } from "../../ecosystems/package-types.ts";
import { unique } from "../../model/collections.ts";
import { type ParsedPurl, parsePurl } from "../../model/purl.ts";
import { judgeVersion } from "../../versions/ranges.ts";
import { feedOf, feedsIn, type Orderings, vendorAndProduct } from "../documents/records.ts";
import { CVE_FORMAT, isWithin, type Parameter, type Query, quoted } from "../query.ts";
import { invalidParameters, notInPublicData } from "../refusal.ts";

export interface AdvisoryFilter {
  readonly cve: string | undefined;
  /** The only records that can match, where a look-up names them. */
  readonly narrowed: Iterable<NeutralRecord> | undefined;
  matches(record: NeutralRecord): boolean;
}

export const ADVISORY_FILTERS: readonly Parameter[] = [
  { name: "name", description: "A feed of /v4/advisory/list" },
  { name: "cve_id", description: "A CVE", format: CVE_FORMAT },
  { name: "package_name", description: "A package's whole name, in any ecosystem" },
  { name: "purl", description: "A package. With a version, only what affects that version" },
  { name: "vendor", description: "A package's namespace" },
  { name: "product", description: "A package's name, without its namespace" },
  { name: "version", description: "Only what affects this version, in its ecosystem's ordering" },
  { name: "reference_url", description: "A URL that the advisory cites" },
  { name: "description_lang", description: "A language. Every description counts as en" },
  { name: "updatedAfter", description: "Only what changed after this time", format: "RFC 3339" },
  { name: "updatedBefore", description: "Only what changed before this time", format: "RFC 3339" },
];

export function advisoryFilter(database: Database, query: Query, orderings: Orderings): AdvisoryFilter {
  const [feed, name, url] = ["name", "package_name", "reference_url"].map((parameter) => query.text(parameter));
  if (feed !== undefined) checkFeed(database, feed);
  const cve = query.cve("cve_id");
  const purl = purlIn(database, query);
  const [after, before] = [query.time("updatedAfter"), query.time("updatedBefore")];
  const [start, end] = [after === undefined ? undefined : after + 1, before === undefined ? undefined : before - 1];
  const inEnglish = /^en(?:-|$)/i.test(query.text("description_lang") ?? "en");
  const isWanted = packageTest(query, purl, orderings);
  const types = purl ? [purl.type] : typesIn(database);
  const named = purl?.name ?? name;
  return {
    cve,
    narrowed: cve ? database.recordsAbout(cve) : named === undefined ? undefined : recordsOf(database, types, named),
    matches: (record) =>
      inEnglish &&
      (feed === undefined || feedOf(record.id) === feed) &&
      (url === undefined || record.references.includes(url)) &&
      isWithin(record.modified, start, end) &&
      record.affected.some(isWanted),
  };
}

export function checkFeed(database: Database, feed: string): void {
  const feeds = feedsIn(database);
  if (!feeds.includes(feed)) throw notInPublicData(`the feed ${quoted(feed)}`, feeds);
}

function purlIn(database: Database, query: Query): ParsedPurl | undefined {
  const text = query.text("purl");
  if (text === undefined) return undefined;
  const purl = parsePurl(text);
  if (!purl) throw invalidParameters("purl is not a package URL");
  if (database.coverage(purl.type) === "synced") return purl;
  throw notInPublicData(`the package type ${quoted(purl.type)}`, typesIn(database));
}

/** One package of the record must meet all these filters. A version that can't be ordered is not ruled out. */
function packageTest(
  query: Query,
  purl: ParsedPurl | undefined,
  orderings: Orderings,
): (entry: AffectedReleases) => boolean {
  const [name, vendor, product] = ["package_name", "vendor", "product"].map((parameter) => query.text(parameter));
  const versions = [query.text("version"), purl?.version].filter((version) => typeof version === "string");
  return (entry) => {
    const isNamed = (wanted: string): boolean => nameKey(entry.type, wanted) === nameKey(entry.type, entry.name);
    const parts = vendorAndProduct(entry.name);
    return (
      (name === undefined || isNamed(name)) &&
      (purl === undefined || (purl.type === entry.type && isNamed(purl.name))) &&
      (vendor === undefined || parts.vendor === vendor) &&
      (product === undefined || parts.product === product) &&
      versions.every((version) => judgeVersion(version, [entry], orderings.get(entry.type)).status !== "unaffected")
    );
  };
}

function* recordsOf(database: Database, types: readonly string[], name: string): Generator<NeutralRecord> {
  for (const id of unique(types.flatMap((type) => database.packageRows(type, name).map((row) => row.id)))) {
    const record = database.record(id);
    if (record) yield record;
  }
}

function typesIn({ info }: Database): string[] {
  return info.ecosystems.map(({ type }) => type);
}
