import { groupBy, uniqueBy } from "../../model/collections.ts";
import type { AppliedPolicy } from "../../model/report.ts";
import { type Condition, DEFAULT_CONDITIONS } from "../../policy/conditions.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Settings } from "../settings/settings.ts";
import type { CheckedOptions } from "./checked-options.ts";

const OPTIONS = "the options";

/** Flags and inputs win over the config, and the config over the defaults. All of them only add to an organisation's policy. */
export function policyOf(checked: CheckedOptions, settings: Settings): Policy {
  const { config, organisation, waivers, vex } = settings;
  const floor = organisation?.config;
  const chosen = checked.scope ?? config?.scope ?? floor?.scope ?? "all";
  return {
    conditions: conditionsByOrigin(checked, settings).map(({ condition }) => condition),
    scope: floor && floor.scope !== "production" ? "all" : chosen,
    deny: [...(floor?.deny ?? []), ...(config?.deny ?? [])],
    waivers,
    vex,
  };
}

/** What a report says of an organisation's part in the policy, and of whom to ask. */
export function provenanceOf(
  checked: CheckedOptions,
  settings: Settings,
): Pick<AppliedPolicy, "organisation" | "origins" | "contact"> {
  const { config, organisation } = settings;
  const groups = [...groupBy(conditionsByOrigin(checked, settings), ({ from }) => from)];
  const origins = groups.map(([from, all]) => ({ from, failOn: all.map(({ condition }) => condition.text) }));
  const contact = organisation?.config.contact ?? config?.contact;
  return { ...(organisation && { organisation: organisation.file, origins }), ...(contact && { contact }) };
}

function conditionsByOrigin(
  checked: CheckedOptions,
  { config, configFile, organisation }: Settings,
): { condition: Condition; from: string }[] {
  const given = (from: string, conditions: readonly Condition[] = []): { condition: Condition; from: string }[] =>
    conditions.map((condition) => ({ condition, from }));
  const own = checked.conditions ?? config?.conditions ?? (organisation ? [] : DEFAULT_CONDITIONS);
  const all = [
    ...(organisation ? given(organisation.file, organisation.config.conditions ?? DEFAULT_CONDITIONS) : []),
    ...given((!checked.conditions && configFile) || OPTIONS, own),
    ...given(OPTIONS, checked.extraConditions),
  ];
  const distinct = uniqueBy(all, ({ condition }) => condition.text);
  return distinct.filter(({ condition }) => condition.text !== "none" || distinct.length === 1);
}
