import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import { examples } from "../options.ts";
import { type ScanFlags, withInventoryOptions, withScanOptions } from "../shared-options.ts";

export function registerScan(program: Command, context: CliContext): void {
  withScanOptions(withInventoryOptions(program.command("scan", { isDefault: true })))
    .description("find exploited, weaponized and malicious dependencies (the default command)")
    .option("--all", "list every finding in the table")
    .addHelpText(
      "after",
      examples(
        ["exploit-gate scan", "Scan this folder and all below it"],
        ["exploit-gate scan --base origin/main", "Block only what this branch adds"],
        [
          'exploit-gate scan --fail-on "malicious,exploited,weaponized,epss>=0.5"',
          "Also block what is likely to be attacked",
        ],
        ["exploit-gate scan --output sarif=out.sarif --output html=out.html", "Write two reports from one scan"],
        ["exploit-gate scan --image ghcr.io/owner/app:1.2", "Scan a container image in its registry"],
        ["cat bom.json | exploit-gate scan -", "Scan a piped SBOM"],
      ),
    )
    .action(async (paths: string[], flags: ScanFlags) => {
      const commands = program.commands.map((command) => command.name());
      await (await import("./scan-run.ts")).runScan(paths, flags, commands, context);
    });
}
