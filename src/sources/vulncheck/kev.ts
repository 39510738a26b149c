import { listedEvidence } from "../../advisories/kev.ts";
import { type Evidence, type KevListing, mergeEvidence } from "../../model/evidence.ts";
import { dayIn } from "../../model/time.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Intel } from "../source.ts";
import { clientOf } from "./api/client.ts";
import type { KevDocument } from "./api/wire/indices.ts";
import { searchIndex } from "./index-search.ts";
import { exploitReference } from "./mapping/evidence.ts";

/** The list that a community token may read. It only adds to another source, so its failure costs no fact. */
export function vulncheckKevIntel(runtime: Runtime): Intel {
  const client = clientOf(runtime);
  return {
    async evidence(cves) {
      const { found, losses } = await searchIndex(
        client,
        { index: "vulncheck-kev", cvesOf: ({ cve }) => cve ?? [] },
        cves,
      );
      const answers = new Map(cves.map((cve) => [cve, mergeEvidence((found.get(cve) ?? []).map(evidenceIn))]));
      return { answers, gaps: losses.gaps("answer from VulnCheck KEV", []) };
    },
  };
}

function evidenceIn(entry: KevDocument): Evidence {
  const cisaAdded = dayIn(entry.cisa_date_added);
  const exploits = (entry.vulncheck_xdb ?? [])
    .slice(0, 5)
    .map(({ xdb_id, xdb_url }) => exploitReference("vulncheck-xdb", xdb_id, xdb_url, "poc"));
  const listings: KevListing[] = [
    ...(cisaAdded ? [{ list: "cisa", added: cisaAdded } as const] : []),
    { list: "vulncheck", added: dayIn(entry.date_added) },
  ];
  const maturity = exploits.length > 0 ? "poc" : "none";
  return { ...listedEvidence(listings, entry.knownRansomwareCampaignUse), maturity, exploits };
}
