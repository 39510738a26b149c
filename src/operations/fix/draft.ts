import { chmodSync, chownSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { realPathOf } from "../../files/disk.ts";
import { folderOf, nameOf } from "../../files/paths.ts";
import type { FileTree } from "../../files/tree.ts";
import { codeOf, GateError, messageOf } from "../../model/errors.ts";

const WRITABLE = 0o222;

export interface Rewrite {
  /** Undefined for a new file. */
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array;
  readonly isLockfile: boolean;
}

/** Changes that exist only in memory, by their path in the tree. */
export type Draft = ReadonlyMap<string, Rewrite>;

/** The tree as it would be with the draft written. */
export function drafted(tree: FileTree, draft: Draft): FileTree {
  return {
    ...tree,
    read: async (path) => draft.get(path)?.after ?? tree.read(path),
    async list(folder) {
      const entries = await tree.list(folder);
      const added = [...draft].filter(([path, { before }]) => !before && folderOf(path) === folder);
      return entries && [...entries, ...added.map(([path]) => ({ name: nameOf(path), kind: "file" as const }))];
    },
  };
}

export async function rewritten(
  tree: FileTree,
  draft: Draft,
  path: string,
  after: Uint8Array,
  isLockfile = false,
): Promise<Draft> {
  const before = draft.has(path) ? draft.get(path)?.before : await tree.read(path);
  const others = [...draft].filter(([other]) => other !== path);
  return new Map(
    before && Buffer.compare(before, after) === 0 ? others : [...others, [path, { before, after, isLockfile }]],
  );
}

/** Writes every file or none. It is synchronous, so that no signal's handler can run in between. */
export function commit(root: string, draft: Draft): void {
  const files = Array.from(draft, ([path, rewrite]) => {
    const real = realPathOf(join(root, path));
    return { ...rewrite, path, real, spare: `${real}.${process.pid}.tmp` };
  });
  const [prepared, replaced]: [typeof files, typeof files] = [[], []];
  let current = "";
  try {
    for (const file of files) {
      const { real, spare, before, after } = file;
      current = file.path;
      // Links give one file several paths.
      const twin = prepared.find((other) => other.real === real);
      if (twin && Buffer.compare(twin.after, after) === 0) continue;
      if (twin) throw new Error(`it is the same file as ${twin.path}, which needs another change`);
      if (before ? Buffer.compare(readFileSync(real), before) !== 0 : existsSync(real))
        throw new Error("it changed meanwhile");
      prepared.push(file);
      writeFileSync(spare, after, { flag: "wx" });
      if (before) standIn(spare, real);
    }
    for (const file of prepared) {
      current = file.path;
      renameSync(file.spare, file.real);
      replaced.push(file);
    }
  } catch (error) {
    for (const { spare } of prepared) rmSync(spare, { force: true });
    for (const { real, before } of replaced) {
      if (before) writeFileSync(real, before);
      else rmSync(real);
    }
    const message = `${current} can't be written (${codeOf(error) ?? messageOf(error)}). Every file is as it was.`;
    throw new GateError("unwritable-file", message, { cause: error });
  }
}

/** A rename would replace a read-only file, and would leave root the owner of a checkout that a container mounts. */
function standIn(spare: string, real: string): void {
  const { mode, uid, gid } = statSync(real);
  if ((mode & WRITABLE) === 0) throw new Error("it is read-only");
  if (process.getuid?.() === 0) chownSync(spare, uid, gid);
  chmodSync(spare, mode);
}
