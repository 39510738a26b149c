import { createReadStream, existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unique } from "../model/collections.ts";
import { causeOf, codeOf, UsageError } from "../model/errors.ts";
import { diskTree } from "./disk.ts";
import { commonFolder, isInside, toTreePath } from "./paths.ts";
import { findRepositoryRoot, gitFolderOf } from "./repository.ts";
import { checkSize, type FileTree, type Workspace } from "./tree.ts";

export interface WorkspaceOptions {
  /** Folders, lockfiles, SBOMs, PURL lists, jars or saved images; `-` stands for `input`. Default: `cwd`. */
  readonly paths?: readonly string[] | undefined;
  /** References of images to pull from their registries. With these and no `paths`, no folder is scanned. */
  readonly image?: readonly string[] | undefined;
  /** Which image of a multi-platform index to take. Default: the only one, else `linux/amd64`. */
  readonly platform?: string | undefined;
  readonly input?: Uint8Array | undefined;
  /** What relative paths in these options start from. Default: the process's folder. */
  readonly cwd?: string | undefined;
  /** Report paths from the repository's root (with no repository, from `cwd`) instead of the scanned folder. */
  readonly pathsFromRoot?: boolean | undefined;
}

export interface DiskWorkspace extends Workspace {
  /** The real path of the tree's root. */
  readonly root: string;
  /** The real paths of the folders that may be read: the repository, or with none, what is scanned. */
  readonly boundaries: readonly string[];
  /** The real path that relative options start from. */
  readonly cwd: string;
  /** The deepest folder of the tree that holds every target. The search for a config starts there. */
  readonly home: string;
}

interface Target {
  readonly path: string;
  /** The target itself, or the folder of a file. */
  readonly folder: string;
}

export async function openWorkspace(options: WorkspaceOptions): Promise<DiskWorkspace> {
  const cwd = locate(process.cwd(), options.cwd ?? ".").path;
  const names = options.paths?.length ? options.paths : options.input ? ["-"] : options.image?.length ? [] : ["."];
  const streams = names.filter((name) => name === "-" || isStream(resolve(cwd, name)));
  const targets = names.filter((name) => !streams.includes(name)).map((name) => locateTarget(cwd, name));

  const home = targets.length === 0 ? cwd : commonFolder(targets.map((target) => target.folder));
  if (home === undefined) throw new UsageError("invalid-path", "Paths on different drives need separate scans.");
  const oneFolder = targets.length === 1 && targets[0]?.path === home && !options.pathsFromRoot;
  const scanned = !oneFolder && isInside(cwd, home) ? cwd : home;
  const repository = findRepositoryRoot(home);
  const root =
    repository !== undefined && (options.pathsFromRoot || isInside(repository, scanned)) ? repository : scanned;
  // Unrelated paths may share nothing but the file system's root, which must not become readable.
  const ownRoots = targets.map(
    ({ folder }) => findRepositoryRoot(folder) ?? (isInside(cwd, folder) && !oneFolder ? cwd : folder),
  );
  const boundaries = targets.length === 0 ? [root] : ownRoots;

  return {
    root,
    boundaries,
    cwd,
    tree: await checkedOut(diskTree(root, boundaries), root),
    folder: options.pathsFromRoot ? "" : toTreePath(root, scanned),
    home: toTreePath(root, home),
    targets: unique(targets.map((target) => toTreePath(root, target.path))),
    piped: await Promise.all(streams.map((name) => readPiped(cwd, name, options.input))),
  };
}

/** Git is asked only where a checkout may be sparse. */
async function checkedOut(tree: FileTree, root: string): Promise<FileTree> {
  if (!existsSync(join(gitFolderOf(root), "info/sparse-checkout"))) return tree;
  return (await import("./staged.ts")).withSkippedFiles(tree, root);
}

export async function readLimited(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A repository could make the path that a workflow names into a link to anywhere. */
function locateTarget(cwd: string, name: string): Target {
  const target = locate(cwd, name);
  const repository = findRepositoryRoot(cwd);
  if (repository !== undefined && isInside(repository, resolve(cwd, name)) && !isInside(repository, target.path)) {
    throw new UsageError(
      "outside-repository",
      `${name} is a link that leaves the repository. To scan its target, name that.`,
    );
  }
  return target;
}

function locate(cwd: string, name: string): Target {
  const path = resolve(cwd, name);
  try {
    const isFolder = statSync(path).isDirectory();
    const folder = realpathSync.native(isFolder ? path : dirname(path));
    // A linked file keeps its own name, which tells its format.
    return { path: isFolder ? folder : join(folder, basename(path)), folder };
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new UsageError("no-such-path", `There is no file or folder named ${name}.`);
    throw new UsageError("invalid-path", `${name} can't be opened (${causeOf(error)}).`);
  }
}

/** What a shell passes for `<(command)`, and `/dev/stdin`. */
function isStream(path: string): boolean {
  return /^\/(dev\/stdin|dev\/fd\/\d+|proc\/self\/fd\/\d+)$/.test(path);
}

async function readPiped(
  cwd: string,
  name: string,
  input: Uint8Array | undefined,
): Promise<Workspace["piped"][number]> {
  if (name !== "-") return { name, bytes: await readLimited(createReadStream(resolve(cwd, name))) };
  if (!input) throw new UsageError("no-input", "The path - needs input to read.");
  return { name: "stdin", bytes: input };
}
