import { childPath, folderOf, foldersUpFrom, nameOf, relativeTreePath } from "../files/paths.ts";
import type { TreeEntry, Workspace } from "../files/tree.ts";
import { mapBounded } from "../model/concurrency.ts";
import { type Diagnostic, diagnosticFrom } from "../model/diagnostic.ts";
import { type ImageFolder, imageFolderAt, kindInRepository } from "./artifacts/kinds.ts";
import { isInstalledByContent, isInstalledByName, isInUnlockedFolder } from "./installed.ts";
import { lockfilesIn } from "./manifests.ts";
import { isCandidate, manifestAt } from "./recognise.ts";

/** Paths of the tree. */
export interface Discovery {
  /** Files that the user asked for by name. */
  readonly named: Set<string>;
  /** Files in the walked folders that some format may read. */
  readonly found: Set<string>;
  readonly manifests: Set<string>;
  /** Targets that are images, and so are not walked. */
  readonly images: Map<string, ImageFolder>;
  /** The folders and dependency files that `isExcluded` kept the walk from. */
  readonly excluded: string[];
  /** Our own configs in the walked folders. */
  readonly configs: string[];
  readonly diagnostics: Diagnostic[];
}

export const CONFIG_NAMES: readonly string[] = [".exploit-gate.yml", ".exploit-gate.yaml"];

/** Settings and inventory need the same walk, one after the other. */
const lastWalks = new WeakMap<object, { readonly workspace: Workspace; readonly found: Promise<Discovery> }>();

export function discover(workspace: Workspace, isExcluded: (path: string) => boolean): Promise<Discovery> {
  const last = lastWalks.get(isExcluded);
  if (last?.workspace.tree === workspace.tree && last.workspace.targets === workspace.targets) return last.found;
  const found = walkTargets(workspace, isExcluded);
  lastWalks.set(isExcluded, { workspace, found });
  return found;
}

/** A level at a time. */
async function walkTargets(workspace: Workspace, isExcluded: (path: string) => boolean): Promise<Discovery> {
  const { tree } = workspace;
  const discovery: Discovery = {
    named: new Set(),
    found: new Set(),
    manifests: new Set(),
    images: new Map(),
    excluded: [],
    configs: [],
    diagnostics: [],
  };
  const targets = new Set(workspace.targets);
  /** By their real paths, so that no link leads to a folder twice. */
  const walked = new Set<string>();
  const links: string[] = [];

  async function visit(path: string, isLinked: boolean): Promise<string[]> {
    try {
      const real = isLinked ? await tree.realFolder?.(path) : path;
      if (real === undefined || walked.has(real)) return [];
      const entries = await tree.list(path);
      const image = entries && targets.has(path) ? await imageFolderAt(tree, path, entries) : undefined;
      if (image) discovery.images.set(path, image);
      else if (entries) return sortOut(path, real, entries);
      else if (targets.has(path)) await noteNamed(path);
    } catch (error) {
      discovery.diagnostics.push(diagnosticFrom(error, relativeTreePath(workspace.folder, path) || "."));
    }
    return [];
  }

  /** Notes a folder's files, and returns the folders to enter. */
  function sortOut(folder: string, real: string, entries: readonly TreeEntry[]): string[] {
    const names = new Set(entries.map((entry) => entry.name));
    if (!targets.has(folder) && isInstalledByContent(nameOf(folder), names)) return [];
    walked.add(real);
    const subfolders: string[] = [];
    for (const { name, kind } of entries) {
      const path = childPath(folder, name);
      if (kind !== "folder") note(path);
      if (kind !== "folder" && CONFIG_NAMES.includes(name) && !isExcluded(path)) discovery.configs.push(path);
      if (kind === "file" || targets.has(path) || isInstalledByName(name, nameOf(folder), names)) continue;
      if (!isExcluded(path)) (kind === "link" ? links : subfolders).push(path);
      else if (kind === "folder") discovery.excluded.push(path);
    }
    return subfolders;
  }

  /** Naming a manifest means the lockfile beside it. */
  async function noteNamed(path: string): Promise<void> {
    const manifest = isCandidate(path) ? undefined : manifestAt(path);
    (manifest ? discovery.manifests : discovery.named).add(path);
    for (const lockfile of manifest ? await lockfilesIn(tree, folderOf(path), manifest) : []) note(lockfile);
  }

  function note(path: string): void {
    const isArtifact = kindInRepository(path) !== undefined;
    const [isFound, isManifest] = [isArtifact || isCandidate(path), manifestAt(path) !== undefined];
    if (!isFound && !isManifest) return;
    if (!isArtifact && isInUnlockedFolder(path) && !targets.has(folderOf(path))) return;
    if (isExcluded(path)) return void discovery.excluded.push(path);
    if (isFound) discovery.found.add(path);
    if (isManifest) discovery.manifests.add(path);
  }

  async function walk(first: readonly string[], isLinked: boolean): Promise<void> {
    for (let level = first; level.length > 0; )
      level = (await mapBounded(level, (path) => visit(path, isLinked))).flat();
  }

  await walk([...targets], false);
  // A link to a folder above it would bring in the rest of the repository.
  for (const link of links) {
    const real = await tree.realFolder?.(link).catch(() => undefined);
    if (real !== undefined && !foldersUpFrom(link).includes(real)) await walk([link], true);
  }
  return discovery;
}
