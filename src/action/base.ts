import { baseUnavailable, commitTree } from "../files/commit.ts";
import { readCommit } from "../files/git.ts";
import type { Base, FileTree } from "../files/tree.ts";
import { type Checkout, checkoutApartFrom } from "./checkout.ts";
import type { GitHubClient } from "./github/client.ts";
import type { Job, Proposal } from "./job.ts";
import { RemoteStore, refuse } from "./remote-store.ts";

/** The commit that the checked-out change is compared with. It needs no history and no git credentials. */
export async function openBase(github: GitHubClient, job: Job, proposal: Proposal, checkout: Checkout): Promise<Base> {
  const { root, revision } = checkout;
  if (!revision) {
    throw baseUnavailable(
      "The scanned files are not a checkout of this change. Give actions/checkout no `ref`, and keep `path` inside that checkout. To scan other files on purpose, set `only-new: false` and `policy-from: head`.",
    );
  }
  const isHead = revision.commit === proposal.pull?.head;
  const merge = isHead ? job.commit : revision.commit;
  // A pull request's payload can lag, which would blame the change for the work of others. A queue's names the entry
  // ahead, which may be red.
  const tip = proposal.pull
    ? ((await mergedInto(github, root, merge)) ?? proposal.base)
    : await github.tipOf(proposal.branch).catch((error) => refuse(`The tip of ${proposal.branch} is unknown`, error));
  // The head lacks what the base gained since the branch was cut. The policy is still the tip's.
  const commit = isHead ? await github.mergeBase(tip, revision.commit).catch(() => tip) : tip;
  const store = new RemoteStore(github, root);
  await store.tree(commit);
  const treeOf = (id: string): FileTree => commitTree(store, id);
  return {
    commit,
    tree: treeOf(commit),
    tip: commit === tip ? undefined : treeOf(tip),
    head: treeOf(revision.commit),
    checkout: await checkoutApartFrom(job, root),
  };
}

/** The first parent of a merge commit. Undefined for any other commit, or when it can't be known. */
async function mergedInto(github: GitHubClient, root: string, commit: string): Promise<string | undefined> {
  const parents = (await readCommit(root, commit))?.parents ?? (await github.parentsOf(commit).catch(() => []));
  return parents.length > 1 ? parents[0] : undefined;
}
