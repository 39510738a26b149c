// The findings that don't block.
import { groupBy } from "../../model/collections.ts";
import { formatPlace } from "../../model/diagnostic.ts";
import type { Finding } from "../../model/finding.ts";
import type { Report } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import { findingsWith, groupByPackage, harmlessExisting, type PackageGroup, wouldBlock } from "../groups.ts";
import { evidenceTag, exemptionSentence, packageLabel, wouldBlockTitle } from "../wording.ts";
import type { Page } from "./page.ts";
import { writePackage } from "./plan.ts";
import { writePackageRows } from "./rows.ts";

const FEW = 5;

export function writeRest(page: Page, report: Report): void {
  const allowed = findingsWith(report, "allowed");
  const existing = harmlessExisting(report);
  writeWouldBlock(page, report);
  writeFixed(page, report);
  if (report.base === null && report.baseline === null) writeSummary(page, report, "Not blocking", allowed);
  else {
    const added = groupBy(allowed, ({ inBase }) => !inBase);
    writeSummary(page, report, "New, not blocking", added.get(true) ?? []);
    writeSummary(page, report, "Already in the base", [...existing, ...(added.get(false) ?? [])]);
  }
  writeWaived(page, findingsWith(report, "waived"));
}

function writeWouldBlock(page: Page, report: Report): void {
  const findings = report.findings.filter(wouldBlock);
  if (findings.length === 0) return;
  page.heading(wouldBlockTitle(findings.length), "yellow");
  writeGroups(page, groupByPackage(findings, report.fixes), 2 * FEW);
}

function writeSummary(page: Page, report: Report, title: string, findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  const groups = groupByPackage(findings, report.fixes);
  page.heading(`${title}: ${plural(findings.length, "finding")} in ${plural(groups.length, "package")}`);
  writeGroups(page, groups, FEW);
}

function writeGroups(page: Page, groups: readonly PackageGroup[], few: number): void {
  if (page.all) for (const group of groups) writePackage(page, 2, group);
  else writePackageRows(page, groups, few);
}

function writeWaived(page: Page, findings: readonly Finding[]): void {
  page.list(`Waived: ${plural(findings.length, "finding")}`, findings, FEW, (finding) => {
    const about = `(${evidenceTag(finding)}, ${formatPlace(finding.package)})`;
    page.paragraph(2, [finding.id, "in", packageLabel(finding.package), [about, "dim"]], 2);
    if (finding.exemption) page.paragraph(4, [exemptionSentence(finding.exemption)]);
  });
}

function writeFixed(page: Page, { fixed }: Report): void {
  page.list(
    [`Fixed by this change: ${plural(fixed.length, "finding")}`, "green"],
    fixed,
    FEW,
    ({ id, package: owner }) => {
      page.paragraph(2, [id, "in", packageLabel(owner), [`(${owner.file})`, "dim"]], 2);
    },
  );
}
