import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { entriesOf } from "../../files/zip.ts";
import { parseJson } from "../../model/json.ts";
import { MAX_FILE_BYTES, MIB } from "../../model/limits.ts";

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');
const [OPEN_LIST, CLOSE_LIST] = Buffer.from("[]");
const FILLER = new Set(Buffer.from(" \t\r\n,\ufeff"));

/** The objects in a backup, whose files are JSON arrays or JSON Lines, and may be gzipped and of any size. */
export async function* documentsOf(archive: string): AsyncGenerator<unknown> {
  for await (const entry of entriesOf(archive)) {
    if (!/\.(?:json|jsonl|ndjson)(?:\.gz)?$/.test(entry.name)) continue;
    const stream = await entry.stream();
    // A failure reaches us through the last stream.
    const chunks: AsyncIterable<Buffer> = entry.name.endsWith(".gz")
      ? pipeline(stream, createGunzip(), () => {})
      : stream;
    const splitter = new ObjectSplitter(entry.name);
    for await (const chunk of chunks) yield* splitter.take(chunk);
    splitter.end();
  }
}

/** Finds where each outermost object ends, and leaves the parsing to `JSON.parse`. */
class ObjectSplitter {
  readonly #name: string;
  #parts: Buffer[] = [];
  #bytes = 0;
  #depth = 0;
  #lists = 0;
  #inString = false;
  #escaped = false;

  constructor(name: string) {
    this.#name = name;
  }

  *take(chunk: Buffer): Generator<unknown> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (this.#depth === 0) {
        this.#between(byte);
        start = at;
      } else if (this.#closes(byte)) {
        yield this.#finish(chunk.subarray(start, at + 1));
      }
    }
    if (this.#depth === 0) return;
    this.#parts.push(chunk.subarray(start));
    this.#bytes += chunk.length - start;
    if (this.#bytes > MAX_FILE_BYTES)
      throw this.#problem(`has a document over the limit of ${MAX_FILE_BYTES / MIB} MiB`);
  }

  end(): void {
    if (this.#depth !== 0 || this.#lists !== 0) throw this.#problem("is cut short");
  }

  #between(byte: number): void {
    if (byte === OPEN) this.#depth = 1;
    else if (byte === OPEN_LIST) this.#lists++;
    else if (byte === CLOSE_LIST) this.#lists--;
    else if (!FILLER.has(byte)) throw this.#problem("is not a list of JSON objects");
  }

  #closes(byte: number): boolean {
    if (this.#escaped) this.#escaped = false;
    else if (byte === QUOTE) this.#inString = !this.#inString;
    else if (this.#inString) this.#escaped = byte === BACKSLASH;
    else if (byte === OPEN) this.#depth++;
    else if (byte === CLOSE) this.#depth--;
    return this.#depth === 0;
  }

  #finish(last: Buffer): unknown {
    const document = parseJson(this.#parts.length === 0 ? last : Buffer.concat([...this.#parts, last]));
    this.#parts = [];
    this.#bytes = 0;
    if (document === undefined) throw this.#problem("is not JSON");
    return document;
  }

  #problem(what: string): Error {
    return new Error(`${this.#name} ${what}`);
  }
}
