import { isWithin, readInterval } from "../intervals.ts";
import { maven } from "./versions.ts";

/** Whether a version is within a range. */
export type MavenRange = (version: string) => boolean;

const MAX_LENGTH = 1024;

/** Reads `[1,2)`, `[1.5]` or `(,1],[2,)`. Undefined for anything else, such as a plain version. */
export function rangeOf(text: string): MavenRange | undefined {
  if (!/^[[(]/.test(text) || text.length > MAX_LENGTH) return undefined;
  const intervals = text
    .replace(/\s/g, "")
    .split(/(?<=[\])]),?(?=.)/)
    .map(readInterval);
  if (!intervals.every((interval) => interval !== undefined)) return undefined;
  return (version) => intervals.some((interval) => isWithin(interval, version, maven));
}
