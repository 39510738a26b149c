import { resolve } from "node:path";
import { maxAgeOf } from "../../database/age.ts";
import { withRuntime } from "../../network/runtime.ts";
import { examine } from "../../operations/doctor/examine.ts";
import { jsonText } from "../../reports/json-text.ts";
import { renderChecks } from "../../reports/terminal/checks.ts";
import { parseSourceNames } from "../../sources/auto.ts";
import { type CliContext, EXIT } from "../context.ts";
import type { DatabaseFlags } from "../shared-options.ts";

export interface DoctorFlags extends DatabaseFlags {
  readonly source?: string[];
  readonly timeout: number;
  readonly format: "table" | "json";
}

export async function runDoctor(flags: DoctorFlags, context: CliContext): Promise<void> {
  const { cwd, variables, log } = context;
  const sources = parseSourceNames(flags.source ?? []);
  const maxAgeMs = maxAgeOf(flags.maxDbAge);
  log.progress("Checking the set-up");
  // A cached feed would hide that its server can't be reached.
  const result = await withRuntime({ env: variables, log, timeout: flags.timeout, cache: false }, (runtime) => {
    const folder = flags.db === undefined ? undefined : resolve(cwd, flags.db);
    return examine({ runtime, database: { folder, maxAgeMs } }, variables, sources);
  });
  await context.print(flags.format === "json" ? jsonText(result) : renderChecks(result, context.terminal));
  process.exitCode = result.ready ? EXIT.pass : EXIT.incomplete;
}
