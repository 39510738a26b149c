import type * as v from "valibot";
import { KevEntry } from "../../advisories/kev.ts";
import type { NeutralRecord } from "../../advisories/record.ts";
import { errorDiagnostic } from "../../model/diagnostic.ts";
import { codeOf } from "../../model/errors.ts";
import type { ExplanationPart } from "../../model/explanation.ts";
import { validate } from "../../model/validation.ts";
import type { Runtime } from "../../network/runtime.ts";
import { idsIn, readRecords, recordsOfFlaw } from "../explain-records.ts";
import { clientOf, type VulnCheckClient } from "./api/client.ts";
import { invalidReply } from "./api/errors.ts";
import type { ServedData } from "./api/wire/purls.ts";
import { ServedRecord } from "./api/wire/served.ts";
import { vulncheckSource } from "./source.ts";

/** For `exploit-gate serve`, which has whole records, and knows them by any id. */
export async function explainServed(id: string, runtime: Runtime, served: ServedData): Promise<ExplanationPart> {
  const source = vulncheckSource(runtime, served);
  const client = clientOf(runtime);
  const records = await recordsOfFlaw(id, (alias) => recordsAbout(client, alias));
  const { cves } = idsIn(id, records);
  const [{ answers, gaps }, listings] = await Promise.all([source.evidence(cves), listingsOf(client, cves)]);
  return {
    ...(await readRecords(id, records, listings)),
    evidence: [...answers.values()],
    credit: source.credit(),
    diagnostics: gaps.map(({ code, message }) => errorDiagnostic(code, message)),
  };
}

async function recordsAbout(client: VulnCheckClient, alias: string): Promise<NeutralRecord[]> {
  const records: NeutralRecord[] = [];
  try {
    for await (const row of client.index("advisories", { alias })) records.push(checked(ServedRecord, row));
  } catch (error) {
    if (codeOf(error) !== "not-found") throw error;
  }
  return records;
}

async function listingsOf(client: VulnCheckClient, cves: readonly string[]): Promise<KevEntry[]> {
  const listings: KevEntry[] = [];
  for await (const row of client.index("cisa-kev", { cves })) {
    listings.push(checked(KevEntry, { ...row, cveID: row.cve?.[0], dateAdded: row.date_added }));
  }
  return listings;
}

function checked<Value>(schema: v.GenericSchema<unknown, Value>, row: unknown): Value {
  return validate(schema, row, (problem) => invalidReply("/v3/index", `has an unexpected shape (${problem})`));
}
