import { basename, dirname, join, resolve } from "node:path";
import { shellWord } from "../model/text.ts";
import { DATABASE_FILE, type DatabaseInfo } from "./tables.ts";

/** The folder that `--db` names, else the default one. Naming the file in it means the same. */
export function databaseFolder(
  option: string | undefined,
  cwd: string,
  { cacheFolder }: { cacheFolder: string },
): string {
  const path = resolve(cwd, option ?? join(cacheFolder, "db"));
  return basename(path) === DATABASE_FILE ? dirname(path) : path;
}

/** The command that syncs `folder`, ready to paste. */
export function syncCommand(folder: string, ...flags: string[]): string {
  // Windows' own shell knows no single quotes, and its paths hold no double ones.
  const quoted = process.platform === "win32" ? `"${folder}"` : shellWord(folder);
  return ["exploit-gate db sync --db", quoted, ...flags].join(" ");
}

/** The command that syncs a database again from its origin. */
export function resyncCommand({ folder, info }: { folder: string; info: DatabaseInfo }, ...flags: string[]): string {
  return syncCommand(folder, "--source", info.origin, ...flags);
}
