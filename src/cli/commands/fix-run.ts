import { constants } from "node:os";
import { fix } from "../../operations/fix/fix.ts";
import { REPORT_FORMATS, render } from "../../reports/formats.ts";
import { renderRepairsJson } from "../../reports/json.ts";
import { renderRepairs } from "../../reports/terminal/repairs.ts";
import type { CliContext } from "../context.ts";
import { logDiagnostics } from "../diagnostics.ts";
import { prepareOutputs } from "../outputs.ts";
import type { ScanFlags } from "../shared-options.ts";
import { exitCodeOf, scanOptions } from "./scan-run.ts";

export interface FixFlags extends ScanFlags {
  readonly write?: true;
}

const SIGNAL_EXIT_BASE = 128;

export async function runFix(paths: readonly string[], flags: FixFlags, context: CliContext): Promise<void> {
  // Exiting ends the package manager and removes its folder. By default a signal could fall between two files' writes.
  for (const signal of ["SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(SIGNAL_EXIT_BASE + constants.signals[signal]));
  }
  const writeOutputs = await prepareOutputs(flags.output, REPORT_FORMATS, context);
  const result = await fix(await scanOptions(paths, flags, context));
  const { format } = flags;
  const areWritten = await writeOutputs((format) => render(format, result.report, { all: true }));
  if (format === "table") await context.print(renderRepairs(result, context.terminal));
  else {
    logDiagnostics(result.report.diagnostics, context.log);
    await context.print(format === "json" ? renderRepairsJson(result) : await render(format, result.report));
  }
  process.exitCode = exitCodeOf(result.verdict, flags, areWritten);
}
