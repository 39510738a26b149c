import { createHash } from "node:crypto";
import { blobId } from "../../files/blob-id.ts";
import { asBuffer, chunksOf, openIn } from "../../files/bytes.ts";
import type { WithImages } from "../../files/image/image.ts";
import { joinTreePath, nameOf, relativeTreePath } from "../../files/paths.ts";
import { type Base, type FileTree, hasEntry, type Workspace } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { discover } from "../../inventory/discovery.ts";
import { type ReadingOptions, readInventory } from "../../inventory/inventory.ts";
import type { Code } from "../../model/code.ts";
import { unique } from "../../model/collections.ts";
import { codeOf, GateError } from "../../model/errors.ts";
import { MAX_FILE_BYTES } from "../../model/limits.ts";
import type { Inventory } from "../../model/package.ts";
import { movedFiles } from "../../policy/moves.ts";

export interface Snapshot {
  readonly inventory: Inventory;
  /** Of each file that was read, by its path in the tree. */
  readonly digests: ReadonlyMap<string, string>;
  /** Files that might have been artifacts, and were not. */
  readonly passedOver: ReadonlySet<string>;
  /** Equal for two snapshots when every file that was read for them is equal. */
  readonly fingerprint: string;
}

/** Both sides of a change, as they were read. */
export interface Sides {
  readonly workspace: DiskWorkspace;
  readonly commits: Base;
  readonly base: Inventory;
  readonly head: Inventory;
}

const FAULTS_OF_THE_FILE = new Set<Code>(["file-too-large", "outside-repository", "unreadable-file"]);

export async function takeSnapshot(workspace: WithImages, settings: ReadingOptions): Promise<Snapshot> {
  const digests = new Map(workspace.piped.map(({ name }) => [name, "piped"]));
  const opened = new Set<string>();
  const tree: FileTree = {
    ...workspace.tree,
    list: (folder) => workspace.tree.list(folder),
    // Most of what is opened turns out to be no artifact, so only what is one gets a digest, below.
    open(path) {
      opened.add(path);
      return openIn(workspace.tree, path);
    },
    async read(path) {
      const bytes = await workspace.tree.read(path).catch(async (error: unknown) => {
        if (codeOf(error) === "file-too-large") digests.set(path, await blobIdOf(workspace.tree, path));
        throw error;
      });
      if (bytes) digests.set(path, createHash("sha256").update(withUnixLines(bytes)).digest("hex"));
      return bytes;
    },
  };
  const inventory = await readInventory({ ...workspace, tree, isCompared: true }, settings);
  for (const { inputs, ecosystem } of inventory.projects) {
    const [path = ""] = inputs;
    if (opened.delete(path)) digests.set(path, await digestOfArtifact(workspace.tree, path));
    else if (ecosystem === "image") digests.set(path, "in no commit");
  }
  for (const { file } of inventory.unchecked) opened.delete(joinTreePath(workspace.folder, file));
  // A file that could not be read has no digest, and shows only here.
  const named = [...inventory.files.map((file) => file.path), ...inventory.unchecked.map((entry) => entry.file)];
  return {
    inventory,
    digests,
    passedOver: opened,
    fingerprint: JSON.stringify([[...digests].map(String).sort(), named]),
  };
}

/** The base's side of the same targets. A target that is new is matched with the files that moved into it. */
export async function takeBaseSnapshot(
  workspace: Workspace,
  base: FileTree,
  settings: ReadingOptions,
  { inventory: head, passedOver }: Snapshot,
): Promise<Snapshot> {
  // A changed file may cost a request, which is not spent on a script that the head shows to be no library.
  const isExcluded = (path: string): boolean => settings.isExcluded(path) || passedOver.has(path);
  const snapshotOf = (targets: readonly string[]): Promise<Snapshot> =>
    takeStrictSnapshot({ ...workspace, targets }, base, { ...settings, isExcluded });
  const kept = await filterAsync(workspace.targets, (target) => hasEntry(base, target));
  if (kept.length === workspace.targets.length) return snapshotOf(kept);

  const names = new Set(head.files.map(({ path }) => nameOf(path)));
  const { found, manifests } = await discover({ ...workspace, tree: base, targets: [""] }, settings.isExcluded);
  const gone = await filterAsync(
    unique([...found, ...manifests]),
    async (path) => names.has(nameOf(path)) && !(await hasEntry(workspace.tree, path)),
  );
  const moves = movedFiles((await snapshotOf([...kept, ...gone])).inventory, head);
  return snapshotOf([...kept, ...gone.filter((path) => moves.has(relativeTreePath(workspace.folder, path)))]);
}

/** A parser may shrug off a sibling file that it can't read. A fetch that failed must not be shrugged off. */
async function takeStrictSnapshot(workspace: Workspace, base: FileTree, settings: ReadingOptions): Promise<Snapshot> {
  const failures: unknown[] = [];
  const noting = (error: unknown): never => {
    if (!(error instanceof GateError && FAULTS_OF_THE_FILE.has(error.code))) failures.push(error);
    throw error;
  };
  const tree: FileTree = {
    ...base,
    list: (folder) => base.list(folder).catch(noting),
    read: (path) => base.read(path).catch(noting),
  };
  const snapshot = await takeSnapshot(
    { ...workspace, tree, piped: [], images: [] },
    { ...settings, skipsExcluded: true },
  );
  if (failures.length > 0) throw failures[0];
  return snapshot;
}

async function digestOfArtifact(tree: FileTree, path: string): Promise<string> {
  const file = await openIn(tree, path).catch(() => undefined);
  const hash = createHash("sha256");
  // Chunks would part some line ends, so a script is taken whole.
  const chunks = !file ? [] : file.size > MAX_FILE_BYTES ? chunksOf(file) : [withUnixLines(file.read(0, file.size))];
  for (const chunk of chunks) hash.update(chunk);
  file?.close();
  return hash.digest("hex");
}

/** As git names a file, so that a commit's copy need not be fetched. */
async function blobIdOf(tree: FileTree, path: string): Promise<string> {
  const id = await tree.idOf?.(path);
  if (id !== undefined) return id;
  const file = await openIn(tree, path);
  const own = file ? blobId(file) : "";
  file?.close();
  return own;
}

/** On Windows, git checks text out with other line endings than the commit holds. */
function withUnixLines(bytes: Uint8Array): Uint8Array {
  const buffer = asBuffer(bytes);
  return buffer.includes("\r") ? Buffer.from(buffer.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
}

async function filterAsync(paths: readonly string[], test: (path: string) => Promise<boolean>): Promise<string[]> {
  const results = await Promise.all(paths.map(test));
  return paths.filter((_, index) => results[index]);
}
