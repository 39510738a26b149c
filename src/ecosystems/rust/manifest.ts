import { folderOf, joinTreePath } from "../../files/paths.ts";
import { remember } from "../../model/collections.ts";
import { listOf, type Table, tableOf, textsOf } from "../../syntax/document.ts";
import { lineCounter } from "../../syntax/lines.ts";
import { keyFinder } from "../../syntax/toml-places.ts";
import { beyondLocks, type Declared } from "../declared.ts";
import type { Lock, Resolver, SourceFile } from "../parser.ts";
import { type CargoDependency, declaredIn, parseManifest, patchesIn } from "./cargo-toml.ts";
import { rootOf, type WorkspaceRoot } from "./workspace.ts";

type LineFinder = (key: readonly string[]) => number;

/** By parsed manifest, since every member of a workspace asks about the root's. */
const lineFinders = new WeakMap<object, LineFinder>();

export const resolve: Resolver = async (file, _, locks) => {
  const manifest = parseManifest(file, file.text);
  const root = await rootOf(file);
  const isRoot = root.path === "Cargo.toml";
  const locksAll = locks.length === 0 || locks.some((lock) => locksAsMember(file, root, lock));
  const inFolders = new Set(patchesIn(root.manifest).flatMap(({ name, folder }) => (folder === undefined ? [] : name)));
  const patches = isRoot && locksAll && locks.length > 0 ? patchesIn(manifest) : [];
  const declared = [...declaredIn(manifest, "", root.manifest), ...patches]
    .filter(({ name, folder }) => folder === undefined && !inFolders.has(name))
    .filter(({ scope, isOptional }) => locksAll || (scope === "production" && !isOptional))
    .map(
      ({ name, range, scope, source, isInherited, key }: CargoDependency): Declared => ({
        name,
        range,
        scope,
        file: isInherited ? root.path : undefined,
        line: lineFinder(file, isInherited ? root.text : file.text)(key),
        traits: source && (source === "git" ? { fromGit: true } : { ownRegistry: true }),
      }),
    );
  const found = await beyondLocks(declared, locks, {
    type: "cargo",
    pinIn: (range) => /(?:^|,) *= *(\d+\.\d+\.\d[\w.+-]*) *(?:,|$)/.exec(range)?.[1],
    command: "cargo update --workspace",
    settledBy: (lock) => patchedAside(file, lock, patches),
  });
  return { ...found, build: isRoot || !(found.unseen ?? found.unchecked)?.length ? undefined : root.path };
};

/** A crate that is only depended on by path has neither its tests' nor its unused optional needs locked. */
function locksAsMember(file: SourceFile, root: WorkspaceRoot, lock: Lock): boolean {
  if (folderOf(lock.path) === "") return true;
  const excluded = textsOf(tableOf(root.manifest.workspace).exclude);
  const isExcluded = excluded.some((folder) =>
    file.path.startsWith(`${joinTreePath(folderOf(file.path), folderOf(root.path), folder)}/`),
  );
  return folderOf(lock.path) === folderOf(root.path) && !isExcluded;
}

/** The patches that the lockfile records as unused, and the crates that its own root patches with a folder. */
async function patchedAside(file: SourceFile, lock: Lock, patches: readonly CargoDependency[]): Promise<string[]> {
  const read = async (path: string): Promise<Table> => parseManifest(file, (await file.readSibling(path)) ?? "");
  const unused = textsOf(listOf(tableOf((await read(lock.path)).patch).unused).map((patch) => tableOf(patch).name));
  const root = await read(joinTreePath(folderOf(lock.path), "Cargo.toml")).catch(() => ({}));
  return [
    ...patches.filter(({ name }) => unused.includes(name)),
    ...patchesIn(root).filter(({ folder }) => folder !== undefined),
  ].map(({ name }) => name);
}

function lineFinder(file: SourceFile, text: string): LineFinder {
  return remember(lineFinders, parseManifest(file, text), () => {
    const [offsetOf, lineAt] = [keyFinder(text), lineCounter(text)];
    return (key) => lineAt(offsetOf(key) ?? offsetOf(key.slice(0, -1)) ?? 0);
  });
}
