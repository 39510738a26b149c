import { compareText } from "../model/text.ts";

/** How one type of package orders its versions, reads its ranges and spells its releases. */
export interface Ordering {
  /** False for a branch, a range or anything else that has no place among the releases. */
  isValid(version: string): boolean;
  /** Negative when `a` is older. Give it valid versions: the place of any other is arbitrary. */
  readonly compare: (a: string, b: string) => number;
  /** Whether `tag` moves with a series that includes `version`, as an Action's `v4` does with 4.1.3. */
  follows?(tag: string, version: string): boolean;
  /** The release that a version is a local build of, as PyPI's `2.0.0+cpu` is of 2.0.0. Any other is its own. */
  builtFrom?(version: string): string;
  /** The version as OSV spells it, where that differs. */
  asInOsv?(version: string): string;
  /** Reads a range that the usual clauses don't describe. Callers use `admits` in `constraints.ts`. */
  admits?(range: string, version: string): boolean | undefined;
  /** An advisory's `fix`, as a project that has `current` must write it. */
  spelledLike?(current: string, fix: string): string;
  /** Whether `fix` may have been published only under a longer name, like that of `current`. */
  mayLackSuffix?(current: string, fix: string): boolean;
  /** Dependents usually ask with a caret, which below 1.0 holds the minor version too. */
  readonly usesCarets?: true;
}

/** A run of digits, which may be of any length, or a word. */
export type Part = bigint | string;

const MAX_VERSION_LENGTH = 256;
const MAX_REMEMBERED = 50_000;

/** An ordering that parses each version once, since the same few are compared over and over. */
export function orderingOf<Key>(rules: {
  readonly valid: RegExp;
  readonly keyOf: (version: string) => Key;
  readonly compare: (a: Key, b: Key) => number;
}): Ordering {
  const keys = new Map<string, Key>();
  const keyOf = (version: string): Key => {
    let key = keys.get(version);
    if (key === undefined) {
      if (keys.size >= MAX_REMEMBERED) keys.clear();
      key = rules.keyOf(version.slice(0, MAX_VERSION_LENGTH));
      keys.set(version, key);
    }
    return key;
  };
  return {
    isValid: (version) => version.length <= MAX_VERSION_LENGTH && rules.valid.test(version),
    compare: (a, b) => rules.compare(keyOf(a), keyOf(b)),
  };
}

export function partOf(text: string): Part {
  return /^\d+$/.test(text) ? BigInt(text) : text;
}

export function numbersIn(text: string): bigint[] {
  return (text.match(/\d+/g) ?? []).map(BigInt);
}

/** `1.2` for `v1.2.3`. */
export function seriesOf(version: string): string | undefined {
  return /\d+(?:\.\d+)?/.exec(version)?.[0];
}

/** Numbers by value and words by code unit. */
export function compareParts(a: Part, b: Part, first: "numbers" | "words" = "numbers"): number {
  if (typeof a === "bigint" && typeof b === "bigint") return a === b ? 0 : a < b ? -1 : 1;
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  return (typeof a === "bigint") === (first === "numbers") ? -1 : 1;
}

/** Item by item. The shorter list is filled up with `padding`, and without one it comes first. */
export function compareLists<Item>(
  a: readonly Item[],
  b: readonly Item[],
  compare: (a: Item, b: Item) => number,
  padding?: Item,
): number {
  for (let index = 0; index < a.length || index < b.length; index++) {
    const left = a[index] ?? padding;
    const right = b[index] ?? padding;
    if (left === undefined || right === undefined) return a.length - b.length;
    const order = compare(left, right);
    if (order !== 0) return order;
  }
  return 0;
}

export function dropTrailing<Item>(items: Item[], isEmpty: (item: Item) => boolean): void {
  items.length = items.findLastIndex((item) => !isEmpty(item)) + 1;
}

export function crossesMajor(from: string, to: string): boolean {
  return majorOf(from) !== majorOf(to);
}

export function majorOf(version: string): number {
  // The prefix is an epoch, as in `2:1.4` or `2!1.4`.
  return Number(/\d+/.exec(version.replace(/^\d+[:!]/, ""))?.[0] ?? 0);
}

/** `v1.2.0` and `go1.2.0` are `1.2.0`. */
export function untagged(version: string): string {
  return version.replace(/^(?:v|go)(?=\d)/, "");
}
