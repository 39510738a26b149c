import type { Finding } from "../../model/finding.ts";
import type { Report } from "../../model/report.ts";
import { truncate } from "../../model/text.ts";
import { blockedPackages, type PackageGroup } from "../groups.ts";
import {
  evidenceSentence,
  fixSentence,
  flawFacts,
  isDangerous,
  packageLabel,
  placePhrase,
  WAY_OUT_TITLE,
  wayOutOf,
} from "../wording.ts";
import type { Page, StyledText } from "./page.ts";
import { writePackageRows } from "./rows.ts";

const DETAILED_PACKAGES = 5;
const BRIEF_PACKAGES = 10;
const DETAILED_FINDINGS = 3;
const MOST_WAIVERS = 3;
const LONGEST_TITLE = 160;

/** The blocking findings by package, each package with its way out. */
export function writePlan(page: Page, report: Report): void {
  const groups = blockedPackages(report);
  const detailed = page.first(groups, DETAILED_PACKAGES);
  for (const group of detailed) writePackage(page, 0, group);
  if (detailed.length === groups.length) return;
  page.heading("Also blocked", "red");
  writePackageRows(page, groups.slice(detailed.length), BRIEF_PACKAGES);
}

export function writePackage(page: Page, indent: number, group: PackageGroup): void {
  const { findings } = group;
  // A package's plan is for its blocking findings, if it has any, and is shown with those alone.
  const fix = group.fix?.blocking && findings[0]?.status !== "blocking" ? undefined : group.fix;
  const move = fix?.to ? `→ ${fix.to}` : "";
  page.gap();
  page.paragraph(
    indent,
    [
      [packageLabel(group.package), "bold"],
      [move, "bold", "green"],
    ],
    2,
  );
  page.paragraph(indent + 2, [[placePhrase(group), "dim"]], 2);
  page.some(indent + 2, findings, DETAILED_FINDINGS, (finding) => writeFinding(page, indent + 2, finding));
  page.paragraph(indent + 2, [["Fix:", "bold", "green"], fixSentence(findings, fix)], 2);
  if (fix?.command) page.verbatim(indent + 4, `$ ${fix.command}`);
  if (fix?.edit) page.verbatim(indent + 4, fix.edit);
}

function writeFinding(page: Page, indent: number, finding: Finding): void {
  const blocks = finding.status === "blocking";
  const labels = flawFacts(finding);
  if (blocks && !isDangerous(finding)) labels.push(`matches ${finding.reasons.join(", ")}`);
  if (blocks && finding.inBase) labels.push("also in the base");
  const clauses = evidenceSentence(finding).split(/(?<=;) /);
  const evidence = clauses.map((clause): StyledText => [clause, blocks ? "yellow" : "dim"]);
  const id: StyledText = blocks ? [finding.id, "bold", "red"] : finding.id;
  page.paragraph(indent, [id, truncate(finding.title ?? "", LONGEST_TITLE)], 2);
  page.paragraph(indent + 2, [...evidence, [labels.length > 0 ? `(${labels.join(", ")})` : "", "dim"]]);
}

export function writeWayOut(page: Page, report: Report): void {
  const way = wayOutOf(report, page.all ? Number.POSITIVE_INFINITY : MOST_WAIVERS);
  if (!way) return;
  page.heading(WAY_OUT_TITLE);
  for (const step of [way.fix, way.lead]) page.paragraph(2, [step]);
  // Indentation would change what the YAML means once it is pasted.
  page.verbatim(0, way.waiver);
}
