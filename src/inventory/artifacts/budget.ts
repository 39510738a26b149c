import { expandsTooFar, holdsTooMany, MAX_ENTRIES, MAX_EXPANSION } from "../../files/image/limits.ts";
import type { GateError } from "../../model/errors.ts";
import { MIB } from "../../model/limits.ts";

const MAX_ARCHIVES = 20_000;
const ALWAYS_ALLOWED_TO_ONE = 64 * MIB;
const ALWAYS_ALLOWED_TO_ALL = 256 * MIB;
/** Opening an archive and listing an entry take about as long as inflating this much. */
const [ARCHIVE_BYTES, ENTRY_BYTES] = [16_384, 1024];

/** What all the archives of an image or a repository may expand to, so that many small bombs fare as one large one. */
export class SharedBudget {
  #bytes = ALWAYS_ALLOWED_TO_ALL;
  /** Set once it has been too small. */
  refusal: GateError | undefined;

  /** It grows with what is read, as that is stored. */
  readonly earn = (storedBytes: number): void => {
    this.#bytes += storedBytes * MAX_EXPANSION;
  };

  spend(bytes: number): void {
    if (bytes > this.#bytes)
      throw (this.refusal = expandsTooFar(ALWAYS_ALLOWED_TO_ALL, "expands, with the other archives of the scan,"));
    this.#bytes -= bytes;
  }
}

/** What one archive and those inside it have left. Each method throws past a limit. */
export class Budget {
  readonly #shared: SharedBudget;
  #bytes: number;
  #archives = MAX_ARCHIVES;
  #entries = MAX_ENTRIES;

  constructor(size: number, shared: SharedBudget) {
    this.#bytes = ALWAYS_ALLOWED_TO_ONE + size * MAX_EXPANSION;
    this.#shared = shared;
  }

  open(): void {
    if (--this.#archives < 0) throw holdsTooMany(MAX_ARCHIVES, "archives");
    this.#shared.spend(ARCHIVE_BYTES);
  }

  list(entries: number): void {
    this.#entries -= entries;
    if (this.#entries < 0) throw holdsTooMany(MAX_ENTRIES, "entries");
    this.#shared.spend(entries * ENTRY_BYTES);
  }

  inflate(bytes: number): void {
    this.#bytes -= bytes;
    if (this.#bytes < 0) throw expandsTooFar(ALWAYS_ALLOWED_TO_ONE);
    this.#shared.spend(bytes);
  }
}
