import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import { choiceOption, collect, positiveNumber } from "../options.ts";
import { databaseOption, maxAgeOption } from "../shared-options.ts";
import type { DoctorFlags } from "./doctor-run.ts";

export function registerDoctor(program: Command, context: CliContext): void {
  program
    .command("doctor")
    .description("check the token, network, feeds and database; exits 3 if a scan could not work")
    .option("--source <list>", "check these sources alone, as a scan would use them (default: auto)", collect)
    .addOption(databaseOption())
    .addOption(maxAgeOption())
    .option("--timeout <seconds>", "the limit for all requests together", positiveNumber, 30)
    .addOption(choiceOption("--format <format>", "how to print the checks", ["table", "json"]))
    .action(async (flags: DoctorFlags) => (await import("./doctor-run.ts")).runDoctor(flags, context));
}
