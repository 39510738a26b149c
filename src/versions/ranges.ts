import type { Ordering } from "./ordering.ts";
import { semver } from "./semver.ts";

/** As in OSV's schema. An event has one of these. */
export interface RangeEvent {
  readonly introduced?: string | undefined;
  readonly fixed?: string | undefined;
  readonly last_affected?: string | undefined;
  readonly limit?: string | undefined;
}

export interface VersionRange {
  /** `SEMVER`, `ECOSYSTEM` or `GIT`. */
  readonly type: string;
  readonly events: readonly RangeEvent[];
}

/** One `affected` entry of an OSV record. */
export interface AffectedVersions {
  readonly ranges?: readonly VersionRange[] | null | undefined;
  readonly versions?: readonly string[] | null | undefined;
}

/** `unordered`: the answer depends on a version that can't be ordered, so the release is unchecked, not clean. */
export type VersionJudgement =
  | { readonly status: "affected"; readonly fixedVersion: string | null }
  | { readonly status: "unaffected" | "unordered" };

interface Bound {
  readonly kind: "introduced" | "fixed" | "last_affected";
  readonly version: string;
}

interface Bounds {
  readonly bounds: readonly Bound[];
  /** `introduced: "0"` precedes every version, so it is not among the bounds that need ordering. */
  readonly fromStart: boolean;
  readonly limits: readonly string[];
}

export interface Interval {
  /** Undefined for one that starts before every version. */
  readonly start: string | undefined;
  end?: Bound;
}

const UNAFFECTED: VersionJudgement = { status: "unaffected" };
const UNORDERED: VersionJudgement = { status: "unordered" };

/** Judges a version by all the entries that one record has for its package. The fix is spelled as the record has it. */
export function judgeVersion(
  version: string,
  entries: readonly AffectedVersions[],
  ordering: Ordering | undefined,
): VersionJudgement {
  const ranges: VersionRange[] = [];
  // A GIT range holds commits, and its releases are in `versions`.
  for (const entry of entries) entry.ranges?.forEach((range) => range.type !== "GIT" && ranges.push(range));
  const judgements = ranges.map((range) => judgeByRange(version, range, ordering));
  if (judgements.some(({ status }) => status === "affected")) {
    return { status: "affected", fixedVersion: fixOutside(ranges, judgements, ordering) };
  }
  if (entries.some((entry) => isListed(version, entry.versions ?? [], ordering))) {
    return { status: "affected", fixedVersion: null };
  }
  const mayBeListed =
    ranges.length === 0 && entries.some((entry) => mayPointAt(version, entry.versions ?? [], ordering));
  return mayBeListed || judgements.includes(UNORDERED) ? UNORDERED : UNAFFECTED;
}

/** A branch or a moving tag can't be placed against single releases. */
function mayPointAt(ref: string, versions: readonly string[], ordering: Ordering | undefined): boolean {
  if (!ordering?.follows) return false;
  return versions.some(
    (listed) => !ordering.isValid(ref) || (ordering.isValid(listed) && ordering.follows?.(ref, listed)),
  );
}

/** The stretches of versions that a range holds, oldest first. */
export function intervalsIn(range: VersionRange, ordering: Ordering = semver): Interval[] {
  return range.type === "GIT" ? [] : intervalsOf(boundsIn(range), ordering);
}

function isListed(version: string, versions: readonly string[], ordering: Ordering | undefined): boolean {
  if (versions.includes(version)) return true;
  if (versions.length === 0 || !ordering?.isValid(version)) return false;
  return versions.some((listed) => placeOf(version, listed, ordering) === 0 && ordering.isValid(listed));
}

/** As in PEP 440's specifiers, a local label counts only against a bound that has one. */
function placeOf(version: string, bound: string, ordering: Ordering): number {
  const release = ordering.builtFrom?.(version) ?? version;
  return ordering.compare(release === version || ordering.builtFrom?.(bound) === bound ? release : version, bound);
}

/** Ranges may overlap or adjoin, so that the end of one is no fix while another still holds it. */
function fixOutside(
  ranges: readonly VersionRange[],
  first: readonly VersionJudgement[],
  ordering: Ordering | undefined,
): string | null {
  const tried = new Set<string>();
  let fix: string | null = null;
  for (let judgements = first; ; ) {
    const fixes = judgements.flatMap((judgement) => (judgement.status === "affected" ? [judgement.fixedVersion] : []));
    if (fixes.length === 0) return fix;
    const next = fixes.find((candidate) => candidate !== null);
    if (next === undefined || tried.has(next)) return null;
    tried.add(next);
    fix = next;
    judgements = ranges.map((range) => judgeByRange(next, range, ordering));
  }
}

function judgeByRange(version: string, range: VersionRange, native: Ordering | undefined): VersionJudgement {
  const all = boundsIn(range);
  const { bounds, limits, fromStart } = all;
  if (fromStart && bounds.length === 0 && limits.length === 0) return { status: "affected", fixedVersion: null };

  const ordering = orderingsFor(range, native).find(
    (one) =>
      one?.isValid(version) &&
      bounds.every((bound) => one.isValid(bound.version)) &&
      limits.every((limit) => one.isValid(limit)),
  );
  if (!ordering) return UNORDERED;
  if (limits.length > 0 && limits.every((limit) => ordering.compare(version, limit) >= 0)) return UNAFFECTED;

  // A moving tag has taken every fix in its series, and is not known to have left a `last_affected` there.
  const position = (bound: string): number =>
    native?.follows?.(version, bound) ? 0 : placeOf(version, bound, ordering);
  for (const { start, end } of intervalsOf(all, ordering)) {
    if (start !== undefined && position(start) < 0) break;
    if (!end || position(end.version) < (end.kind === "fixed" ? 0 : 1)) {
      return { status: "affected", fixedVersion: end?.kind === "fixed" ? end.version : null };
    }
  }
  return UNAFFECTED;
}

function boundsIn({ events }: VersionRange): Bounds {
  const bounds: Bound[] = [];
  const limits: string[] = [];
  let fromStart = false;
  events.forEach(({ introduced, fixed, last_affected: last, limit }) => {
    if (introduced === "0") fromStart = true;
    else if (introduced) bounds.push({ kind: "introduced", version: introduced });
    if (fixed) bounds.push({ kind: "fixed", version: fixed });
    if (last) bounds.push({ kind: "last_affected", version: last });
    if (limit) limits.push(limit);
  });
  return { bounds, fromStart, limits: limits.includes("*") ? [] : limits };
}

/** In order of preference. A package in a SEMVER range can still have a release that only its own ecosystem orders. */
function orderingsFor(range: VersionRange, native: Ordering | undefined): (Ordering | undefined)[] {
  if (range.type === "SEMVER" && !native?.follows) return [semver, native];
  return range.type === "SEMVER" || range.type === "ECOSYSTEM" ? [native] : [];
}

function intervalsOf({ bounds, fromStart }: Bounds, ordering: Ordering): Interval[] {
  const intervals: Interval[] = fromStart ? [{ start: undefined }] : [];
  const sorted = bounds.toSorted((a, b) => ordering.compare(a.version, b.version));
  sorted.forEach((first, index) => {
    const last = intervals.at(-1);
    const open = last?.end ? undefined : last;
    // Where an end and a start coincide, an open interval takes the end first and a closed one the start.
    const next = sorted[index + 1];
    const inTurn = (first.kind === "introduced") === (open === undefined);
    const swap = !inTurn && next !== undefined && ordering.compare(first.version, next.version) === 0;
    const bound = swap ? next : first;
    if (swap) sorted[index + 1] = first;
    if (bound.kind !== "introduced" && open) open.end = bound;
    else if (bound.kind === "introduced" && !open) intervals.push({ start: bound.version });
  });
  return intervals;
}
