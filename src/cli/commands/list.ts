import type { Command } from "commander";
import { LIST_FORMATS } from "../../reports/list.ts";
import type { CliContext } from "../context.ts";
import { choiceOption, examples } from "../options.ts";
import { withInventoryOptions } from "../shared-options.ts";
import type { ListFlags } from "./list-run.ts";

export function registerList(program: Command, context: CliContext): void {
  withInventoryOptions(program.command("list"))
    .description("show the dependencies that a scan would check")
    .optionsGroup("Reports:")
    .addOption(choiceOption("--format <format>", "what goes to standard output", LIST_FORMATS))
    .addHelpText(
      "after",
      examples(
        ["exploit-gate list services/api", "Show one project's packages"],
        ["exploit-gate list --format cyclonedx > bom.json", "Make an SBOM"],
      ),
    )
    .action(async (paths: string[], flags: ListFlags) =>
      (await import("./list-run.ts")).runList(paths, flags, context),
    );
}
