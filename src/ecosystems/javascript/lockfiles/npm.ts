import { groupBy } from "../../../model/collections.ts";
import type { Diagnostic } from "../../../model/diagnostic.ts";
import {
  type Document,
  isTable,
  numberOf,
  own,
  type Table,
  tableOf,
  textOf,
  textsOf,
} from "../../../syntax/document.ts";
import { readJson } from "../../../syntax/json.ts";
import { unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import type { Link, Parsed, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { isExactVersion } from "../address.ts";
import { type Lockfile, withManifests } from "../holding.ts";
import { checkDepth, type FinderAt, installTree, type Placement } from "../install-tree.ts";
import { addPackage, type Label, type LockedListing, nothingLocked } from "../locked.ts";
import { declaredIn, isOptionalPeer, readProjects, requestsIn } from "../package-json.ts";
import { folderIn, isLocalFolder, isPlainlyHeld, requestFor, resolveAlias } from "../specifiers.ts";
import type { Want } from "../wants.ts";

const WHAT = "an npm lockfile";
const MODULES = "node_modules/";

/** What is installed at each path, such as `node_modules/a/node_modules/b`, with a manifest's fields for what it needs. */
type Layout = Map<string, Table>;

/**
 * package-lock.json and npm-shrinkwrap.json. Version 2 holds both forms, and `packages` is the fuller one. Version 4 is
 * 3 with records of patches and extensions.
 */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  const { value: lock, lineOf } = readJson(file.text);
  if (!isTable(lock)) throw wrongShape(WHAT, "it is not a JSON object", 1);
  const { lockfileVersion, packages, dependencies } = lock;
  const version = lockfileVersion === undefined ? undefined : numberOf(lockfileVersion);
  if (version !== undefined && ![1, 2, 3, 4].includes(version)) {
    throw unsupportedVersion(lockfileVersion, "1 to 4", lineOf(lock, "lockfileVersion"));
  }
  if (isTable(packages)) return withManifests(file, registries, await fromPackages(file, packages, lineOf));
  // A shrinkwrap from before npm 5 has no version, and a version 1 file with nothing to lock has no dependencies.
  const isBare = version === 1 && dependencies === undefined && packages === undefined;
  if (isBare || (isTable(dependencies) && (version ?? 1) < 3))
    return withManifests(file, registries, await fromDependencies(file, tableOf(dependencies), lineOf));
  throw wrongShape(WHAT, 'it has no "packages" or "dependencies" object', 1);
}

async function fromPackages(file: SourceFile, packages: Table, lineOf: Document["lineOf"]): Promise<Lockfile> {
  const layout: Layout = new Map();
  const copies = new Map<string, Table>();
  for (const path of Object.keys(packages)) {
    const entry = packages[path];
    if (!isTable(entry)) throw wrongShape(WHAT, "a package is not an object", lineOf(packages, path));
    checkDepth(path, () => lineOf(entry));
    layout.set(path, entry);
    if (!path.startsWith(MODULES) && !placementOf(path)) copies.set(path, entry);
  }
  const diagnostics: Diagnostic[] = [];
  const members = [...copies.keys()].filter((folder) => copies.get(folder)?.extraneous !== true);
  const projects = await readProjects(file, ["", ...members], diagnostics);
  const finderAt = installTree(layout.keys(), placementOf);
  const graph = graphOf(layout, finderAt, copies);
  const manifests = [...copies, ...[...projects].map(([folder, { manifest }]) => [folder, manifest] as const)];
  const leftovers = leftoversIn(layout, finderAt, manifests);
  const found = nothingLocked(file);
  layout.forEach((entry, id) => {
    if (copies.has(id) || entry.link === true || leftovers.has(id)) return;
    const address = textOf(entry.resolved);
    if (address && isLocalFolder(address)) return void found.entries.push({ id, release: undefined, line: 1 });
    addPackage(found, {
      id,
      name: textOf(entry.name) ?? placementOf(id)?.[1] ?? id,
      version: textOf(entry.version),
      line: lineOf(entry, entry.version === undefined ? "resolved" : "version"),
      scope: entry.dev === true ? "development" : "production",
      address,
      integrity: textOf(entry.integrity),
      hasInstallScript: entry.hasInstallScript === true,
      isBundled: entry.inBundle === true,
    });
  });
  const wants = unmetIn(layout, finderAt, found, lineOf);
  const recorded = new Map(
    [...copies].map(([folder, copy]) => [folder, groupBy(declaredIn(copy), ({ name }) => name)]),
  );
  const find: Lockfile["find"] = ({ name, from, member = "" }, spec) => {
    const isRecorded = recorded
      .get(member)
      ?.get(name)
      ?.some(({ range = "" }) => range === spec);
    return from === undefined ? [{ id: finderAt(member)(name), spec: isRecorded ? spec : null }] : [];
  };
  return { ...found, ...graph, tool: "npm", members, projects, diagnostics, wants, find };
}

/** What entries need and may not get. `npm install` fetches afresh what is missing or outside its dependent's range. */
function unmetIn(layout: Layout, finderAt: FinderAt, { labels }: LockedListing, lineOf: Document["lineOf"]): Want[] {
  const wants: Want[] = [];
  // Small steps: V8 takes longer to optimise one nest of loops than the whole scan has left to run.
  labels.forEach(({ isBundled }, from) => {
    const entry = layout.get(from);
    if (isBundled || !entry || !hasNeeds(entry)) return;
    const find = finderAt(from);
    const optional = tableOf(entry.optionalDependencies);
    const hold = (needs: Table, name: string): void => {
      const id = find(name);
      const spec = textOf(needs[name]) ?? "";
      const held = id === undefined ? undefined : labels.get(id);
      if (id !== undefined && (held?.isBundled || isPlainlyHeld(name, spec, held?.version))) return;
      const isOptional = own(optional, name) !== undefined;
      // An optional dependency may have failed to fetch, and a bundled one is not fetched at all.
      if (id === undefined && (isOptional || textsOf(entry.bundleDependencies).includes(name))) return;
      if (isOptional && needs !== optional) return;
      const candidates = id === undefined ? undefined : [{ id }];
      wants.push({ from, name, spec, isOptional, candidates, line: () => lineOf(needs, name) });
    };
    const required = tableOf(entry.dependencies);
    for (const name in required) hold(required, name);
    for (const name in optional) hold(optional, name);
    const peers = tableOf(entry.peerDependencies);
    for (const name in peers) {
      if (find(name) !== undefined || isOptionalPeer(entry, name) || own(optional, name) !== undefined) continue;
      wants.push({ from, name, spec: textOf(peers[name]) ?? "", isPeer: true, line: () => lineOf(peers, name) });
    }
  });
  return wants;
}

function hasNeeds({ dependencies, optionalDependencies, peerDependencies }: Table): boolean {
  return (dependencies ?? optionalDependencies ?? peerDependencies) !== undefined;
}

/** The `extraneous` entries that nothing else depends on, which `npm ci` leaves out. */
function leftoversIn(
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

async function fromDependencies(file: SourceFile, top: Table, lineOf: Document["lineOf"]): Promise<Lockfile> {
  const found = nothingLocked(file);
  const layout: Layout = new Map();
  const members: string[] = [];
  const levels = [{ prefix: MODULES, dependencies: top }];
  for (const { prefix, dependencies } of levels) {
    for (const [folder, entry] of Object.entries(dependencies)) {
      if (!isTable(entry)) throw wrongShape(WHAT, "a dependency is not an object", lineOf(dependencies, folder));
      const path = prefix + folder;
      layout.set(path, { dependencies: entry.requires });
      if (isTable(entry.dependencies)) levels.push({ prefix: `${path}/${MODULES}`, dependencies: entry.dependencies });
      // Here `version` also holds aliases, URLs and paths.
      const [name, spelled] = resolveAlias(folder, textOf(entry.version) ?? "");
      if (isLocalFolder(spelled)) {
        members.push(folderIn(spelled));
        found.entries.push({ id: path, release: undefined, line: 1 });
        continue;
      }
      const version = isExactVersion(spelled) ? spelled : undefined;
      addPackage(found, {
        id: path,
        name,
        version,
        line: lineOf(entry, entry.version === undefined ? "resolved" : "version"),
        scope: entry.dev === true ? "development" : "production",
        address: (version ? undefined : textOf(spelled)) ?? textOf(entry.resolved),
        integrity: textOf(entry.integrity),
        isBundled: entry.bundled === true,
      });
    }
  }
  const diagnostics: Diagnostic[] = [];
  const projects = await readProjects(file, [""], diagnostics);
  const manifests = new Map([...projects].map(([folder, { manifest }]) => [folder, manifest]));
  const finderAt = installTree(layout.keys(), placementOf);
  const graph = graphOf(layout, finderAt, manifests);
  // This form doesn't tell which of the missing are optional.
  const wants = unmetIn(layout, finderAt, found, lineOf).filter(({ candidates }) => candidates);
  const find: Lockfile["find"] = ({ name, from }) =>
    from === undefined && layout.has(MODULES + name) ? [{ id: MODULES + name }] : [];
  return { ...found, ...graph, tool: "npm", members, projects, diagnostics, wants, find, omitsPeers: true };
}

/** Undefined for a folder of the project itself. */
function placementOf(path: string): Placement | undefined {
  const start = path.lastIndexOf(`/${MODULES}`) + 1;
  if (!path.startsWith(MODULES, start)) return undefined;
  return [path.slice(0, Math.max(0, start - 1)), path.slice(start + MODULES.length)];
}

/** `projects` are the manifests of the root and its workspace members, by folder. */
function graphOf(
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
