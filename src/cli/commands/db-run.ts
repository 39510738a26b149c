import { resolve } from "node:path";
import { maxAgeOf, staleness } from "../../database/age.ts";
import { Database } from "../../database/database.ts";
import { databaseFolder } from "../../database/location.ts";
import { statusOf, statusText } from "../../database/status.ts";
import { splitList } from "../../model/choices.ts";
import { readEnvironment } from "../../network/environment.ts";
import { withRuntime } from "../../network/runtime.ts";
import { jsonText } from "../../reports/json-text.ts";
import type { CliContext } from "../context.ts";
import type { DatabaseFlags } from "../shared-options.ts";

export interface StatusFlags extends DatabaseFlags {
  readonly format: "table" | "json";
}

export interface SyncFlags extends StatusFlags {
  readonly ecosystem?: readonly string[];
  readonly from?: string;
  readonly source: string;
  readonly dropOthers?: boolean;
}

export async function runSync(flags: SyncFlags, context: CliContext): Promise<void> {
  const { cwd, variables, log } = context;
  const { syncDatabase } = await import("../../operations/sync/sync.ts");
  await withRuntime({ env: variables, log }, (runtime) =>
    syncDatabase(runtime, {
      folder: databaseFolder(flags.db, cwd, runtime.environment),
      origin: flags.source,
      dropOthers: flags.dropOthers,
      ecosystems: flags.ecosystem?.flatMap((list) => splitList(list.toLowerCase())),
      from: flags.from === undefined ? undefined : resolve(cwd, flags.from),
    }),
  );
  // The sync did what it was asked to, though an ecosystem that it only kept may be stale.
  const stale = await printStatus(flags, context);
  if (stale) log.warn(stale.message);
}

export async function runStatus(flags: StatusFlags, context: CliContext): Promise<void> {
  const stale = await printStatus(flags, context);
  if (stale) throw stale;
}

/** Gives the error of a stale database. */
async function printStatus(flags: StatusFlags, context: CliContext): Promise<Error | undefined> {
  const maxAgeMs = maxAgeOf(flags.maxDbAge);
  const database = new Database(databaseFolder(flags.db, context.cwd, readEnvironment(context.variables)));
  try {
    database.verify();
    const now = new Date();
    const stale = staleness(database, maxAgeMs, now);
    const status = statusOf(database, now, stale !== undefined);
    await context.print(flags.format === "json" ? jsonText(status) : statusText(status));
    return stale;
  } finally {
    database.close();
  }
}
