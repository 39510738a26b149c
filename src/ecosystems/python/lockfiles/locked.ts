import type { Scope } from "../../../model/package.ts";
import type { Traits } from "../../../model/traits.ts";
import { textOf, textsOf } from "../../../syntax/document.ts";
import { hostIn } from "../../origins.ts";
import type { Requirement } from "../requirement.ts";

export interface LockedDependency extends Requirement {
  /** Set where the file says which of a name's versions is meant. */
  readonly version?: string | undefined;
}

export interface ProjectDependency extends LockedDependency {
  readonly scope: Scope;
  readonly member?: string | undefined;
}

/** An entry of any Python lockfile. */
export interface LockedPackage {
  readonly name: string | undefined;
  readonly version: string | undefined;
  readonly line: number;
  /** Set for a folder of the project itself. */
  readonly folder?: string | undefined;
  readonly scope?: Scope | undefined;
  /** Set for a node that stands for what one extra adds to the package. */
  readonly extra?: string | undefined;
  readonly dependencies: readonly LockedDependency[];
  /** The names, paths or URLs of its wheels and source archives. */
  readonly files?: readonly string[] | undefined;
  readonly traits?: Traits | undefined;
}

export function scoped(dependencies: readonly LockedDependency[], scope: Scope): ProjectDependency[] {
  return dependencies.map((dependency) => ({ ...dependency, scope }));
}

/** The traits that are set, of an entry whose files have `hashes` and that comes from `url`. */
export function traitsOf(
  hashes: readonly unknown[],
  url: unknown,
  flags: { git?: unknown; isPrivate?: unknown },
): Traits {
  const checksums = textsOf(hashes);
  const host = hostIn(textOf(url));
  return {
    ...(checksums.length > 0 && { checksums }),
    ...(host !== undefined && !flags.git && { host }),
    ...(Boolean(flags.git) && { fromGit: true }),
    ...(Boolean(flags.isPrivate) && { ownRegistry: true }),
  };
}
