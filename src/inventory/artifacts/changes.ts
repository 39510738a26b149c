// What each layer changes, and the file system that they make together.
import { posix } from "node:path";
import type { Contents } from "../../ecosystems/artifact.ts";
import type { LayerEntry } from "../../files/image/image.ts";
import { folderOf, foldersUpFrom, nameOf } from "../../files/paths.ts";
import type { GateError } from "../../model/errors.ts";
import { type Kind, kindInImage } from "./kinds.ts";

/** As on Linux. */
const MAX_LINKS = 40;
const [WHITEOUT, OPAQUE] = [".wh.", ".wh..wh..opq"];

/** A file that some kind of artifact claims. */
export interface FoundFile {
  readonly path: string;
  readonly layer: number;
  readonly kind: Kind;
  readonly contents: Contents;
  readonly error?: GateError;
  /** Set while it waits for another pass over the layer that holds its content. */
  readonly unread?: { readonly layer: number; readonly path: string; readonly end?: Buffer };
}

/** What one layer does to those below it. */
export interface Changes {
  readonly found: Map<string, FoundFile>;
  readonly entries: Map<string, LayerEntry["kind"] | "whiteout" | "opaque">;
  /** To paths from the root. */
  readonly links: Map<string, string>;
}

export interface FileSystem {
  /** As the last layer leaves them. */
  readonly files: readonly FoundFile[];
  /** The databases of OS packages, after each layer. */
  readonly databases: readonly (readonly FoundFile[])[];
}

export function noChanges(): Changes {
  return { found: new Map(), entries: new Map(), links: new Map() };
}

/** Notes all but an entry's content. True when it is a file, whose content may be worth reading. */
export function noteEntry({ found, entries, links }: Changes, { path, kind, target }: LayerEntry): boolean {
  const name = nameOf(path);
  if (name.startsWith(WHITEOUT)) {
    const hidden = name === OPAQUE ? folderOf(path) : path.slice(0, -name.length) + name.slice(WHITEOUT.length);
    // It hides only what is below this layer.
    if ((entries.get(hidden) ?? "folder") === "folder") entries.set(hidden, name === OPAQUE ? "opaque" : "whiteout");
    return false;
  }
  if (kind !== "folder" || !entries.has(path)) entries.set(path, kind);
  found.delete(path);
  if (kind === "symlink") links.set(path, target.startsWith("/") ? target : `/${folderOf(path)}/${target}`);
  if (kind === "hardlink") {
    const twin = found.get(target);
    if (twin && (kindInImage(path) ?? (twin.kind.start && twin.kind)) === twin.kind) found.set(path, { ...twin, path });
    else links.set(path, (entries.get(target) === "hardlink" && links.get(target)) || target);
  }
  return kind === "file";
}

/** Lowest first. A file that only a link gives a telling name is left `unread`. */
export function stacked(all: readonly Changes[]): FileSystem {
  let files: FoundFile[] = [];
  const databases = all.map((changes) => {
    files = [...files.filter(({ path }) => !hides(changes, path)), ...changes.found.values()];
    return files.filter(({ contents }) => contents.system);
  });
  return { files: [...files, ...linkedFiles(all, files)], databases };
}

function hides({ entries }: Changes, path: string): boolean {
  return (
    entries.has(path) || foldersUpFrom(folderOf(path)).some((folder) => (entries.get(folder) ?? "folder") !== "folder")
  );
}

/** A link can give a telling name to a file that has none, as those into pnpm's store do. */
function linkedFiles(all: readonly Changes[], files: readonly FoundFile[]): FoundFile[] {
  const known = new Map(files.map((file) => [file.path, file.kind]));
  return all.flatMap(({ links, entries }, layer) =>
    [...links].flatMap(([path, target]) => {
      const kind = kindInImage(path);
      if (!kind || known.has(path) || layerOf(all, path) !== layer) return [];
      const isHard = entries.get(path) === "hardlink";
      const original = isHard ? target : resolve(all, path);
      if (original === undefined || (!isHard && known.get(original) === kind)) return [];
      const source = layerOf(isHard ? all.slice(0, layer + 1) : all, original);
      if (all[source]?.entries.get(original) !== "file") return [];
      return { path, layer, kind, contents: {}, unread: { layer: source, path: original } };
    }),
  );
}

/** The layer whose entry at `path` shows. Negative for none. */
function layerOf(all: readonly Changes[], path: string): number {
  const index = all.findLastIndex((changes) => hides(changes, path));
  return (all[index]?.entries.get(path) ?? "whiteout") === "whiteout" ? -1 : index;
}

/** Follows links as a process inside the image would, so none leads out of it. Undefined for a loop. */
function resolve(all: readonly Changes[], path: string): string | undefined {
  const ahead = path.split("/").reverse();
  let [here, followed] = ["", 0];
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    here = posix.join("/", here, name).slice(1);
    const changes = all[layerOf(all, here)];
    const kind = changes?.entries.get(here);
    const target = kind === "symlink" || kind === "hardlink" ? changes?.links.get(here) : undefined;
    if (target === undefined) continue;
    if (++followed > MAX_LINKS) return undefined;
    ahead.push(...target.split("/").reverse());
    here = "";
  }
  return here;
}
