import { inflateRawSync } from "node:zlib";
import { countBelow, recentCache } from "../../model/collections.ts";
import { hashOf, mayHold } from "./filter.ts";
import { type Extent, storedKey, type TableIndex, type TableLayout } from "./format.ts";

const CACHED_BLOCKS = 256;
/** Room for nearly any block, so that it is inflated in one step. */
const USUAL_BLOCK_BYTES = 24 * 1024;
const NEWLINE = 10;

/** Gives a span's bytes, or throws when they fail their checksum. */
export type ReadSpan = (span: Extent) => Buffer;

/** Rows by key. Nothing is read until it is asked for. A table that the file lacks is empty. */
export class Table<Row> {
  readonly #layout: TableLayout | undefined;
  readonly #read: ReadSpan;
  readonly #cachedBlock = recentCache<number, Buffer>(CACHED_BLOCKS);
  #loadedIndex: TableIndex | undefined;
  #filter: Buffer | undefined;

  constructor(layout: TableLayout | undefined, read: ReadSpan) {
    this.#layout = layout;
    this.#read = read;
  }

  /** False for nearly every key that it lacks, and reads no block. */
  mayHave(key: string): boolean {
    if (!this.#layout) return false;
    this.#filter ??= this.#read(this.#layout.filter);
    return mayHold(this.#filter, hashOf(storedKey(key)));
  }

  get(wanted: string): Row[] {
    if (!this.mayHave(wanted)) return [];
    const key = storedKey(wanted);
    const block = this.#cachedBlock(this.#blockOf(key), (number) => this.#inflate(number));
    const prefix = Buffer.from(`\n${key}\t`);
    const rows: Row[] = [];
    for (let start = block.indexOf(prefix); start >= 0; start = block.indexOf(prefix, start + 1)) {
      const end = block.indexOf(NEWLINE, start + 1);
      rows.push(parseStored(block.toString("utf8", start + prefix.length, end < 0 ? undefined : end)));
    }
    return rows;
  }

  /** Each key from `from` on, in code-unit order. Its rows are parsed only when they are called for. */
  *entries(from = ""): Generator<[key: string, rows: () => Row[]]> {
    for (let block = this.#blockOf(from); block < this.#index.firstKeys.length; block++) {
      const lines = this.#inflate(block).toString("utf8", 1).split("\n");
      for (let first = 0, end = 0; first < lines.length; first = end) {
        const line = lines[first] ?? "";
        const prefix = line.slice(0, line.indexOf("\t") + 1);
        while (lines[end]?.startsWith(prefix)) end++;
        const own = lines.slice(first, end);
        const key = prefix.slice(0, -1);
        if (key >= from) yield [key, () => own.map((row) => parseStored<Row>(row.slice(prefix.length)))];
      }
    }
  }

  /** Reads every byte of the table. */
  verify(): void {
    if (this.#layout) this.#read(this.#layout.filter);
    for (const block of this.#index.firstKeys.keys()) this.#read(this.#spanOf(block));
  }

  get #index(): TableIndex {
    if (!this.#layout) return { firstKeys: [], offsets: [], checksums: [] };
    this.#loadedIndex ??= parseStored<TableIndex>(this.#read(this.#layout.index).toString());
    return this.#loadedIndex;
  }

  /** The last block that starts at or before `key`, else the first. */
  #blockOf(key: string): number {
    const { firstKeys } = this.#index;
    const below = countBelow(firstKeys, key);
    return firstKeys[below] === key ? below : Math.max(0, below - 1);
  }

  #spanOf(block: number): Extent {
    const { offsets, checksums } = this.#index;
    const start = offsets[block] ?? 0;
    return [start, (offsets[block + 1] ?? start) - start, checksums[block] ?? -1];
  }

  #inflate(block: number): Buffer {
    return inflateRawSync(this.#read(this.#spanOf(block)), { chunkSize: USUAL_BLOCK_BYTES });
  }
}

/** What passed its checksum is what sync wrote, and sync validated it. */
export function parseStored<Value>(json: string): Value {
  return JSON.parse(json) as Value;
}
