import { join } from "node:path";
import { baseUnavailable, type CommitEntry, commitTree, kindOfMode, type ObjectStore } from "./commit.ts";
import { type GitObject, type ObjectReader, objectReader, runGit } from "./git-process.ts";
import { isRepository } from "./repository.ts";
import { type Base, checkSize } from "./tree.ts";

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
}

const UNSHALLOW = "Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.";

/** The merge base of `ref` and HEAD, in the repository whose root is `root`. */
export async function openGitBase(root: string, ref: string): Promise<Base> {
  if (!isRepository(root)) throw baseUnavailable(`There is no git repository here in which to find "${ref}".`);
  const [tip, head] = await Promise.all([findCommit(root, ref), findCommit(root, "HEAD")]);
  if (!head) throw baseUnavailable("The current branch has no commit yet.");
  if (!tip) throw baseUnavailable(await unknownRef(root, ref));
  const commit = await runGit(root, ["merge-base", tip, head]);
  if (commit) {
    const store = gitStore(root);
    return { commit, tree: commitTree(store, commit), tip: commit === tip ? undefined : commitTree(store, tip) };
  }
  if (!(await isShallow(root))) throw baseUnavailable(`"${ref}" and HEAD have no history in common.`);
  throw baseUnavailable(`This clone is too shallow to show where HEAD left "${ref}". ${UNSHALLOW}`);
}

/** The objects of the clone at `root`, or of the one in its folder `inner`. */
export function gitStore(root: string, inner = ""): ObjectStore {
  const read = objectReader(join(root, inner));
  return {
    tree: async (id) => parseTree(await need(read, `${id}^{tree}`, `the tree ${id}`)),
    async blob(id, path) {
      const { size, bytes } = await need(read, id, `the base's ${path}`);
      checkSize(size);
      return bytes;
    },
    submodule: async (path, commit) =>
      (await readCommit(join(root, path), commit)) ? gitStore(root, path) : undefined,
  };
}

/** A commit's own record, which names its parents even in a clone of depth 1. Undefined when git can't show it. */
export async function readCommit(root: string, name: string): Promise<Commit | undefined> {
  if (!isRepository(root)) return undefined;
  const object = await objectReader(root)(`${name}^{commit}`).catch(() => undefined);
  if (!object) return undefined;
  const [header = ""] = object.bytes.toString().split("\n\n", 1);
  return { id: object.id, parents: header.match(/(?<=\nparent )[0-9a-f]+/g) ?? [] };
}

/** True of HEAD itself too, and false for a commit that the clone lacks. */
export async function isAncestorOfHead(root: string, commit: string): Promise<boolean> {
  return (await runGit(root, ["merge-base", "--is-ancestor", commit, "HEAD"]).catch(() => undefined)) !== undefined;
}

async function findCommit(root: string, ref: string): Promise<string | undefined> {
  // No ref starts with a dash, so none can be taken for an option; a leading caret would negate it.
  if (/^[-^]|^$|\p{Cc}/u.test(ref)) return undefined;
  return runGit(root, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
}

async function isShallow(root: string): Promise<boolean> {
  return (await runGit(root, ["rev-parse", "--is-shallow-repository"])) === "true";
}

async function unknownRef(root: string, ref: string): Promise<string> {
  const problem = `This clone has no commit, branch or tag named "${ref}".`;
  if (await findCommit(root, `origin/${ref}`)) return `${problem} Did you mean "origin/${ref}"?`;
  const remedy = (await isShallow(root)) ? `The clone is shallow, too. ${UNSHALLOW}` : "";
  return `${problem} Check the spelling, or fetch it first. ${remedy}`.trim();
}

async function need(read: ObjectReader, name: string, what: string): Promise<GitObject> {
  const lacking = `This clone lacks ${what}. If it is a partial clone, make it without --filter.`;
  const object = await read(name).catch((cause: unknown) => {
    throw baseUnavailable(lacking, cause);
  });
  if (!object) throw baseUnavailable(lacking);
  return object;
}

/** Each entry is `MODE NAME`, a zero byte, and the raw hash. */
function parseTree({ id, size, bytes }: GitObject): CommitEntry[] {
  checkSize(size);
  const entries: CommitEntry[] = [];
  for (let start = 0; start < bytes.length; ) {
    const [space, zero] = [bytes.indexOf(" ", start), bytes.indexOf(0, start)];
    if (space < 0 || zero < space) throw baseUnavailable(`The tree ${id} is corrupt. Run \`git fsck\`.`);
    const end = zero + 1 + id.length / 2;
    entries.push({
      name: bytes.toString("utf8", space + 1, zero),
      kind: kindOfMode(bytes.toString("latin1", start, space)),
      id: bytes.toString("hex", zero + 1, end),
    });
    start = end;
  }
  return entries;
}
