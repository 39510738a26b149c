import { remember } from "../../model/collections.ts";
import { MAX_NESTING } from "../../model/limits.ts";
import { tooDeep } from "../../syntax/problems.ts";

/** `node_modules/@scope/name`. */
const MAX_SEGMENTS_A_LEVEL = 3;

/** An installed copy: the path of the package or project that it is nested in, and the name that it has there. */
export type Placement = readonly [parent: string, name: string];

/** Give it a dependent's path, and then a name, to get the path of the copy. */
export type FinderAt = (from: string) => (name: string) => string | undefined;

/** Finds packages as Node does: the nearest copy at or above the dependent. */
export function installTree(paths: Iterable<string>, placementOf: (path: string) => Placement | undefined): FinderAt {
  const folders = new Map<string, Map<string, string>>();
  for (const path of paths) {
    const placement = placementOf(path);
    if (placement) remember(folders, placement[0], newFolder).set(placement[1], path);
  }
  const top = folders.get("");
  const findAtTop = (name: string): string | undefined => top?.get(name);
  return (from) => {
    const nested: Map<string, string>[] = [];
    for (let end = from.length; end > 0; end = from.lastIndexOf("/", end - 1)) {
      const folder = folders.get(from.slice(0, end));
      if (folder) nested.push(folder);
    }
    return nested.length === 0 ? findAtTop : (name) => (nested.find((one) => one.has(name)) ?? top)?.get(name);
  };
}

function newFolder(): Map<string, string> {
  return new Map();
}

/** An install path is nesting that the JSON around it doesn't show. */
export function checkDepth(path: string, line: () => number): void {
  const limit = MAX_NESTING * MAX_SEGMENTS_A_LEVEL;
  if (path.length > limit && path.split("/", limit + 1).length > limit) throw tooDeep(line());
}
