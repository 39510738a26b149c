import { type Details, isCwe, isWebUrl, mergeDetails, NO_DETAILS, severityOf } from "../../../model/advisory.ts";
import { unique } from "../../../model/collections.ts";
import { truncate } from "../../../model/text.ts";
import type { AdvisoryContainer, AdvisoryRecord } from "../api/wire/advisories.ts";
import type { NvdCve } from "../api/wire/nvd.ts";

/** Feeds that describe the flaw itself, best first. The rest are mostly vendors, who score it for their own products. */
const PRIMARY_FEEDS = [/^(?:ghsa|github)/, /^osv/, /^mitre|cvelist/, /nvd/];
const MAX_REFERENCES = 20;
const MAX_DESCRIPTION = 4000;
const MAX_TITLE = 120;

type Maybe<Value> = Value | null | undefined;
type Sentences = Maybe<readonly { readonly lang?: Maybe<string>; readonly value?: Maybe<string> }[]>;
type Score = Maybe<{ readonly baseScore?: Maybe<number>; readonly vectorString?: Maybe<string> }>;

/** One account of a CVE from the records of its feeds. A lesser feed only fills in what the primary ones lack. */
export async function detailsOfRecords(records: readonly AdvisoryRecord[]): Promise<Details> {
  const ranked = records
    .filter(({ cveMetadata }) => cveMetadata?.state !== "REJECTED")
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  const primary = await mergeRecords(ranked.filter(isPrimary));
  return fillIn(primary, await mergeRecords(ranked.filter((record) => !isPrimary(record))));
}

export function isPrimary(record: AdvisoryRecord): boolean {
  return rankOf(record) < PRIMARY_FEEDS.length;
}

export async function detailsOfNvd({ descriptions, metrics, weaknesses, references }: NvdCve): Promise<Details> {
  const scores = (...versions: NonNullable<NvdCve["metrics"]>["cvssMetricV2"][]): Score[] =>
    versions.flatMap((entries) => entries ?? []).map(({ cvssData }) => cvssData);
  const modern = scores(metrics?.cvssMetricV40, metrics?.cvssMetricV31, metrics?.cvssMetricV30);
  return withTitle({
    ...(await bestScore(modern, scores(metrics?.cvssMetricV2))),
    description: inEnglish(descriptions),
    cwes: cwesAmong((weaknesses ?? []).flatMap(({ description }) => description ?? []).map(({ value }) => value)),
    references: linksAmong(references),
  });
}

/** `details`, with each part that it lacks taken from `spare`. */
export function fillIn(details: Details, spare: Details): Details {
  const { cvss, cvssVector, severity } = details.cvss === null ? spare : details;
  return {
    title: details.title ?? spare.title,
    description: details.description ?? spare.description,
    cvss,
    cvssVector,
    severity,
    cwes: details.cwes.length > 0 ? details.cwes : spare.cwes,
    references: (details.references.length > 0 ? details : spare).references.slice(0, MAX_REFERENCES),
  };
}

function rankOf({ containers }: AdvisoryRecord): number {
  const feed = containers?.cna?.providerMetadata?.shortName?.toLowerCase() ?? "";
  const rank = PRIMARY_FEEDS.findIndex((pattern) => pattern.test(feed));
  return rank === -1 ? PRIMARY_FEEDS.length : rank;
}

async function mergeRecords(records: readonly AdvisoryRecord[]): Promise<Details> {
  const containers = records.flatMap(({ containers }) => [containers?.cna ?? {}, ...(containers?.adp ?? [])]);
  const metrics = containers.flatMap((container) => container.metrics ?? []);
  const modern = metrics.flatMap((metric) => [metric.cvssV4_0, metric.cvssV3_1, metric.cvssV3_0]);
  const legacy = metrics.map((metric) => metric.cvssV2_0);
  return withTitle(mergeDetails([await bestScore(modern, legacy), ...containers.map(textOf)]));
}

function textOf({ title, descriptions, problemTypes, references }: AdvisoryContainer): Details {
  return {
    ...NO_DETAILS,
    title: title?.trim() || null,
    description: inEnglish(descriptions),
    cwes: cwesAmong((problemTypes ?? []).flatMap((type) => type.descriptions ?? []).map(({ cweId }) => cweId)),
    references: linksAmong(references),
  };
}

/** The highest score. CVSS 2 is on another scale, and counts only where there is nothing newer. */
async function bestScore(modern: readonly Score[], legacy: readonly Score[]): Promise<Details> {
  const best = mergeDetails(await Promise.all(modern.map(scored)));
  return best.cvss === null ? mergeDetails(await Promise.all(legacy.map(scored))) : best;
}

async function scored(score: Score): Promise<Details> {
  const cvssVector = score?.vectorString || null;
  // A zero is usually an unset field, and the vector decides.
  const cvss =
    score?.baseScore || (cvssVector ? (await import("../../../advisories/cvss.ts")).scoreVector(cvssVector) : null);
  if (cvss === null || cvss < 0 || cvss > 10) return NO_DETAILS;
  return { ...NO_DETAILS, cvss, cvssVector, severity: severityOf(cvss) };
}

function inEnglish(sentences: Sentences): string | null {
  const written = (sentences ?? []).filter(({ value }) => value?.trim());
  const text = (written.find(({ lang }) => /^en/i.test(lang ?? "en")) ?? written[0])?.value?.trim();
  return text ? truncate(text, MAX_DESCRIPTION) : null;
}

/** Many records have no title, and the description's first sentence stands in. */
function withTitle(details: Details): Details {
  const sentence = details.description?.split(/\.\s|\n/, 1)[0];
  return details.title || !sentence ? details : { ...details, title: truncate(sentence, MAX_TITLE) };
}

function cwesAmong(ids: readonly Maybe<string>[]): string[] {
  return unique(ids.flatMap((id) => (id && isCwe(id) ? [id] : [])));
}

function linksAmong(references: Maybe<readonly { readonly url?: Maybe<string> }[]>): string[] {
  return unique((references ?? []).flatMap(({ url }) => (url && isWebUrl(url) ? [url] : [])));
}
