import type { ArtifactFile } from "../../ecosystems/artifact.ts";
import { type BufferedBytes, bytesInMemory, type Chunks, chunksOf, passingBytes } from "../../files/bytes.ts";
import { archiveLimit } from "../../files/image/limits.ts";
import type { ZipEntry, ZipListing } from "../../files/zip.ts";
import { GateError, messageOf } from "../../model/errors.ts";
import { MAX_FILE_BYTES, MIB } from "../../model/limits.ts";
import { decodeText } from "../../syntax/decode.ts";
import { excerpt, lfsPointer } from "../../syntax/problems.ts";
import { Budget, type SharedBudget } from "./budget.ts";

const MAX_DEPTH = 8;
/** An archive in another must be held in memory, since its directory comes last. */
const MAX_HELD_BYTES = 1024 * MIB;
/** A larger archive in a layer is read in two passes instead. */
const MAX_HELD_FROM_LAYER = 64 * MIB;

/** Thrown by the first of two passes, with what the second needs. */
export class ReadAgain extends Error {
  readonly end: Buffer;

  constructor(end: Buffer) {
    super("The archive must be read again.");
    this.end = end;
  }
}

abstract class File implements ArtifactFile {
  readonly path: string;
  readonly size: number;

  constructor(path: string, size: number) {
    this.path = path;
    this.size = size;
  }

  abstract chunks(): Chunks;
  abstract entries(): Promise<readonly ArtifactFile[]>;
  protected abstract start(length: number): Buffer | Promise<Buffer>;

  async bytes(atMost = Infinity): Promise<Buffer> {
    const length = Math.min(atMost, this.size);
    if (length > MAX_HELD_BYTES) throw archiveLimit(`is larger than the limit of ${MAX_HELD_BYTES / MIB} MiB`);
    return this.start(length);
  }

  async text(): Promise<string> {
    if (this.size > MAX_FILE_BYTES) throw archiveLimit(`holds more text than the limit of ${MAX_FILE_BYTES / MIB} MiB`);
    return decodeText(await this.bytes());
  }
}

/** A file that can be read at any position. */
export class SeekableFile extends File {
  readonly #bytes: BufferedBytes;
  readonly #shared: SharedBudget;

  constructor(path: string, bytes: BufferedBytes, shared: SharedBudget) {
    super(path, bytes.size);
    this.#shared = shared;
    this.#bytes = bytes;
  }

  chunks(): Iterable<Buffer> {
    return chunksOf(this.#bytes);
  }

  protected start(length: number): Buffer {
    return this.#bytes.read(0, length);
  }

  entries(): Promise<readonly ArtifactFile[]> {
    return filesIn(this.#bytes, new Budget(this.size, this.#shared));
  }
}

/** A file that passes by once, as in a layer. `end` is what `ReadAgain` gave. */
export class StreamedFile extends File {
  readonly chunks: () => AsyncIterable<Buffer>;
  readonly #shared: SharedBudget;
  readonly #end: Buffer | undefined;

  constructor(path: string, size: number, chunks: () => AsyncIterable<Buffer>, shared: SharedBudget, end?: Buffer) {
    super(path, size);
    this.chunks = chunks;
    this.#shared = shared;
    this.#end = end;
  }

  async entries(): Promise<readonly ArtifactFile[]> {
    const budget = new Budget(this.size, this.#shared);
    if (this.size <= MAX_HELD_FROM_LAYER) return filesIn(bytesInMemory(await this.bytes()), budget);
    const { directoryIn, START_BYTES } = await zipReader();
    const bytes = passingBytes(this.size, this.chunks(), this.#end ?? Buffer.alloc(0));
    const [position, length] = this.#end ? [0, START_BYTES] : [this.size - MAX_HELD_FROM_LAYER, MAX_HELD_FROM_LAYER];
    await bytes.reach(position, length);
    if (!this.#end) throw new ReadAgain(directoryIn(bytes.read(position, length)));
    return filesIn(bytes, budget);
  }

  protected async start(length: number): Promise<Buffer> {
    const buffer = Buffer.allocUnsafe(length);
    let filled = 0;
    for await (const chunk of this.chunks()) {
      filled += chunk.copy(buffer, filled);
      if (filled === length) break;
    }
    return buffer.subarray(0, filled);
  }
}

class NestedFile extends File {
  readonly #archive: ZipListing;
  readonly #entry: ZipEntry;
  readonly #budget: Budget;
  readonly #depth: number;

  constructor(archive: ZipListing, entry: ZipEntry, budget: Budget, depth: number) {
    super(entry.name, entry.size);
    this.#archive = archive;
    this.#entry = entry;
    this.#budget = budget;
    this.#depth = depth;
  }

  async *chunks(): AsyncIterable<Buffer> {
    yield await this.start(this.size);
  }

  protected async start(length: number): Promise<Buffer> {
    // Entries can share their data, and much of it can inflate to nothing.
    this.#budget.inflate(Math.max(this.size, this.#entry.storedSize));
    try {
      return (await this.#archive.read(this.#entry, MAX_HELD_BYTES)).subarray(0, length);
    } catch (error) {
      throw damaged(error);
    }
  }

  async entries(): Promise<readonly ArtifactFile[]> {
    if (this.#depth >= MAX_DEPTH) throw archiveLimit(`nests archives deeper than the limit of ${MAX_DEPTH} levels`);
    return filesIn(bytesInMemory(await this.bytes()), this.#budget, this.#depth + 1);
  }
}

// Even an import() of a loaded module is slow, and an image has thousands of archives.
let loading: Promise<typeof import("../../files/zip.ts")> | undefined;

function zipReader(): NonNullable<typeof loading> {
  return (loading ??= import("../../files/zip.ts"));
}

async function filesIn(bytes: BufferedBytes, budget: Budget, depth = 1): Promise<ArtifactFile[]> {
  const { listZip } = await zipReader();
  budget.open();
  const archive = await listZip(bytes, (count) => budget.list(count)).catch((error: unknown) => {
    throw bytes.read(0, 64).includes("version https://git-lfs.") ? lfsPointer() : damaged(error);
  });
  return archive.files.map((entry) => new NestedFile(archive, entry, budget, depth));
}

function damaged(error: unknown): GateError {
  if (error instanceof GateError) return error;
  return new GateError("damaged-archive", `It is damaged: ${excerpt(messageOf(error))}.`, { cause: error });
}
