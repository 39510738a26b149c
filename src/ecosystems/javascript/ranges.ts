import Range from "semver/classes/range.js";
import parse from "semver/functions/parse.js";
import { own, textOf } from "../../syntax/document.ts";
import type { Packument, PackumentRelease } from "./packument.ts";
import { admitsPlainly } from "./plain-ranges.ts";
import { isTag } from "./specifiers.ts";

const LOOSE = { loose: true };
const MAX_RANGE_LENGTH = 1024;

/** As npm reads a range, which is loosely. One that can't be read admits nothing. */
export function satisfies(range: string, version: string): boolean {
  return admitsPlainly(range, version) ?? (range === "*" || (rangeOf(range)?.test(version) ?? false));
}

export function overlap(first: string, second: string): boolean {
  const other = rangeOf(second);
  return other !== undefined && (rangeOf(first)?.intersects(other, LOOSE) ?? false);
}

/** The one version that a range such as `1.2.3` or `=v1.2.3` allows. */
export function pinIn(range: string): string | undefined {
  return parse(range, LOOSE)?.version;
}

/**
 * The release that an install takes: a tag's, else `latest` if it fits, else the highest. One that is deprecated comes
 * last. Yarn 2 knows neither preference, which `isHighest` is for.
 */
export function pickRelease(
  { tags, releases }: Packument,
  range: string,
  isHighest = false,
): PackumentRelease | undefined {
  const tagged = (tag: string): PackumentRelease | undefined => releases.get(textOf(own(tags, tag)) ?? "");
  if (isTag(range)) return tagged(range);
  const latest = tagged("latest");
  if (!isHighest && latest && !latest.isDeprecated && satisfies(range, latest.version)) return latest;
  const wanted = rangeOf(range);
  const fitting = [...releases.values()].flatMap((release) => {
    const version = parse(release.version, LOOSE);
    return version && wanted?.test(version)
      ? [{ release, version, rank: isHighest || !release.isDeprecated ? 0 : 1 }]
      : [];
  });
  return fitting.sort((a, b) => a.rank - b.rank || b.version.compare(a.version))[0]?.release;
}

function rangeOf(range: string): Range | undefined {
  try {
    return range.length > MAX_RANGE_LENGTH ? undefined : new Range(range, LOOSE);
  } catch {
    return undefined;
  }
}
