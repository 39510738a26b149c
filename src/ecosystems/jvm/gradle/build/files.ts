import { joinTreePath, relativeToFile } from "../../../../files/paths.ts";
import type { TreeEntry } from "../../../../files/tree.ts";
import { remember } from "../../../../model/collections.ts";
import { GateError, messageOf } from "../../../../model/errors.ts";
import { lineCounter } from "../../../../syntax/lines.ts";
import type { SourceFile } from "../../../parser.ts";
import type { ScriptNode } from "../script/nodes.ts";
import { parseScript } from "../script/parse.ts";
import { known, type Spot, type Text, textAt, type Value } from "../script/values.ts";
import type * as catalogFiles from "./catalog-file.ts";

/** The files of one build, by their paths in the tree. */
export interface GradleFiles {
  /** Undefined when there is none, or it is not loaded yet. Throws when it can't be read. */
  text(path: string): string | undefined;
  script(path: string): readonly ScriptNode[] | undefined;
  catalog(path: string): catalogFiles.CatalogFile | undefined;
  list(folder: string): Promise<readonly TreeEntry[]>;
  /** Runs `read` again until every file that it asks for is loaded. */
  settle<Result>(read: () => Result): Promise<Result>;
  lineOf(spot: Spot): number;
  /** Those that were read. */
  paths(): string[];
}

/** Where the tree's root is said to be, for scripts that work with absolute paths. */
const ROOT = "/\u0001/";
const MAX_ROUNDS = 64;
export const MAX_FOLDER_DEPTH = 16;

export function filesAround(file: SourceFile): GradleFiles {
  const relative = (path: string): string => relativeToFile(file, path);
  const texts = new Map<string, string | undefined | GateError>([[file.path, file.text]]);
  const scripts = new Map<string, readonly ScriptNode[]>();
  const catalogs = new Map<string, catalogFiles.CatalogFile | undefined>();
  const counters = new Map<string, (offset: number) => number>();
  const wanted = new Set<string>();
  let toml: typeof catalogFiles | undefined;

  /** False when there is no such file, which is what the reader was told already. */
  async function load(path: string): Promise<boolean> {
    const text = await file.readSibling(relative(path)).catch(asGateError);
    if (text !== undefined && path.endsWith(".toml")) toml = await import("./catalog-file.ts");
    texts.set(path, text);
    return text !== undefined;
  }

  const files: GradleFiles = {
    text(path) {
      if (!texts.has(path)) wanted.add(path);
      const text = texts.get(path);
      if (text instanceof GateError) throw text;
      return text;
    },
    script(path) {
      const text = files.text(path);
      if (text === undefined) return undefined;
      return remember(scripts, path, () => parseScript(text, /\.kts?$/.test(path) ? "Kotlin" : "Groovy"));
    },
    catalog(path) {
      const text = files.text(path);
      return text === undefined ? undefined : remember(catalogs, path, () => toml?.readCatalog(text, path));
    },
    list: (folder) => file.listFolder(relative(folder) || "."),
    async settle(read) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const result = read();
        const found = await Promise.all([...wanted].map(load));
        wanted.clear();
        if (!found.includes(true)) return result;
      }
      throw new GateError("too-deep", `Gradle scripts apply one another deeper than the limit of ${MAX_ROUNDS}.`);
    },
    lineOf({ path, at }) {
      const text = texts.get(path);
      return remember(counters, path, () => lineCounter(typeof text === "string" ? text : ""))(at);
    },
    paths: () => [...texts.keys()].filter((path) => typeof texts.get(path) === "string"),
  };
  return files;
}

export function asGateError(error: unknown): GateError {
  return error instanceof GateError ? error : new GateError("unreadable-file", messageOf(error));
}

export function fileValue(path: string): Text {
  return textAt(ROOT + path);
}

/** The tree path that a script means by `value`. Undefined for an address, or a place on some machine. */
export function treePathOf(value: Value | undefined, folder: string): string | undefined {
  const path = known(value);
  if (path?.startsWith(ROOT)) return joinTreePath(".", path.slice(ROOT.length));
  return path === undefined || /^(?:[/\\~]|\w+:)/.test(path) ? undefined : joinTreePath(".", folder, path);
}
