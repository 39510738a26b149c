import * as v from "valibot";
import { type Details, isCve, NO_DETAILS } from "../model/advisory.ts";
import { type Evidence, type KevListing, NO_EVIDENCE } from "../model/evidence.ts";

const Text = v.fallback(v.string(), "");

export const KevEntry = v.looseObject({
  cveID: v.pipe(v.string(), v.trim(), v.check(isCve, "not a CVE id")),
  vendorProject: Text,
  product: Text,
  vulnerabilityName: Text,
  dateAdded: Text,
  shortDescription: Text,
  requiredAction: Text,
  dueDate: Text,
  knownRansomwareCampaignUse: v.nullish(v.string(), "Unknown"),
  notes: Text,
  cwes: v.fallback(v.array(v.string()), []),
});

/** As CISA publishes it. */
export type KevEntry = v.InferOutput<typeof KevEntry>;

export function detailsOfListing({ vulnerabilityName, shortDescription, cwes }: KevEntry): Details {
  return { ...NO_DETAILS, title: vulnerabilityName || null, description: shortDescription || null, cwes };
}

/** What a place on these lists means. `ransomwareUse` is CISA's field, which VulnCheck's list has too. */
export function listedEvidence(kevListings: readonly KevListing[], ransomwareUse: string | null | undefined): Evidence {
  const ransomware = ransomwareUse?.toLowerCase() === "known";
  return { ...NO_EVIDENCE, kev: true, exploited: true, ransomware, kevListings };
}
