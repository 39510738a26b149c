import { splitOwnPurl } from "../model/release.ts";
import type { Move, Revision } from "./editor.ts";

/** A direct dependency, parent or BOM whose version decides that of the package to move. */
export interface Dependent {
  readonly name: string;
  readonly version: string;
  readonly isPrivate?: boolean;
}

/** A release of a dependent that lets the fix in, and the edits that take it. */
export interface Raised extends Pick<Revision, "edits" | "summary"> {
  readonly version: string;
}

/** Moves a dependent to the lowest release that `search` finds among those it is given, and that is not blocked itself. */
export async function raiseDependent(
  move: Move,
  { name, version: from, isPrivate = false }: Dependent,
  search: (versions: readonly string[]) => Promise<Raised | undefined>,
): Promise<Revision | undefined> {
  // A parent or BOM holds no code, and its name has not been sent to any source.
  const isPackage = directNamesOf(move).has(name);
  for (let versions = await move.usable(name, from, isPrivate); ; ) {
    const found = await search(versions);
    if (!found) return undefined;
    const { version: to, edits, summary } = found;
    const clear = isPackage ? await move.firstClear(name, versions.slice(versions.indexOf(to))) : to;
    if (clear === undefined) return undefined;
    const own = { name: move.package.name, from: move.package.version, to: move.to };
    if (clear === to) return { kind: "parent", edits, summary, pins: [own, { name, from, to, isPrivate }] };
    versions = versions.slice(versions.indexOf(clear));
  }
}

/** The direct dependencies that bring the package in. */
export function directNamesOf({ paths }: Move): Set<string> {
  return new Set(paths.map(([first = ""]) => splitOwnPurl(first).name));
}
