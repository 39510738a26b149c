import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import { examples } from "../options.ts";
import { withInventoryOptions, withScanOptions } from "../shared-options.ts";
import type { FixFlags } from "./fix-run.ts";

export function registerFix(program: Command, context: CliContext): void {
  withScanOptions(withInventoryOptions(program.command("fix")))
    .description("show the smallest changes that clear what blocks, and make them with --write")
    .optionsGroup("Fixes:")
    .option("--write", "make the changes, have the package manager rewrite the lockfile, and scan again")
    .option("--all", "take every finding that has a fix, not only the blocking ones")
    .addHelpText(
      "after",
      examples(
        ["exploit-gate fix", "Show the changes as a diff"],
        ["exploit-gate fix --write", "Make them"],
        ["exploit-gate fix --write --all --format json", "Fix all that can be, and report for a bot"],
      ),
    )
    .action(async (paths: string[], flags: FixFlags) => (await import("./fix-run.ts")).runFix(paths, flags, context));
}
