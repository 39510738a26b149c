import { recordFromOsv } from "../../advisories/osv.ts";
import type { NeutralRecord } from "../../advisories/record.ts";
import { type Diagnostic, diagnosticFrom, errorDiagnostic } from "../../model/diagnostic.ts";
import type { ExplanationPart } from "../../model/explanation.ts";
import type { Runtime } from "../../network/runtime.ts";
import { idsIn, idsToAsk, readRecords } from "../explain-records.ts";
import type { LookUps } from "../source.ts";
import { osvDataset } from "./credits.ts";
import { loadFeed } from "./feeds/download.ts";
import { KEV } from "./feeds/kev.ts";
import { OsvRecords } from "./osv/records.ts";
import { publicSource } from "./source.ts";

const MAX_ALIASES = 50;

export async function explainPublic(
  id: string,
  runtime: Runtime,
  source: LookUps = publicSource(runtime),
): Promise<ExplanationPart> {
  const diagnostics: Diagnostic[] = [];
  const survive = (error: unknown): undefined => void diagnostics.push(diagnosticFrom(error));
  const found = await Promise.all(idsToAsk(id).map((each) => publicRecords(runtime, each).catch(survive)));
  const records = found.flatMap((some): NeutralRecord[] => some ?? []);

  const { cves } = idsIn(id, records);
  const { answers, gaps } = await source.evidence(cves);
  const evidence = [...answers.values()];
  const catalog = evidence.some(({ kev }) => kev) ? await loadFeed(runtime, KEV).catch(survive) : undefined;
  const listings = catalog?.vulnerabilities.filter(({ cveID }) => cves.includes(cveID)) ?? [];
  const credit = source.credit();
  return {
    ...(await readRecords(id, records, listings)),
    evidence,
    credit: {
      ...credit,
      datasets: [...(records.length > 0 ? [osvDataset(runtime.now().toISOString())] : []), ...credit.datasets],
    },
    diagnostics: [...diagnostics, ...gaps.map(({ code, message }) => errorDiagnostic(code, message))],
  };
}

/** OSV's records of a CVE or advisory, and of its aliases. None when it is unknown or withdrawn. */
export async function publicRecords(runtime: Runtime, id: string): Promise<NeutralRecord[]> {
  const records = new OsvRecords(runtime);
  const first = await records.find(id);
  const others = await Promise.all(first.aliases.slice(0, MAX_ALIASES).map((alias) => records.find(alias)));
  return [first, ...others].flatMap(({ record }) => (record && recordFromOsv(record)) ?? []);
}
