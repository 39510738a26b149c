import { unique } from "../../../../model/collections.ts";
import { compareText } from "../../../../model/text.ts";
import { type Ordering, orderingOf, type Part, partOf } from "../../../../versions/ordering.ts";
import { type Interval, isWithin, readInterval, soleVersionIn } from "../../../intervals.ts";
import type { Fetched } from "../../../registry.ts";
import type { Wish } from "../build/model.ts";

export interface VersionRequest {
  readonly wish: Wish<string>;
  /** How far from the project it is made. */
  readonly depth: number;
  readonly isForced?: boolean | undefined;
}

/** Any other word lies between `dev` and `rc`. */
const WORDS = new Map(Object.entries({ dev: -1, rc: 1, snapshot: 2, final: 3, ga: 4, release: 5, sp: 6 }));

/** Gradle's order, which is not Maven's. */
export const gradle: Ordering = orderingOf({
  valid: /^[\w.+~-]+$/,
  keyOf: (version) => (version.match(/\d+|[^\d._+-]+/g) ?? []).map(partOf),
  compare: compareKeys,
});

function compareKeys(a: readonly Part[], b: readonly Part[]): number {
  const index = a.findIndex((part, at) => part !== b[at]);
  const [left, right] = index < 0 ? [undefined, b[a.length]] : [a[index], b[index]];
  if (typeof left === "bigint" && typeof right === "bigint") return left < right ? -1 : 1;
  if (typeof left === "string" && typeof right === "string") {
    const [x, y] = [WORDS.get(left.toLowerCase()) ?? 0, WORDS.get(right.toLowerCase()) ?? 0];
    return x || y ? x - y : compareText(left, right);
  }
  const rank = (part: Part | undefined): number => (part === undefined ? 0 : typeof part === "bigint" ? 1 : -1);
  return rank(left) - rank(right);
}

export function isDynamic(version: string): boolean {
  return version.endsWith("+") || version.startsWith("latest.") || intervalOf(version) !== undefined;
}

export function allows(selector: string, version: string): boolean {
  if (selector.endsWith("+")) return version.startsWith(selector.slice(0, -1));
  if (selector.startsWith("latest.")) return selector === "latest.integration" || !version.endsWith("-SNAPSHOT");
  const interval = intervalOf(selector);
  if (!interval) return selector === version;
  // An open end leaves out its prereleases too.
  const { max, hasMax } = interval;
  return isWithin(interval, version, gradle) && (hasMax || !max || !version.startsWith(max));
}

/** Gradle also takes Ivy's `]1,2[` for `(1,2)`. */
function intervalOf(selector: string): Interval | undefined {
  return readInterval(selector.replace(/^\]/, "(").replace(/\[$/, ")"));
}

/** The version that a module's requests come to. Undefined when none names one. */
export async function select(
  all: readonly VersionRequest[],
  published: () => Promise<Fetched<string[]>>,
): Promise<Fetched<string> | undefined> {
  const requests = thoseThatCount(all);
  const selectors = unique(requests.flatMap(({ wish }) => wish.strictly ?? wish.require ?? [])).map(
    (text) => soleVersionIn(text) ?? text,
  );
  const rejects = requests.flatMap(({ wish }) => wish.rejects ?? []);
  const isWelcome = (version: string): boolean => !rejects.some((reject) => allows(reject, version));
  const dynamic = selectors.filter(isDynamic);
  const chosen = selectors.filter((selector) => !isDynamic(selector));
  const preferred = requests
    .flatMap(({ wish }) => wish.prefer ?? [])
    .filter((version) => !isDynamic(version) && isWelcome(version));
  const liked =
    chosen.length === 0
      ? highest(preferred.filter((version) => dynamic.every((each) => allows(each, version))))
      : undefined;
  if (liked) return { value: liked };
  for (const selector of dynamic) {
    // A version that is asked for anyway satisfies a range, but not a prefix.
    if (intervalOf(selector) && chosen.some((version) => allows(selector, version))) continue;
    const versions = await published();
    if (versions.missing) return versions;
    const fitting = versions.value.filter((version) => allows(selector, version) && isWelcome(version));
    const common = fitting.filter((version) => dynamic.every((each) => !intervalOf(each) || allows(each, version)));
    const best = (intervalOf(selector) && common.length > 0 ? common : fitting).toSorted(gradle.compare).at(-1);
    if (best) chosen.push(best);
  }
  const value = highest(chosen);
  if (value) return { value };
  return dynamic.length > 0 ? { missing: "absent", reason: "no published version is within the range" } : undefined;
}

/** A force beats all else, and a strict version beats what is asked for below it. */
function thoseThatCount(requests: readonly VersionRequest[]): readonly VersionRequest[] {
  const forced = requests.filter(({ isForced }) => isForced);
  if (forced.length > 0) return forced;
  const [first] = requests.filter(({ wish }) => wish.strictly).sort((a, b) => a.depth - b.depth);
  const strictly = first?.wish.strictly;
  if (!first || !strictly) return requests;
  return requests.filter(({ wish, depth }) => {
    const version = wish.strictly ?? wish.require;
    return (
      wish === first.wish || ((depth <= first.depth || first.depth > 0) && (!version || allows(strictly, version)))
    );
  });
}

/** In a conflict the numbers before any qualifier count first, and then having no qualifier. */
function highest(versions: readonly string[]): string | undefined {
  const baseOf = (version: string): string =>
    /^(?:\d+|[^\d._+-]+)(?:\.(?:\d+|[^\d._+-]+))*/.exec(version)?.[0] ?? version;
  const order = (a: string, b: string): number =>
    gradle.compare(baseOf(a), baseOf(b)) || Number(baseOf(a) === a) - Number(baseOf(b) === b) || gradle.compare(a, b);
  return versions.length < 2 ? versions[0] : versions.toSorted(order).at(-1);
}
