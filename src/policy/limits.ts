import type { Occurrence } from "../model/finding.ts";
import { plural } from "../model/text.ts";
import { daysBetween } from "../model/time.ts";
import { type Denial, selects, type Waiver } from "./policy.ts";

/** What an organisation's policy lets a repository do. */
export interface Limits {
  readonly waiverDays: number | undefined;
  readonly needsApproval: boolean;
  readonly mayWaiveMalware: boolean;
  readonly mayExclude: boolean;
  readonly mayUseVex: boolean;
}

/** All that binds a repository's waivers. */
export interface Bounds extends Partial<Limits> {
  /** The organisation's policy. */
  readonly file: string;
  readonly deny: readonly Denial[];
}

/** Why the organisation's policy refuses a repository's waiver here. Completes "The waiver for X does not hold: …". */
export function overLimit(
  waiver: Waiver,
  { flaw, package: dependency }: Occurrence,
  today: string,
): string | undefined {
  const { bounds, granted, expires } = waiver;
  if (!bounds) return undefined;
  const { file, waiverDays = Infinity } = bounds;
  // A grant that is dated ahead must not buy time.
  const from = granted !== null && granted < today ? granted : today;
  const days = daysBetween(from, expires);
  if (days > waiverDays) return `it runs for ${plural(days, "day")} from ${from}, and ${file} allows ${waiverDays}.`;
  if (bounds.needsApproval && waiver.approvedBy === undefined) return `it has no approved-by, which ${file} requires.`;
  if (flaw.malicious && bounds.mayWaiveMalware === false) return `${file} lets no repository waive malware.`;
  const isDenied = flaw.id === "deny" && bounds.deny.some((denial) => selects(denial.package, dependency));
  return isDenied ? `${file} denies the package, and only a waiver there can allow it.` : undefined;
}
