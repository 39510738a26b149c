import { resolve } from "node:path";
import { maxAgeOf } from "../../database/age.ts";
import { parseChoice } from "../../model/choices.ts";
import { timeoutOf } from "../../network/runtime.ts";
import { type Condition, parseCondition, parseConditions } from "../../policy/conditions.ts";
import { POLICY_SCOPES, type Policy } from "../../policy/policy.ts";
import { parseSourceNames, type SourceNames } from "../../sources/auto.ts";
import type { DatabaseChoice } from "../../sources/provider.ts";
import type { ScanOptions } from "../options.ts";
import { RESOLVE_MODES, type ResolveMode } from "../registries.ts";

/** The options that are not paths, checked before any work is done. */
export interface CheckedOptions {
  readonly sources: SourceNames;
  readonly database: DatabaseChoice;
  readonly conditions: readonly Condition[] | undefined;
  readonly extraConditions: readonly Condition[];
  readonly scope: Policy["scope"] | undefined;
  readonly policyFrom: "head" | "base";
  readonly timeout: number;
  readonly resolve: ResolveMode | undefined;
}

export function checkOptions(options: ScanOptions): CheckedOptions {
  const { failOn, scope, resolve: mode } = options;
  return {
    sources: parseSourceNames(options.source ?? []),
    database: {
      folder: options.db === undefined ? undefined : resolve(options.cwd ?? ".", options.db),
      maxAgeMs: maxAgeOf(options.maxDbAge),
    },
    conditions: failOn && parseConditions(failOn),
    extraConditions: (options.alsoFailOn ?? []).map(parseCondition),
    scope: scope === undefined ? undefined : parseChoice("scope", scope, POLICY_SCOPES),
    policyFrom: parseChoice("policy side", options.policyFrom ?? "base", ["base", "head"]),
    timeout: timeoutOf(options),
    resolve: mode === undefined ? undefined : parseChoice("resolve mode", mode, RESOLVE_MODES),
  };
}
