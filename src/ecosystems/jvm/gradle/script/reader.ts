import { GateError } from "../../../../model/errors.ts";
import { MAX_NESTING } from "../../../../model/limits.ts";
import { callFunction, callMethod, operate } from "./builtins.ts";
import { putInto } from "./collections.ts";
import { ask, callerOf, lookUp, member, trailOf } from "./names.ts";
import type { BlockNode, CallNode, ScriptNode } from "./nodes.ts";
import {
  type Call,
  type Closure,
  guessed,
  is,
  isGuess,
  joined,
  known,
  type LexicalScope,
  listOf,
  type ScriptReader,
  type Spot,
  tableOf,
  textAt,
  truthOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_STEPS = 2_000_000;
const CLASSPATH_SETTERS = new Map([
  ["runtimeClasspath", "setRuntimeClasspath"],
  ["configurations", "setConfigurations"],
]);
/** What the scopes around are told of a call on an unknown object, and of syntax that is not followed. */
export const UNKNOWN_CALL = "<call>";
export const UNKNOWN_SYNTAX = "<syntax>";

export function newReader(): ScriptReader {
  const running = new Set<BlockNode>();
  let [steps, depth, doubts, trail] = [0, 0, 0, ""];
  /** The closure that is being read. It has `ended` for certain, or only maybe. */
  let frame: { doubts: number; ended?: boolean; result?: Value } = { doubts };

  const reader: ScriptReader = {
    script(path, body, delegate, parent) {
      const scope = { path, variables: new Map<string, Value>(), delegate, parent };
      inFrame(body, scope);
      return scope;
    },
    run(closure, values = [], delegate) {
      if (!closure || running.has(closure.block)) return UNKNOWN;
      const { block, scope } = closure;
      const names = block.parameters.length > 0 ? block.parameters : values.slice(0, 1).map(() => "it");
      const variables = new Map(
        names.map((name, index) => [name, index < values.length ? (values[index] ?? null) : UNKNOWN]),
      );
      running.add(block);
      const result = inFrame(block.body, { path: scope.path, variables, delegate, parent: scope });
      running.delete(block);
      return result;
    },
    maybe(read) {
      doubts++;
      const result = read();
      doubts--;
      return result;
    },
    isInDoubt: () => doubts > 0 || frame.ended === false,
    trail: () => trail,
    spend(count) {
      steps += count;
      if (steps < MAX_STEPS) return;
      throw new GateError("too-complex", `Reading the Gradle build takes more than the limit of ${MAX_STEPS} steps.`);
    },
  };

  function inFrame(body: readonly ScriptNode[], scope: LexicalScope): Value {
    const [outer, outerDoubts] = [frame, doubts];
    if (outer.ended === false) doubts++;
    frame = { doubts };
    for (const node of body) if (node.kind === "function") evaluate(node, scope);
    const last = sequence(body, scope);
    const result =
      frame.ended === undefined ? last : frame.ended ? (frame.result ?? null) : guessed(frame.result ?? last);
    [frame, doubts] = [outer, outerDoubts];
    return result;
  }

  function sequence(body: readonly ScriptNode[], scope: LexicalScope): Value {
    let last: Value = null;
    for (const node of body) if (!frame.ended) last = evaluate(node, scope, true);
    return last;
  }

  /** What a branch declares is gone after it. */
  function branch(body: readonly ScriptNode[], scope: LexicalScope): Value {
    const declares = body.some(({ kind }) => kind === "declare");
    return sequence(body, declares ? { path: scope.path, variables: new Map(), parent: scope } : scope);
  }

  function nameIn(node: ScriptNode, scope: LexicalScope): string | undefined {
    return node.kind === "literal" ? node.text : known(evaluate(node, scope));
  }

  function assign(target: ScriptNode, given: Value, scope: LexicalScope, spot: Spot): void {
    const value = reader.isInDoubt() ? guessed(given) : given;
    if (target.kind === "name") {
      const holder = ask(scope, ({ variables }) => (variables.has(target.name) ? variables : undefined));
      const isSet =
        holder?.set(target.name, value) ?? ask(scope, ({ delegate }) => delegate?.set?.(target.name, value, spot));
      if (!isSet) scope.variables.set(target.name, value);
    } else if (target.kind === "member") {
      const [owner, name] = [evaluate(target.of, scope), nameIn(target.name, scope)];
      if (is(owner, "table") || is(owner, "list")) putInto(owner, name, given, reader.isInDoubt());
      else if (is(owner, "handle")) owner.set?.(name ?? UNKNOWN_SYNTAX, value, spot);
    }
  }

  /** A sum hides what it is made of, so its terms are told, as a call of the setter. */
  function tellOfClasspath(
    { target, value }: Extract<ScriptNode, { kind: "assign" }>,
    scope: LexicalScope,
    spot: Spot,
  ): void {
    const name = target.kind === "name" ? target.name : target.kind === "member" && nameIn(target.name, scope);
    const setter = name && CLASSPATH_SETTERS.get(name);
    if (!setter) return;
    const terms = [value];
    for (const term of terms)
      if (term.kind === "operator") terms.push(term.left, ...(term.operator === "+" ? [term.right] : []));
    const values = terms.flatMap((term) => (term.kind === "operator" ? [] : [evaluate(term, scope)]));
    const owner = target.kind === "member" ? trailOf(evaluate(target.of, scope)) : "";
    unknownCall(`${owner}.${setter}`, plainCall(values, spot), scope);
  }

  function callFrom(
    { items, type }: Pick<CallNode, "items" | "type">,
    scope: LexicalScope,
    spot: Spot,
    isStatement = false,
  ): Call {
    const values: Value[] = [];
    const named = new Map<string, Value>();
    for (const { name, value } of items) {
      if (name) named.set(nameIn(name, scope) ?? "", evaluate(value, scope));
      else values.push(evaluate(value, scope));
    }
    const last = values.at(-1);
    const closure = is(last, "closure") ? last : undefined;
    return { spot, values: closure ? values.slice(0, -1) : values, named, closure, type, isStatement };
  }

  function invoke(closure: Closure, call: Call, scope: LexicalScope): Value {
    const values = [
      ...(call.named.size > 0 ? [tableOf(call.named)] : []),
      ...call.values,
      ...(call.closure ? [call.closure] : []),
    ];
    const delegate = closure.isFunction ? callerOf(scope) : undefined;
    return reader.run(closure, values, delegate);
  }

  function call(node: CallNode, scope: LexicalScope, spot: Spot, isStatement: boolean): Value {
    const target = node.of && evaluate(node.of, scope);
    const name = nameIn(node.name, scope) ?? UNKNOWN_SYNTAX;
    const given = callFrom(node, scope, spot, isStatement);
    const own = target === undefined ? lookUp(name, scope, spot) : member(target, name, spot);
    if (is(own, "closure") && own !== target) return invoke(own, given, scope);
    let result = target === undefined ? callFunction(name, given, reader) : undefined;
    if (target === undefined) {
      if (result === undefined) result = ask(scope, ({ delegate }) => delegate?.call?.(name, given));
    } else {
      if (is(target, "handle")) result = target.call?.(name, given);
      if (result === undefined) result = callMethod(target, name, given, reader);
    }
    if (result !== undefined) return result;
    if (is(own, "handle") && own !== target && given.closure) {
      reader.run(given.closure, [own], own);
      return own;
    }
    const extension = target === undefined ? undefined : lookUp(name, scope, spot);
    if (is(extension, "closure") && extension.isFunction && is(target, "handle"))
      return reader.run(extension, given.values, target);
    return unknownCall(`${trailOf(target)}.${name}`, given, scope);
  }

  /** Its closure may run any number of times, on something that we don't know. */
  function unknownCall(name: string, given: Call, scope: LexicalScope): Value {
    const outer = trail;
    const called = `${name}.${known(given.values[0]) ?? ""}`.replace(/^\.|\.$/g, "").slice(-200);
    trail = `${outer}.${called}`;
    const isTaken = ask(scope, ({ delegate }) => delegate?.call?.(UNKNOWN_CALL, given));
    if (!isTaken) reader.maybe(() => reader.run(given.closure, [UNKNOWN], { kind: "handle", set: () => true }));
    trail = outer;
    return { kind: "unknown", trail: called };
  }

  function operator(node: Extract<ScriptNode, { kind: "operator" }>, scope: LexicalScope, spot: Spot): Value {
    const left = evaluate(node.left, scope);
    const right = (): Value => evaluate(node.right, scope);
    if (node.operator === "<<") return callMethod(left, "add", plainCall([right()], spot), reader) ?? UNKNOWN;
    if (!/^(?:\?:|&&|\|\|)$/.test(node.operator)) return operate(node.operator, left, right());
    const truth = truthOf(left);
    const settles = node.operator !== "&&";
    if (truth !== undefined) return truth === settles ? left : right();
    const other = reader.maybe(right);
    if (node.operator === "?:") return isGuess(left) ? left : guessed(other);
    return truthOf(other) === settles ? settles : UNKNOWN;
  }

  function step(node: ScriptNode, scope: LexicalScope, spot: Spot, isStatement: boolean): Value {
    switch (node.kind) {
      case "literal":
        return textAt(node.text, spot);
      case "template":
        return joined(node.pieces.map((piece) => evaluate(piece, scope)));
      case "name":
        return lookUp(node.name, scope, spot);
      case "member":
        return member(evaluate(node.of, scope), nameIn(node.name, scope), spot);
      case "block":
        return { kind: "closure", block: node, scope };
      case "call":
        return call(node, scope, spot, isStatement);
      case "operator":
        return operator(node, scope, spot);
      case "list": {
        const { named, values, closure } = callFrom(node, scope, spot);
        return node.isMap ? tableOf(named) : listOf(closure ? [...values, closure] : [...values]);
      }
      case "if": {
        const truth = truthOf(evaluate(node.test, scope));
        if (truth !== undefined) return branch(truth ? node.yes : node.no, scope);
        const [yes = null, no = null] = reader.maybe(() => [node.yes, node.no].map((body) => branch(body, scope)));
        return guessed(is(no, "text") ? no : yes);
      }
      case "assign": {
        const value = evaluate(node.value, scope);
        assign(node.target, value, scope, spot);
        tellOfClasspath(node, scope, spot);
        return value;
      }
      case "return": {
        const value = evaluate(node.value, scope);
        frame.result = frame.ended === false ? guessed(value) : value;
        frame.ended = doubts === frame.doubts;
        return value;
      }
      case "other":
        reader.maybe(() => sequence(node.inside, scope));
        ask(scope, ({ delegate }) => delegate?.call?.(UNKNOWN_SYNTAX, plainCall([], spot)));
        return UNKNOWN;
      default:
        scope.variables.set(node.name, declared(node.kind, node.value, scope));
        return null;
    }
  }

  function declared(kind: string, node: ScriptNode, scope: LexicalScope): Value {
    if (kind === "declare" || node.kind !== "block") return evaluate(node, scope);
    if (kind === "function") return { kind: "closure", block: node, scope, isFunction: true };
    const members = node.body.filter((each) => "name" in each && "value" in each);
    const { variables } = reader.script(scope.path, members, { kind: "handle" }, scope);
    return { kind: "table", entries: variables };
  }

  function evaluate(node: ScriptNode, scope: LexicalScope, isStatement = false): Value {
    if (depth >= MAX_NESTING * 2) throw new GateError("too-deep", "A Gradle script is nested too deep to follow.");
    depth++;
    const value = step(node, scope, { path: scope.path, at: node.at }, isStatement);
    depth--;
    // Whatever is done with a collection takes longer the larger it is.
    reader.spend(1 + ((is(value, "list") ? value.items.length : is(value, "table") ? value.entries.size : 0) >> 4));
    return value;
  }

  return reader;
}

function plainCall(values: readonly Value[], spot: Spot): Call {
  return { spot, values, named: new Map(), closure: undefined };
}
