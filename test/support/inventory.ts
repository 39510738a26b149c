import { diskTree } from "../../src/files/disk.ts";
import { readInventory } from "../../src/inventory/inventory.ts";
import { compareText } from "../../src/model/text.ts";
import { folder } from "./folders.ts";

/** A tree that holds `files` (path to text or bytes) in memory. */
export function memoryTree(files) {
  const contents = new Map(Object.entries(files));
  return {
    read: async (path) => (contents.has(path) ? Buffer.from(contents.get(path)) : undefined),
    async list(path) {
      const prefix = path === "" ? "" : `${path}/`;
      const below = [...contents.keys()].filter((file) => file.startsWith(prefix));
      const kinds = new Map(
        below
          .map((file) => file.slice(prefix.length).split("/"))
          .map(([name, next]) => [name, next ? "folder" : "file"]),
      );
      if (kinds.size === 0 && path !== "") return undefined;
      return [...kinds.keys()].sort(compareText).map((name) => ({ name, kind: kinds.get(name) }));
    },
  };
}

/** The inventory of a project made of `files`. `options` may hold `isExcluded`, `registries` and any field of the workspace. */
export function inventoryOf(files, { isExcluded = () => false, registries, ...workspace } = {}) {
  return readInventory(
    { tree: memoryTree(files), folder: "", targets: [""], piped: [], isCompared: true, ...workspace },
    { isExcluded, registries },
  );
}

/** The same for a project on disk, which `prepare(root)` may add links to. */
export function inventoryOnDisk(files, prepare) {
  const root = folder(files);
  prepare(root);
  return inventoryOf({}, { tree: diskTree(root) });
}

/** Each package as `name@version scope relation`, sorted. */
export function summarise(inventory) {
  return inventory.packages.map((p) => `${p.name}@${p.version} ${p.scope} ${p.relation}`).sort();
}

/** Each edge of a file as `from > to`, with `name@version` for a package and `.` for the project, sorted. */
export function edgesIn(inventory, file = inventory.files[0].path) {
  const short = (purl) => (purl === null ? "." : decodeURIComponent(purl.replace(/^pkg:[^/]+\//, "")));
  return [...new Set(inventory.edgesOf(file).map(({ from, to }) => `${short(from)} > ${short(to)}`))].sort(compareText);
}

/** What a project gives, in short: `name@version` for a package, `name: reason` and `code file:line` for the rest. */
export async function outcomeOf(files, options = {}) {
  const { packages, unchecked, diagnostics } = await inventoryOf(files, options);
  return [
    ...packages.map(({ name, version }) => `${name}@${version}`),
    ...unchecked.map(({ name, reason }) => `${name}: ${reason}`),
    ...diagnostics.map(({ code, file, line }) => `${code} ${file}:${line}`),
  ];
}

export const json = (value) => JSON.stringify(value, null, 2);

export const releasesIn = ({ packages }) => packages.map(({ name, version }) => `${name}@${version}`).sort();
