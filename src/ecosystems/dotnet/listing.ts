import { uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, errorDiagnostic } from "../../model/diagnostic.ts";
import { releaseOf } from "../../model/release.ts";
import { excerpt, NO_EXACT_VERSION } from "../../syntax/problems.ts";
import type { Entry, Link, Parsed, Root, UncheckedEntry } from "../parser.ts";
import { type Miss, noteMissing, placePulledIn } from "../resolution.ts";
import { cycleIn } from "./cycles.ts";
import { type Feeds, type RestoreNode, resolveGraph } from "./graph.ts";
import { originOf } from "./msbuild/edits.ts";
import { formatRange, pinOf } from "./ranges.ts";
import type { Restore } from "./restores.ts";

/**
 * What the restores fetch, less the PURLs (in lower case) that are `locked`. A package that comes through another project
 * is listed where that project asks for it. `place` spells a file's path, and is undefined for the project's own.
 */
export async function listRestores(
  restores: readonly Restore[],
  feeds: Feeds,
  place: (path: string) => string | undefined,
  locked: ReadonlySet<string>,
): Promise<Parsed> {
  const graphs = await Promise.all(restores.map((restore) => resolveGraph(restore, feeds)));
  const [entries, roots, links]: [Entry[], Root[], Link[]] = [[], [], []];
  const [unchecked, misses, cycles]: [UncheckedEntry[], Miss[], Diagnostic[]] = [[], [], []];

  for (const [index, graph] of graphs.entries()) {
    const { root, winners, edges } = graph;
    const scope = root.project?.isTest ? "development" : "production";
    const idOf = ({ key }: Pick<RestoreNode, "key">): string => `${index} ${key}`;
    const entryOf = (node: RestoreNode): Omit<Entry, "line"> => ({
      id: idOf(node),
      release: node.version ? releaseOf("nuget", node.name, node.version) : undefined,
      scope,
      traits: feeds.isOwn(node.name) ? { ownRegistry: true } : undefined,
    });
    const won = edges.filter(({ to }) => !to.project && winners.get(to.key) === to);
    const declared = won.flatMap(({ to, need }) => (need && "item" in need ? { to, need } : []));
    const direct = uniqueBy(declared, ({ to }) => to).map(({ to, need }): Entry => {
      const { traits, ...entry } = entryOf(to);
      const isPinned = pinOf(need.range)?.toLowerCase() === to.version?.toLowerCase();
      roots.push({ to: idOf(to), range: formatRange(need.range), scope });
      return {
        ...entry,
        line: need.item.element.line,
        file: place(need.item.file),
        relation: "direct",
        traits: {
          ...traits,
          ...(!isPinned && { resolved: true }),
          ...(need.version.source && { versionProperty: originOf(need.version).element.name }),
        },
      };
    });
    const releases = [...winners.values()].filter(({ project }) => !project);
    for (const from of releases)
      for (const need of from.needs) links.push({ from: idOf(from), to: idOf(need), range: formatRange(need.range) });
    const directIds = new Set(direct.map(({ id }) => id));
    const pulledIn = releases.map(entryOf).filter(({ id }) => !directIds.has(id));
    const deciding = won.flatMap(({ from, to }) => (from.project ? [] : { from: idOf(from), to: idOf(to) }));
    const placed = new Map(placePulledIn(direct, pulledIn, deciding).map((entry) => [entry.id, entry]));

    for (const node of releases) {
      const entry = placed.get(idOf(node)) ?? { ...entryOf(node), line: 1 };
      const { line, file, release } = entry;
      // A locked release stays in the graph, so that paths lead through it.
      const isLocked = locked.has(release?.purl.toLowerCase() ?? "");
      entries.push(isLocked ? { ...entry, release: undefined } : entry);
      if (!release)
        unchecked.push({ name: excerpt(node.name), line, file, reason: NO_EXACT_VERSION, cause: node.answer });
      const name = node.version ? `${node.name}@${node.version}` : node.name;
      if (node.answer) misses.push({ name, line: file ? 1 : line, answer: node.answer });
    }
    // A range that nothing could be had for may be what wins.
    for (const { to } of edges)
      if (to.answer && !to.version && winners.get(to.key)?.version)
        misses.push({ name: to.name, line: 1, answer: to.answer });
    const cycle = cycleIn(graph)?.join(" > ");
    if (cycle) cycles.push(errorDiagnostic("dependency-cycle", `NuGet can't restore a cycle: ${excerpt(cycle)}.`));
  }
  const { unseen, diagnostics } = noteMissing(misses);
  return {
    entries,
    roots,
    links,
    unchecked: uniqueBy(unchecked, ({ name }) => name),
    unseen,
    diagnostics: [...cycles.slice(0, 1), ...diagnostics],
  };
}
