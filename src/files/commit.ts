import { GateError } from "../model/errors.ts";
import { compareText } from "../model/text.ts";
import { childPath, joinTreePath } from "./paths.ts";
import { type FileTree, outsideRepository, type TreeEntry } from "./tree.ts";

export interface CommitEntry {
  readonly name: string;
  readonly kind: TreeEntry["kind"] | "submodule";
  /** The git hash of the blob, the tree, or the submodule's commit. */
  readonly id: string;
}

/** Git objects by hash. One that exists and can't be had is a `base-unavailable` error, never an absent file. */
export interface ObjectStore {
  /** The entries of a tree, or of a commit's tree. */
  tree(id: string): Promise<readonly CommitEntry[]>;
  blob(id: string, path: string): Promise<Uint8Array>;
  /** The objects of the submodule at `path`, if `commit` is among them. */
  submodule(path: string, commit: string): Promise<ObjectStore | undefined>;
}

interface Node extends CommitEntry {
  readonly path: string;
  readonly parent: Node | undefined;
  readonly store: ObjectStore;
  children?: Promise<ReadonlyMap<string, Node>>;
}

/** As on Linux. */
const MAX_LINKS = 40;
const MAX_LINK_BYTES = 4096;

/** The files of a commit, as they would read in a checkout of it. A submodule that is not at hand is an empty folder. */
export function commitTree(store: ObjectStore, commit: string): FileTree {
  const root: Node = { name: "", kind: "folder", id: commit, path: "", parent: undefined, store };
  return {
    async list(folder) {
      const node = await resolve(root, folder);
      if (!node || node.kind === "file") return undefined;
      const children = [...(await childrenOf(node)).values()];
      return children
        .map(({ name, kind }): TreeEntry => ({ name, kind: kind === "submodule" ? "folder" : kind }))
        .sort((a, b) => compareText(a.name, b.name));
    },
    async read(path) {
      const node = await resolve(root, path);
      return node?.kind === "file" ? node.store.blob(node.id, node.path) : undefined;
    },
    async realFolder(path) {
      const node = await resolve(root, path);
      return node?.kind === "file" ? undefined : node?.path;
    },
    idOf: async (path) => (await resolve(root, path))?.id,
  };
}

/** What an entry is, from the octal mode that git gives it. */
export function kindOfMode(mode: string): CommitEntry["kind"] {
  if (mode === "120000") return "link";
  if (mode === "160000") return "submodule";
  return /^0?40000$/.test(mode) ? "folder" : "file";
}

export function baseUnavailable(message: string, cause?: unknown): GateError {
  return new GateError("base-unavailable", message, { cause });
}

/** Follows links a segment at a time, as the operating system does, so that `..` after a link is the target's parent. */
async function resolve(root: Node, path: string): Promise<Node | undefined> {
  const ahead = joinTreePath(path).split("/").reverse();
  let node = root;
  let links = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (node.kind === "file") return undefined;
    if (name === "" || name === ".") continue;
    if (name === ".." && !node.parent) throw outsideRepository();
    const next = name === ".." ? node.parent : (await childrenOf(node)).get(name);
    if (!next) return undefined;
    if (next.kind !== "link") node = next;
    else if (++links > MAX_LINKS) throw new GateError("unreadable-file", "It can't be read (ELOOP).");
    else ahead.push(...(await targetOf(next)).split("/").reverse());
  }
  return node;
}

async function targetOf(link: Node): Promise<string> {
  const bytes = await link.store.blob(link.id, link.path);
  if (bytes.length > MAX_LINK_BYTES) throw new GateError("unreadable-file", "It can't be read (ENAMETOOLONG).");
  const target = new TextDecoder().decode(bytes);
  if (/^(\/|[a-z]:[\\/])/i.test(target)) throw outsideRepository();
  return target;
}

function childrenOf(folder: Node): Promise<ReadonlyMap<string, Node>> {
  folder.children ??= loadChildren(folder);
  return folder.children;
}

async function loadChildren(parent: Node): Promise<ReadonlyMap<string, Node>> {
  const store = parent.kind === "submodule" ? await parent.store.submodule(parent.path, parent.id) : parent.store;
  if (!store) return new Map();
  // Git stores these names and refuses to check them out.
  const entries = (await store.tree(parent.id)).filter(({ name }) => !/^(\.{0,2}|\.git)$|\//i.test(name));
  return new Map(
    entries.map((entry) => [entry.name, { ...entry, path: childPath(parent.path, entry.name), parent, store }]),
  );
}
