import { detailsOfListing, type KevEntry } from "../../advisories/kev.ts";
import type { NeutralRecord } from "../../advisories/record.ts";
import type { Database } from "../../database/database.ts";
import { type Details, mergeDetails } from "../../model/advisory.ts";
import type { NvdCve } from "../../sources/vulncheck/api/wire/nvd.ts";
import type { Sent } from "../route.ts";
import { startOfDay } from "./indices.ts";
import { cvssOf } from "./records.ts";

type Account = Details & Pick<NeutralRecord, "published" | "modified">;

/** What the advisories about a CVE, and CISA, say of it. */
export interface CveFacts extends Account {
  readonly id: string;
  readonly kev: KevEntry | undefined;
}

const SOURCE = "osv.dev";

export function factsOf(database: Database, id: string): CveFacts | undefined {
  const kev = database.kevEntry(id);
  const accounts = [...database.recordsAbout(id), ...(kev ? [accountOf(kev)] : [])];
  if (accounts.length === 0) return undefined;
  const times = (field: "published" | "modified"): string[] => accounts.flatMap((each) => each[field] ?? []).sort();
  const [published = null, modified = null] = [times("published")[0], times("modified").at(-1)];
  return { ...mergeDetails(accounts), id, kev, published, modified };
}

export function nvdCve(facts: CveFacts): Sent<NvdCve> {
  const { id, kev, cwes } = facts;
  const cvssData = cvssOf(facts);
  const provenance = { source: SOURCE, type: "Secondary" };
  const inEnglish = (value: string): { lang: string; value: string } => ({ lang: "en", value });
  return {
    id,
    sourceIdentifier: SOURCE,
    published: facts.published ?? undefined,
    lastModified: facts.modified ?? undefined,
    cisaExploitAdd: kev?.dateAdded,
    cisaActionDue: kev?.dueDate,
    cisaRequiredAction: kev?.requiredAction,
    cisaVulnerabilityName: kev?.vulnerabilityName,
    descriptions: [inEnglish(facts.description ?? facts.title ?? id)],
    metrics: cvssData ? { [`cvssMetricV${cvssData.version.replace(".", "")}`]: [{ ...provenance, cvssData }] } : {},
    weaknesses: cwes.length > 0 ? [{ ...provenance, description: cwes.map(inEnglish) }] : [],
    references: facts.references.map((url) => ({ url, source: SOURCE })),
  };
}

function accountOf(entry: KevEntry): Account {
  const added = startOfDay(entry.dateAdded) ?? null;
  return { ...detailsOfListing(entry), published: added, modified: added };
}
