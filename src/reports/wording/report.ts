import { joinTreePath } from "../../files/paths.ts";
import { unique } from "../../model/collections.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import type { Finding } from "../../model/finding.ts";
import type { DependencyFile } from "../../model/package.ts";
import type { JsonReport, Report, SourceCredit, Summary, Verdict } from "../../model/report.ts";
import { plural, someOf } from "../../model/text.ts";
import { daysBetween } from "../../model/time.ts";
import { blockedPackages, findingsWith, STATUSES, wouldBlock } from "../groups.ts";
import { coveragePhrase } from "./coverage.ts";
import { packageLabel } from "./finding.ts";
import { contactSentence } from "./way-out.ts";

export const VERDICT_LABELS: Record<Verdict, string> = { pass: "Passed", fail: "Blocked", incomplete: "Incomplete" };

/** `Blocked: 2 blocking findings in 1 package.` */
export function verdictSentence(report: JsonReport): string {
  return `${VERDICT_LABELS[report.verdict]}: ${verdictDetail(report)}`;
}

/** What follows the verdict's label. */
export function verdictDetail(report: JsonReport): string {
  const coverage = coveragePhrase(report.projects);
  const errors = report.diagnostics.filter(({ level }) => level === "error");
  const builtinOnly = errors.length === 1 && errors[0]?.code === "builtin-only";
  const shortfall = builtinOnly ? "used only the built-in list" : `did not finish (${plural(errors.length, "error")})`;
  if (report.verdict === "incomplete") {
    return `${coverage ? `${coverage}. The` : "the"} scan ${shortfall}, so this is not a pass.`;
  }
  const outcome = `${report.verdict === "pass" ? passDetail(report) : failDetail(report)}${coverage && `, with ${coverage}`}.`;
  return errors.length > 0 ? `${outcome} The scan ${shortfall}, so there may be more.` : outcome;
}

/** `Scanned shop: 97 packages in 2 files; 4 findings: 1 blocking, 3 allowed.` */
export function countsSentence(report: Report): string {
  const { packages, findings, fixed } = report.summary;
  const parts = [
    inventoryPhrase(packages, report.files),
    findings > 0 ? statusCounts(report.summary) : !hasErrors(report.diagnostics) && "no findings",
    fixed > 0 && `${plural(fixed, "finding")} fixed`,
    report.violations.length > 0 && plural(report.violations.length, "rule violation"),
    excludedPhrase(report.excluded),
  ];
  return `Scanned ${scannedPhrase(report)}: ${parts.filter(Boolean).join("; ")}.`;
}

/** `acme/shop/services/api` */
export function scannedPhrase({ repository, scanned: { root, folder, others } }: Report): string {
  return someOf([...(folder === null ? [] : [joinTreePath(repository ?? root, folder)]), ...others]);
}

/** `1 dependency file excluded (test/yarn.lock)`, or the empty string. */
export function excludedPhrase(files: readonly string[]): string {
  return files.length > 0 ? `${plural(files.length, "dependency file")} excluded (${someOf(files)})` : "";
}

/** `Already in the base, and would block: 2 findings` */
export function wouldBlockTitle(count: number): string {
  return `Already in the base, and would block: ${plural(count, "finding")}`;
}

/** The same, with their names. Empty when there are none. */
export function wouldBlockSentence(findings: readonly Finding[]): string {
  const names = findings.filter(wouldBlock).map(({ id, package: owner }) => `${id} in ${packageLabel(owner)}`);
  return names.length > 0 ? `${wouldBlockTitle(names.length)} (${someOf(names)}).` : "";
}

/** `97 packages in 2 files`. A file that could not be read is not counted. */
export function inventoryPhrase(packages: number, files: readonly DependencyFile[]): string {
  return `${plural(packages, "package")} in ${plural(files.filter(({ status }) => status === "read").length, "file")}`;
}

/** What blocks, where that rule comes from, and what the scan was compared with. */
export function policySentence({ policy, base, baseline, verdict, summary }: Report): string {
  const conditions = policy.failOn.filter((condition) => condition !== "none");
  const scope = policy.scope === "production" ? ", in production packages" : "";
  const rule = conditions.length > 0 ? `Blocks on ${conditions.join(", ")}${scope}` : "Report only: nothing blocks";
  const config = policy.configFile && `${policy.from === "base" ? "the base's " : ""}${policy.configFile}`;
  const sentences = [config ? `${rule} (config: ${config}).` : `${rule}.`];
  for (const { from, failOn } of policy.origins ?? []) sentences.push(`From ${from}: ${failOn.join(", ")}.`);
  // Otherwise it stands beside the waiver.
  if (policy.contact && verdict !== "pass" && summary.blocking + summary.blockingViolations === 0)
    sentences.push(contactSentence(policy));
  const bases = [base?.slice(0, 12), baseline && `the report ${baseline}`].filter(Boolean);
  if (bases.length > 0) sentences.push(`Compared with ${bases.join(" and ")}.`);
  if (policy.edited && policy.from === "base") {
    sentences.push("This change edits the policy; its edits apply once it is merged.");
  } else if (policy.edited) sentences.push("This change edits the policy, and is judged under its own.");
  return sentences.join(" ");
}

/** `Data: public as of 2026-08-07, 3 days old (OSV 2026-08-10, CISA KEV).` A source has the date of its oldest data. */
export function dataSentence(sources: readonly SourceCredit[], now?: string): string {
  return sources.length > 0 ? `Data: ${sources.map((source) => sourcePhrase(source, now)).join("; ")}.` : "";
}

function sourcePhrase({ name, asOf, datasets }: SourceCredit, now = ""): string {
  if (asOf === null) return `${name} (no data)`;
  const day = (time: string): string => time.slice(0, 10);
  const used = datasets.map((set) =>
    set.asOf && day(set.asOf) !== day(asOf) ? `${set.name} ${day(set.asOf)}` : set.name,
  );
  const days = Math.floor(daysBetween(asOf, now));
  const age = days > 0 ? `, ${plural(days, "day")} old` : "";
  return `${name} as of ${day(asOf)}${age}${used.length > 0 ? ` (${used.join(", ")})` : ""}`;
}

/** What a format with no layout says of the scan as a whole. */
export function summaryLines(report: Report): string[] {
  return [
    verdictSentence(report),
    countsSentence(report),
    wouldBlockSentence(report.findings),
    policySentence(report),
    dataSentence(report.sources, report.generatedAt),
  ].filter(Boolean);
}

/** The credit that the publishers of the data ask for, one sentence each. */
export function attributions(sources: readonly SourceCredit[]): string[] {
  return unique(sources.flatMap(({ datasets }) => datasets.map(({ attribution }) => attribution))).filter(Boolean);
}

function statusCounts(summary: Summary): string {
  const present = STATUSES.filter((status) => summary[status] > 0);
  if (present.length === 1) return plural(summary.findings, `${present[0]} finding`);
  const counts = present.map((status) => plural(summary[status], status, status));
  return `${plural(summary.findings, "finding")}: ${counts.join(", ")}`;
}

function failDetail(report: JsonReport): string {
  const { blocking, blockingViolations, blockingUnchecked } = report.summary;
  const blockers = findingsWith(report, "blocking");
  const packages = blockedPackages(report).length;
  const kind = blockers.every(({ inBase }) => inBase === false) ? "new blocking finding" : "blocking finding";
  const causes = [
    ...(blocking > 0 ? [`${plural(blocking, kind)} in ${plural(packages, "package")}`] : []),
    ...(blockingViolations > 0 ? [plural(blockingViolations, "rule violation")] : []),
    ...(blockingUnchecked > 0 ? [notChecked(blockingUnchecked)] : []),
  ];
  return causes.join(", and ");
}

function passDetail({ base, findings }: JsonReport): string {
  return `no ${base !== null || findings.some(({ inBase }) => inBase !== null) ? "new " : ""}blocking findings`;
}

function notChecked(count: number): string {
  return `${plural(count, "dependency", "dependencies")} could not be checked`;
}
