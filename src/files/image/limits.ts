// What an image and the archives in it have in common. Each also has limits of its own.
import { GateError } from "../../model/errors.ts";
import { MIB } from "../../model/limits.ts";
import { plural } from "../../model/text.ts";

export const MAX_ENTRIES = 2_000_000;
export const MAX_EXPANSION = 100;
/** Sparse files, such as a login log, are stored as gigabytes of zeros. */
const SPARSE_BYTES = 4096 * MIB;

export function archiveLimit(what: string): GateError {
  return new GateError("archive-limit", `It ${what}, so it is not read.`);
}

/** `units` is a plural, such as "layers". */
export function holdsTooMany(limit: number, units: string): GateError {
  return archiveLimit(`holds more than the limit of ${plural(limit, units, units)}`);
}

export function expandsTooFar(alwaysAllowed: number, what = "expands"): GateError {
  return archiveLimit(
    `${what} past the limit of ${MAX_EXPANSION} times the stored size and ${alwaysAllowed / MIB} MiB more`,
  );
}

/** What the layers of one archive, layout or reference may together expand to, beyond their own size times the limit. */
export class Allowance {
  #left = SPARSE_BYTES;
  /** How much of a layer's size is really stored. Below 1 in an archive that is compressed as a whole. */
  readonly storedShare: number;

  constructor(storedShare = 1) {
    this.storedShare = storedShare;
  }

  /** A check for one stream, which throws past the limit. Reading the stream again costs nothing more. */
  meter(): (bytes: number, size: number) => void {
    let taken = 0;
    return (bytes, size) => {
      const more = Math.max(0, bytes - MAX_EXPANSION * size * this.storedShare - taken);
      if (more > this.#left) throw expandsTooFar(SPARSE_BYTES);
      taken += more;
      this.#left -= more;
    };
  }
}
