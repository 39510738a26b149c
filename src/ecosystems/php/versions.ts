import { meetsClauses } from "../../versions/constraints.ts";
import { compareParts, type Ordering, orderingOf, type Part, partOf } from "../../versions/ordering.ts";

// PHP matches these by prefix and case. `#` is its placeholder for any number, and an unknown word comes before them all.
const STAGES = ["dev", "a", "b", "rc", "#", "p"];
const NUMBER = STAGES.indexOf("#");

/** PHP's `version_compare`. A branch (`dev-main`, `2.x-dev`) is not a version. */
export const composer: Ordering = {
  ...orderingOf({
    valid: /^(?!.*\.x(?:-dev)?$)v?\d[\w.+-]*$/i,
    keyOf: (version) =>
      (
        version
          .replace(/^v/i, "")
          .replaceAll("RC", "rc")
          .match(/\d+|[a-z#]+/gi) ?? []
      ).map(partOf),
    compare,
  }),
  admits,
};

/** Composer compares a constraint's versions with their missing numbers filled in. */
const filledIn: Ordering = { ...composer, compare: (a, b) => composer.compare(withPlaces(a, 4), withPlaces(b, 4)) };

export function isBranch(version: string): boolean {
  return /^dev-\S+$|^\S+-dev$/.test(version);
}

/** `1.2.0` for `1.2`. */
export function withPlaces(version: string, count: number): string {
  return version.replace(
    /(?<=^v?)\d+(?:\.\d+)*/,
    (numbers) => numbers + ".0".repeat(Math.max(0, count - numbers.split(".").length)),
  );
}

/** A constraint without its inline alias, commit and stability flags. */
export function bareConstraint(range: string): string {
  return range.replace(/ as \S+|#\S*|@[a-z]+/gi, "").trim();
}

function admits(range: string, version: string): boolean | undefined {
  const constraint = bareConstraint(range);
  if (/^dev-[^\s|]+$/.test(constraint)) return constraint === version;
  const meets = (candidate: string): boolean | undefined =>
    meetsClauses(constraint, candidate, filledIn, { hasWideTilde: true });
  // A range starts with the prereleases of its lower bound.
  return meets(version) || meets(/[\^~>]/.test(constraint) ? version.replace(/-.*/, "") : version);
}

function compare(a: readonly Part[], b: readonly Part[]): number {
  for (const [index, left] of a.entries()) {
    const right = b[index];
    if (right === undefined) return weightOf(a.slice(index));
    const numbers = typeof left === "bigint" && typeof right === "bigint";
    const order = numbers ? compareParts(left, right) : stageOf(left) - stageOf(right);
    if (order !== 0) return order;
  }
  return 0 - weightOf(b.slice(a.length));
}

/** Whether these extra parts make a version newer (a number, a patch) or older (a prerelease). */
function weightOf(extra: readonly Part[]): number {
  const first = extra.find((part) => part !== "#");
  if (first === undefined) return 0;
  return typeof first === "bigint" ? 1 : stageOf(first) - NUMBER;
}

function stageOf(part: Part): number {
  return typeof part === "bigint" ? NUMBER : STAGES.findIndex((stage) => part.startsWith(stage));
}
