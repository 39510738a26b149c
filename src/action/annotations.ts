import type { Report } from "../model/report.ts";
import type { Violation } from "../model/violation.ts";
import { blockedPackages, blockingUnchecked, type PackageGroup } from "../reports/groups.ts";
import { evidenceSentence, fixSentence, originPhrase, packageLabel, violationTitle } from "../reports/wording.ts";
import type { Annotation } from "./log.ts";

// GitHub shows ten of each level. The verdict takes one, and a failure to post or upload may take a few warnings.
const MAX_ERRORS = 9;
const MAX_WARNINGS = 6;
const FINDINGS_NAMED = 5;

/** One for each blocked package, worst first, and for each violation and diagnostic, as far as GitHub will show them. */
export function annotationsOf(report: Report, stepFails: boolean): Annotation[] {
  const blockers = blockedPackages(report).slice(0, MAX_ERRORS);
  const errors = report.diagnostics.filter(({ level }) => level === "error");
  const warnings = report.diagnostics.filter(({ level }) => level === "warning");
  const causes = stepFails
    ? [
        ...blockers.map(blockerAnnotation),
        ...violationAnnotations(report, "blocking"),
        ...errors,
        ...uncheckedAnnotations(report),
      ]
    : [];
  const cautions = [...(stepFails ? [] : errors), ...violationAnnotations(report, "allowed"), ...warnings];
  return [
    ...causes.slice(0, MAX_ERRORS),
    ...cautions.slice(0, MAX_WARNINGS).map((caution): Annotation => ({ ...caution, level: "warning" })),
  ];
}

function blockerAnnotation(group: PackageGroup): Annotation {
  const { package: owner, findings, fix } = group;
  const origin = originPhrase(group);
  const flaws = findings.slice(0, FINDINGS_NAMED).map((finding) => `${finding.id}: ${evidenceSentence(finding)}.`);
  const more = findings.length > FINDINGS_NAMED ? [`And ${findings.length - FINDINGS_NAMED} more.`] : [];
  return {
    level: "error",
    title: `${packageLabel(owner)} is blocked${origin && ` (${origin})`}`,
    message: [...flaws, ...more, fixSentence(findings, fix)].join(" "),
    file: owner.file,
    line: owner.line,
  };
}

function violationAnnotations({ violations }: Report, wanted: Violation["status"]): Annotation[] {
  return violations
    .filter(({ status }) => status === wanted)
    .slice(0, MAX_ERRORS)
    .map((violation) => ({
      level: "error",
      title: violationTitle(violation),
      message: violation.message,
      file: violation.package.file,
      line: violation.package.line,
    }));
}

function uncheckedAnnotations(report: Report): Annotation[] {
  return blockingUnchecked(report)
    .slice(0, MAX_ERRORS)
    .map(({ name, reason, file, line }) => ({
      level: "error",
      message: `${name} was not checked: ${reason}`,
      file,
      line,
    }));
}
