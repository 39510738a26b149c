import { folderOf, nameOf } from "../../files/paths.ts";
import type { FileTree } from "../../files/tree.ts";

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
