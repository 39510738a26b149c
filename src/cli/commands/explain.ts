import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import { choiceOption, examples } from "../options.ts";
import { withSourceOptions } from "../shared-options.ts";
import type { ExplainFlags } from "./explain-run.ts";

export function registerExplain(program: Command, context: CliContext): void {
  withSourceOptions(program.command("explain"))
    .description("show all that is known about one CVE or advisory")
    .argument("<id>", "a CVE, GHSA or other advisory id, in any case, or a diagnostic's code")
    .addOption(choiceOption("--format <format>", "how to print it", ["table", "json"]))
    .option("--all", "cut neither the description nor the lists short")
    .addHelpText(
      "after",
      examples(
        ["exploit-gate explain CVE-2021-44228", "Why does this block, and what fixes it?"],
        ["exploit-gate explain GHSA-jfh8-c2jp-5v3q --source offline --format json", "For a script, with no network"],
      ),
    )
    .action(async (id: string, flags: ExplainFlags) =>
      (await import("./explain-run.ts")).runExplain(id, flags, context),
    );
}
