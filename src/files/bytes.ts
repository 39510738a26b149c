import type { Bytes, FileTree, OpenFile } from "./tree.ts";

/** The tree's own types are public, and so name none of Node's. */
export interface BufferedBytes extends Bytes {
  read(position: number, length: number): Buffer;
  /** For a file that passes by once: makes this part readable, and lets go of what precedes it. */
  reach?(position: number, length: number): Promise<void> | undefined;
}

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const CHUNK_BYTES = 512 * 1024;

export function bytesInMemory(content: Uint8Array): BufferedBytes {
  const buffer = asBuffer(content);
  return { size: buffer.length, read: (position, length) => buffer.subarray(position, position + length) };
}

/** From a tree with no ranged reads, the file is read whole. */
export async function openIn(tree: FileTree, path: string): Promise<(BufferedBytes & OpenFile) | undefined> {
  const file = await tree.open?.(path);
  if (file) return { ...file, read: (position, length) => asBuffer(file.read(position, length)) };
  const content = await tree.read(path);
  return content && { ...bytesInMemory(content), close() {} };
}

export function sliceOf(bytes: BufferedBytes, start: number, length = Infinity): BufferedBytes {
  const size = Math.max(0, Math.min(length, bytes.size - start));
  return {
    size,
    read: (at, count) => bytes.read(start + at, Math.max(0, Math.min(count, size - at))),
    reach: (at, count) => bytes.reach?.(start + at, count),
  };
}

/** Only its `end`, known from an earlier pass, and the part that was last reached can be read. */
export function passingBytes(size: number, chunks: AsyncIterable<Buffer>, end: Buffer): Required<BufferedBytes> {
  const source = chunks[Symbol.asyncIterator]();
  let held: { at: number; bytes: Buffer } = { at: 0, bytes: Buffer.alloc(0) };
  let chunk = held;
  return {
    size,
    read(position, length) {
      const { at, bytes } = position >= size - end.length ? { at: size - end.length, bytes: end } : held;
      return position < at ? Buffer.alloc(0) : bytes.subarray(position - at, position - at + length);
    },
    async reach(position, length) {
      const part = Buffer.alloc(Math.max(0, Math.min(length, size - position)));
      const take = ({ at, bytes }: typeof held): void => {
        if (at + bytes.length > position) bytes.copy(part, Math.max(0, at - position), Math.max(0, position - at));
      };
      take(held);
      held = { at: position, bytes: part };
      for (take(chunk); chunk.at + chunk.bytes.length < position + part.length; take(chunk)) {
        const next = await source.next();
        if (next.done) return;
        chunk = { at: chunk.at + chunk.bytes.length, bytes: next.value };
      }
    },
  };
}

export function* chunksOf(bytes: BufferedBytes): Generator<Buffer> {
  for (let position = 0; position < bytes.size; position += CHUNK_BYTES) yield bytes.read(position, CHUNK_BYTES);
}

/** The start of a stream, and all of it still to be read. */
export async function peek(chunks: Chunks, length: number): Promise<{ start: Buffer; whole: AsyncGenerator<Buffer> }> {
  const source = (async function* () {
    yield* chunks;
  })();
  let start: Buffer = Buffer.alloc(0);
  while (start.length < length) {
    const { value, done } = await source.next();
    if (done) break;
    start = start.length > 0 ? Buffer.concat([start, value]) : value;
  }
  const whole = (async function* () {
    yield start;
    yield* source;
  })();
  return { start, whole };
}

/** The same chunks, for a reader that may stop early and must not close their source. */
export function keptOpen(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const source = chunks[Symbol.asyncIterator]();
  return { [Symbol.asyncIterator]: () => ({ next: () => source.next() }) };
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
