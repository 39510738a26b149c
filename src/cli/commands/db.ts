import type { Command } from "commander";
import { ORIGINS } from "../../sources/providers.ts";
import type { CliContext } from "../context.ts";
import { choiceOption, collect, examples } from "../options.ts";
import { databaseOption, maxAgeOption } from "../shared-options.ts";
import type { StatusFlags, SyncFlags } from "./db-run.ts";

export function registerDb(program: Command, context: CliContext): void {
  const db = program.command("db").description("build and describe the offline database");
  const subcommand = (name: string, description: string): Command =>
    db
      .command(name)
      .description(description)
      .addOption(databaseOption())
      .addOption(choiceOption("--format <format>", "how to describe it", ["table", "json"]));

  subcommand("sync", "download advisories and exploit evidence into the database")
    .option(
      "--ecosystem <list>",
      "PURL types or Linux distributions to fetch, such as npm,debian (default: all types, and the distributions that it holds)",
      collect,
    )
    .option("--drop-others", "drop the ecosystems that the database holds and this sync does not fetch")
    .option("--from <dir>", "read a folder laid out like a mirror, instead of the network")
    .addOption(
      choiceOption(
        "--source <name>",
        "whose data to hold",
        ORIGINS.map(({ name }) => name),
      ),
    )
    .addHelpText(
      "after",
      examples(
        ["exploit-gate db sync --ecosystem npm,pypi,github", "fetch only these, and keep the rest"],
        ["exploit-gate --source offline", "then scan with no network"],
      ),
    )
    .action(async (flags: SyncFlags) => (await import("./db-run.ts")).runSync(flags, context));

  subcommand("status", "check the whole database, and say what it holds; exits 3 if a scan can't rely on it")
    .addOption(maxAgeOption())
    .action(async (flags: StatusFlags) => (await import("./db-run.ts")).runStatus(flags, context));
}
