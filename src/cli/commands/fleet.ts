import type { Command } from "commander";
import { FLEET_FORMATS } from "../../reports/fleet/formats.ts";
import type { CliContext } from "../context.ts";
import { collect, examples } from "../options.ts";
import { withJudgingOptions, withReadingOptions } from "../shared-options.ts";
import type { FleetFlags } from "./fleet-run.ts";

export function registerFleet(program: Command, context: CliContext): void {
  const command = program
    .command("fleet")
    .description("judge many repositories at once, and find out which have a flaw or a package")
    .argument("[paths...]", "checkouts, SBOMs, JSON reports, or folders of them (default: .)")
    .optionsGroup("Where do we have it:")
    .option("--id <id>", "show only this CVE or advisory (repeatable)", collect)
    .option("--package <purl>", "show only this package, flawed or not; a version is optional (repeatable)", collect);
  withJudgingOptions(withReadingOptions(command), FLEET_FORMATS)
    .option("--all", "list every repository and upgrade in the table")
    .addHelpText(
      "after",
      examples(
        ["exploit-gate fleet clones --policy policy.yml --output html=fleet.html", "Judge a folder of checkouts"],
        ["exploit-gate fleet clones --id CVE-2021-44228", "Find where a flaw is"],
        ["exploit-gate fleet reports --format csv", "Merge the JSON reports of other runs"],
      ),
    )
    .action(async (paths: string[], flags: FleetFlags) =>
      (await import("./fleet-run.ts")).runFleet(paths, flags, context),
    );
}
