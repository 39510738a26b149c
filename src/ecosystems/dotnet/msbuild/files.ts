import { posix } from "node:path";
import type { TreeEntry } from "../../../files/tree.ts";
import { remember, unique } from "../../../model/collections.ts";
import { matchesWildcards } from "../../../model/text.ts";
import { readXml, type XmlElement } from "../../../syntax/xml.ts";
import type { SourceFile } from "../../parser.ts";

/** Where the repository seems to lie, so that a path that leaves it can be told. */
export const ROOT = "/repository";

/**
 * A repository's files for code that doesn't wait, by full paths under `ROOT`. Names match in any case, as they do
 * where most projects are written. Use it only inside `withFiles`.
 */
export interface MsBuildFiles {
  /** The path as it is really spelled. Undefined when nothing is there. */
  find(path: string): string | undefined;
  list(folder: string): readonly TreeEntry[];
  /** What is at a path that may hold `*` and `**`. */
  matching(pattern: string): string[];
  /** Empty for a file that can't be read. */
  textIfAny(path: string): string;
  /** This and `xml` throw for a file that can't be read. */
  text(path: string): string;
  xml(path: string): XmlElement;
}

/** Thrown for what is not read yet. */
class Pending {
  readonly arrival: Promise<unknown>;

  constructor(arrival: Promise<unknown>) {
    this.arrival = arrival;
  }
}

const shared = new WeakMap<object, MsBuildFiles>();

/** Runs `work` again each time that it needs another file. A solution shares most, so most runs are the first. */
export async function withFiles<Result>(file: SourceFile, work: (files: MsBuildFiles) => Result): Promise<Result> {
  const files = remember(shared, file.scan, () => filesAround(file));
  for (;;) {
    try {
      return work(files);
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      await error.arrival;
    }
  }
}

export function fullPath(file: SourceFile): string {
  return posix.join(ROOT, file.path);
}

export function relativeTo(file: SourceFile, path: string): string {
  return posix.relative(posix.dirname(fullPath(file)), path);
}

export function resolvePath(folder: string, ...paths: readonly string[]): string {
  return posix.resolve(folder, ...paths.map((path) => path.trim().replaceAll("\\", "/")));
}

/** `folder` and those above it in the repository, nearest first. */
export function foldersFrom(folder: string): string[] {
  return `${folder}/`.startsWith(`${ROOT}/`) ? [folder, ...foldersFrom(posix.dirname(folder))] : [];
}

export function findAbove(files: MsBuildFiles, folder: string, name: string): string | undefined {
  for (const parent of foldersFrom(folder)) {
    const found = files.find(resolvePath(parent, name));
    if (found) return found;
  }
  return undefined;
}

/** Whether `name` fits a pattern in which `*` is any text, in any case and with either slash. */
export function matches(pattern: string, name: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replaceAll("\\", "/");
  return matchesWildcards(plain(pattern), plain(name));
}

function filesAround(file: SourceFile): MsBuildFiles {
  const list = awaited((folder) => file.listFolder(relativeTo(file, folder)));
  const text = awaited(async (path) => (await file.readSibling(relativeTo(file, path))) ?? "");
  const documents = new Map<string, XmlElement>();
  const found = new Map<string, string>([[ROOT, ROOT]]);

  function search(path: string): string {
    const folder = find(posix.dirname(path));
    const names = folder ? list(folder).map(({ name }) => name) : [];
    const wanted = posix.basename(path);
    const name = names.includes(wanted) ? wanted : names.find((one) => one.toLowerCase() === wanted.toLowerCase());
    return name ? `${folder}/${name}` : "";
  }

  function find(path: string): string | undefined {
    if (!`${path}/`.startsWith(`${ROOT}/`) || path.length > 1024) return undefined;
    return remember(found, path, () => search(path)) || undefined;
  }

  function matching(pattern: string): string[] {
    if (!pattern.includes("*") || pattern.length > 1024) return [find(pattern) ?? []].flat();
    const wanted = posix.basename(pattern);
    const within = (folder: string): string[] => {
      const entries = list(folder).filter(({ name, kind }) =>
        wanted === "**" ? kind === "folder" : matches(wanted, name),
      );
      const paths = entries.map(({ name }) => `${folder}/${name}`);
      return wanted === "**" ? [folder, ...paths.flatMap(within)] : paths;
    };
    return unique(matching(posix.dirname(pattern)).flatMap(within));
  }

  const textIfAny = awaited(async (path) => (await file.readSibling(relativeTo(file, path)).catch(() => "")) ?? "");
  return { find, list, matching, text, textIfAny, xml: (path) => remember(documents, path, () => readXml(text(path))) };
}

function awaited<Value>(load: (key: string) => Promise<Value>): (key: string) => Value {
  const answers = new Map<string, () => Value>();
  return (key) =>
    remember(answers, key, () => {
      const arrival = load(key).then(
        (value) => answers.set(key, () => value),
        (error: unknown) => answers.set(key, thrower(error)),
      );
      return thrower(new Pending(arrival));
    })();
}

function thrower(error: unknown): () => never {
  return () => {
    throw error;
  };
}
