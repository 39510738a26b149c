import { append } from "../../model/collections.ts";
import type { RestoreGraph, RestoreNode } from "./graph.ts";

/** The names around a cycle, which NuGet refuses to restore. */
export function cycleIn({ root, edges, winners }: RestoreGraph): string[] | undefined {
  const below = new Map<RestoreNode, RestoreNode[]>();
  for (const { from, to } of edges) append(below, from, to);
  const done = new Set<RestoreNode>();
  const path: RestoreNode[] = [];

  function search(node: RestoreNode): string[] | undefined {
    if (done.has(node)) return undefined;
    path.push(node);
    const closes = (earlier: RestoreNode): boolean =>
      earlier.project
        ? (below.get(node) ?? []).some((to) => to.project?.path === earlier.project?.path)
        : node.needs.some(({ key }) => key === earlier.key);
    const start = path.findIndex(closes);
    if (start !== -1) return [...path.slice(start), ...path.slice(start, start + 1)].map(({ name }) => name);
    for (const to of below.get(node) ?? []) {
      const cycle = to.project || winners.get(to.key) === to ? search(to) : undefined;
      if (cycle) return cycle;
    }
    done.add(node);
    path.pop();
    return undefined;
  }

  return search(root);
}
