import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join, sep } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { causeOf, codeOf, GateError } from "../model/errors.ts";
import { pacer } from "../model/pacer.ts";
import { compareText } from "../model/text.ts";
import type { BufferedBytes } from "./bytes.ts";
import { folderOf, isInside, nameOf, toTreePath } from "./paths.ts";
import { checkSize, type EntryFacts, type FileTree, type OpenFile, outsideRepository, type TreeEntry } from "./tree.ts";

/**
 * The files under `root`. Nothing is read whose real path is outside `boundaries`, which are real paths.
 * The calls are synchronous inside: for many small local files that is several times faster.
 */
export function diskTree(root: string, boundaries: readonly string[] = [realpathSync.native(root)]): FileTree {
  const isTimeToYield = pacer();
  // All readers wait for the same turn, or the others would keep the event loop from having it.
  let turn: Promise<void> | undefined;
  /** Listed folders with no link in them, by their real paths. Resolving each script would cost more than opening it. */
  const plainFolders = new Map<string, string>();

  async function using<Result>(
    path: string,
    use: (real: string) => Result,
    known?: string,
  ): Promise<Result | undefined> {
    if (isTimeToYield()) turn = nextTurn();
    await turn;
    try {
      if (known !== undefined) return use(known);
      const real = realpathSync.native(join(root, path));
      if (!boundaries.some((boundary) => isInside(boundary, real))) throw outsideRepository();
      return use(real);
    } catch (error) {
      if (error instanceof GateError) throw error;
      const code = codeOf(error);
      if (code === "ENOENT" || code === "ENOTDIR") return undefined;
      throw new GateError("unreadable-file", `It can't be read (${causeOf(error)}).`, { cause: error });
    }
  }
  return {
    list: (folder) =>
      using(folder, (real) => {
        const entries = listFolder(real);
        if (entries.some(({ kind }) => kind === "link")) plainFolders.delete(folder);
        else plainFolders.set(folder, real);
        return entries;
      }),
    read: (path) => using(path, readFile),
    open(path) {
      const [folder, name] = [plainFolders.get(folderOf(path)), nameOf(path)];
      return using(path, openOnDisk, folder && /^\w[\w.-]*$/.test(name) ? folder + sep + name : undefined);
    },
    describe: (path) => using(folderOf(path), (real) => describe(join(real, nameOf(path)))),
    realFolder: (path) =>
      using(path, (real) => (statSync(real).isDirectory() ? toTreePath(realpathSync.native(root), real) : undefined)),
  };
}

/** With no link in it. A path that leads nowhere stays as it is. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

function listFolder(real: string): TreeEntry[] {
  const entries = readdirSync(real, { withFileTypes: true }).map((entry): TreeEntry => {
    if (entry.isSymbolicLink()) return { name: entry.name, kind: "link" };
    return { name: entry.name, kind: entry.isDirectory() ? "folder" : "file" };
  });
  return entries.sort((a, b) => compareText(a.name, b.name));
}

function readFile(real: string): Uint8Array | undefined {
  const file = openOnDisk(real);
  try {
    checkSize(file?.size ?? 0);
    return file?.read(0, file.size);
  } finally {
    file?.close();
  }
}

function describe(path: string): EntryFacts {
  const stats = lstatSync(path);
  const kind = stats.isSymbolicLink() ? "symlink" : stats.isDirectory() ? "folder" : stats.isFile() ? "file" : "other";
  // Windows has no such mode.
  const isExecutable = (stats.mode & 0o111) !== 0 || process.platform === "win32";
  return { kind, size: stats.size, isExecutable, target: kind === "symlink" ? readlinkSync(path) : "" };
}

/** Undefined for a folder. */
export function openOnDisk(path: string): (BufferedBytes & OpenFile) | undefined {
  // Without O_NONBLOCK, a named pipe would hang the scan.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) {
    closeSync(descriptor);
    if (stats.isDirectory()) return undefined;
    throw new GateError("unreadable-file", "It is not a regular file.");
  }
  return {
    size: stats.size,
    read(position, length) {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, stats.size - position)));
      return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
    },
    close: () => closeSync(descriptor),
  };
}
