import { setImmediate } from "node:timers/promises";
import { PackageURL } from "packageurl-js";
import * as v from "valibot";
import { corrected } from "../../advisories/corrections.ts";
import { datasetsFor, syncTime } from "../../database/age.ts";
import type { Database } from "../../database/database.ts";
import { type Advisory, cvesOf } from "../../model/advisory.ts";
import { unique, uniqueBy } from "../../model/collections.ts";
import { pacer } from "../../model/pacer.ts";
import { INVISIBLE, parsePurl } from "../../model/purl.ts";
import { isSystemType } from "../../model/release.ts";
import { MAX_PURLS, type PurlRow, PurlsReply, type UnprocessedPurl } from "../../sources/vulncheck/api/wire/purls.ts";
import { Refusal, tooMany } from "../refusal.ts";
import type { AdmittedRequest, Route, Sent } from "../route.ts";
import { TURN_MS } from "../work.ts";

interface Outcome {
  readonly advisories?: readonly Advisory[];
  /** Why the PURL may have more advisories than these. */
  readonly doubt?: { readonly reason: string; readonly detail: string } | undefined;
}

const MAX_PURL_LENGTH = 2048;
/** About half of what our client takes. */
const MAX_REPLY_CHARACTERS = 32_000_000;
/** An advisory's ids, title, score and field names, and its detection. */
const ADVISORY_OVERHEAD = 600;

const Purls = v.array(v.string());

export const PURLS_ROUTE: Route = {
  method: "POST",
  path: "/v3/purls",
  summary: `The advisories and fixes of up to ${MAX_PURLS} PURLs`,
  credentials: ["bearer"],
  body: ["Purls", v.pipe(Purls, v.maxLength(MAX_PURLS))],
  reply: ["PurlsReply", PurlsReply],
  answer: lookUpAll,
};

async function lookUpAll(call: AdmittedRequest): Promise<Sent<PurlsReply>> {
  const purls = call.body;
  if (!v.is(Purls, purls)) throw new Refusal(400, "the body must be a JSON list of PURL strings");
  if (purls.length > MAX_PURLS) throw tooMany(purls.length, MAX_PURLS, "purls");
  const [database] = call.databases();
  const data: Sent<PurlRow>[] = [];
  const unprocessed: UnprocessedPurl[] = [];
  const isTimeToYield = pacer(TURN_MS);
  const parts = new Set<string>();
  let size = 0;
  for (const purl of unique(purls)) {
    if (isTimeToYield()) await setImmediate();
    const { advisories = [], doubt } = await lookUp(database, purl, parts);
    for (const advisory of advisories) size += sizeOf(advisory);
    // A scan halves a batch that gets a 400.
    if (size > MAX_REPLY_CHARACTERS && data.length > 0) {
      throw new Refusal(400, "these purls have too many advisories for one reply; send fewer at a time");
    }
    if (advisories.length > 0) data.push(rowOf(purl, advisories));
    if (doubt) unprocessed.push({ purl, ...doubt });
  }
  return {
    _benchmark: call.elapsed(),
    _meta: {
      timestamp: call.now.toISOString(),
      total_documents: data.length,
      total_submitted: purls.length,
      unprocessed,
      exploit_gate: { as_of: syncTime(database, parts), datasets: datasetsFor(database, parts) },
    },
    data,
  };
}

/** Adds the part of the database that was asked to `parts`. */
async function lookUp(database: Database, purl: string, parts: Set<string>): Promise<Outcome> {
  const doubt = (reason: string, detail: string): Outcome => ({ doubt: { reason, detail } });
  if (purl.length > MAX_PURL_LENGTH) return doubt("unparseable", `its PURL is over ${MAX_PURL_LENGTH} characters`);
  const parsed = parsePurl(purl);
  if (!parsed) return doubt("unparseable", "its PURL can't be read");
  const release = { ...parsed, version: parsed.version ?? "" };
  const { part, isMissing, uncovered } = database.matcher.partFor(release);
  parts.add(part);
  if (uncovered) return doubt(isSystemType(release.type) ? "unsupported_distro" : "unsupported_type", uncovered);
  if (isMissing) return doubt("not_synced", `the database was synced without ${part}`);
  if (parsed.version === null) return doubt("no_version", "no exact version");
  const { advisories, unchecked } = await database.matcher.match(release);
  return {
    advisories: await corrected(advisories, release),
    doubt: unchecked ? { reason: "unordered_version", detail: unchecked } : undefined,
  };
}

function sizeOf({ description, references }: Advisory): number {
  return references.reduce((size, url) => size + url.length, ADVISORY_OVERHEAD + (description?.length ?? 0));
}

/** A flaw with no CVE is detected under its own id, so that a client which knows nothing of `advisories` sees it. */
function rowOf(purl: string, advisories: readonly Advisory[]): Sent<PurlRow> {
  const withFixFirst = advisories.toSorted((a, b) => Number(a.fixedVersion === null) - Number(b.fixedVersion === null));
  const cves = new Set<string>();
  const detections = withFixFirst.flatMap((advisory) => {
    const own = cvesOf(advisory);
    for (const cve of own) cves.add(cve);
    const ids = own.length > 0 ? own : [advisory.id];
    return ids.map((detection) => ({ detection, fixed_version: advisory.fixedVersion ?? "" }));
  });
  const malware = advisories.find(({ malicious }) => malicious);
  return {
    purl,
    purl_struct: structOf(purl),
    cves: [...cves].sort(),
    vulnerabilities: uniqueBy(detections, ({ detection }) => detection),
    research_attributes: malware && { is_malicious: true, malicious_source: malware.id },
    advisories,
  };
}

function structOf(purl: string): PurlRow["purl_struct"] {
  const [type, namespace = "", name, version, qualifiers, subpath = ""] = PackageURL.parseString(
    purl.replace(INVISIBLE, "").trim(),
  );
  const pairs = Array.from(new URLSearchParams(qualifiers), ([key, value]) => ({ key, value }));
  return { type: type?.toLowerCase(), namespace, name, version, qualifiers: pairs.length > 0 ? pairs : null, subpath };
}
