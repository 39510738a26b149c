// How each repository of a fleet stands, and how much of it was seen.
import { diagnosticSentence } from "../../model/diagnostic.ts";
import type { FleetReport, FleetRepository } from "../../model/fleet.ts";
import type { Verdict } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import { VERDICT_LABELS } from "../wording.ts";

export function repositoriesPhrase(count: number): string {
  return plural(count, "repository", "repositories");
}

export function having({ repositories }: FleetReport, verdict: Verdict): FleetRepository[] {
  return repositories.filter((repository) => repository.verdict === verdict);
}

/** What follows the verdict's label: `2 of 9 repositories, with 1 more incomplete.` */
export function fleetDetail(report: FleetReport): string {
  const [blocked, incomplete] = [having(report, "fail").length, having(report, "incomplete").length];
  const all = repositoriesPhrase(report.repositories.length);
  if (blocked > 0) return `${blocked} of ${all}${incomplete > 0 ? `, with ${incomplete} more incomplete` : ""}.`;
  if (incomplete > 0) return `${incomplete} of ${all} could not be judged, so this is not a pass.`;
  const seen = report.repositories.filter(isSeenInFull).length;
  return `nothing blocks in ${all}${seen < report.repositories.length ? `, with ${seen} checked in full` : ""}.`;
}

/** `3 blocking findings, 1 violation`, or why it is incomplete. */
export function standingPhrase(repository: FleetRepository): string {
  const { summary, verdict } = repository;
  if (!summary || verdict === "incomplete") return shortfallOf(repository) ?? VERDICT_LABELS[verdict];
  const counts = [
    [summary.blocking, "blocking finding"],
    [summary.blockingViolations, "violation"],
    [summary.blockingUnchecked, "unchecked package"],
    [summary.waived, "waived finding"],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return [...parts, ...(isSeenInFull(repository) ? [] : ["seen in part"])].join(", ");
}

export function isSeenInFull(repository: FleetRepository): boolean {
  return shortfallOf(repository) === undefined;
}

/** The first reason why a repository's findings may not be all. */
export function shortfallOf({ diagnostics, projects }: FleetRepository): string | undefined {
  const problem =
    diagnostics.find(({ level }) => level === "error") ?? diagnostics.find(({ code }) => code.startsWith("report-"));
  const partial = projects.find(({ coverage }) => coverage !== "complete");
  // That one points to a list which only a scan shows.
  const isTelling = problem && !(problem.code === "nothing-checkable" && partial);
  return isTelling
    ? diagnosticSentence(problem)
    : partial && `${partial.path}: ${partial.reasons[0] ?? "seen in part"}`;
}

/** Those that have a verdict all the same. */
export function seenInPart({ repositories }: FleetReport): FleetRepository[] {
  return repositories.filter((one) => one.verdict !== "incomplete" && !isSeenInFull(one));
}

/** `190 of 200 repositories and 410 of 431 projects were checked in full, with 96,000 packages.` */
export function coverageSentence({ repositories }: FleetReport): string {
  const projects = repositories.flatMap((repository) => repository.projects);
  const whole = projects.filter(({ coverage }) => coverage === "complete").length;
  const packages = repositories.reduce((sum, { summary }) => sum + (summary?.packages ?? 0), 0);
  return `${repositories.filter(isSeenInFull).length} of ${repositoriesPhrase(repositories.length)} and ${whole} of ${plural(projects.length, "project")} were checked in full, with ${plural(packages, "package")}.`;
}
