// What the change's own commit holds, as against what a build has put beside it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { baseUnavailable } from "../../files/commit.ts";
import { childPath, folderOf, foldersUpFrom } from "../../files/paths.ts";
import { isRepository } from "../../files/repository.ts";
import type { Base, FileTree } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { codeOf } from "../../model/errors.ts";

/** Whether `head` has a say in what a checkout holds at `path`: by a file there, or a link or submodule on the way. */
export async function mayBeCommitted(head: FileTree, path: string, folder = ""): Promise<boolean> {
  const [first = "", ...rest] = path.split("/");
  const entries = (await head.list(folder)) ?? [];
  // Git has no empty folder, so this is a submodule that is not at hand.
  if (entries.length === 0) return true;
  for (const { name, kind } of entries.filter((entry) => looseName(entry.name) === looseName(first))) {
    if (kind !== "folder" || (await mayBeCommitted(head, rest.join("/"), childPath(folder, name)))) return true;
  }
  return false;
}

/**
 * `commit`, to read a policy from. With no `.git`, nothing shows into which folder it was unpacked, so a file that it
 * lacks is sought from each folder on the way. A top folder that holds what is scanned is taken for the checkout.
 */
export function whereverUnpacked({ root, targets }: DiskWorkspace, commits: Base, commit: FileTree): FileTree {
  const top = commits.checkout ?? root;
  if (!commits.head || isRepository(top)) return commit;
  const holders = new Set(commits.checkout === undefined ? targets.map((target) => target.split("/")[0]) : []);
  const moved = new Set<string>();
  async function readUnpacked(path: string): Promise<Uint8Array | undefined> {
    for (const folder of foldersUpFrom(folderOf(path)).filter(Boolean).reverse()) {
      const rest = path.slice(folder.length + 1);
      const bytes = existsSync(join(top, rest)) ? undefined : await commit.read(rest);
      if (!bytes) continue;
      if (holders.has(folder)) {
        moved.add(rest);
        return bytes;
      }
      if (existsSync(join(top, path)) && (await differs({ ...commits, tree: commit }, rest))) {
        throw baseUnavailable(
          `The change edits ${rest}, and with no .git nothing shows whether ${path} is that file. Install git before actions/checkout.`,
        );
      }
    }
    return undefined;
  }
  return {
    ...commit,
    read: async (path) => (moved.has(path) ? undefined : ((await commit.read(path)) ?? readUnpacked(path))),
  };
}

/** The files below the targets that the change adds or edits, of those that `isWanted`. Submodules are not entered. */
export async function committedEdits(
  { root, targets }: DiskWorkspace,
  commits: Base,
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  if (commits.checkout !== undefined) return [];
  const [scanned, onTheWay] = [new Set(targets), new Set(targets.flatMap(foldersUpFrom))];
  const [folders, edits] = [[""], [] as string[]];
  for (const folder of folders) {
    const isScanned = foldersUpFrom(folder).some((above) => scanned.has(above));
    for (const { name, kind } of (await commits.head?.list(folder)) ?? []) {
      const path = childPath(folder, name);
      const counts =
        kind === "folder" ? isScanned || onTheWay.has(path) : kind === "file" && isScanned && isWanted(path);
      if (!counts || !(await differs(commits, path))) continue;
      if (kind === "file") edits.push(path);
      else if (!isRepository(join(root, path))) folders.push(path);
    }
  }
  return edits.sort();
}

/** Whether the change's commit and the base's have different files, folders or submodules at `path`. */
export async function differs({ head, tree }: Base, path: string): Promise<boolean> {
  if (!head) return false;
  const now = await head.idOf?.(path).catch((error: unknown) => {
    if (codeOf(error) === "base-unavailable") throw error;
  });
  return now !== (await tree.idOf?.(path).catch(() => undefined));
}

/** The same text for names that the file systems of macOS or Windows take for one. */
function looseName(name: string): string {
  const visible = name.normalize("NFKD").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  // Windows drops final dots and spaces.
  return visible
    .replace(/(?<![. ])[. ]+$/, "")
    .toLowerCase()
    .toUpperCase();
}
