import { closeSync, constants, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { remember } from "../../model/collections.ts";
import { causeOf, codeOf, GateError } from "../../model/errors.ts";
import {
  type DatabaseManifest,
  decodeHeader,
  type Extent,
  FORMAT_VERSION,
  HEADER_BYTES,
  type TableLayout,
} from "./format.ts";
import { parseStored, Table } from "./table.ts";

/** An open database file. It goes on reading the same data when a sync puts another file in its place. */
export class StoreReader<About> {
  readonly about: About;
  readonly #file: string;
  readonly #remedy: string;
  readonly #stats: Stats;
  readonly #layouts: ReadonlyMap<string, TableLayout>;
  readonly #tables = new Map<string, Table<unknown>>();
  #descriptor: number;

  /** `remedy` is the command that makes a new file, for the errors to name. */
  constructor(file: string, remedy: string) {
    this.#file = file;
    this.#remedy = remedy;
    this.#descriptor = this.#open();
    try {
      this.#stats = fstatSync(this.#descriptor);
      const manifest = this.#readManifest();
      this.about = manifest.about;
      this.#layouts = new Map(manifest.tables);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get bytes(): number {
    return this.#stats.size;
  }

  has(name: string): boolean {
    return this.#layouts.has(name);
  }

  table<Row>(name: string): Table<Row> {
    const open = (): Table<unknown> => new Table(this.#layouts.get(name), (span) => this.#readSpan(span));
    return remember(this.#tables, name, open) as Table<Row>;
  }

  /** Reads the whole file, and throws if any of it is damaged. */
  verify(): void {
    for (const name of this.#layouts.keys()) this.table(name).verify();
  }

  isReplaced(): boolean {
    const now = statSync(this.#file, { throwIfNoEntry: false });
    return now?.ino !== this.#stats.ino || now.mtimeMs !== this.#stats.mtimeMs || now.size !== this.#stats.size;
  }

  close(): void {
    if (this.#descriptor >= 0) closeSync(this.#descriptor);
    this.#descriptor = -1;
  }

  #open(): number {
    try {
      return openSync(this.#file, constants.O_RDONLY | constants.O_NONBLOCK);
    } catch (error) {
      if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw this.#unreadable(error);
      throw new GateError("database-missing", `There is no database at ${this.#file}. Run \`${this.#remedy}\`.`);
    }
  }

  #readManifest(): DatabaseManifest<About> {
    const header = decodeHeader(this.#readBytes(0, HEADER_BYTES));
    if (!header) throw this.#damaged("its header is wrong");
    if (header.version !== FORMAT_VERSION) {
      throw new GateError(
        "database-version",
        `The database at ${this.#file} has format ${header.version}, and this release reads format ${FORMAT_VERSION}. Upgrade, or run \`${this.#remedy}\`.`,
      );
    }
    const size = header.manifest[0] + header.manifest[1];
    if (size !== this.bytes) throw this.#damaged(`it has ${this.bytes} bytes instead of ${size}`);
    return parseStored(this.#readSpan(header.manifest).toString());
  }

  #readSpan([offset, length, checksum]: Extent): Buffer {
    const bytes = this.#readBytes(offset, length);
    if (crc32(bytes) !== checksum) throw this.#damaged(`the checksum of the bytes at ${offset} is wrong`);
    return bytes;
  }

  #readBytes(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    let count: number;
    try {
      count = readSync(this.#descriptor, bytes, 0, length, offset);
    } catch (error) {
      throw this.#unreadable(error);
    }
    if (count < length) throw this.#damaged("it is cut short");
    return bytes;
  }

  #damaged(problem: string): GateError {
    const message = `The database at ${this.#file} is damaged: ${problem}. Copy it again, or run \`${this.#remedy}\`.`;
    return new GateError("database-damaged", message);
  }

  #unreadable(cause: unknown): GateError {
    const message = `The database at ${this.#file} can't be read (${causeOf(cause)}).`;
    return new GateError("database-unreadable", message, { cause });
  }
}
