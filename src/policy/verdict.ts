import { type Diagnostic, hasErrors } from "../model/diagnostic.ts";
import type { Status } from "../model/finding.ts";
import type { Inventory } from "../model/package.ts";
import { blockersIn, type Summary, type Verdict } from "../model/report.ts";
import type { Violation } from "../model/violation.ts";
import { hasCondition } from "./conditions.ts";
import type { Criteria, Judgement } from "./judge.ts";

export function summarize(
  inventory: Inventory,
  judgements: readonly Judgement[],
  violations: readonly Violation[],
  fixed: number,
  { policy, baseline }: Criteria,
): Summary {
  const count = (status: Status): number => judgements.filter((judgement) => judgement.status === status).length;
  const blockingUnchecked = hasCondition(policy.conditions, "unchecked")
    ? inventory.unchecked.filter((entry) => !entry.baseImage && !baseline?.hasUnchecked(entry)).length
    : 0;
  return {
    packages: inventory.packages.length,
    findings: judgements.length,
    blocking: count("blocking"),
    allowed: count("allowed"),
    waived: count("waived"),
    existing: count("existing"),
    fixed,
    unchecked: inventory.unchecked.length,
    blockingUnchecked,
    blockingViolations: violations.filter(({ status }) => status === "blocking").length,
    excluded: inventory.excluded.length,
  };
}

/** A known blocker wins over incompleteness, and an incomplete scan never passes. */
export function verdictOf(summary: Summary, diagnostics: readonly Diagnostic[]): Verdict {
  if (blockersIn(summary) > 0) return "fail";
  return hasErrors(diagnostics) ? "incomplete" : "pass";
}
