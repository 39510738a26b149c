// What a checkout's own files tell, since starting git would cost a small scan a tenth.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MIB } from "../model/limits.ts";

const MAX_BYTES = 16 * MIB;

export function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

/** The nearest folder at or above `folder` that holds `.git`. */
export function findRepositoryRoot(folder: string): string | undefined {
  if (isRepository(folder)) return folder;
  return dirname(folder) === folder ? undefined : findRepositoryRoot(dirname(folder));
}

/** In a submodule or a linked work tree, `.git` is a file that names the folder. */
export function gitFolderOf(root: string): string {
  return resolve(root, /^gitdir: (.+)/.exec(gitText(root, ".git"))?.[1] ?? ".git");
}

/** Empty for anything but a plain file of a likely size. */
export function gitText(folder: string, name: string): string {
  try {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(join(folder, name), "utf8").trim() : "";
  } catch {
    return "";
  }
}
