import { blobId } from "../files/blob-id.ts";
import { bytesInMemory } from "../files/bytes.ts";
import { baseUnavailable, type CommitEntry, kindOfMode, type ObjectStore } from "../files/commit.ts";
import { diskTree } from "../files/disk.ts";
import { gitStore } from "../files/git.ts";
import { folderOf, nameOf } from "../files/paths.ts";
import { isRepository } from "../files/repository.ts";
import { checkSize, type FileTree } from "../files/tree.ts";
import { groupBy, remember } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import type { GitHubClient } from "./github/client.ts";
import { GitHubError } from "./github/connection.ts";
import type { Tree } from "./github/schemas.ts";

/**
 * The base's objects, from the checkout where it has them and from GitHub where it doesn't. A job's token allows 1,000
 * requests an hour; this way a scan spends one on the listing and one on each changed file.
 */
export class RemoteStore implements ObjectStore {
  readonly #github: GitHubClient;
  readonly #workingTree: FileTree;
  readonly #clone: ObjectStore | undefined;
  readonly #trees = new Map<string, readonly CommitEntry[]>();
  readonly #sizes = new Map<string, number>();
  readonly #downloads = new Map<string, Promise<Uint8Array>>();

  constructor(github: GitHubClient, root: string) {
    this.#github = github;
    this.#workingTree = diskTree(root);
    this.#clone = isRepository(root) ? gitStore(root) : undefined;
  }

  async tree(id: string): Promise<readonly CommitEntry[]> {
    const entries = this.#trees.get(id) ?? (await this.#clone?.tree(id).catch(() => undefined));
    return entries ?? this.#fetchTree(id).catch((error) => refuse("The base's files could not be listed", error));
  }

  async blob(id: string, path: string): Promise<Uint8Array> {
    checkSize(this.#sizes.get(id) ?? 0);
    const onDisk = await this.#workingTree.read(path).catch(() => undefined);
    if (onDisk && hasHash(onDisk, id)) return onDisk;
    const inClone = await this.#clone?.blob(id, path).catch(() => undefined);
    if (inClone) return inClone;
    const download = remember(this.#downloads, id, () => this.#fetchBlob(id));
    return download.catch((error) => refuse(`The base's ${path} could not be fetched`, error));
  }

  async submodule(path: string, commit: string): Promise<ObjectStore | undefined> {
    return this.#clone?.submodule(path, commit);
  }

  /** A listing that GitHub cut short says nothing of what is absent, so that tree is taken one level at a time. */
  async #fetchTree(id: string): Promise<readonly CommitEntry[]> {
    const deep = await this.#github.tree(id, { recursive: true });
    const listing = deep.truncated ? await this.#github.tree(id, { recursive: false }) : deep;
    if (listing.truncated) throw new Error("A folder has more entries than GitHub will list.");
    this.#remember(id, listing);
    return this.#trees.get(id) ?? [];
  }

  #remember(rootId: string, { tree }: Tree): void {
    const ids = new Map([["", rootId]]);
    for (const { path, sha, size } of tree) {
      ids.set(path, sha);
      if (size) this.#sizes.set(sha, size);
    }
    for (const [folder, items] of groupBy(tree, ({ path }) => folderOf(path))) {
      const id = ids.get(folder);
      const entries = items.map(({ path, mode, sha }) => ({ name: nameOf(path), kind: kindOfMode(mode), id: sha }));
      if (id !== undefined) this.#trees.set(id, entries);
    }
  }

  async #fetchBlob(id: string): Promise<Uint8Array> {
    const bytes = await this.#github.blob(id);
    if (!hasHash(bytes, id)) throw new Error("What GitHub sent does not have the file's hash.");
    return bytes;
  }
}

function hasHash(bytes: Uint8Array, id: string): boolean {
  return blobId(bytesInMemory(bytes), id.length === 40 ? "sha1" : "sha256") === id;
}

export function refuse(what: string, error: unknown): never {
  const isDenied = error instanceof GitHubError && (error.code === "github-forbidden" || error.status === 404);
  const remedy = isDenied ? " The job needs the permission `contents: read`." : "";
  throw baseUnavailable(`${what}. ${messageOf(error)}${remedy}`, error);
}
