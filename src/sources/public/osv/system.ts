import { type Filing, filingOf, labelOf, osvEcosystemsOf } from "../../../advisories/distributions.ts";
import type { NeutralRecord } from "../../../advisories/record.ts";
import { systemEntries } from "../../../advisories/system.ts";
import { chunk, groupBy, unique } from "../../../model/collections.ts";
import type { Release } from "../../../model/package.ts";
import { compareText } from "../../../model/text.ts";
import type { Runtime } from "../../../network/runtime.ts";
import { type Query, queryOsv } from "./queries.ts";

/** Neither is set for a withdrawn record. */
export interface Fetched {
  readonly record?: NeutralRecord | undefined;
  readonly failure?: unknown;
}

type FetchRecord = (id: string, modified: string | undefined) => Promise<Fetched>;

/** Why a release's packages went unchecked: OSV doesn't cover it, or did not say. */
type Gap = { readonly reason: string } | { readonly failure: unknown };

const RECORDS_AT_ONCE = 16;
/** Every release that OSV knows has advisories about these. */
const ALWAYS_FLAWED = ["openssl", "curl"];

/** With no version, OSV gives all of a package's records. */
export function systemQueries(filing: Filing, version: string | undefined): Query[] {
  return osvEcosystemsOf(filing).flatMap((ecosystem) =>
    filing.names.map((name) => ({ package: { ecosystem, name }, ...(version !== undefined && { version }) })),
  );
}

/**
 * OSV answers about a release that it doesn't know, such as a very new one, as it does about a patched one. Gives the
 * gap, by PURL, for each OS package of such a release.
 */
export async function unknownReleases(
  runtime: Runtime,
  releases: readonly Release[],
  hasRecords: (purl: string) => boolean,
  fetchRecord: FetchRecord,
): Promise<Map<string, Gap>> {
  const filed = releases.flatMap((release) => {
    const filing = filingOf(release);
    return typeof filing === "string" ? [] : { purl: release.purl, filing };
  });
  const gaps = new Map<string, Gap>();
  for (const [label, packages] of groupBy(filed, ({ filing }) => labelOf(filing))) {
    const [first] = packages;
    if (!first || packages.some(({ purl }) => hasRecords(purl))) continue;
    const names = unique([...ALWAYS_FLAWED, ...packages.slice(0, 20).flatMap(({ filing }) => filing.names)]);
    const { isCovered, failure } = await probe(runtime, { ...first.filing, names }, fetchRecord);
    if (isCovered) continue;
    for (const { purl } of packages)
      gaps.set(purl, failure ? { failure } : { reason: `OSV has no advisories for ${label}` });
  }
  return gaps;
}

async function probe(
  runtime: Runtime,
  filing: Filing,
  fetchRecord: FetchRecord,
): Promise<{ isCovered: boolean; failure?: unknown }> {
  const results = await queryOsv(runtime, systemQueries(filing, undefined));
  const records = [...new Map(results.flatMap((result) => [...result.records]))];
  let failure = results.find((result) => result.failure)?.failure;
  if (filing.distribution.suffixes?.(filing.release).length !== 0) return { isCovered: records.length > 0, failure };
  // The query was about every release of the distribution, so only a record tells of this one.
  const newestFirst = records.sort(([, a = ""], [, b = ""]) => compareText(b, a));
  for (const some of chunk(newestFirst, RECORDS_AT_ONCE)) {
    const fetched = await Promise.all(some.map(([id, modified]) => fetchRecord(id, modified)));
    if (fetched.some(({ record }) => record && systemEntries(record, filing).length > 0)) return { isCovered: true };
    failure ??= fetched.find((one) => one.failure)?.failure;
    if (failure) break;
  }
  return { isCovered: false, failure };
}
