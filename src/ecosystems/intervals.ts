import type { Ordering } from "../versions/ordering.ts";

/** A range of versions as Maven, Gradle and NuGet write it, such as `[1.0,2.0)`. A bound that is left out is open. */
export interface Interval {
  readonly min?: string | undefined;
  readonly max?: string | undefined;
  readonly hasMin: boolean;
  readonly hasMax: boolean;
}

/** `[1.5]` is that version alone. Undefined for anything but one interval. */
export function readInterval(text: string): Interval | undefined {
  const [, open, low = "", high = low, close] = /^([[(])([^,[\]()]*)(?:,([^,[\]()]*))?([\])])$/.exec(text) ?? [];
  if (!open) return undefined;
  const [min, max] = [low.trim() || undefined, high.trim() || undefined];
  return { min, max, hasMin: open === "[" && min !== undefined, hasMax: close === "]" && max !== undefined };
}

export function isWithin({ min, max, hasMin, hasMax }: Interval, version: string, { compare }: Ordering): boolean {
  return (!min || compare(version, min) >= (hasMin ? 0 : 1)) && (!max || compare(max, version) >= (hasMax ? 0 : 1));
}

/** The only version of an interval such as `[1.5]`. */
export function soleVersionIn(text: string): string | undefined {
  return /^\[([^,[\]]+)\]$/.exec(text)?.[1]?.trim();
}
