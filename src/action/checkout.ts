import { readdirSync } from "node:fs";
import { join } from "node:path";
import { realPathOf } from "../files/disk.ts";
import { isAncestorOfHead, readCommit } from "../files/git.ts";
import { isInside } from "../files/paths.ts";
import { findRepositoryRoot, isRepository } from "../files/repository.ts";
import { openWorkspace } from "../files/workspace.ts";
import type { Job } from "./job.ts";

/** A commit that GitHub knows, and the ref under which code scanning files it. */
export interface CheckedOut {
  readonly commit: string;
  readonly ref: string;
}

export interface Checkout {
  /** The root that the report's paths start from. */
  readonly root: string;
  readonly paths: readonly string[] | undefined;
  /** Undefined when the files are not the event's: another branch, or another repository. */
  readonly revision: CheckedOut | undefined;
}

/** Finds what the workflow really checked out, which need not be the event's commit, nor be in the workspace's root. */
export async function findCheckout(job: Job, given: readonly string[] | undefined): Promise<Checkout> {
  const paths = given ?? (await defaultPaths(job));
  const { root, targets } = await openWorkspace({ paths, cwd: job.workspace, pathsFromRoot: true });
  const spansClones = !isRepository(root) && targets.some((target) => findRepositoryRoot(join(root, target)));
  return { root, paths, revision: spansClones ? undefined : await revisionAt(root, job) };
}

/** The real path of the event's checkout, when `root` lies apart from it, as a build's output in `runner.temp` does. */
export async function checkoutApartFrom(job: Job, root: string): Promise<string | undefined> {
  if (isRepository(root)) return undefined;
  const folder = realPathOf((await defaultPaths(job))?.[0] ?? job.workspace);
  return isInside(folder, root) || isInside(root, folder) ? undefined : folder;
}

/** The workspace, unless the repository was checked out into one of its folders. */
async function defaultPaths(job: Job): Promise<string[] | undefined> {
  if (isRepository(job.workspace)) return undefined;
  for (const entry of readdirSync(job.workspace, { withFileTypes: true })) {
    const folder = join(job.workspace, entry.name);
    if (entry.isDirectory() && isRepository(folder) && (await revisionAt(folder, job))) return [folder];
  }
  return undefined;
}

async function revisionAt(root: string, job: Job): Promise<CheckedOut | undefined> {
  const ofEvent = { commit: job.commit, ref: job.ref };
  const checkedOut = await readCommit(root, "HEAD");
  // Without git, actions/checkout unpacks an archive, and there is nothing to ask.
  if (!checkedOut || checkedOut.id === job.commit) return ofEvent;
  if (!job.proposal) return undefined;
  const { pull } = job.proposal;
  // An earlier step may have committed on top of the checkout.
  if (await isAncestorOfHead(root, job.commit)) return ofEvent;
  if (!pull) return undefined;
  // `ref: refs/pull/N/merge` fetches a newer merge commit once the base has moved.
  if (checkedOut.parents[1] === pull.head) return { commit: checkedOut.id, ref: `refs/pull/${pull.number}/merge` };
  const ofHead = { commit: pull.head, ref: `refs/pull/${pull.number}/head` };
  return (await isAncestorOfHead(root, pull.head)) ? ofHead : undefined;
}
