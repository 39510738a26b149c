import { groupBy } from "../model/collections.ts";
import { diagnosticSentence, formatPlace, hasErrors } from "../model/diagnostic.ts";
import type { Finding, Status } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Unchecked } from "../model/package.ts";
import type { Report } from "../model/report.ts";
import type { Violation } from "../model/violation.ts";
import { blockingUnchecked, fixFinder } from "./groups.ts";
import { type Markup, markup } from "./markup.ts";
import * as words from "./wording.ts";

type Outcome = "passed" | "failure" | "error" | "skipped";

interface TestCase {
  readonly suite: string;
  readonly name: string;
  readonly outcome: Outcome;
  readonly message: string;
  readonly details: readonly (string | null | undefined)[];
}

const OUTCOMES: Record<Status, Outcome> = {
  blocking: "failure",
  allowed: "passed",
  waived: "skipped",
  existing: "skipped",
};

/** One suite for the scan itself, and one for each file that has findings or unchecked dependencies. */
export function renderJunit(report: Report): string {
  const fixOf = fixFinder(report.fixes);
  const cases = [
    completionCase(report),
    ...coverageCases(report),
    ...report.findings.map((finding) => findingCase(finding, fixOf(finding.package))),
    ...report.violations.map(violationCase),
    ...[...report.unchecked, ...report.lost].map(uncheckedCase),
  ];
  // The JUnit schemas take a time with no zone.
  const timestamp = report.generatedAt.slice(0, 19);
  const suites = [...groupBy(cases, ({ suite }) => suite)].map(([name, members]) => suiteXml(name, members, timestamp));
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${report.tool.name}" ${counts(cases)}>
${suites}</testsuites>\n`.source;
}

function completionCase(report: Report): TestCase {
  const [message = "", ...summary] = words.summaryLines(report);
  const { gaps, complete } = words.coverageLines(report);
  return {
    suite: report.tool.name,
    name: "The scan finished",
    outcome: report.verdict === "incomplete" || hasErrors(report.diagnostics) ? "error" : "passed",
    message,
    details: [
      ...summary,
      ...words.wayOutLines(report),
      ...report.diagnostics.map((diagnostic) => `${diagnostic.level}: ${diagnosticSentence(diagnostic)}`),
      ...gaps,
      ...complete,
      ...words.attributions(report.sources),
    ],
  };
}

function coverageCases(report: Report): TestCase[] {
  if (report.summary.blockingUnchecked === 0) return [];
  const details = blockingUnchecked(report).map((entry) => `${formatPlace(entry)}: ${entry.name}: ${entry.reason}`);
  const message = words.verdictSentence(report);
  return [{ suite: report.tool.name, name: "Every dependency was checked", outcome: "failure", message, details }];
}

function findingCase(finding: Finding, fix: Fix | undefined): TestCase {
  return {
    suite: finding.package.file,
    name: `${finding.id} in ${words.packageLabel(finding.package)}`,
    outcome: OUTCOMES[finding.status],
    message: finding.status === "blocking" ? words.evidenceSentence(finding) : words.statusSentence(finding),
    details: [
      finding.title,
      words.placePhrase(finding),
      finding.status === "blocking" ? words.statusSentence(finding) : words.evidenceSentence(finding),
      words.scorePhrase(finding),
      `Fix: ${words.fixSentence([finding], fix)}`,
      ...words.stepsFor(finding, fix),
      words.advisoryUrl(finding.id),
    ],
  };
}

function violationCase(violation: Violation): TestCase {
  return {
    suite: violation.package.file,
    name: words.violationTitle(violation),
    outcome: OUTCOMES[violation.status],
    message: words.violationMessage(violation),
    details: [formatPlace(violation.package)],
  };
}

function uncheckedCase(entry: Unchecked): TestCase {
  const name = `${entry.name} (line ${entry.line})`;
  return { suite: entry.file, name, outcome: "skipped", message: `Not checked: ${entry.reason}`, details: [] };
}

function suiteXml(name: string, cases: readonly TestCase[], timestamp: string): Markup {
  return markup`  <testsuite name="${name}" ${counts(cases)} skipped="${count(cases, "skipped")}" timestamp="${timestamp}">
${cases.map(caseXml)}  </testsuite>\n`;
}

function caseXml({ suite, name, outcome, message, details }: TestCase): Markup {
  const text = [message, ...details].filter(Boolean).join("\n");
  const result =
    outcome === "passed"
      ? markup`<system-out>${text}</system-out>`
      : markup`<${outcome} message="${message}">${text}</${outcome}>`;
  return markup`    <testcase classname="${suite}" name="${name}" time="0">\n      ${result}\n    </testcase>\n`;
}

/** Those that Jenkins' schema allows on `<testsuites>` too. */
function counts(cases: readonly TestCase[]): Markup {
  return markup`tests="${cases.length}" failures="${count(cases, "failure")}" errors="${count(cases, "error")}" time="0"`;
}

function count(cases: readonly TestCase[], wanted: Outcome): number {
  return cases.filter(({ outcome }) => outcome === wanted).length;
}
