import { type Diagnostic, warningDiagnostic } from "../model/diagnostic.ts";
import type { Dataset, SourceCredit } from "../model/report.ts";
import { plural } from "../model/text.ts";
import { daysBetween } from "../model/time.ts";

/** CISA's list changes most weeks, and EPSS and the advisories every day. */
const OLD_DAYS = 30;

/** Of ISO 8601 times in UTC. */
export function oldest(times: readonly (string | null | undefined)[]): string | undefined {
  return times.flatMap((time) => time ?? []).sort()[0];
}

/** A source is as old as the oldest of its data, however lately that was `fetchedAt`. */
export function creditOf(name: string, fetchedAt: string, datasets: readonly Dataset[]): SourceCredit {
  return { name, asOf: oldest([fetchedAt, ...datasets.map(({ asOf }) => asOf)]) ?? null, datasets };
}

/** Only warnings: a copy may have been cut on purpose, and an old file may be the newest there is. */
export function dataWarnings(datasets: readonly Dataset[], now: Date): Diagnostic[] {
  const caveats = datasets.flatMap(({ caveat }) => caveat ?? []);
  const small = caveats.length > 0 ? [warningDiagnostic("feed-small", caveats.join(" "))] : [];
  const ages = datasets.flatMap(({ name, asOf }) => {
    const days = Math.floor(daysBetween(asOf ?? "", now.toISOString()));
    return days > OLD_DAYS ? `${name} is ${plural(days, "day")} old` : [];
  });
  const message = `Old data lacks what came since: ${ages.join(", ")}.`;
  return ages.length > 0 ? [...small, warningDiagnostic("feed-stale", message)] : small;
}

/** For `doctor`: what a probe found, followed by what a scan would warn of. */
export function withDataWarnings(sentence: string, datasets: readonly Dataset[], now: Date): string {
  return [sentence, ...dataWarnings(datasets, now).map(({ message }) => message)].join(" ");
}
