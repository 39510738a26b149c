import { releaseOf } from "../../model/release.ts";
import { isGitHash } from "../../model/text.ts";
import { NO_EXACT_VERSION, NOT_UNDERSTOOD } from "../../syntax/problems.ts";
import type { Entry } from "../parser.ts";
import { pinnedTag } from "./trivy.ts";

/** What can be looked up, or why nothing can. Neither, for an action of the repository itself. */
export interface ActionUse extends Partial<Pick<Entry, "release" | "traits">> {
  /** Its repository. */
  readonly name?: string;
  readonly reason?: string;
}

/** Commits that hijacked tags were pointed at, each with its repository. The built-in list holds them as versions. */
export const MALICIOUS_COMMITS: ReadonlyMap<string, string> = new Map([
  // GHSA-mrrh-fwg8-r2c3
  ["0e58ed8671d6b60d0890c21b07f8835ace038e67", "tj-actions/changed-files"],
  // GHSA-qmg3-hpqr-gqvc
  ["f0d342d24037bb11d26b9bd8496e0808ba32e9ec", "reviewdog/action-setup"],
]);

const RELEASE_TAG = /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;
/** `v4` and `v4.1` move within their series, and so does a branch such as `release/v4`. */
const SERIES = /^(?:releases?\/)?(v?\d{1,4}(?:\.\d+)?)$/;
/** `# v1.2.3`, `# tag=v1.2.3` or `# ratchet:owner/repo@v1.2.3`, as Dependabot and pinning tools keep them. */
const VERSION_COMMENT = /\s#\s*(?:tag=|tag: |pin ?@|ratchet:[\w./-]+@|@)?(v?\d[\w.+-]*)(?:\s|$)/;

export function readUse(uses: string, lineText: string): ActionUse {
  if (/^[.$]\/|^\.\.?(?:\/|$)/.test(uses)) return {};
  if (uses.startsWith("docker://")) return { reason: "a container image" };
  const [, name, ref] = /^([\w.-]+\/[\w.-]+)(?:\/[^@]*)?@(?:(?:refs\/)?(?:tags|heads)\/)?(\S+)$/.exec(uses) ?? [];
  if (name === undefined || ref === undefined) return { reason: NOT_UNDERSTOOD };
  if (isGitHash(ref.toLowerCase())) return { name, ...readCommit(name, ref.toLowerCase(), lineText) };
  // A shortened commit, an expression, or something else that is no tag or branch.
  if (/^[\da-f]{7,}$/i.test(ref) || !/^\w[\w./+@-]{0,255}$/.test(ref)) return { name, reason: NO_EXACT_VERSION };
  return { release: releaseOf("github", name, SERIES.exec(ref)?.[1] ?? ref) };
}

function readCommit(name: string, commit: string, lineText: string): ActionUse {
  // Every fork of a repository serves its commits, so the name is no more to be believed than the comment.
  const hijacked = MALICIOUS_COMMITS.get(commit);
  if (hijacked !== undefined) return { release: releaseOf("github", hijacked, commit) };
  const tag = pinnedTag(name, commit, VERSION_COMMENT.exec(lineText.slice(0, 1000))?.[1] ?? "");
  const release = releaseOf("github", name, tag);
  if (RELEASE_TAG.test(tag)) return { release, traits: { checksums: [`commit:${commit}`] } };
  // Unlike its tag, a commit takes no later fix of the series.
  if (SERIES.test(tag)) return { release, reason: "a commit whose comment names a series, not a release" };
  return { reason: "a commit with no `# v1.2.3` comment" };
}
