// The ways in which a change could pass by taking dependencies out of the scan's sight.

import { folderOf, foldersUpFrom, joinTreePath, nameOf, relativeTreePath } from "../../files/paths.ts";
import { type FileTree, hasEntry } from "../../files/tree.ts";
import { discover } from "../../inventory/discovery.ts";
import { isCandidate, manifestAt } from "../../inventory/recognise.ts";
import { unique } from "../../model/collections.ts";
import { type Diagnostic, errorDiagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import type { Inventory } from "../../model/package.ts";
import { movedFiles } from "../../policy/moves.ts";
import type { Settings } from "../settings/settings.ts";
import { committedEdits } from "./committed.ts";
import type { Sides } from "./snapshot.ts";

/** Manifests that stay, or move, while the lockfile beside or above them goes. */
export async function removedLockfiles(sides: Sides): Promise<Diagnostic[]> {
  const { workspace, commits, base, head } = sides;
  const emptied = new Set(goneLockfiles(sides).map(folderOf));
  const opaque = new Set(head.projects.filter(({ isLocked }) => isLocked).map(({ path }) => path));
  const bareIn = (inventory: Inventory): string[] =>
    unique([
      ...inventory.projects.filter(({ isLocked }) => !isLocked).map(({ path }) => path),
      ...inventory.unchecked.filter((entry) => entry.missingLockfile).map((entry) => entry.file),
    ]);
  const alreadyBare = new Set(bareIn(base));
  const has = (tree: FileTree, file: string): Promise<boolean> => hasEntry(tree, joinTreePath(workspace.folder, file));

  async function wasLocked(file: string): Promise<boolean> {
    // A lockfile that can't be looked into, such as bun.lockb, is no replacement for one that could.
    if (opaque.has(file)) return emptied.has(folderOf(file));
    if (await has(commits.tree, file)) return foldersUpFrom(folderOf(file)).some((above) => emptied.has(above));
    for (const origin of [...emptied].map((folder) => joinTreePath(folder, nameOf(file)))) {
      if (!alreadyBare.has(origin) && (await has(commits.tree, origin)) && !(await has(workspace.tree, origin)))
        return true;
    }
    return false;
  }

  const message =
    "This change removes the lockfile and keeps the manifest, so what will be installed is no longer known. Restore the lockfile.";
  const errors: Diagnostic[] = [];
  for (const file of emptied.size > 0 ? bareIn(head) : []) {
    if (!alreadyBare.has(file) && (await wasLocked(file))) {
      errors.push(errorDiagnostic("lockfile-removed", message, { file }));
    }
  }
  return errors;
}

/** Files that are still there, and that the walk no longer reaches: one `pyvenv.cfg` would hide a whole folder. */
export async function hiddenFiles(sides: Sides, { isExcluded }: Settings): Promise<Diagnostic[]> {
  const { workspace, commits, base, head } = sides;
  const inTree = (file: string): string => joinTreePath(workspace.folder, file);
  const gone = goneFiles(sides);
  const stays = await Promise.all(gone.map((file) => hasEntry(workspace.tree, inTree(file))));
  if (!stays.includes(true)) return [];

  const moves = movedFiles(base, head);
  const before = await discover({ ...workspace, tree: commits.tree }, isExcluded);
  const after = await discover(workspace, isExcluded);
  const message =
    "This change makes the file's folder look like installed code or a link, so it is no longer scanned. If that is meant, exclude it in the config first, in a change of its own.";
  return gone
    .filter((file, index) => stays[index] && !moves.has(file))
    .filter((file) => before.found.has(inTree(file)) && !after.found.has(inTree(file)))
    .map((file) => errorDiagnostic("file-hidden", message, { file }));
}

/** Committed dependency files that the change adds or edits, in folders that are excluded or look installed. */
export async function unscannedChanges({ workspace, commits }: Sides, { isExcluded }: Settings): Promise<Diagnostic[]> {
  const changed = await committedEdits(workspace, commits, (path) => isCandidate(path) || Boolean(manifestAt(path)));
  if (changed.length === 0) return [];
  const { found, manifests, named } = await discover(workspace, isExcluded);
  return changed
    .filter((path) => !found.has(path) && !manifests.has(path) && !named.has(path))
    .map((path) => {
      const why = isExcluded(path) ? "is excluded" : "lies in a folder that looks like installed code";
      const message = `This change adds or edits the file, and it is not scanned: it ${why}. If it is built or shipped, name its folder as a path to scan.`;
      return warningDiagnostic("unscanned-change", message, { file: relativeTreePath(workspace.folder, path) });
    });
}

function goneFiles({ base, head }: Sides): string[] {
  const kept = new Set(head.files.map((file) => file.path));
  return base.files.map((file) => file.path).filter((path) => !kept.has(path));
}

function goneLockfiles(sides: Sides): string[] {
  const locks = new Set(sides.base.projects.filter(({ isLocked }) => isLocked).map(({ path }) => path));
  return goneFiles(sides).filter((path) => locks.has(path));
}
