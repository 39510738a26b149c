import { entryId, linksIn } from "../ecosystems/listing.ts";
import type { Link, Parsed, Root } from "../ecosystems/parser.ts";
import { append, groupBy, unique, uniqueBy } from "../model/collections.ts";
import type { Edge, Package, Relation, Scope } from "../model/package.ts";
import { placeKey } from "../model/release.ts";

/** Unknown scope blocks like production, so it wins over development. */
const SCOPES_BY_WEIGHT: readonly Scope[] = ["production", "unknown", "development"];
const RELATIONS_BY_WEIGHT: readonly Relation[] = ["direct", "transitive", "unknown"];

type Graph = Pick<Parsed, "entries" | "roots" | "links">;

/** One package for each release among a file's entries, in the file's order. */
export function packagesOf(placeOf: (file: string | undefined) => string, { entries, roots, links }: Graph): Package[] {
  const needsWalk = roots !== undefined && entries.some((entry) => entry.release && entry.scope === undefined);
  const reached = needsWalk ? scopesFrom(roots, linksByDependent(links)) : undefined;
  const direct = new Set(roots?.map((root) => root.to));
  const project = placeOf(undefined);
  const packages = new Map<string, Package>();
  for (const entry of entries) {
    if (!entry.release) continue;
    const { purl, type, name, version } = entry.release;
    const id = entryId(entry);
    const scope = entry.scope ?? reached?.get(id) ?? "unknown";
    const isPulledIn = reached ? reached.has(id) : direct.size > 0;
    const relation = entry.relation ?? (direct.has(id) ? "direct" : isPulledIn ? "transitive" : "unknown");
    const file = placeOf(entry.file);
    const copy = { purl, type, name, version, file, line: entry.line, scope, relation, ...entry.traits };
    if (file !== project) Object.assign(copy, { project });
    const known = packages.get(purl);
    packages.set(purl, known ? merge(known, copy) : copy);
  }
  return [...packages.values()];
}

/** One package for each release in each file. */
export function mergeCopies(packages: readonly Package[]): Package[] {
  return [...groupBy(packages, placeKey).values()].map((copies) => copies.reduce(merge));
}

/** The graph between PURLs. What an unlisted node depends on is credited to the nearest listed one above it. */
export function edgesOf({ entries, roots = [], links }: Graph): Edge[] {
  const purls = new Map<string, string | undefined>();
  entries.forEach((entry) => purls.set(entryId(entry), entry.release?.purl));
  const below = linksByDependent(links);
  const byDependent = new Map<string | null, Edge[]>();
  const passed = new Set<string>();

  function connect(from: string | null, pending: (Root | Link)[], member?: string): void {
    for (const { to: id, range, alias } of pending) {
      const to = purls.get(id);
      if (to === undefined && purls.has(id) && !passed.has(id)) {
        passed.add(id);
        for (const link of below.get(id) ?? []) pending.push(link);
      } else if (to !== undefined && to !== from) append(byDependent, from, { from, to, range, alias, member });
    }
  }

  for (const root of roots) connect(null, [root], root.member);
  purls.forEach((purl, id) => purl !== undefined && below.has(id) && connect(purl, below.get(id) ?? []));
  return [...byDependent.values()].flatMap(withoutRepeats);
}

/** Among the edges of one dependent. Spelling each out is slow, and seldom needed. */
function withoutRepeats(edges: readonly Edge[]): readonly Edge[] {
  if (new Set(edges.map(({ to }) => to)).size === edges.length) return edges;
  return uniqueBy(edges, ({ to, range, alias, member }) => `${to} ${range} ${alias} ${member}`);
}

function linksByDependent(links: Graph["links"]): Map<string, Link[]> {
  return groupBy(linksIn(links), ({ from }) => from);
}

/** Each node takes the weightiest scope among the roots that reach it. */
function scopesFrom(roots: readonly Root[], below: ReadonlyMap<string, readonly Link[]>): Map<string, Scope> {
  const scopes = new Map<string, Scope>();
  for (const scope of SCOPES_BY_WEIGHT) {
    const pending = roots.filter((root) => root.scope === scope).map((root) => root.to);
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      if (scopes.has(id)) continue;
      scopes.set(id, scope);
      for (const link of below.get(id) ?? []) pending.push(link.to);
    }
  }
  return scopes;
}

function merge(first: Package, second: Package): Package {
  const scope = SCOPES_BY_WEIGHT.find((level) => level === first.scope || level === second.scope) ?? "unknown";
  const isNearer = RELATIONS_BY_WEIGHT.indexOf(second.relation) < RELATIONS_BY_WEIGHT.indexOf(first.relation);
  const merged = { ...second, ...first, ...(isNearer && second), scope };
  // One copy must not excuse another, or hide what the other does.
  for (const excuse of ["fromGit", "ownRegistry", "unbuilt", "resolved"] as const) {
    if (!first[excuse] || !second[excuse]) delete merged[excuse];
  }
  if (first.hasInstallScript || second.hasInstallScript) merged.hasInstallScript = true;
  if (first.checksums && second.checksums) merged.checksums = unique([...first.checksums, ...second.checksums]);
  if (first.file !== second.file) merged.project = (isNearer ? second : first).project;
  return merged;
}
