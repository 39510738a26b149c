import { memberOf } from "./builtins.ts";
import { type Handle, is, type LexicalScope, type Spot, UNKNOWN, type Value } from "./values.ts";

const CONSTANTS = new Map<string, Value>(Object.entries({ true: true, false: false, null: null }));

/** The first answer, from the innermost scope outwards. */
export function ask<Answer>(
  scope: LexicalScope,
  question: (scope: LexicalScope) => Answer | undefined,
): Answer | undefined {
  for (let each: LexicalScope | undefined = scope; each; each = each.parent) {
    const answer = question(each);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

export function lookUp(name: string, scope: LexicalScope, spot: Spot): Value {
  if (CONSTANTS.has(name)) return CONSTANTS.get(name) ?? null;
  let value = ask(scope, ({ variables }) => variables.get(name));
  if (value === undefined) {
    value = ask(scope, ({ delegate }) =>
      name === "this" || name === "delegate" ? delegate : delegate?.get?.(name, spot),
    );
  }
  return value === undefined ? { kind: "unknown", trail: name } : value;
}

export function member(target: Value, name: string | undefined, spot: Spot): Value {
  if (name === undefined) return UNKNOWN;
  let value = is(target, "handle") ? target.get?.(name, spot) : undefined;
  if (value === undefined) value = memberOf(target, name);
  return value === undefined ? { kind: "unknown", trail: `${trailOf(target)}.${name}` } : value;
}

export function callerOf(scope: LexicalScope): Handle {
  return {
    kind: "handle",
    get: (name, spot) => ask(scope, ({ delegate }) => delegate?.get?.(name, spot)),
    call: (name, call) => ask(scope, ({ delegate }) => delegate?.call?.(name, call)),
  };
}

export function trailOf(value: Value | undefined): string {
  return is(value, "unknown") ? value.trail.slice(-200) : "";
}
