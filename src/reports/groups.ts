import { groupBy } from "../model/collections.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Place } from "../model/errors.ts";
import type { Finding, Status } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Package, Unchecked } from "../model/package.ts";
import { placeKey } from "../model/release.ts";
import type { JsonReport } from "../model/report.ts";

/** The findings of one package version in one file, with the way out. */
export interface PackageGroup {
  readonly package: Package;
  readonly paths: Finding["paths"];
  readonly findings: readonly Finding[];
  readonly fix: Fix | undefined;
}

/** In the order that reports tell them. */
export const STATUSES: readonly Status[] = ["blocking", "existing", "waived", "allowed"];

export function findingsWith(report: JsonReport, status: Status): Finding[] {
  return report.findings.filter((finding) => finding.status === status);
}

/** What only the base keeps from blocking. */
export function wouldBlock({ status, reasons }: Pick<Finding, "status" | "reasons">): boolean {
  return status === "existing" && reasons.length > 0;
}

/** Those that the base has too, and that would not block anyway. */
export function harmlessExisting(report: JsonReport): Finding[] {
  return findingsWith(report, "existing").filter((finding) => !wouldBlock(finding));
}

/** Every module of a build can have the same fault, which is told once. */
export function groupDiagnostics(
  all: readonly Diagnostic[],
  level: Diagnostic["level"],
): { code: string; message: string; places: Place[] }[] {
  const diagnostics = all.filter((diagnostic) => diagnostic.level === level);
  return Array.from(
    groupBy(diagnostics, ({ message }) => message),
    ([message, same]) => ({
      code: same[0]?.code ?? "",
      message,
      places: same.filter(({ file }) => file !== undefined),
    }),
  );
}

/** Groups keep the order of `findings`, so the package with the worst finding comes first. */
export function groupByPackage(findings: readonly Finding[], fixes: readonly Fix[]): PackageGroup[] {
  const fixOf = fixFinder(fixes);
  return [...groupBy(findings, (finding) => placeKey(finding.package)).values()].flatMap((group) => {
    const [first] = group;
    return first ? [{ package: first.package, paths: first.paths, findings: group, fix: fixOf(first.package) }] : [];
  });
}

export function blockedPackages(report: JsonReport): PackageGroup[] {
  return groupByPackage(findingsWith(report, "blocking"), report.fixes);
}

/**
 * One finding for each flaw of each release, for formats that know no files. A release is excused only if it is
 * excused in every file.
 */
export function findingsByRelease(findings: readonly Finding[]): Finding[] {
  const groups = groupBy(findings, (finding) => `${finding.id} ${finding.package.purl}`);
  return [...groups.values()].flatMap(
    (group) =>
      group.find(({ exemption }) => exemption === null) ??
      group.find(({ exemption }) => exemption?.kind === "waiver") ??
      group.slice(0, 1),
  );
}

export function fixFinder<One extends Pick<Fix, "purl" | "file">>(
  fixes: readonly One[],
): (owner: Pick<Package, "purl" | "file">) => One | undefined {
  const byPackage = new Map(fixes.map((fix) => [placeKey(fix), fix]));
  return (owner) => byPackage.get(placeKey(owner));
}

/** The entries that fail the scan under `--fail-on unchecked`. */
export function blockingUnchecked({ summary, unchecked }: JsonReport): Unchecked[] {
  return summary.blockingUnchecked > 0 ? unchecked.filter(({ inBase, baseImage }) => !inBase && !baseImage) : [];
}
