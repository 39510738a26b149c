import { staleness } from "../../database/age.ts";
import { diagnosticFrom } from "../../model/diagnostic.ts";
import type { ExplanationPart } from "../../model/explanation.ts";
import { idsIn, readRecords, recordsOfFlaw } from "../explain-records.ts";
import type { SourceContext } from "../provider.ts";
import { creditFor } from "./credits.ts";
import { openDatabase } from "./open.ts";

export async function explainOffline(id: string, context: SourceContext): Promise<ExplanationPart> {
  const database = openDatabase(context);
  try {
    const records = await recordsOfFlaw(id, (each) => database.recordsAbout(each));
    const { cves } = idsIn(id, records);
    const part = await readRecords(
      id,
      records,
      cves.flatMap((cve) => database.kevEntry(cve) ?? []),
    );
    const stale = staleness(database, context.database.maxAgeMs, context.runtime.now());
    return {
      ...part,
      details: [...cves.flatMap((cve) => database.details(cve) ?? []), ...part.details],
      evidence: cves.map((cve) => database.evidence(cve)),
      credit: creditFor(database),
      diagnostics: stale ? [diagnosticFrom(stale)] : [],
    };
  } finally {
    database.close();
  }
}
