import { basename } from "node:path";
import type { WithImages } from "../../files/image/image.ts";
import type { RepositoryOrigin } from "../../files/origin.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import type { LookUp } from "../../findings/look-up.ts";
import { type Diagnostic, hasErrors } from "../../model/diagnostic.ts";
import type { Finding } from "../../model/finding.ts";
import type { Fix } from "../../model/fix.ts";
import type { Inventory, Unchecked } from "../../model/package.ts";
import { withCoverage } from "../../model/project.ts";
import type { Report, Scanned, SourceCredit } from "../../model/report.ts";
import { TOOL_NAME, TOOL_VERSION } from "../../model/tool.ts";
import type { Baseline } from "../../policy/baseline.ts";
import { conditionWarnings, gapDiagnostics } from "../../policy/cautions.ts";
import { countsTowardsCoverage, coverageErrors } from "../../policy/coverage.ts";
import { summarize, verdictOf } from "../../policy/verdict.ts";
import { allWaiverWarnings, judgeBreaches } from "../../policy/violations.ts";
import { waiverFor } from "../../remediation/waiver.ts";
import type { Source } from "../../sources/source.ts";
import type { Assessment } from "./assess.ts";
import { excused, type ScanInput } from "./inputs.ts";
import type { RuleOutcome } from "./rules.ts";
import { creditAt } from "./timestamp.ts";
import { withheldDiagnostics } from "./withheld.ts";

export interface ReportParts {
  readonly workspace: DiskWorkspace & WithImages;
  readonly origin: RepositoryOrigin;
  readonly provenance: Pick<Report["policy"], "organisation" | "origins" | "contact">;
  readonly hints: readonly Diagnostic[];
  readonly input: ScanInput;
  readonly assessment: Assessment;
  readonly findings: readonly Finding[];
  readonly rules: RuleOutcome;
  readonly fixes: readonly Fix[];
  readonly startedAt: Date;
  readonly generatedAt: string;
  readonly allowsEmpty: boolean;
}

const LOST = "not looked up, because of an error";

export function buildReport(parts: ReportParts): Report {
  const { workspace, input, assessment, findings, fixes, startedAt, generatedAt } = parts;
  const { head, found, policy, baseline, judgements } = assessment;
  const { inventory } = head;
  const violations = judgeBreaches(parts.rules.breaches, policy, assessment.today);
  const diagnostics = diagnosticsOf(parts);
  // After any failure, a finding that is missing may only have gone unseen.
  const mayHide = diagnostics.some(({ level, code }) => level === "error" || code === "unscanned-change");
  const fixed = mayHide ? [] : (baseline?.fixed() ?? []);
  const summary = summarize(inventory, judgements, violations, fixed.length, assessment);
  return {
    schemaVersion: 1,
    tool: { name: TOOL_NAME, version: TOOL_VERSION },
    generatedAt,
    ...parts.origin,
    verdict: verdictOf(summary, diagnostics),
    summary,
    policy: {
      failOn: policy.conditions.map((condition) => condition.text),
      scope: policy.scope,
      configFile: input.settings.configFile,
      from: input.policyFrom,
      edited: input.policyEdited,
      ...parts.provenance,
    },
    base: input.base?.commit ?? null,
    sources: found.sources.map((source) => creditAt(creditOf(source, found), startedAt, generatedAt)),
    files: inventory.files,
    ...withLost(inventory, found.lost),
    findings,
    fixed,
    violations,
    fixes,
    unchecked: baseline ? newFirst(inventory.unchecked, baseline) : inventory.unchecked,
    diagnostics,
    folder: workspace.folder,
    scanned: scannedIn(workspace),
    baseline: input.earlier?.file ?? null,
    packages: inventory.packages,
    excluded: inventory.excluded,
    waiverFor: (blockers) => waiverFor(blockers, assessment.today, input.settings.organisation?.config.limits),
    edgesOf: (file) => inventory.edgesOf(file),
  };
}

/** Errors first. */
function diagnosticsOf(parts: ReportParts): Diagnostic[] {
  const { workspace, input } = parts;
  const { head, found, policy, judgements, today } = parts.assessment;
  const problems = [
    ...head.inventory.diagnostics,
    ...input.diagnostics,
    ...withheldDiagnostics(input, found),
    ...parts.rules.diagnostics,
    ...found.diagnostics.map(withOfflineAdvice),
    ...gapDiagnostics(found.gaps, policy),
    ...coverageProblems(parts),
  ];
  // A change may bring a waiver in ahead of its package.
  const sawEverything =
    !input.base &&
    !hasErrors(problems) &&
    head.inventory.projects.every(({ coverage }) => coverage === "complete") &&
    workspace.targets.includes(input.settings.folder);
  const all = [
    ...problems,
    ...parts.hints,
    ...conditionWarnings(judgements, policy),
    ...(policy.vexJudge?.warningsOn(judgements.filter(({ status }) => status === "blocking")) ?? []),
    ...allWaiverWarnings(head.occurrences, parts.rules.breaches, policy, today, sawEverything),
  ];
  return [...all.filter(({ level }) => level === "error"), ...all.filter(({ level }) => level === "warning")];
}

/** A change needs no dependencies, and answers only for the projects that it touches. */
function coverageProblems({ input: { base }, assessment: { head }, allowsEmpty }: ReportParts): Diagnostic[] {
  const { inventory } = head;
  return coverageErrors(inventory).flatMap((error) => {
    if (error.code === "no-dependency-files") return base || allowsEmpty ? [] : error;
    const gaps = inventory.unchecked.filter(countsTowardsCoverage(inventory));
    return base && !gaps.some(({ file, project = file }) => base.isTouched(project)) ? excused(error) : error;
  });
}

function withOfflineAdvice(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== "network-error") return diagnostic;
  const advice = "To scan with no network, run `exploit-gate db sync` where there is one, and use the source offline.";
  return { ...diagnostic, message: `${diagnostic.message} ${advice}` };
}

/** A service that never answered has no date to show. */
function creditOf(source: Source, found: LookUp): SourceCredit {
  const credit = source.credit();
  return credit.datasets.length === 0 && hasErrors(found.diagnostics) ? { ...credit, asOf: null } : credit;
}

function newFirst(unchecked: readonly Unchecked[], baseline: Baseline): Unchecked[] {
  return unchecked
    .map((entry) => ({ ...entry, inBase: baseline.hasUnchecked(entry) }))
    .sort((a, b) => Number(a.inBase) - Number(b.inBase));
}

function scannedIn({ root, home, targets, piped, images = [] }: DiskWorkspace & WithImages): Scanned {
  const others = [...images, ...piped].map(({ name }) => name);
  return { root: basename(root) || root, folder: targets.length > 0 ? home : null, others };
}

function withLost(inventory: Inventory, purls: ReadonlySet<string>): Pick<Report, "lost" | "projects"> {
  const lost = inventory.packages
    .filter(({ purl }) => purls.has(purl))
    .map(({ name, file, line, project, purl }) => ({ name, file, line, project, purl, reason: LOST }));
  const { projects, unchecked } = inventory;
  return { lost, projects: lost.length > 0 ? withCoverage(projects, [...unchecked, ...lost]) : projects };
}
