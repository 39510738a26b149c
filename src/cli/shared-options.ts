// The options that several commands take, and the flags that they give.
import { type Command, Option } from "commander";
import { REPORT_FORMATS, type ReportFormat } from "../reports/formats.ts";
import { choiceOption, collect } from "./options.ts";

export interface InventoryFlags {
  readonly config?: string;
  readonly exclude?: string[];
  readonly resolve?: string;
  readonly image?: string[];
  readonly platform?: string;
}

export interface DatabaseFlags {
  readonly db?: string;
  readonly maxDbAge?: string;
}

export interface SourceFlags extends DatabaseFlags {
  readonly source?: string[];
  readonly timeout?: number;
  readonly cache: boolean;
}

export interface ScanFlags extends InventoryFlags, SourceFlags {
  readonly failOn?: string[];
  readonly policy?: string;
  readonly scope?: string;
  readonly base?: string;
  readonly baseline?: string;
  readonly allowEmpty?: true;
  readonly vex?: string[];
  readonly onIncomplete: "fail" | "warn";
  readonly format: ReportFormat;
  readonly output?: string[];
  readonly all?: true;
}

const CONDITIONS =
  "malicious, kev, exploited, ransomware, weaponized, poc, epss>=N, cvss>=N, severity>=LEVEL, install-script, tampered, age<DURATION, unchecked, unfixed, unimportant, kernel, any, none";

/** What to read, of all that can be. */
export function withInventoryOptions(command: Command): Command {
  return withReadingOptions(command)
    .option("--config <file>", "the config (default: the nearest .exploit-gate.yml)")
    .argument(
      "[paths...]",
      "folders, lockfiles, SBOMs, PURL lists, jars or saved images; - is standard input (default: .)",
    )
    .option("--image <ref>", "an image to pull from its registry, such as ghcr.io/owner/app:1.2 (repeatable)", collect)
    .option("--platform <os/arch>", "which image of a multi-platform index (default: the only one, else linux/amd64)");
}

/** How to read any number of repositories. */
export function withReadingOptions(command: Command): Command {
  return command
    .optionsGroup("What to read:")
    .option("--exclude <glob>", "leave out matching files and folders (repeatable)", collect)
    .option(
      "--resolve <mode>",
      "for projects with no lockfile: online, local (caches only) or off (default: local, or online in a scan whose source is)",
    );
}

/** How to judge one repository. */
export function withScanOptions(command: Command): Command {
  return withJudgingOptions(command, REPORT_FORMATS)
    .optionsGroup("What blocks:")
    .option("--base <ref>", "block only what was added since the merge base with this git ref")
    .option(
      "--baseline <report>",
      "the same against an earlier JSON report, for SBOMs and images that git doesn't hold",
    )
    .option("--vex <file>", "an OpenVEX or CycloneDX VEX file (repeatable)", collect)
    .optionsGroup("Reports:");
}

/** How to judge any number of them. */
export function withJudgingOptions(command: Command, formats: readonly string[]): Command {
  command
    .optionsGroup("What blocks:")
    .option("--fail-on <list>", `any of ${CONDITIONS} (default: malicious,exploited,weaponized)`, collect)
    .option("--scope <scope>", "all, or production to spare development-only packages (default: all)")
    .option("--policy <file>", "the organisation's policy, which the config and these options can only add to")
    .option("--allow-empty", "pass when there is no dependency file")
    .addOption(choiceOption("--on-incomplete <mode>", "with warn, an incomplete scan exits 0", ["fail", "warn"]));
  return withSourceOptions(command.optionsGroup("Data:"))
    .optionsGroup("Reports:")
    .addOption(choiceOption("--format <format>", "what goes to standard output", formats))
    .option("--output <format=file>", "also write a report to a file (repeatable)", collect);
}

export function withSourceOptions(command: Command): Command {
  return command
    .option("--source <list>", "auto, or any of vulncheck, public, offline, builtin (default: auto)", collect)
    .addOption(databaseOption())
    .addOption(maxAgeOption())
    .option("--timeout <seconds>", "the limit for all look-ups together (default: 300)", Number)
    .option("--no-cache", "neither read nor write the disk cache");
}

export function databaseOption(): Option {
  return new Option("--db <dir>", "the offline database's folder (default: db in the cache folder)");
}

export function maxAgeOption(): Option {
  return new Option("--max-db-age <age>", "how old the database may be, such as 12h (default: 7d)");
}
