import type { Fetched } from "../ecosystems/registry.ts";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, errorDiagnostic } from "../model/diagnostic.ts";
import type { Package } from "../model/package.ts";
import { someOf } from "../model/text.ts";
import { minuteIn } from "../model/time.ts";
import type { Breach } from "../model/violation.ts";
import type { Comparison } from "./comparison.ts";

const LAST_TIME = Date.UTC(9999, 11, 31);

export interface Dated {
  readonly package: Package;
  readonly published: Fetched<string>;
}

/** A release that any project of the base has is installed already, so waiting would gain nothing. */
export function addedReleases({ base, head }: Comparison): Package[] {
  const known = new Set(base.packages.map(({ purl }) => purl));
  return head.packages.filter(({ purl }) => !known.has(purl));
}

/** `leastAge` is in milliseconds. */
export function youngReleases(releases: readonly Dated[], leastAge: number, now: Date): Breach[] {
  return releases.flatMap(({ package: dependency, published }): Breach[] => {
    if (published.missing) return [];
    const time = Date.parse(published.value);
    if (now.getTime() - time >= leastAge) return [];
    const message = `It was published on ${minuteOf(time)}, and is old enough on ${minuteOf(time + leastAge)}. Wait until then, or take an older version.`;
    return [{ rule: "age", package: dependency, message }];
  });
}

/** One error for each cause in each file. */
export function unknownAges(releases: readonly Dated[]): Diagnostic[] {
  const unknown = releases.flatMap(({ package: one, published }) =>
    published.missing ? { ...one, reason: published.reason } : [],
  );
  return [...groupBy(unknown, ({ file, reason }) => `${file}\n${reason}`).values()].map((group) => {
    const names = someOf(group.map(({ name, version }) => `${name} ${version}`));
    const message = `The age of ${names} can't be had: ${group[0]?.reason}. A waiver with the id age lets a package through.`;
    return errorDiagnostic("age-unknown", message, group[0]);
  });
}

function minuteOf(time: number): string {
  return minuteIn(new Date(Math.min(time, LAST_TIME)).toISOString());
}
