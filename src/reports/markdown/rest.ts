import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Finding } from "../../model/finding.ts";
import type { Report } from "../../model/report.ts";
import { plural, someOf } from "../../model/text.ts";
import { findingsWith, groupDiagnostics, harmlessExisting, wouldBlock } from "../groups.ts";
import {
  evidenceSentence,
  exemptionSentence,
  findingLabels,
  placeOf,
  scorePhrase,
  wouldBlockTitle,
} from "../wording.ts";
import { advisoryLink, type PlaceWriter, packageCode, stacked, titleText } from "./cells.ts";
import { code, text } from "./inline.ts";
import { rowsOf, type Section, tableRow } from "./layout.ts";

export function diagnosticSection(report: Report, level: Diagnostic["level"], place: PlaceWriter): Section {
  const diagnostics = groupDiagnostics(report.diagnostics, level);
  return {
    title: level === "error" ? "Why the scan did not finish" : `⚠️ ${plural(diagnostics.length, "warning")}`,
    folded: level === "warning",
    noun: level,
    ...rowsOf(diagnostics, ({ places, message }) => {
      const where = someOf(places.map(place));
      return `- ${where && `${where}: `}${text(message)}`;
    }),
  };
}

export function wouldBlockSection(report: Report, place: PlaceWriter): Section {
  const findings = report.findings.filter(wouldBlock);
  return { ...findingTable(`⚠️ ${wouldBlockTitle(findings.length)}`, findings, place), folded: false };
}

/** The findings that block nothing: waived, let through, inherited from the base, and fixed. */
export function findingSections(report: Report, place: PlaceWriter): Section[] {
  const waived = findingsWith(report, "waived");
  const allowed = findingsWith(report, "allowed");
  const existing = harmlessExisting(report);
  const noun = allowed.every(({ inBase }) => inBase === false) ? "new finding" : "finding";
  return [
    findingTable(plural(waived.length, "waived finding"), waived, place, "Why"),
    findingTable(`${plural(allowed.length, noun)} that the policy allows`, allowed, place),
    findingTable(`${plural(existing.length, "existing finding")}, already in the base`, existing, place),
    fixedSection(report),
  ];
}

function findingTable(title: string, findings: readonly Finding[], place: PlaceWriter, last = "Fixed in"): Section {
  return {
    title,
    folded: true,
    columns: ["Finding", "Package", "Evidence", last],
    noun: "finding",
    ...rowsOf(findings, (finding) => findingRow(finding, place)),
  };
}

function findingRow(finding: Finding, place: PlaceWriter): string {
  const { exemption, fixedVersion } = finding;
  const fixedIn = fixedVersion === null ? "none known" : code(fixedVersion);
  return tableRow([
    stacked([advisoryLink(finding.id), titleText(finding.title)]),
    stacked([packageCode(finding.package), place(placeOf(finding.package)), text(findingLabels(finding).join(", "))]),
    stacked([text(evidenceSentence(finding)), scorePhrase(finding)]),
    exemption ? text(exemptionSentence(exemption)) : fixedIn,
  ]);
}

/** These packages are the base's, so their lines are not linked. */
function fixedSection({ fixed }: Report): Section {
  return {
    title: `✅ ${plural(fixed.length, "finding")} fixed by this change`,
    folded: true,
    columns: ["Finding", "Was in"],
    noun: "finding",
    ...rowsOf(fixed, ({ id, title, package: owner }) =>
      tableRow([stacked([advisoryLink(id), titleText(title)]), stacked([packageCode(owner), code(owner.file)])]),
    ),
  };
}
