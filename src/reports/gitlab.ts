// https://gitlab.com/gitlab-org/security-products/security-report-schemas
import { joinTreePath } from "../files/paths.ts";
import type { Severity } from "../model/advisory.ts";
import { groupBy, unique } from "../model/collections.ts";
import { diagnosticSentence, hasErrors } from "../model/diagnostic.ts";
import type { Finding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Package } from "../model/package.ts";
import type { Report } from "../model/report.ts";
import { plainLine, plainLines, truncate } from "../model/text.ts";
import type { Violation } from "../model/violation.ts";
import { fixFinder } from "./groups.ts";
import { jsonText } from "./json-text.ts";
import { uuidOf } from "./uuid.ts";
import * as words from "./wording.ts";

const SCHEMA_VERSION = "15.0.7";
const LONGEST_NAME = 255;
const LONGEST_SOLUTION = 7000;

const SEVERITIES: Record<Severity, string> = {
  unknown: "Unknown",
  none: "Info",
  low: "Low",
  medium: "Medium",
  high: "High",
  critical: "Critical",
};

export function renderGitLab(report: Report): string {
  const fromRoot = (file: string): string => joinTreePath(report.folder, file);
  const fixOf = fixFinder(report.fixes);
  const byFile = groupBy(report.packages, ({ file }) => file);
  return jsonText({
    version: SCHEMA_VERSION,
    scan: scanOf(report),
    vulnerabilities: [
      ...report.findings.map((finding) =>
        vulnerabilityOf(finding, fixOf(finding.package), fromRoot(finding.package.file)),
      ),
      ...report.violations.map((violation) => violationOf(violation, fromRoot(violation.package.file))),
    ],
    dependency_files: report.files
      .filter(({ status }) => status === "read")
      .map(({ path, format }) => ({
        path: fromRoot(path),
        package_manager: format,
        dependencies: (byFile.get(path) ?? []).map(dependencyOf),
      })),
  });
}

function scanOf(report: Report): object {
  const { name, version } = report.tool;
  const tool = { id: name, name, version, vendor: { name } };
  const time = report.generatedAt.slice(0, 19);
  const problems = report.diagnostics.map((diagnostic) => ({
    level: diagnostic.level === "error" ? "fatal" : "warn",
    value: diagnosticSentence(diagnostic),
  }));
  const { gaps, complete } = words.coverageLines(report);
  const at = (level: string, values: readonly string[]): object[] => values.map((value) => ({ level, value }));
  return {
    type: "dependency_scanning",
    status: hasErrors(report.diagnostics) ? "failure" : "success",
    analyzer: tool,
    scanner: tool,
    start_time: time,
    end_time: time,
    messages: [
      ...at("info", [...words.summaryLines(report), ...words.wayOutLines(report)]),
      ...problems,
      ...at("warn", gaps),
      ...at("info", [...complete, ...words.attributions(report.sources)]),
    ],
  };
}

/** GitLab reads `description` and `solution` as Markdown, so outside text goes in a code block or in `details`. */
function vulnerabilityOf(finding: Finding, fix: Fix | undefined, file: string): object {
  const solution = [words.fixSentence([finding], fix), ...words.stepsFor(finding, fix)].join("\n");
  return {
    id: uuidOf([finding.id, finding.package.purl, file]),
    name: truncate(plainLine(finding.title ?? finding.id), LONGEST_NAME),
    description: `${words.evidenceSentence(finding)}.`,
    severity: severityOf(finding),
    solution: solutionOf(solution),
    identifiers: unique([finding.id, ...finding.aliases, ...finding.cwes]).map(identifierOf),
    links: finding.references.map((url) => ({ url: new URL(url).href })),
    location: { file, dependency: dependencyOf(finding.package) },
    details: {
      status: textDetail("Policy", words.statusSentence(finding)),
      place: textDetail("Found in", words.placePhrase(finding)),
      score: textDetail("Score", words.scorePhrase(finding)),
      informational: textDetail("Informational", finding.informational),
      advisory: textDetail("Advisory", finding.description),
    },
  };
}

function violationOf(violation: Violation, file: string): object {
  const { rule, status, package: owner } = violation;
  return {
    id: uuidOf([rule, owner.purl, file]),
    name: words.RULE_TITLES[rule],
    description: `The rule ${rule}: ${status}.`,
    severity: status === "blocking" ? SEVERITIES.high : SEVERITIES.none,
    solution: solutionOf(words.violationMessage(violation)),
    identifiers: [{ type: "exploit_gate_rule", name: rule, value: rule }],
    location: { file, dependency: dependencyOf(owner) },
  };
}

function solutionOf(text: string): string {
  return truncate(plainLines(text).replace(/^/gm, "    "), LONGEST_SOLUTION);
}

/** Malware has no CVSS score, and as `Unknown` it would sort below everything that has. */
function severityOf({ malicious, informational, severity }: Finding): string {
  if (malicious) return SEVERITIES.critical;
  return SEVERITIES[informational && severity === "unknown" ? "none" : severity];
}

function identifierOf(id: string): object {
  if (id.startsWith("CWE-")) return { type: "cwe", name: id, value: id.slice("CWE-".length) };
  const type = /^[a-z]+/.exec(id.toLowerCase())?.[0] ?? "advisory";
  return { type, name: id, value: id, url: words.advisoryUrl(id) };
}

function dependencyOf({ name, version, relation }: Package): object {
  return { package: { name }, version, direct: relation === "unknown" ? undefined : relation === "direct" };
}

function textDetail(name: string, value: string | null): object | undefined {
  return value ? { type: "text", name, value } : undefined;
}
