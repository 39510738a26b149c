import { type KevEntry, listedEvidence } from "../../advisories/kev.ts";
import { groupBy } from "../../model/collections.ts";
import { type Evidence, type ExploitReference, mergeEvidence, NO_EVIDENCE } from "../../model/evidence.ts";
import { dayIn } from "../../model/time.ts";
import type { ExploitList } from "./feeds/exploits.ts";

/** For each CVE that CISA lists or that has an exploit. None has an EPSS score. */
export function attacksByCve(kev: readonly KevEntry[], exploits: ExploitList): Map<string, Evidence> {
  const all: (readonly [string, Evidence])[] = [
    ...kev.map((entry) => [entry.cveID, fromKev(entry)] as const),
    ...exploits.map(([cve, exploit]) => [cve, fromExploit(exploit)] as const),
  ];
  const groups = groupBy(all, ([cve]) => cve);
  return new Map([...groups].map(([cve, group]) => [cve, mergeEvidence(group.map(([, evidence]) => evidence))]));
}

function fromKev({ dateAdded, knownRansomwareCampaignUse }: KevEntry): Evidence {
  return listedEvidence([{ list: "cisa", added: dayIn(dateAdded) }], knownRansomwareCampaignUse);
}

function fromExploit(exploit: ExploitReference): Evidence {
  return { ...NO_EVIDENCE, maturity: exploit.maturity, exploits: [exploit] };
}
