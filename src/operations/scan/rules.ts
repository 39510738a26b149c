import type { Registries } from "../../ecosystems/registry.ts";
import { type Diagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import type { Breach } from "../../model/violation.ts";
import { denied } from "../../policy/deny.ts";
import type { Policy } from "../../policy/policy.ts";
import type { CheckedOptions } from "./checked-options.ts";
import type { ScanInput } from "./inputs.ts";

export interface RuleOutcome {
  readonly breaches: readonly Breach[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What breaks the rules that need no advisory. All but `deny` need a base. */
export async function applyRules(
  { inventory, compared }: ScanInput,
  policy: Policy,
  checked: CheckedOptions,
  registries: Registries,
  now: Date,
): Promise<RuleOutcome> {
  const { breaches, diagnostics } = compared
    ? await (await import("../change/rules.ts")).compareUnderRules(compared, policy, registries, now)
    : { breaches: [], diagnostics: unapplied(checked) };
  return { breaches: [...denied(inventory, policy.deny), ...breaches], diagnostics };
}

/** One config serves changes and full scans alike. A flag was given for this very run, so its base may be forgotten. */
function unapplied({ conditions = [], extraConditions }: CheckedOptions): Diagnostic[] {
  const texts = [...conditions, ...extraConditions].filter(({ rule }) => rule !== undefined).map(({ text }) => text);
  if (texts.length === 0) return [];
  const message = `This scan has no base to compare with, so it does not apply ${texts.join(", ")}.`;
  return [warningDiagnostic("rule-needs-base", message)];
}
