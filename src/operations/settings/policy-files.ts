import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPathOf } from "../../files/disk.ts";
import { folderOf, foldersUpFrom, isInside, joinTreePath, relativeTreePath, toTreePath } from "../../files/paths.ts";
import type { Base, FileTree } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { CONFIG_NAMES } from "../../inventory/discovery.ts";
import { unique } from "../../model/collections.ts";
import { codeOf, messageOf, UsageError } from "../../model/errors.ts";
import { decodeText } from "../../syntax/decode.ts";

/** A config or VEX file. One in the repository is read through a tree, so that it can come from the base. */
export type PolicyFile = { readonly label: string } & (
  | { readonly treePath: string }
  | { readonly diskPath: string; readonly committed?: { readonly tree: FileTree; readonly path: string } }
);

export interface PolicyWorkspace extends DiskWorkspace {
  /** A change's checkout that lies apart from what is scanned, and the commit to read its files from. */
  readonly checkout?: { readonly folder: string; readonly tree: FileTree } | undefined;
}

/** Where the policy of `commit`, one of the trees of `base`, is read from. */
export function policySourceOf(
  workspace: DiskWorkspace,
  { checkout }: Base,
  commit: FileTree,
): [PolicyWorkspace, FileTree] {
  if (checkout === undefined) return [workspace, commit];
  return [{ ...workspace, checkout: { folder: checkout, tree: commit } }, workspace.tree];
}

/** Where a config may be, nearest first. */
export function configCandidates(workspace: DiskWorkspace): PolicyFile[] {
  return configPathsIn(workspace, foldersUpFrom(workspace.home)).map((path) => inTree(workspace, path));
}

/** Where configs other than `applied` may be: above each target, and at the paths that a walk found `below` them. */
export function configsAround(workspace: DiskWorkspace, below: readonly string[], applied?: PolicyFile): PolicyFile[] {
  const { root, cwd, home, targets } = workspace;
  const above = unique([home, ...targets.map(folderOf)].flatMap(foldersUpFrom));
  // Past the tree's root, only the folders that the user's own path leads through are read.
  const passed = isInside(cwd, root) && cwd !== root ? foldersUpFrom(folderOf(toTreePath(cwd, root))) : [];
  const outside = passed.flatMap((folder) =>
    CONFIG_NAMES.map((name) => namedFile(workspace, joinTreePath(folder, name))),
  );
  const inside = unique([...configPathsIn(workspace, above), ...below]).map((path) => inTree(workspace, path));
  const placeOf = (file: PolicyFile): string => ("treePath" in file ? resolve(root, file.treePath) : file.diskPath);
  return [...outside, ...inside].filter((file) => !applied || placeOf(file) !== placeOf(applied));
}

/** A file that a flag or input names. */
export function namedFile(workspace: PolicyWorkspace, name: string): PolicyFile {
  const diskPath = resolve(workspace.cwd, name);
  const real = throughOuterLinks(workspace.boundaries, diskPath);
  return isReadable(workspace, real)
    ? inTree(workspace, toTreePath(workspace.root, real))
    : onDisk(workspace, name, diskPath);
}

/** A file that a config names. A repository's config can't reach outside the repository. */
export function siblingFile(workspace: PolicyWorkspace, config: PolicyFile, name: string): PolicyFile {
  if ("treePath" in config) return inTree(workspace, joinTreePath(folderOf(config.treePath), `./${name}`));
  return onDisk(workspace, name, resolve(dirname(config.diskPath), name));
}

/** Undefined when there is no such file. */
export async function readPolicyFile(tree: FileTree, file: PolicyFile): Promise<string | undefined> {
  try {
    const bytes =
      "treePath" in file
        ? await tree.read(file.treePath)
        : file.committed
          ? await file.committed.tree.read(file.committed.path)
          : readFileSync(file.diskPath);
    return bytes && decodeText(bytes);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (codeOf(error) === "base-unavailable") throw error;
    throw new UsageError("unreadable-policy", messageOf(error), { file: file.label, cause: error });
  }
}

/** A path may reach the repository through a link, as `$PWD` often does. The repository's own links are its tree's to follow. */
function throughOuterLinks(folders: readonly string[], path: string): string {
  const isWithin = (other: string): boolean => folders.some((folder) => isInside(folder, other));
  if (dirname(path) === path || isWithin(path)) return path;
  const next = join(throughOuterLinks(folders, dirname(path)), basename(path));
  return isWithin(next) ? next : realPathOf(next);
}

function onDisk({ checkout }: PolicyWorkspace, label: string, diskPath: string): PolicyFile {
  const real = checkout ? throughOuterLinks([checkout.folder], diskPath) : diskPath;
  if (!checkout || !isInside(checkout.folder, real)) return { label, diskPath };
  return { label, diskPath, committed: { tree: checkout.tree, path: toTreePath(checkout.folder, real) } };
}

function configPathsIn(workspace: DiskWorkspace, folders: readonly string[]): string[] {
  return folders
    .filter((folder) => isReadable(workspace, resolve(workspace.root, folder)))
    .flatMap((folder) => CONFIG_NAMES.map((name) => joinTreePath(folder, name)));
}

function inTree(workspace: DiskWorkspace, treePath: string): PolicyFile {
  return { label: relativeTreePath(workspace.folder, treePath), treePath };
}

function isReadable({ boundaries }: DiskWorkspace, path: string): boolean {
  return boundaries.some((boundary) => isInside(boundary, path));
}
