import { withDataWarnings } from "../../advisories/freshness.ts";
import { ageOf, datasetsFor, spanOf, staleness } from "../../database/age.ts";
import { Database } from "../../database/database.ts";
import { attempt, type Check, checkOf } from "../../model/check.ts";
import { codeOf } from "../../model/errors.ts";
import type { Diagnosis, SourceContext } from "../provider.ts";
import { folderOf } from "./open.ts";

export async function examineDatabase(context: SourceContext): Promise<Diagnosis> {
  const folder = folderOf(context);
  const outcome = await attempt(() => describe(folder, context.database.maxAgeMs, context.runtime.now()));
  const checks = (needed: boolean): Check[] => {
    // Whoever names a folder expects a database in it.
    const isExpected = needed || context.database.folder !== undefined;
    if (isExpected || codeOf(outcome) !== "database-missing")
      return [checkOf("database", "Database", outcome, isExpected)];
    const message = `None in ${folder}. Only offline scans and \`serve\` need one.`;
    return [{ id: "database", label: "Database", status: "skipped", message }];
  };
  return { checks };
}

function describe(folder: string, maxAgeMs: number, now: Date): string {
  const database = new Database(folder);
  try {
    database.verify();
    const stale = staleness(database, maxAgeMs, now);
    if (stale) throw stale;
    const types = database.info.ecosystems.map(({ type }) => type).join(", ");
    const state = `${folder} is whole, was synced ${spanOf(Math.max(0, ageOf(database, now)))} ago, and holds ${types}.`;
    return withDataWarnings(state, datasetsFor(database), now);
  } finally {
    database.close();
  }
}
