import { type Document, isTable, own, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import type { Link } from "../../parser.ts";
import type { Lockfile } from "../holding.ts";
import type { FinderAt, Placement } from "../install-tree.ts";
import type { Label, LockedListing } from "../locked.ts";
import { isOptionalPeer, requestsIn } from "../package-json.ts";
import { isPlainlyHeld } from "../plain-ranges.ts";
import { requestFor } from "../specifiers.ts";
import type { Want } from "../wants.ts";

export const MODULES = "node_modules/";

/** What is installed at each path, such as `node_modules/a/node_modules/b`, with a manifest's fields for what it needs. */
export type Layout = Map<string, Table>;

/** Undefined for a folder of the project itself. */
export function placementOf(path: string): Placement | undefined {
  const start = path.lastIndexOf(`/${MODULES}`) + 1;
  if (!path.startsWith(MODULES, start)) return undefined;
  return [path.slice(0, Math.max(0, start - 1)), path.slice(start + MODULES.length)];
}

/** `projects` are the manifests of the root and its workspace members, by folder. */
export function graphOf(
  layout: Layout,
  finderAt: FinderAt,
  projects: ReadonlyMap<string, Table>,
): Pick<Lockfile, "roots" | "links" | "dependenciesOf" | "isReusable"> {
  const roots = [...projects].flatMap(([folder, manifest]) => {
    const member = folder || undefined;
    return requestsIn(manifest, finderAt(folder)).map((request) => ({ ...request, member }));
  });
  // npm flags what only an optional peer leads to as it flags the package that installs it.
  const dependenciesOf = (id: string): string[] => {
    const [entry, find] = [layout.get(id) ?? {}, finderAt(id)];
    const peers = Object.keys(tableOf(entry.peerDependencies)).filter((name) => !isOptionalPeer(entry, name));
    const others = [entry.dependencies, entry.optionalDependencies].flatMap((table) => Object.keys(tableOf(table)));
    return [...others, ...peers].flatMap((name) => find(name) ?? []);
  };
  const isReusable = ({ id, name }: Label): boolean => id === MODULES + name;
  return { roots: projects.size > 0 ? roots : undefined, links: linksOf(layout, finderAt), dependenciesOf, isReusable };
}

function linksOf(layout: Layout, finderAt: FinderAt): () => Iterable<Link> {
  // This outlives the parse, so it keeps only the tables that it needs.
  const needs: { readonly from: string; readonly table: Table }[] = [];
  layout.forEach(({ dependencies, optionalDependencies, peerDependencies }, from) => {
    if (isTable(dependencies)) needs.push({ from, table: dependencies });
    if (isTable(optionalDependencies)) needs.push({ from, table: optionalDependencies });
    if (isTable(peerDependencies)) needs.push({ from, table: peerDependencies });
  });
  return () => {
    const links: Link[] = [];
    needs.forEach(({ from, table }) => {
      const find = finderAt(from);
      for (const name in table) {
        const id = find(name);
        if (id === undefined) continue;
        const { to, range, alias } = requestFor(id, name, textOf(table[name]));
        links.push({ from, to, range, alias });
      }
    });
    return links;
  };
}

/** What entries need and may not get. `npm install` fetches afresh what is missing or outside its dependent's range. */
export function unmetIn(
  layout: Layout,
  finderAt: FinderAt,
  { labels }: LockedListing,
  lineOf: Document["lineOf"],
): Want[] {
  const wants: Want[] = [];

  // Small steps, with the rare ones apart: V8 takes longer to optimise one nest of loops than the scan has left to run.
  function holdEach(from: string, needs: unknown): void {
    if (!isTable(needs)) return;
    const find = finderAt(from);
    for (const name in needs) {
      const id = find(name);
      const held = labels.get(id ?? "");
      if (id === undefined || !(held?.isBundled || isPlainlyHeld(name, textOf(needs[name]) ?? "", held?.version)))
        doubt(from, needs, name, id);
    }
  }

  function doubt(from: string, needs: Table, name: string, id: string | undefined): void {
    const { optionalDependencies, bundleDependencies } = tableOf(layout.get(from));
    const isOptional = own(tableOf(optionalDependencies), name) !== undefined;
    // An optional dependency may have failed to fetch, and a bundled one is not fetched at all.
    if (id === undefined && (isOptional || textsOf(bundleDependencies).includes(name))) return;
    if (isOptional && needs !== optionalDependencies) return;
    const candidates = id === undefined ? undefined : [{ id }];
    wants.push({
      from,
      name,
      spec: textOf(needs[name]) ?? "",
      isOptional,
      candidates,
      line: () => lineOf(needs, name),
    });
  }

  function holdPeers(from: string, entry: Table, peers: Table): void {
    const find = finderAt(from);
    for (const name in peers) {
      const isOptional = isOptionalPeer(entry, name) || own(tableOf(entry.optionalDependencies), name) !== undefined;
      if (isOptional || find(name) !== undefined) continue;
      wants.push({ from, name, spec: textOf(peers[name]) ?? "", isPeer: true, line: () => lineOf(peers, name) });
    }
  }

  labels.forEach(({ isBundled }, from) => {
    const entry = layout.get(from);
    if (isBundled || !entry) return;
    holdEach(from, entry.dependencies);
    holdEach(from, entry.optionalDependencies);
    if (isTable(entry.peerDependencies)) holdPeers(from, entry, entry.peerDependencies);
  });
  return wants;
}

/** The `extraneous` entries that nothing else depends on, which `npm ci` leaves out. */
export function leftoversIn(
  layout: Layout,
  finderAt: FinderAt,
  manifests: readonly (readonly [string, Table])[],
): Set<string> {
  const leftovers = new Set<string>();
  layout.forEach((entry, path) => entry.extraneous === true && leftovers.add(path));
  if (leftovers.size === 0) return leftovers;
  const needing = [...layout, ...manifests].filter(([, entry]) => entry.extraneous !== true);
  for (const [path, entry] of needing) {
    for (const { to } of requestsIn(entry, finderAt(path))) {
      const linked = textOf(layout.get(to)?.resolved) ?? "";
      for (const id of [to, linked]) if (leftovers.delete(id)) needing.push([id, layout.get(id) ?? {}]);
    }
  }
  return leftovers;
}
