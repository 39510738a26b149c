import { splitList } from "../../model/choices.ts";
import { diagnosticSentence } from "../../model/diagnostic.ts";
import { fleet } from "../../operations/fleet/fleet.ts";
import { FLEET_FORMATS, type FleetFormat, renderFleet } from "../../reports/fleet/formats.ts";
import type { CliContext } from "../context.ts";
import { prepareOutputs } from "../outputs.ts";
import type { ScanFlags } from "../shared-options.ts";
import { exitCodeOf } from "./scan-run.ts";

export interface FleetFlags extends Omit<ScanFlags, "format"> {
  readonly format: FleetFormat;
  readonly id?: string[];
  readonly package?: string[];
}

export async function runFleet(paths: readonly string[], flags: FleetFlags, context: CliContext): Promise<void> {
  const { cwd, variables, log } = context;
  const writeOutputs = await prepareOutputs(flags.output, FLEET_FORMATS, context);
  const report = await fleet({ ...flags, paths, cwd, failOn: flags.failOn?.flatMap(splitList), env: variables, log });
  const areWritten = await writeOutputs((format) => renderFleet(format, report, { all: true }));
  for (const { name, diagnostics } of flags.format === "table" ? [] : report.repositories) {
    const error = diagnostics.find(({ level }) => level === "error");
    if (error) log.error(`${name}: ${diagnosticSentence(error)}`);
  }
  await context.print(await renderFleet(flags.format, report, { ...context.terminal, all: flags.all }));
  process.exitCode = exitCodeOf(report.verdict, flags, areWritten);
}
