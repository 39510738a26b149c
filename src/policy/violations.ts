import { advisoryOf } from "../model/advisory.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { UNKNOWN_EVIDENCE } from "../model/evidence.ts";
import type { Exemption, Occurrence } from "../model/finding.ts";
import { compareText } from "../model/text.ts";
import { type Breach, RULES, type Rule, VIOLATION_STATUSES, type Violation } from "../model/violation.ts";
import { hasCondition } from "./conditions.ts";
import { exemptionFinder, waiverWarnings } from "./exemptions.ts";
import type { Policy } from "./policy.ts";

/** Gives each breach its status, blocking ones first. Scope excuses none: a hijacked release attacks whoever installs it. */
export function judgeBreaches(breaches: readonly Breach[], policy: Policy, today: string): Violation[] {
  if (breaches.length === 0) return [];
  const exemptionOf = waiverFinder(policy, today);
  const violations = breaches.map((breach): Violation => {
    const exemption = exemptionOf(breach);
    return {
      ...breach,
      exemption,
      status: exemption ? "waived" : blocks(breach.rule, policy) ? "blocking" : "allowed",
    };
  });
  return violations.sort(
    (a, b) =>
      VIOLATION_STATUSES.indexOf(a.status) - VIOLATION_STATUSES.indexOf(b.status) ||
      RULES.indexOf(a.rule) - RULES.indexOf(b.rule) ||
      compareText(a.package.purl, b.package.purl) ||
      compareText(a.package.file, b.package.file),
  );
}

export function waiverFinder(policy: Policy, today: string): (breach: Omit<Breach, "message">) => Exemption | null {
  const exemptionOf = exemptionFinder({ ...policy, vexJudge: undefined }, today);
  return (breach) => exemptionOf(asOccurrence(breach));
}

/** As `waiverWarnings`, with breaches too. A scan with no base can't tell that a waiver of a rule which needs one is unused. */
export function allWaiverWarnings(
  occurrences: readonly Occurrence[],
  breaches: readonly Breach[],
  policy: Policy,
  today: string,
  sawEverything: boolean,
): Diagnostic[] {
  const all = [...occurrences, ...breaches.map(asOccurrence)];
  const needsBase = (id: string): boolean => RULES.some((rule) => rule !== "deny" && rule === id.toLowerCase());
  return [false, true].flatMap((isForChanges) => {
    const waivers = policy.waivers.filter(({ id }) => needsBase(id) === isForChanges);
    return waiverWarnings(all, { ...policy, waivers }, today, sawEverything && !isForChanges);
  });
}

/** To a waiver, a breach is a flaw whose id is the rule's name. */
function asOccurrence({ rule, package: dependency }: Omit<Breach, "message">): Occurrence {
  return { flaw: { ...advisoryOf({ id: rule }), ...UNKNOWN_EVIDENCE }, package: dependency };
}

function blocks(rule: Rule, { conditions }: Policy): boolean {
  return rule === "deny" ? !hasCondition(conditions, "none") : conditions.some((condition) => condition.rule === rule);
}
