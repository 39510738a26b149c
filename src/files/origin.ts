import { basename, resolve } from "node:path";
import { isGitHash } from "../model/text.ts";
import { gitFolderOf, gitText } from "./repository.ts";

export interface RepositoryOrigin {
  /** The path of its remote, such as `owner/name`, else its folder's name. Null outside a repository. */
  readonly repository: string | null;
  readonly commit: string | null;
}

/** Which repository a checkout is of. */
export function originOf(root: string | undefined): RepositoryOrigin {
  if (root === undefined) return { repository: null, commit: null };
  const own = gitFolderOf(root);
  // A linked work tree has a HEAD of its own, and shares the rest.
  const common = resolve(own, gitText(own, "commondir"));
  const head = gitText(own, "HEAD");
  const ref = /^ref: (refs\/(?!.*\.\.).+)/.exec(head)?.[1];
  const packed = (): string | undefined =>
    gitText(common, "packed-refs")
      .split("\n")
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(" ")[0];
  const commit = (ref === undefined ? head : gitText(common, ref) || packed()) ?? "";
  return {
    repository: remoteName(gitText(common, "config")) ?? basename(root),
    commit: isGitHash(commit) ? commit : null,
  };
}

/** Only the path is kept, since the rest of a URL may hold a token. */
function remoteName(config: string): string | undefined {
  const section = config.split(/^[ \t]*\[/m).find((text) => text.startsWith('remote "origin"]'));
  const url = /^[ \t]*url[ \t]*=[ \t]*"?([^"\s]+)/m.exec(section ?? "")?.[1] ?? "";
  const path =
    /^(https?|ssh|git):\/\//.test(url) && URL.canParse(url)
      ? new URL(url).pathname
      : /^[\w.@-]{2,}:(?!\/\/)(.+)/.exec(url)?.[1];
  return path?.replace(/^\/|(\.git)?\/?$/g, "") || undefined;
}
