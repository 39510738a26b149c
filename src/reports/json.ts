// Each object is rebuilt here, so that its keys and their order don't depend on the stage that made it.
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Exemption, Finding, FixedFinding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { DependencyFile, Inventory, Package, Unchecked } from "../model/package.ts";
import type { ProjectSummary } from "../model/project.ts";
import type { FixResult } from "../model/repair.ts";
import type { AppliedPolicy, JsonReport, SourceCredit, Summary } from "../model/report.ts";
import type { Violation } from "../model/violation.ts";
import { defuseJson, jsonText } from "./json-text.ts";

export function renderJson(report: JsonReport): string {
  return jsonText(jsonReport(report));
}

export function renderRepairsJson(result: FixResult): string {
  return jsonText({ ...result, report: jsonReport(result.report) });
}

export function jsonReport(report: JsonReport): JsonReport {
  return {
    schemaVersion: report.schemaVersion,
    tool: { name: report.tool.name, version: report.tool.version },
    generatedAt: report.generatedAt,
    repository: report.repository,
    folder: report.folder,
    commit: report.commit,
    verdict: report.verdict,
    summary: summaryJson(report.summary),
    policy: policyJson(report.policy),
    base: report.base,
    sources: report.sources.map(sourceJson),
    files: report.files.map(fileJson),
    projects: report.projects.map(projectJson),
    fixes: report.fixes.map(fixJson),
    findings: report.findings.map(findingJson),
    fixed: report.fixed.map(fixedJson),
    violations: report.violations.map(violationJson),
    unchecked: report.unchecked.map(uncheckedJson),
    diagnostics: report.diagnostics.map(diagnosticJson),
  };
}

/** One entry a line: it suits `grep` and `diff`, and no second copy of a huge inventory is built. */
export function renderInventoryJson(inventory: Inventory): string {
  return defuseJson(`{
  "schemaVersion": 1,
  "files": ${rows(inventory.files, fileJson)},
  "projects": ${rows(inventory.projects, projectJson)},
  "packages": ${rows(inventory.packages, packageJson)},
  "unchecked": ${rows(inventory.unchecked, uncheckedJson)},
  "diagnostics": ${rows(inventory.diagnostics, diagnosticJson)}
}
`);
}

function rows<Item>(items: readonly Item[], toJson: (item: Item) => object): string {
  if (items.length === 0) return "[]";
  return `[\n    ${items.map((item) => JSON.stringify(toJson(item))).join(",\n    ")}\n  ]`;
}

function summaryJson(summary: Summary): Summary {
  const { packages, findings, blocking, allowed, waived, existing, fixed, unchecked, blockingUnchecked } = summary;
  const { blockingViolations, excluded } = summary;
  return {
    packages,
    findings,
    blocking,
    allowed,
    waived,
    existing,
    fixed,
    unchecked,
    blockingUnchecked,
    blockingViolations,
    excluded,
  };
}

function policyJson(policy: AppliedPolicy): AppliedPolicy {
  const { failOn, scope, configFile, from, edited, organisation, origins, contact } = policy;
  return { failOn, scope, configFile, from, edited, organisation, origins, contact };
}

function sourceJson(source: SourceCredit): SourceCredit {
  const datasets = source.datasets.map(({ name, asOf, attribution }) => ({ name, asOf, attribution }));
  return { name: source.name, asOf: source.asOf, datasets };
}

function fileJson({ path, format, status, note }: DependencyFile): DependencyFile {
  return { path, format, status, note };
}

function projectJson({ path, ecosystem, coverage, reasons, packages, build }: ProjectSummary): ProjectSummary {
  return { path, ecosystem, coverage, reasons, packages, build };
}

export function packageJson(dependency: Package): Package {
  const { purl, type, name, version, file, line, scope, relation, inferred, resolved, versionProperty } = dependency;
  const { locations, layer } = dependency;
  return {
    purl,
    type,
    name,
    version,
    file,
    line,
    scope,
    relation,
    inferred,
    resolved,
    versionProperty,
    locations,
    layer,
  };
}

function findingJson(finding: Finding): Finding {
  return {
    id: finding.id,
    aliases: finding.aliases,
    title: finding.title,
    status: finding.status,
    reasons: finding.reasons,
    package: packageJson(finding.package),
    paths: finding.paths,
    fixedVersion: finding.fixedVersion,
    malicious: finding.malicious,
    kev: finding.kev,
    exploited: finding.exploited,
    ransomware: finding.ransomware,
    maturity: finding.maturity,
    kevListings: finding.kevListings.map(({ list, added }) => ({ list, added })),
    exploits: finding.exploits.map(({ source, name, url, maturity }) => ({ source, name, url, maturity })),
    epss: finding.epss,
    epssPercentile: finding.epssPercentile,
    cvss: finding.cvss,
    cvssVector: finding.cvssVector,
    severity: finding.severity,
    informational: finding.informational,
    spared: finding.spared,
    exemption: finding.exemption && exemptionJson(finding.exemption),
    inBase: finding.inBase,
    cwes: finding.cwes,
    references: finding.references,
    description: finding.description,
  };
}

function exemptionJson(exemption: Exemption): Exemption {
  const { reason, file } = exemption;
  if (exemption.kind === "waiver")
    return { kind: "waiver", reason, file, expires: exemption.expires, approvedBy: exemption.approvedBy };
  return { kind: "vex", reason, file, status: exemption.status, justification: exemption.justification };
}

function violationJson({ rule, package: dependency, message, status, exemption }: Violation): Violation {
  return { rule, package: packageJson(dependency), message, status, exemption: exemption && exemptionJson(exemption) };
}

function fixedJson(fixed: FixedFinding): FixedFinding {
  return { id: fixed.id, title: fixed.title, package: packageJson(fixed.package), reasons: fixed.reasons };
}

function fixJson(fix: Fix): Fix {
  return {
    purl: fix.purl,
    name: fix.name,
    file: fix.file,
    line: fix.line,
    from: fix.from,
    to: fix.to,
    blocking: fix.blocking,
    clears: fix.clears,
    unfixed: fix.unfixed,
    crossesMajor: fix.crossesMajor,
    rechecked: fix.rechecked,
    paths: fix.paths,
    action: fix.action,
    advice: fix.advice,
    command: fix.command,
    edit: fix.edit,
    waiver: fix.waiver,
  };
}

function uncheckedJson({ name, file, line, reason, purl, missingLockfile, baseImage, inBase }: Unchecked): Unchecked {
  return { name, file, line, reason, purl, missingLockfile, baseImage, inBase };
}

function diagnosticJson({ level, code, message, file, line }: Diagnostic): Diagnostic {
  return { level, code, message, file, line };
}
