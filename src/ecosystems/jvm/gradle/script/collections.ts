import {
  areEqual,
  type Call,
  flattened,
  guessed,
  is,
  known,
  type List,
  listOf,
  type MapValue,
  type ScriptReader,
  tableOf,
  textAt,
  truthOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

const EACH = /^(?:each|forEach|all|configureEach|onEach)$/;
const ADDING = /^(?:add|addAll|push|leftShift|plusAssign|addFirst|addLast)$/;
/** What changes a list or a map in a way that is not followed. */
const CHANGING = /^(?:remove|retain|clear|pop|set|put|replace|merge|compute|getOrPut|minusAssign)/;

/** `target[key] = value`. An undefined key is one that is not known. */
export function putInto(target: List | MapValue, key: string | undefined, value: Value, isInDoubt: boolean): void {
  if (is(target, "table") && key !== undefined) target.entries.set(key, isInDoubt ? guessed(value) : value);
  else if (is(target, "table")) blur(target);
  else {
    target.items.push(value);
    target.isGuess = true;
  }
}

/** For a map that was changed in a way that is not known. */
function blur(table: MapValue): void {
  for (const [key, value] of table.entries) table.entries.set(key, guessed(value));
  table.isGuess = true;
}

export function callOnList(
  list: List,
  name: string,
  { closure, values }: Call,
  reader: ScriptReader,
): Value | undefined {
  if (/^(?:sort|sorted|sortedBy|unique|distinct)$/.test(name)) return list;
  if (name === "contains") return contains(list, values[0] ?? UNKNOWN);
  if (ADDING.test(name)) {
    const added = flattened(values);
    reader.spend(added.length);
    for (const item of added) list.items.push(item);
    list.isGuess ||= reader.isInDoubt();
    return list;
  }
  list.isGuess ||= CHANGING.test(name);
  if (!closure) return undefined;
  const visit = (item: Value): Value => {
    const delegate = is(item, "handle") && /^(?:all|configureEach)$/.test(name) ? item : undefined;
    const run = (): Value =>
      reader.run(closure, closure.block.parameters.length > 1 && is(item, "list") ? item.items : [item], delegate);
    return list.isGuess ? reader.maybe(run) : run();
  };
  if (EACH.test(name) || name === "collect" || name === "map") {
    const items = list.isGuess && list.items.length === 0 ? [UNKNOWN] : [...list.items];
    const results = items.map(visit);
    return EACH.test(name) ? list : listOf(results, list.isGuess);
  }
  if (!/^(?:findAll|filter|matching)$/.test(name)) return undefined;
  const truths = [...list.items].map((item) => truthOf(visit(item)));
  const kept = list.items.filter((_, index) => truths[index] !== false);
  return listOf(kept, list.isGuess || truths.includes(undefined));
}

export function callOnTable(table: MapValue, name: string, call: Call, reader: ScriptReader): Value | undefined {
  const { entries } = table;
  const { closure, values } = call;
  const [key, value = UNKNOWN] = [known(values[0]), values[1]];
  if (name === "values") return listOf([...entries.values()], table.isGuess);
  if (closure && EACH.test(name)) {
    const pairs = [...entries].map(([each, item]): [Value, Value] => [textAt(each), item]);
    if (table.isGuess) pairs.push([UNKNOWN, UNKNOWN]);
    for (const pair of pairs) {
      const entry = tableOf(Object.entries({ key: pair[0], value: pair[1] }));
      reader.run(closure, closure.block.parameters.length > 1 ? pair : [entry]);
    }
    return null;
  }
  if (name === "get" || name === "getValue") return key === undefined ? undefined : entries.get(key);
  if (name === "put") putInto(table, key, value, reader.isInDoubt());
  else if (name === "putAll" || ADDING.test(name)) {
    const [other = tableOf(call.named)] = values;
    if (!is(other, "table") || other.isGuess) blur(table);
    const added = is(other, "table") ? [...other.entries] : [];
    reader.spend(added.length);
    for (const [each, item] of added) putInto(table, each, item, reader.isInDoubt());
  } else if (CHANGING.test(name)) blur(table);
  else return undefined;
  return table;
}

export function contains(list: List, value: Value): Value {
  const matches = list.items.map((item) => areEqual(item, value));
  if (list.isGuess) return UNKNOWN;
  return matches.includes(true) || (matches.includes(undefined) ? UNKNOWN : false);
}
