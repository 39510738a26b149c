// OpenVEX 0.2.0: https://github.com/openvex/spec
import { unique } from "../model/collections.ts";
import { hasErrors } from "../model/diagnostic.ts";
import type { Finding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Report } from "../model/report.ts";
import { someOf } from "../model/text.ts";
import { findingsByRelease, fixFinder } from "./groups.ts";
import { jsonText } from "./json-text.ts";
import { justificationIn } from "./justifications.ts";
import { uuidOf } from "./uuid.ts";
import {
  advisoryUrl,
  coveragePhrase,
  dataSentence,
  evidenceSentence,
  exemptionSentence,
  fixSentence,
  scannedPhrase,
  violationTitle,
} from "./wording.ts";

type Assessment =
  | { status: "affected"; status_notes: string; action_statement: string }
  | { status: "not_affected"; justification: string | undefined; impact_statement: string }
  | { status: "fixed"; status_notes: string };

export function renderOpenVex(report: Report): string {
  const fixOf = fixFinder(report.fixes);
  // The schema wants at least one. A made-up statement would be read as a finding, so a clean scan has none.
  const statements = findingsByRelease(report.findings).map((finding) => ({
    vulnerability: {
      "@id": advisoryUrl(finding.id),
      name: finding.id,
      description: finding.title ?? undefined,
      aliases: unique(finding.aliases),
    },
    products: [{ "@id": finding.package.purl, identifiers: { purl: finding.package.purl } }],
    ...assessment(finding, fixOf(finding.package)),
  }));
  return jsonText({
    "@context": "https://openvex.dev/ns/v0.2.0",
    "@id": `urn:uuid:${uuidOf(statements)}`,
    author: report.tool.name,
    timestamp: report.generatedAt,
    version: 1,
    tooling:
      `${report.tool.name} ${report.tool.version} (${caveatsOf(report)}). ${dataSentence(report.sources, report.generatedAt)}`.trim(),
    statements,
  });
}

/** The format has no field for these, and allows no extra one. */
function caveatsOf(report: Report): string {
  return [
    `scanned ${scannedPhrase(report)}`,
    hasErrors(report.diagnostics) && "incomplete scan: statements may be missing",
    coveragePhrase(report.projects),
    someOf(report.violations.map(violationTitle)),
  ]
    .filter(Boolean)
    .join("; ");
}

/** A waiver accepts a risk and does not deny it, so only a VEX statement that was read in is other than `affected`. */
function assessment(finding: Finding, fix: Fix | undefined): Assessment {
  const { exemption } = finding;
  if (exemption?.kind !== "vex") {
    const action = exemption ? exemptionSentence(exemption) : fixSentence([finding], fix);
    return { status: "affected", status_notes: evidenceSentence(finding), action_statement: action };
  }
  const reason = exemption.reason || exemptionSentence(exemption);
  if (exemption.status === "fixed") return { status: "fixed", status_notes: reason };
  const justification = justificationIn("openvex", exemption.justification);
  return { status: "not_affected", justification, impact_statement: reason };
}
