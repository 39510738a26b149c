import type { NuGetRange } from "./ranges.ts";

/** A package that a project or another package asks for. */
export interface Need {
  readonly name: string;
  /** The name in lower case. */
  readonly key: string;
  readonly range: NuGetRange;
}

const PACKAGE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,127}$/u;

export function needOf(name: string, range: NuGetRange | undefined): Need | undefined {
  return range && PACKAGE_NAME.test(name) ? { name, key: name.toLowerCase(), range } : undefined;
}
