import { callOnList, callOnTable, contains } from "./collections.ts";
import {
  areEqual,
  type Call,
  is,
  isGuess,
  joined,
  known,
  listOf,
  type ScriptReader,
  split,
  type Text,
  tableOf,
  textAt,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** Conversions, and the ways into a `Provider`, which is read as its value. */
const SAME = /^(?:get|getOrNull|orNull|toString|trim|asProvider|toList|toSet|asFile|toTypedArray|absolutePath|path)$/;
/** Every object has these, which run a block on it. */
export const SCOPE_FUNCTION: RegExp = /^(?:with|tap|apply|run|let|also|configure)$/;
const OPERATORS = new Map(Object.entries({ equals: "==", plus: "+", minus: "-" }));
const MAX_ITEMS = 5000;

export function operate(operator: string, left: Value, right: Value): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isSame = areEqual(left, right);
    return isSame === undefined ? UNKNOWN : isSame === operator.startsWith("=");
  }
  if (operator === "in") return is(right, "list") ? contains(right, left) : UNKNOWN;
  if (is(left, "list") && (operator === "+" || operator === "-")) {
    const others = is(right, "list") ? right : listOf([right]);
    if (left.items.length + others.items.length > MAX_ITEMS) return UNKNOWN;
    const mayDiffer =
      left.isGuess || others.isGuess || (operator === "-" && others.items.some((item) => is(item, "unknown")));
    const kept =
      operator === "+"
        ? [...left.items, ...others.items]
        : left.items.filter((item) => contains(others, item) !== true);
    return listOf(kept, mayDiffer);
  }
  if (operator !== "+") return UNKNOWN;
  if (is(left, "table") && is(right, "table"))
    return tableOf([...left.entries, ...right.entries], left.isGuess || right.isGuess);
  return is(left, "text") ? joined([left, right]) : UNKNOWN;
}

export function memberOf(target: Value, name: string): Value | undefined {
  if (is(target, "table")) return target.entries.get(name);
  if (is(target, "list") && /^\d+$/.test(name)) return target.isGuess ? UNKNOWN : target.items[Number(name)];
  if (is(target, "text") && /^(?:requiredVersion|displayName)$/.test(name)) return target;
  return SAME.test(name) && !is(target, "unknown") ? target : undefined;
}

/** The functions of the languages' own libraries that make a value. */
export function callFunction(name: string, { values, closure }: Call, reader: ScriptReader): Value | undefined {
  const [first = UNKNOWN, second] = values;
  if (/^(?:(?:mutable|array|empty)?(?:[lL]ist|[sS]et)|array)(?:Of)?$/.test(name) && /Of$|^empty/.test(name))
    return listOf([...values]);
  if (/^(?:mutableM|hashM|m)apOf$/.test(name)) {
    return tableOf(
      values.flatMap((pair) =>
        is(pair, "list") ? [[known(pair.items[0]) ?? "", pair.items[1] ?? UNKNOWN] as const] : [],
      ),
    );
  }
  if (name === "File") return second === undefined ? first : joined([first, textAt("/"), second]);
  if (name === "with" && closure && is(first, "handle")) return reader.run(closure, [first], first);
  return /^(?:run|try|provider)$/.test(name) && closure ? reader.run(closure) : undefined;
}

/** The methods of strings, lists and maps, and those that every object has. */
export function callMethod(target: Value, name: string, call: Call, reader: ScriptReader): Value | undefined {
  const { closure, values } = call;
  const [first = UNKNOWN] = values;
  if (name === "finally" && closure) {
    reader.run(closure);
    return target;
  }
  if (name === "to") return listOf([target, first]);
  if (/^(?:getOrElse|orElse)$/.test(name) && values.length === 1) return target ?? first;
  if (is(target, "unknown")) return undefined;
  if (SAME.test(name) && values.length === 0) return target;
  if (target === null) return null;
  if (closure && SCOPE_FUNCTION.test(name)) {
    const result = reader.run(closure, [target], is(target, "handle") && !/let|also/.test(name) ? target : undefined);
    return /with|run|let/.test(name) ? result : target;
  }
  const operator = OPERATORS.get(name);
  if (operator) return operate(operator, target, first);
  if (is(target, "closure") && /^(?:call|invoke)$/.test(name)) return reader.run(target, values);
  if (is(target, "text")) return callOnText(target, name, values);
  if (is(target, "list")) return callOnList(target, name, call, reader);
  return is(target, "table") ? callOnTable(target, name, call, reader) : undefined;
}

function callOnText(target: Text, name: string, values: readonly Value[]): Value | undefined {
  const [text, first, second] = [target, ...values].map((value) => (isGuess(value) ? undefined : known(value)));
  if (text === undefined) return undefined;
  if (name === "toBoolean") return text === "true";
  if (first === undefined) return undefined;
  if (name === "startsWith" || name === "endsWith") return text[name](first);
  if (name === "contains") return text.includes(first);
  if (name === "replace" && second !== undefined) return joined([textAt(text.split(first).join(second))]);
  if (name === "resolve" || name === "file" || name === "dir") return textAt(`${text}/${first}`);
  return name === "split" && /^[:,-]$/.test(first) ? listOf(split(target, first)) : undefined;
}
