import { groupBy, uniqueBy } from "../../model/collections.ts";
import type { Scope } from "../../model/package.ts";
import { normalisePep503, releaseOf } from "../../model/release.ts";
import type { Traits } from "../../model/traits.ts";
import { type Document, isTable, type Table, textOf, textsOf } from "../../syntax/document.ts";
import { danglingReference, excerpt, NO_EXACT_VERSION, NOT_UNDERSTOOD, wrongShape } from "../../syntax/problems.ts";
import type { Entry, Link, Parsed, Root, UncheckedEntry } from "../parser.ts";
import type { DistributionFile } from "./addresses.ts";
import { distributionAt, hostOf } from "./addresses.ts";
import { isExactVersion, isName, type Requirement } from "./requirement.ts";
import { pep440 } from "./versions.ts";

/** Bounds the work for a name that a lockfile holds in many versions. */
const MAX_VERSIONS = 32;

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

export function scoped(dependencies: readonly LockedDependency[], scope: Scope): ProjectDependency[] {
  return dependencies.map((dependency) => ({ ...dependency, scope }));
}

/** The tables of a TOML array such as `[[package]]`. */
export function tablesIn({ value, lineOf }: Document & { readonly value: Table }, key: string, what: string): Table[] {
  const tables = value[key] ?? [];
  if (Array.isArray(tables) && tables.every(isTable)) return tables;
  throw wrongShape(what, `"${key}" is not an array of tables`, lineOf(value, key));
}

/** Throws for a dependency that `needsEntry` and has none, which shows that the file is cut short. */
export function checkReferences(
  locked: readonly LockedPackage[],
  needsEntry: (dependency: LockedDependency) => boolean = () => true,
): void {
  const names = new Set(locked.map(({ name = "" }) => normalisePep503(name)));
  for (const { dependencies, line } of locked) {
    const missing = dependencies.find(
      (dependency) => !names.has(normalisePep503(dependency.name)) && needsEntry(dependency),
    );
    if (missing) throw danglingReference(missing.name, line);
  }
}

/**
 * The same for a file that may leave packages out on purpose. It is sorted, so only a name past its end shows a cut.
 * `omitted` holds the normalised names that are known to be left out.
 */
export function checkEnd(locked: readonly LockedPackage[], omitted?: ReadonlySet<string>): void {
  const last = normalisePep503(locked.at(-1)?.name ?? "");
  checkReferences(
    locked,
    ({ name, marker }) => marker === undefined && normalisePep503(name) > last && !omitted?.has(normalisePep503(name)),
  );
}

/** What an entry's files name, where that is another release than its label. */
function byAddress(label: LockedPackage): LockedPackage[] {
  const { name = "", version = "", files = [] } = label;
  const stem = name.replaceAll("-", "_");
  const others = files
    .filter((file) => !isSpelledAs(file, stem, version))
    .flatMap((file) => distributionAt(file) ?? []);
  const isOwnName = (other: DistributionFile): boolean => normalisePep503(other.name) === normalisePep503(name);
  const foreign = others.filter((other) => !isOwnName(other) || pep440.compare(other.version, version) !== 0);
  if (foreign.length === 0) return [label];
  // A source archive can be called anything, so another name there does not disprove the label.
  const isDisproved = foreign.length === files.length && foreign.every((other) => other.tags || isOwnName(other));
  const releases = uniqueBy(foreign, (other) => `${normalisePep503(other.name)} ${other.version}`);
  const found = releases.map((other) => ({ ...label, name: other.name, version: other.version }));
  return isDisproved ? found : [label, ...found];
}

/** The quick test that nearly every file of a lockfile passes. */
function isSpelledAs(file: string, name: string, version: string): boolean {
  const start = file.lastIndexOf("/") + 1;
  const rest = file.slice(start + name.length);
  const isWheel = rest.endsWith(".whl");
  const spelled = file.slice(start, start + name.length);
  return (
    (isWheel ? rest.startsWith(`-${version}-`) && !spelled.includes("-") : rest === `-${version}.tar.gz`) &&
    (spelled === name || normalisePep503(spelled) === normalisePep503(name)) &&
    !/[#?%\\]/.test(file)
  );
}

/** The traits that are set, of an entry whose files have `hashes` and that comes from `url`. */
export function traitsOf(
  hashes: readonly unknown[],
  url: unknown,
  flags: { git?: unknown; isPrivate?: unknown },
): Traits {
  const checksums = textsOf(hashes);
  const host = hostOf(textOf(url));
  return {
    ...(checksums.length > 0 && { checksums }),
    ...(host !== undefined && !flags.git && { host }),
    ...(Boolean(flags.git) && { fromGit: true }),
    ...(Boolean(flags.isPrivate) && { ownRegistry: true }),
  };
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
