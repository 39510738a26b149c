import { type Evidence, mergeEvidence, NO_EVIDENCE, UNKNOWN_EVIDENCE } from "../../model/evidence.ts";
import type { Answers } from "../source.ts";
import type { VulnCheckClient } from "./api/client.ts";
import type { ExploitDocument } from "./api/wire/indices.ts";
import { type Documents, searchIndex } from "./index-search.ts";
import { evidenceIn } from "./mapping/evidence.ts";

/** Log4Shell. */
export const KNOWN_EXPLOITED = "CVE-2021-44228";

/** `serve` needs no control: it takes POST, and its data, which may be a cut copy, comes with its own warnings. */
export function searchExploits(
  client: VulnCheckClient,
  cves: readonly string[],
  isServed: boolean,
): Promise<Documents<"exploits">> {
  const holds = (document: ExploitDocument): boolean => evidenceIn(document).exploited === true;
  const control = isServed ? undefined : { cve: KNOWN_EXPLOITED, holds };
  return searchIndex(client, { index: "exploits", cvesOf: ({ id }) => [id], control }, cves);
}

export async function gatherEvidence(
  client: VulnCheckClient,
  cves: readonly string[],
  isServed: boolean,
): Promise<Answers<Evidence>> {
  const exploits = await searchExploits(client, cves, isServed);
  exploits.losses.throwIfUnsubscribed();
  const answers = new Map<string, Evidence>();
  for (const cve of cves) {
    const documents = exploits.found.get(cve);
    if (documents) answers.set(cve, mergeEvidence(documents.map(evidenceIn)));
    else if (!exploits.losses.causeOf(cve)) answers.set(cve, NO_EVIDENCE);
  }

  // A CVE that nobody has attacked has no exploit document to carry its score.
  const unscored = cves.filter((cve) => typeof answers.get(cve)?.epss !== "number");
  const scores = await searchIndex(client, { index: "epss", cvesOf: ({ cve }) => [cve] }, unscored);
  for (const [cve, [score]] of scores.found) {
    const epss = { epss: score?.epss_score ?? null, epssPercentile: score?.epss_percentile ?? null };
    answers.set(cve, { ...(answers.get(cve) ?? UNKNOWN_EVIDENCE), ...epss });
  }

  const gaps = [
    ...exploits.losses.gaps("exploit evidence", ["kev", "exploited", "ransomware", "weaponized", "poc"]),
    ...scores.losses.gaps("EPSS score", ["epss"]),
  ];
  return { answers, gaps };
}
