import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { splitList } from "../../model/choices.ts";
import { UsageError } from "../../model/errors.ts";
import type { Verdict } from "../../model/report.ts";
import { didYouMean } from "../../model/spelling.ts";
import type { ScanOptions } from "../../operations/options.ts";
import { scan } from "../../operations/scan/scan.ts";
import { REPORT_FORMATS, render } from "../../reports/formats.ts";
import { type CliContext, EXIT } from "../context.ts";
import { logDiagnostics } from "../diagnostics.ts";
import { workspaceOptions } from "../input.ts";
import type { ScanFlags } from "../shared-options.ts";

export async function runScan(
  paths: readonly string[],
  flags: ScanFlags,
  commands: readonly string[],
  context: CliContext,
): Promise<void> {
  refuseMistypedCommand(paths[0], commands, context.cwd);
  const writeOutputs =
    flags.output && (await (await import("../outputs.ts")).prepareOutputs(flags.output, REPORT_FORMATS, context));
  const report = await scan(await scanOptions(paths, flags, context));
  // A Ctrl-C during synchronous work is heard only on a full turn of the event loop, and must come before any report.
  await nextTurn().then(() => nextTurn());
  const areWritten = (await writeOutputs?.((format) => render(format, report, { all: true }))) ?? true;
  if (flags.format !== "table") logDiagnostics(report.diagnostics, context.log);
  await context.print(await render(flags.format, report, { ...context.terminal, all: flags.all }));
  process.exitCode = exitCodeOf(report.verdict, flags, areWritten);
}

export async function scanOptions(
  paths: readonly string[],
  flags: ScanFlags,
  context: CliContext,
): Promise<ScanOptions> {
  return {
    ...flags,
    ...(await workspaceOptions(paths, context)),
    failOn: flags.failOn?.flatMap(splitList),
    env: context.variables,
    log: context.log,
  };
}

export function exitCodeOf(
  verdict: Verdict,
  { onIncomplete }: Pick<ScanFlags, "onIncomplete">,
  areWritten: boolean,
): number {
  if (verdict === "fail") return EXIT.fail;
  return areWritten && (verdict === "pass" || onIncomplete === "warn") ? EXIT.pass : EXIT.incomplete;
}

/** `scan` is the default command, so a mistyped command arrives here as a path. */
function refuseMistypedCommand(word: string | undefined, commands: readonly string[], cwd: string): void {
  if (word === undefined || !/^[a-z]{2,}$/.test(word) || existsSync(resolve(cwd, word))) return;
  throw new UsageError(
    "no-such-path",
    `There is no command, file or folder named ${word}.${didYouMean(word, commands)}`,
  );
}
