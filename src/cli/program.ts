import { Command } from "commander";
import { TOOL_NAME } from "../model/tool.ts";
import { registerApi } from "./commands/api.ts";
import { registerDb } from "./commands/db.ts";
import { registerDemo } from "./commands/demo.ts";
import { registerDoctor } from "./commands/doctor.ts";
import { registerExplain } from "./commands/explain.ts";
import { registerFix } from "./commands/fix.ts";
import { registerFleet } from "./commands/fleet.ts";
import { registerInit } from "./commands/init.ts";
import { registerList } from "./commands/list.ts";
import { registerScan } from "./commands/scan.ts";
import { registerServe } from "./commands/serve.ts";
import type { CliContext } from "./context.ts";
import { examples } from "./options.ts";

interface GlobalFlags {
  readonly quiet?: true;
  readonly verbose?: true;
}

const OVERVIEW = `${examples(
  ["exploit-gate demo", "See a report, with no set-up"],
  ["exploit-gate", "Scan this folder"],
  ["exploit-gate db sync && exploit-gate scan --source offline", "Scan with no network"],
  ["exploit-gate scan --help", "See the options of a scan"],
)}

Exit codes: 0 pass, 1 fail, 2 wrong usage or configuration, 3 incomplete.
With VULNCHECK_API_TOKEN set, scans use VulnCheck; without it, public data.
--version prints the version.`;

const COMMANDS = new Map(
  Object.entries({
    scan: registerScan,
    fix: registerFix,
    list: registerList,
    init: registerInit,
    fleet: registerFleet,
    demo: registerDemo,
    explain: registerExplain,
    db: registerDb,
    api: registerApi,
    doctor: registerDoctor,
    serve: registerServe,
  }),
);

/** With the first argument, it has only the command that this names, if any. */
export function createProgram(context: CliContext, firstWord?: string): Command {
  const program = new Command(TOOL_NAME)
    .description("Blocks a merge when a dependency is exploited, weaponized or malware.")
    .addHelpText("after", OVERVIEW)
    .option("-q, --quiet", "print no progress and no warnings")
    .option("--verbose", "print each request, with its time")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .hook("preAction", (command) => {
      const { quiet, verbose } = command.opts<GlobalFlags>();
      if (quiet) context.log.verbosity = "quiet";
      if (verbose) context.log.verbosity = "verbose";
    });

  // Setting up every command takes a twentieth of a small scan.
  const named = COMMANDS.get(firstWord ?? "");
  for (const register of named ? [named] : COMMANDS.values()) register(program, context);
  return program;
}
