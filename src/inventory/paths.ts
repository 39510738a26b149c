import { append, reachable } from "../model/collections.ts";
import { edgesBy } from "../model/edges.ts";
import type { Edge } from "../model/package.ts";

const MAX_PATHS = 3;
/** A longer path keeps this many packages of each end, or a chain's report would grow with its square. */
const END_LENGTH = 16;

/** The end of one path. Paths share their beginnings, so a deep graph costs no more than a flat one. */
interface Step {
  readonly purl: string;
  readonly direct: string;
  readonly previous: Step | undefined;
  /** Its step number `END_LENGTH`, once it is longer. */
  readonly lastOfStart: Step | undefined;
  readonly length: number;
}

/** Gives the shortest paths of each of `purls`, shortest first, each from a different direct dependency. */
export function pathFinder(edges: readonly Edge[], purls: readonly string[]): (purl: string) => string[][] {
  const into = edgesBy("to", edges);
  const above = reachable<string | null>(purls, (purl) => into.get(purl)?.map(({ from }) => from) ?? []);
  const arrivals = walk(edges.filter(({ to }) => above.has(to)));
  return (purl) => (arrivals.get(purl) ?? []).map(pathTo);
}

/** Breadth first from all direct dependencies at once. A package is entered at most `MAX_PATHS` times. */
function walk(edges: readonly Edge[]): Map<string, Step[]> {
  const below = edgesBy("from", edges);
  const arrivals = new Map<string, Step[]>();
  const queue: Step[] = [];

  function arrive(purl: string, previous?: Step): void {
    const earlier = arrivals.get(purl);
    const direct = previous?.direct ?? purl;
    if (earlier && (earlier.length === MAX_PATHS || earlier.some((step) => step.direct === direct))) return;
    const length = previous?.length ?? 0;
    const step: Step = {
      purl,
      direct,
      previous,
      length: length + 1,
      lastOfStart: length === END_LENGTH ? previous : previous?.lastOfStart,
    };
    append(arrivals, purl, step);
    queue.push(step);
  }

  for (const { to } of below.get(null) ?? []) arrive(to);
  for (const previous of queue) below.get(previous.purl)?.forEach(({ to }) => arrive(to, previous));
  return arrivals;
}

function pathTo(last: Step): string[] {
  const path: string[] = [];
  for (let step: Step | undefined = last; step; ) {
    path.push(step.purl);
    step = path.length === END_LENGTH && last.length > 2 * END_LENGTH ? last.lastOfStart : step.previous;
  }
  return path.reverse();
}
