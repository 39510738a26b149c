import { groupBy } from "../../../model/collections.ts";
import type { Diagnostic } from "../../../model/diagnostic.ts";
import { type Document, isTable, numberOf, type Table, tableOf, textOf } from "../../../syntax/document.ts";
import { readJson } from "../../../syntax/json.ts";
import { lineCounter } from "../../../syntax/lines.ts";
import { unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { isExactVersion } from "../address.ts";
import { type Lockfile, withManifests } from "../holding.ts";
import { checkDepth, installTree } from "../install-tree.ts";
import { addPackage, nothingLocked } from "../locked.ts";
import { declaredIn, readProjects } from "../package-json.ts";
import { folderIn, isLocalFolder, resolveAlias } from "../specifiers.ts";
import { graphOf, type Layout, leftoversIn, MODULES, placementOf, unmetIn } from "./npm-layout.ts";

const WHAT = "an npm lockfile";
const TO_VERSION = /\s*(?:"name": "[^"\\]*",\s*)?"version"/y;

/**
 * package-lock.json and npm-shrinkwrap.json. Version 2 holds both forms, and `packages` is the fuller one. Version 4 is
 * 3 with records of patches and extensions.
 */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  const { value: lock, lineOf } = readJson(file.text);
  if (!isTable(lock)) throw wrongShape(WHAT, "it is not a JSON object", 1);
  const { lockfileVersion, packages } = lock;
  const version = lockfileVersion === undefined ? undefined : numberOf(lockfileVersion);
  if (version !== undefined && ![1, 2, 3, 4].includes(version)) {
    throw unsupportedVersion(lockfileVersion, "1 to 4", lineOf(lock, "lockfileVersion"));
  }
  if (isTable(packages)) {
    // It is half of a version 2 file, and each collection of garbage would copy it.
    Object.assign(lock, { dependencies: undefined });
    return withManifests(file, registries, await fromPackages(file, packages, lineOf));
  }
  const { dependencies } = lock;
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
  const versionLineOf = versionLines(file.text);
  layout.forEach((entry, id) => {
    if (copies.has(id) || entry.link === true || leftovers.has(id)) return;
    const address = textOf(entry.resolved);
    if (address && isLocalFolder(address)) return void found.entries.push({ id, release: undefined, line: 1 });
    addPackage(found, {
      id,
      name: textOf(entry.name) ?? placementOf(id)?.[1] ?? id,
      version: textOf(entry.version),
      line: versionLineOf(id) ?? lineOf(entry, entry.version === undefined ? "resolved" : "version"),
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

/** A short cut for entries that are asked for in order, and written as npm writes them. Undefined for any other. */
function versionLines(text: string): (path: string) => number | undefined {
  const lineAt = lineCounter(text);
  let from = 0;
  return (path) => {
    const heading = `"${path}": {`;
    const start = text.indexOf(heading, from);
    from = start === -1 ? text.length : start + heading.length;
    TO_VERSION.lastIndex = from;
    return TO_VERSION.test(text) ? lineAt(TO_VERSION.lastIndex) : undefined;
  };
}
