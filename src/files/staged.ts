import { append, uniqueBy } from "../model/collections.ts";
import { codeOf, GateError } from "../model/errors.ts";
import { compareText } from "../model/text.ts";
import { baseUnavailable, type CommitEntry, commitTree, kindOfMode } from "./commit.ts";
import { gitStore } from "./git.ts";
import { runGit } from "./git-process.ts";
import { folderOf, nameOf } from "./paths.ts";
import type { FileTree } from "./tree.ts";

/** The files in the index of the clone at `root`, or those of them that `isTaken` takes by git's tag and mode. */
export async function stagedTree(root: string, isTaken?: (tag: string, mode: string) => boolean): Promise<FileTree> {
  const listing = ["ls-files", "-z", "--stage", "-t", "--full-name", "--", ":/"];
  const output = await runGit(root, [`--work-tree=${root}`, "-c", "core.fsmonitor=false", ...listing]);
  if (output === undefined) throw baseUnavailable("git could not list the tracked files.");
  // The index has no hashes of folders, so each goes by its path.
  const folders = new Map<string, CommitEntry[]>([["/", []]]);
  const add = (path: string, kind: CommitEntry["kind"], id: string): void => {
    const parent = folderOf(path);
    if (!folders.has(`/${parent}`)) add(parent, "folder", `/${parent}`);
    append(folders, `/${parent}`, { name: nameOf(path), kind, id });
  };
  for (const [, tag = "", mode = "", id = "", path = ""] of output.matchAll(/(\S) (\d+) (\w+) \d\t([^\0]+)/g))
    if (isTaken?.(tag, mode) ?? true) add(path, kindOfMode(mode), id);
  return commitTree({ ...gitStore(root), tree: async (id) => folders.get(id) ?? [] }, "/");
}

/** `tree`, with the files that a sparse checkout leaves out read from git. */
export async function withSkippedFiles(tree: FileTree, root: string): Promise<FileTree> {
  const skipped = await stagedTree(root, (tag, mode) => tag === "S" && kindOfMode(mode) === "file");
  return {
    ...tree,
    async list(folder) {
      const [onDisk, inGit] = [await tree.list(folder), await skipped.list(folder)];
      if (!inGit) return onDisk;
      return uniqueBy([...(onDisk ?? []), ...inGit], ({ name }) => name).sort((a, b) => compareText(a.name, b.name));
    },
    read: async (path) => (await tree.read(path)) ?? skipped.read(path).catch(notCheckedOut),
  };
}

function notCheckedOut(cause: unknown): never {
  if (codeOf(cause) !== "base-unavailable") throw cause;
  const message =
    "It is tracked and not checked out, and this partial clone lacks it. Add it to the sparse checkout, or scan only the folders that are checked out.";
  throw new GateError("not-checked-out", message, { cause });
}
