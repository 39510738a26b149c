import { groupBy, remember } from "../../model/collections.ts";
import type { Inventory } from "../../model/package.ts";

/** The name and reference of the BOM's subject, on which the direct dependencies hang. */
export const PROJECT = "project";

interface Dependency {
  readonly ref: string;
  readonly dependsOn: readonly string[];
}

/** A package from a file with no graph gets no entry, since an empty one would claim that it depends on nothing. */
export function dependenciesOf(inventory: Inventory): Dependency[] {
  const below = new Map<string, Set<string>>();
  const entryOf = (ref: string): Set<string> => remember(below, ref, () => new Set());
  for (const [file, packages] of groupBy(inventory.packages, ({ file }) => file)) {
    const listed = new Set(packages.map(({ purl }) => purl));
    const edges = inventory.edgesOf(file).filter(({ from, to }) => listed.has(to) && (!from || listed.has(from)));
    for (const { purl, relation } of packages) if (relation === "direct") entryOf(PROJECT).add(purl);
    if (edges.some(({ from }) => from !== null)) for (const purl of listed) entryOf(purl);
    for (const { from, to } of edges) entryOf(from ?? PROJECT).add(to);
  }
  return Array.from(below, ([ref, dependsOn]) => ({ ref, dependsOn: [...dependsOn] }));
}
