import { type Details, isWebUrl, type Severity, severityOf } from "../model/advisory.ts";
import { unique } from "../model/collections.ts";
import { timeOf } from "../model/time.ts";
import { scoreVector } from "./cvss.ts";
import { placeOfEcosystem } from "./distributions.ts";
import { typeOfEcosystem } from "./ecosystems.ts";
import { isMalware } from "./malware.ts";
import type { OsvRecord } from "./osv-schema.ts";
import type { AffectedReleases, NeutralRecord } from "./record.ts";
import { bareCves } from "./system.ts";

type Entry = OsvRecord["affected"][number];

const GITHUB_SEVERITIES = new Map<string | undefined, Severity>([
  ["LOW", "low"],
  ["MODERATE", "medium"],
  ["MEDIUM", "medium"],
  ["HIGH", "high"],
  ["CRITICAL", "critical"],
]);

/** Undefined for a withdrawn record. */
export function recordFromOsv(osv: OsvRecord): NeutralRecord | undefined {
  if (osv.withdrawn) return undefined;
  const { id } = osv;
  const title = osv.summary?.trim() || null;
  const description = osv.details?.trim() || null;
  const cwes = osv.database_specific?.cwe_ids ?? [];
  const categories = osv.affected.flatMap((entry) => entry.database_specific?.categories ?? []);
  const affected = osv.affected.flatMap((entry) => systemAffected(entry, osv) ?? affectedOf(entry));
  return {
    id,
    aliases: unique(osv.aliases).filter((alias) => alias !== id),
    upstream: affected.some(({ system }) => system) ? cvesFixedBy(osv) : osv.upstream,
    title,
    description,
    ...ratingOf(osv),
    cwes,
    references: unique(osv.references.map(({ url }) => url ?? "")).filter(isWebUrl),
    malicious: isMalware({ id, title, description, cwes, categories }),
    published: dateOf(osv.published),
    modified: dateOf(osv.modified),
    affected,
  };
}

/** The highest score, so that no threshold is missed. */
function ratingOf(osv: OsvRecord): Pick<Details, "cvss" | "cvssVector" | "severity"> {
  let cvss: number | null = null;
  let cvssVector: string | null = null;
  for (const { score: vector } of [osv, ...osv.affected].flatMap(({ severity }) => severity)) {
    const score = scoreVector(vector);
    if (score !== null && score > (cvss ?? -1)) [cvss, cvssVector] = [score, vector];
  }
  const word = GITHUB_SEVERITIES.get(osv.database_specific?.severity?.toUpperCase()) ?? "unknown";
  return { cvss, cvssVector, severity: cvss === null ? word : severityOf(cvss) };
}

function affectedOf(entry: Entry): AffectedReleases[] {
  const type = entry.package && typeOfEcosystem(entry.package.ecosystem);
  if (!entry.package || !type) return [];
  const ranges = versionRangesOf(entry);
  const informational = entry.database_specific?.informational ?? null;
  return [{ type, name: entry.package.name, ranges, versions: entry.versions, informational }];
}

/** Undefined for a package of no distribution. */
function systemAffected(entry: Entry, { severity }: OsvRecord): AffectedReleases[] | undefined {
  const place = entry.package && placeOfEcosystem(entry.package.ecosystem);
  if (!entry.package || !place) return undefined;
  const { distribution, release } = place;
  const ranges = versionRangesOf(entry);
  const { urgency, ubuntu_priority } = entry.ecosystem_specific ?? {};
  const ratings = [urgency, ubuntu_priority, ...[...entry.severity, ...severity].map(({ score }) => score)];
  return [
    {
      type: distribution.type,
      name: entry.package.name,
      ranges,
      // Beside ranges, they only spell those out, at great length.
      versions: ranges.length > 0 ? [] : entry.versions,
      informational: ratings.includes("unimportant") || ratings.includes("negligible") ? "unimportant" : null,
      system: { distribution: distribution.key, release },
    },
  ];
}

function versionRangesOf({ ranges }: Entry): Entry["ranges"] {
  return ranges.filter(({ type }) => type !== "GIT");
}

function cvesFixedBy({ id, upstream, aliases, related }: OsvRecord): string[] {
  return [[id], upstream, aliases, related].map(bareCves).find((cves) => cves.length > 0) ?? [];
}

/** Go's records give the year 1 for a date that they lack. */
function dateOf(text: string | undefined): string | null {
  return text?.startsWith("0001-") ? null : timeOf(text);
}
