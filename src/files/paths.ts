import path, { type PlatformPath, posix } from "node:path";

export function isInside(folder: string, file: string, platform: PlatformPath = path): boolean {
  const relative = platform.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${platform.sep}`) && !platform.isAbsolute(relative);
}

/** The tree path of a file on disk, in a tree whose root is `root`. */
export function toTreePath(root: string, file: string, platform: PlatformPath = path): string {
  return platform.relative(root, file).split(platform.sep).join("/");
}

/** The deepest folder that holds all of `folders`. Undefined when they are on different drives. */
export function commonFolder(folders: readonly string[], platform: PlatformPath = path): string | undefined {
  const [first] = folders;
  if (first === undefined) return undefined;
  for (let common = first; ; common = platform.dirname(common)) {
    if (folders.every((folder) => isInside(common, folder, platform))) return common;
    if (platform.dirname(common) === common) return undefined;
  }
}

/** Joins tree paths. The result starts with `..` when it leaves the tree. */
export function joinTreePath(...parts: string[]): string {
  const joined = posix.join(...parts).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

/** As `joinTreePath` for the name of one entry, at a fraction of its cost. */
export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function folderOf(treePath: string): string {
  return treePath.slice(0, Math.max(0, treePath.lastIndexOf("/")));
}

export function nameOf(treePath: string): string {
  return treePath.slice(treePath.lastIndexOf("/") + 1);
}

/** How a report that starts from `folder` spells a tree path. */
export function relativeTreePath(folder: string, treePath: string): string {
  return folder === "" ? treePath : posix.relative(`/${folder}`, `/${treePath}`);
}

/** `folder` and each folder above it, up to the tree's root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUpFrom(folderOf(folder))];
}

/** `treePath` as the file at `path` would name it. */
export function relativeToFile({ path }: { readonly path: string }, treePath: string): string {
  return relativeTreePath(folderOf(path), treePath);
}

/** From a file to each folder above its own, nearest first: `../`, `../../`. */
export function waysUpFrom(treePath: string): string[] {
  return treePath
    .split("/")
    .slice(1)
    .map((_, depth) => "../".repeat(depth + 1));
}
