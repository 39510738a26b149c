import type { SourceFile } from "../ecosystems/parser.ts";
import { folderOf, joinTreePath } from "../files/paths.ts";
import type { FileTree, TreeEntry } from "../files/tree.ts";
import { memoryByOwner } from "../model/collections.ts";
import { codeOf, GateError } from "../model/errors.ts";
import { MAX_PACKAGES } from "../model/limits.ts";
import { decodeText } from "../syntax/decode.ts";
import { lineCounter } from "../syntax/lines.ts";
import { lfsPointer, tooManyPackages } from "../syntax/problems.ts";

const SHORTEST_ENTRY = 5;

/** Every project of a repository looks into the same folders above it. */
const rememberListing = memoryByOwner<string, Promise<readonly TreeEntry[]>>();

/** What a parser sees. Piped content has no tree, and so no siblings. Those that are read are added to `siblings`. */
export function sourceFile(
  {
    path,
    isIncluded = false,
    isCompared = false,
  }: Pick<SourceFile, "path"> & Partial<Pick<SourceFile, "isIncluded" | "isCompared">>,
  text: string,
  tree: FileTree | undefined,
  siblings: string[] = [],
): SourceFile {
  const resolve = (relative: string): string => joinTreePath(folderOf(path), relative);
  return {
    path,
    text,
    isIncluded,
    isCompared,
    scan: tree ?? {},
    async readSibling(relative) {
      const bytes = await tree?.read(resolve(relative));
      if (bytes === undefined) return undefined;
      siblings.push(resolve(relative));
      const sibling = decodeText(bytes);
      checkIntact(sibling);
      return sibling;
    },
    listFolder: async (relative) => (tree ? listing(tree, resolve(relative)) : []),
  };
}

function listing(tree: FileTree, folder: string): Promise<readonly TreeEntry[]> {
  return rememberListing(tree, folder, async () => {
    try {
      return (await tree.list(folder)) ?? [];
    } catch (error) {
      if (codeOf(error) === "outside-repository") return [];
      throw error;
    }
  });
}

/** Refuses what a parser could misread, or would report in obscure words. */
export function checkIntact(text: string): void {
  if (text.startsWith("version https://git-lfs.github.com/spec/")) throw lfsPointer(1);
  const conflict = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? /^(?:<{7}|>{7})(?: |$)/m.exec(text) : null;
  if (conflict) {
    const message = "It holds an unresolved merge conflict. Resolve it, or generate the file again.";
    throw new GateError("merge-conflict", message, { line: lineCounter(text)(conflict.index) });
  }
  const zero = text.indexOf("\0");
  if (zero !== -1) {
    throw new GateError("not-text", "It holds binary data, or is UTF-16 with no byte order mark. Save it as UTF-8.", {
      line: lineCounter(text)(zero),
    });
  }
}

export function checkEntryCount(text: string, entry: RegExp): void {
  if (text.length < MAX_PACKAGES * SHORTEST_ENTRY) return;
  const marks = new RegExp(entry, `${entry.flags}g`);
  for (let count = 1; marks.test(text); count++) if (count > MAX_PACKAGES) throw tooManyPackages();
}
