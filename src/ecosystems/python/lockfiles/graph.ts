import { groupBy } from "../../../model/collections.ts";
import type { Scope } from "../../../model/package.ts";
import { normalisePep503, releaseOf } from "../../../model/release.ts";
import { excerpt, NO_EXACT_VERSION, NOT_UNDERSTOOD } from "../../../syntax/problems.ts";
import type { Entry, Link, Parsed, Root, UncheckedEntry } from "../../parser.ts";
import { isExactVersion, isName } from "../requirement.ts";
import { byAddress } from "./labels.ts";
import type { LockedDependency, LockedPackage, ProjectDependency } from "./locked.ts";

/** Bounds the work for a name that a lockfile holds in many versions. */
const MAX_VERSIONS = 32;

/** `project` is what the project itself depends on, where that is known. */
export function lockGraph(labels: readonly LockedPackage[], project: readonly ProjectDependency[] | undefined): Parsed {
  const nodes = labels.flatMap((label, index) =>
    byAddress(label).map((entry, copy) => ({ entry, label, id: `${index}.${copy}` })),
  );
  const locked = nodes.map(({ entry }) => entry);
  const byKey = groupBy(nodes, ({ label }) => keyOf(label.name ?? "", label.extra));

  function idsOf({ name, extras, version }: LockedDependency): string[] {
    return [undefined, ...extras]
      .flatMap((extra) => byKey.get(keyOf(name, extra))?.slice(0, MAX_VERSIONS) ?? [])
      .filter(({ label }) => version === undefined || label.version === undefined || label.version === version)
      .map(({ id }) => id);
  }

  const links: Link[] = [];
  for (const { entry, id } of nodes) {
    for (const dependency of entry.dependencies) {
      for (const to of idsOf(dependency)) links.push({ from: id, to, range: dependency.range });
    }
  }
  const roots = project?.flatMap((dependency) => {
    const { range, scope, member } = dependency;
    return idsOf(dependency).map((to): Root => ({ to, range, scope, member }));
  });
  const entries = nodes.map(({ entry, label, id }) => {
    // Whatever reaches an extra reaches its package too, so the extra takes the scope that yields in a merge.
    const yields = entry.extra !== undefined && byKey.has(keyOf(label.name ?? "", undefined));
    return entryOf(entry, id, yields ? "development" : entry.scope);
  });
  const members = locked.flatMap(({ folder }) => folder ?? []);
  return { entries, unchecked: locked.flatMap(uncheckedOf), roots, links, members };
}

function keyOf(name: string, extra: string | undefined): string {
  return normalisePep503(extra === undefined ? name : `${name}[${extra}]`);
}

function entryOf({ name, version, line, folder, traits }: LockedPackage, id: string, scope: Scope | undefined): Entry {
  const release =
    isName(name) && folder === undefined && isExactVersion(version) ? releaseOf("pypi", name, version) : undefined;
  return { id, release, line, scope, traits };
}

function uncheckedOf({ name, version, line, folder, extra }: LockedPackage): UncheckedEntry[] {
  if (folder !== undefined || extra !== undefined || (isName(name) && isExactVersion(version))) return [];
  return [
    { name: excerpt(name || "a package with no name"), line, reason: isName(name) ? NO_EXACT_VERSION : NOT_UNDERSTOOD },
  ];
}
