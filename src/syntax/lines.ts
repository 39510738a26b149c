import { countBelow } from "../model/collections.ts";

/** Gives the line, from 1, of an offset of `text`. */
export function lineCounter(text: string): (offset: number) => number {
  // Found only as far as they are asked for.
  const ends: number[] = [];
  let last = -1;
  return (offset) => {
    while (last < Math.min(offset, text.length)) {
      last = text.indexOf("\n", last + 1);
      if (last === -1) last = text.length;
      else ends.push(last);
    }
    return countBelow(ends, offset) + 1;
  };
}

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

/** The number of the last line that is not blank. */
export function lastLineOf(text: string): number {
  return text.trimEnd().split("\n").length;
}
