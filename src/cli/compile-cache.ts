// Compiling our code is a fifth of a small scan. Node 20 has no compile cache, and later ones omit lazy functions.
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

interface Chunk {
  exports: unknown;
}

const WRAPPER = ["(function (exports, require, module, __filename, __dirname) {", "\n})"];

/** Gives a `require` for the chunks in `folder`. What V8 compiles is kept in `cache`, for the next run. */
export function chunkLoader(folder: string, cache: string | undefined): (id: string) => unknown {
  const chunks = new Map<string, Chunk>();
  const isCached = cache !== undefined && isOursAlone(cache);
  let isCacheWhole = true;
  const compiled: { readonly entry: string; readonly source: Buffer; readonly script: Script }[] = [];
  process.on("exit", () => {
    // A run that needs a new chunk is of a new kind, and has also compiled more of the old ones.
    if (!isCached || isCacheWhole) return;
    for (const { entry, source, script } of compiled) save(entry, Buffer.concat([source, script.createCachedData()]));
  });

  function load(id: string): unknown {
    if (!id.startsWith(".")) return require(id);
    const name = id.slice(id.lastIndexOf("/"));
    const known = chunks.get(name);
    if (known) return known.exports;
    const chunk: Chunk = { exports: {} };
    chunks.set(name, chunk);
    const filename = folder + name;
    const source = readFileSync(filename);
    const entry = `${cache}${name}.${source.length}`;
    const cachedData = isCached ? compiledFrom(source, entry) : undefined;
    const script = new Script(WRAPPER.join(source.toString()), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) isCacheWhole = false;
    compiled.push({ entry, source, script });
    const wrapped = script.runInThisContext() as (...parameters: unknown[]) => void;
    wrapped.call(chunk.exports, chunk.exports, load, chunk, filename, folder);
    return chunk.exports;
  }
  return load;
}

/** What is in it gets run, so nobody else may write there. Git checks out no folder with this mode. */
function isOursAlone(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stats = lstatSync(folder);
    return !process.getuid || (stats.isDirectory() && stats.uid === process.getuid() && (stats.mode & 0o077) === 0);
  } catch {
    return false;
  }
}

/** An entry starts with its source, since V8 compares only the length. */
function compiledFrom(source: Buffer, entry: string): Buffer | undefined {
  try {
    const bytes = readFileSync(entry);
    return bytes.subarray(0, source.length).equals(source) ? bytes.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

function save(entry: string, bytes: Buffer): void {
  const draft = `${entry}.${process.pid}`;
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, entry);
  } catch {
    // The next run only compiles again.
    rmSync(draft, { force: true });
  }
}
