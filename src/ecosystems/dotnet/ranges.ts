import type { Ordering } from "../../versions/ordering.ts";
import { type Interval, isWithin, readInterval } from "../intervals.ts";
import { nuget } from "./versions.ts";

/** The versions that a reference allows. Bounds are normalised. */
export interface NuGetRange extends Interval {
  /** Such as `1.*` or `1.0.0-rc*`, in lower case. It takes the highest match, where any other range takes the lowest. */
  readonly float?: string | undefined;
}

const VERSION = /^(\d{1,10}(?:\.\d{1,10}){0,3})(-[\da-z.-]{1,200})?(?:\+[\da-z.-]+)?$/i;
const FLOAT = /^(?:(?:\d+\.){0,3}\d*\*(?:-[\da-z.-]*\*)?|\d+(?:\.\d+){0,3}-[\da-z.-]*\*)$/;

/** NuGet's one spelling of a version: three numbers, a fourth unless it is 0, and no build metadata. */
export function normalise(version: string): string | undefined {
  const [, release, label = ""] = VERSION.exec(version.trim()) ?? [];
  if (release === undefined) return undefined;
  const [major, minor = 0, patch = 0, revision] = release.split(".").map(Number);
  return `${major}.${minor}.${patch}${revision ? `.${revision}` : ""}${label}`;
}

/** Undefined for text that is no range. A bare version is a minimum. */
export function parseRange(text: string): NuGetRange | undefined {
  if (text.length > 512) return undefined;
  const bare = text.replace(/\s/g, "");
  const interval = readInterval(/^[[(]/.test(bare) ? bare : `[${bare},)`);
  if (!interval || (!interval.min && !bare.includes(","))) return undefined;
  const low = interval.min?.toLowerCase() ?? "";
  const float = FLOAT.test(low) ? low : undefined;
  const min = normalise(float ? lowestOf(float) : (interval.min ?? ""));
  const max = bare.includes(",") || !interval.max ? normalise(interval.max ?? "") : min;
  if ((interval.min && !min) || (interval.max && !max)) return undefined;
  return { min, max, hasMin: interval.hasMin, hasMax: interval.hasMax, float };
}

/** `1.0` for `1.*`, and `1.0.0-rc` for `1.0.0-rc*`. */
function lowestOf(float: string): string {
  return float
    .replace(/([.-]|^)\*/g, "$10")
    .replace(/^([^-]*)\*/, "$10")
    .replace("*", "");
}

/** As a lockfile spells it. */
export function formatRange({ min, max, hasMin, hasMax, float }: NuGetRange): string {
  return `${hasMin ? "[" : "("}${float ?? min ?? ""}, ${max ?? ""}${hasMax ? "]" : ")"}`;
}

/** The version that a restore takes wherever it exists, with no look at the others. */
export function pinOf(range: NuGetRange): string | undefined {
  return range.hasMin && !range.float ? range.min : undefined;
}

export function admits(range: NuGetRange, version: string): boolean {
  return isWithin(range, version, nuget);
}

/** The version that NuGet takes of those that exist. */
export function bestMatch(range: NuGetRange, versions: readonly string[]): string | undefined {
  const { min, max, float } = range;
  const takesPrereleases = `${min}${max}`.includes("-");
  const allowed = versions
    .filter((version) => admits(range, version) && (takesPrereleases || !version.includes("-")))
    .sort(nuget.compare);
  return (float && allowed.findLast((version) => floatsTo(float, version.toLowerCase()))) || allowed[0];
}

function floatsTo(float: string, version: string): boolean {
  const [numbers, label] = splitLabel(float);
  const [release, prerelease] = splitLabel(version);
  if (prerelease !== undefined && (label === undefined || !prerelease.startsWith(label.slice(0, -1)))) return false;
  if (!numbers.endsWith("*")) return normalise(numbers) === release;
  const actual = release.split(".");
  return numbers
    .split(".")
    .slice(0, -1)
    .every((number, index) => Number(number) === Number(actual[index] ?? 0));
}

function splitLabel(version: string): [numbers: string, label: string | undefined] {
  const hyphen = version.indexOf("-");
  return hyphen === -1 ? [version, undefined] : [version.slice(0, hyphen), version.slice(hyphen + 1)];
}

/** The ordering, for those who ask about ranges as text. What a floating range takes is up to the feed. */
export const withRanges: Ordering = {
  ...nuget,
  admits(text, version) {
    const range = parseRange(text);
    return range && !range.float ? admits(range, version) : undefined;
  },
};
