// What an image and the archives in it have in common. Each also has limits of its own.
import { GateError } from "../../model/errors.ts";
import { MIB } from "../../model/limits.ts";
import { plural } from "../../model/text.ts";

export const MAX_ENTRIES = 2_000_000;
export const MAX_EXPANSION = 100;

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
