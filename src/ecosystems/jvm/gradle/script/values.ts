import type { BlockNode, ScriptNode } from "./nodes.ts";

/** An offset in a file, by its path in the tree. */
export interface Spot {
  readonly path: string;
  readonly at: number;
}

/** A string that remembers where each piece of it was written. */
export interface Text {
  readonly kind: "text";
  readonly text: string;
  readonly pieces: readonly { readonly text: string; readonly spot?: Spot | undefined }[];
  /** It is one of several that the script may give. */
  readonly isGuess?: boolean | undefined;
}

export interface List {
  readonly kind: "list";
  readonly items: Value[];
  isGuess?: boolean | undefined;
}

export interface MapValue {
  readonly kind: "table";
  readonly entries: Map<string, Value>;
  /** It may hold other entries too. */
  isGuess?: boolean | undefined;
}

export interface Closure {
  readonly kind: "closure";
  readonly block: BlockNode;
  readonly scope: LexicalScope;
  /** A function sees the delegates of its caller, as a Kotlin extension does its receiver. */
  readonly isFunction?: boolean;
}

export interface Unknown {
  readonly kind: "unknown";
  /** The names that led to it, as in `kotlin.sourceSets.commonMain`. */
  readonly trail: string;
}

/** One of Gradle's objects. Each method gives undefined for a name that is not its own. */
export interface Handle {
  readonly kind: "handle";
  readonly get?: (name: string, spot: Spot) => Value | undefined;
  set?(name: string, value: Value, spot: Spot): true | undefined;
  call?(name: string, call: Call): Value | undefined;
}

export type Value = Text | List | MapValue | Closure | Unknown | Handle | boolean | null;

export interface Call {
  readonly spot: Spot;
  /** Without the named ones, and without a closure at the end. */
  readonly values: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly closure: Closure | undefined;
  readonly type?: string | undefined;
  /** It is made for its effect, and not for a value. */
  readonly isStatement?: boolean;
}

export interface LexicalScope {
  readonly path: string;
  readonly variables: Map<string, Value>;
  readonly delegate?: Handle | undefined;
  readonly parent?: LexicalScope | undefined;
}

/** Stands in a string for a piece that is not known. */
export const HOLE = "\0";
export const UNKNOWN: Unknown = { kind: "unknown", trail: "" };
const MAX_TEXT_LENGTH = 4096;

export function is<Kind extends Extract<Value, object>["kind"]>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return typeof value === "object" && value?.kind === kind;
}

export function textAt(text: string, spot?: Spot): Text {
  return { kind: "text", text, pieces: [{ text, spot }] };
}

export function listOf(items: Value[], isGuess?: boolean): List {
  return { kind: "list", items, isGuess };
}

export function tableOf(entries: Iterable<readonly [string, Value]> = [], isGuess?: boolean): MapValue {
  return { kind: "table", entries: new Map(entries), isGuess };
}

export function joined(values: readonly Value[]): Text {
  const [only] = values;
  if (values.length === 1 && is(only, "text") && only.text.length <= MAX_TEXT_LENGTH) return only;
  const texts = values.map((value) => (is(value, "text") ? value : textAt(HOLE)));
  const pieces = texts.flatMap((text) => text.pieces).filter(({ text }) => text !== "");
  const text = pieces.map((piece) => piece.text).join("");
  const isGuess = texts.some((each) => each.isGuess);
  return text.length > MAX_TEXT_LENGTH ? textAt(HOLE) : { kind: "text", text, pieces, isGuess };
}

export function sliced(whole: Text, start: number, end: number = whole.text.length): Text {
  let offset = 0;
  const pieces = whole.pieces.flatMap(({ text, spot }) => {
    const from = Math.max(0, start - offset);
    const part = text.slice(from, Math.max(0, end - offset));
    offset += text.length;
    return part ? [{ text: part, spot: spot && { path: spot.path, at: spot.at + from } }] : [];
  });
  return { ...whole, text: whole.text.slice(start, end), pieces };
}

export function split(whole: Text, separator: string): Text[] {
  let start = 0;
  return whole.text.split(separator).map(({ length }) => {
    const part = sliced(whole, start, start + length);
    start += length + separator.length;
    return part;
  });
}

/** Undefined unless all of the string is known. */
export function known(value: Value | undefined): string | undefined {
  return is(value, "text") && !value.text.includes(HOLE) ? value.text : undefined;
}

export function isGuess(value: Value | undefined): boolean {
  return (is(value, "text") || is(value, "list") || is(value, "table")) && value.isGuess === true;
}

export function guessed(value: Value): Value {
  if (is(value, "text") || is(value, "list")) return { ...value, isGuess: true };
  if (is(value, "table"))
    return tableOf(
      [...value.entries].map(([key, item]) => [key, is(item, "table") ? item : guessed(item)]),
      true,
    );
  return is(value, "closure") ? value : UNKNOWN;
}

/** The values themselves, and the items of lists among them. What may not be all ends in an unknown one. */
export function flattened(values: readonly Value[]): Value[] {
  const seen = new Set<List>();
  const open = (value: Value): Value[] => {
    if (!is(value, "list")) return [value];
    if (seen.has(value)) return [];
    seen.add(value);
    return [...value.items.flatMap(open), ...(value.isGuess ? [UNKNOWN] : [])];
  };
  return values.flatMap(open);
}

/** Groovy's truth. Undefined when it is not known. */
export function truthOf(value: Value): boolean | undefined {
  if (value === null || typeof value === "boolean") return value === true;
  if (isGuess(value) || value.kind === "unknown") return undefined;
  if (value.kind === "text") return known(value) === undefined ? undefined : value.text !== "";
  return value.kind === "list" ? value.items.length > 0 : value.kind !== "table" || value.entries.size > 0;
}

export function areEqual(a: Value, b: Value): boolean | undefined {
  if (truthOf(a) === undefined || truthOf(b) === undefined) return undefined;
  if (is(a, "text") && is(b, "text")) return a.text === b.text;
  if (a === b || a === null || b === null) return a === b;
  return is(a, "handle") && is(b, "handle") ? false : undefined;
}

/** Follows scripts on paper: it works out values and tells handles of calls, and does nothing else. */
export interface ScriptReader {
  script(path: string, body: readonly ScriptNode[], delegate: Handle, parent?: LexicalScope): LexicalScope;
  run(closure: Closure | undefined, values?: readonly Value[], delegate?: Handle): Value;
  /** Reads code that may or may not run. */
  maybe<Result>(read: () => Result): Result;
  isInDoubt(): boolean;
  /** The names of the unknown blocks around the code that is being read, as in `kotlin.sourceSets`. */
  trail(): string;
  /** Counts work towards the limit. */
  spend(steps: number): void;
}

/** A call's named arguments, which may also come as a map in first place. */
export function optionsOf({ values: [first], named }: Pick<Call, "values" | "named">): ReadonlyMap<string, Value> {
  return is(first, "table") ? first.entries : named;
}
