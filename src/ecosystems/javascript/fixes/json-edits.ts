import { type Node, parseTree } from "jsonc-parser";
import { groupBy } from "../../../model/collections.ts";
import type { Replacement } from "../../../syntax/edits.ts";
import { type KeyedValue, nested } from "./keyed-values.ts";

/** Replaces values and adds what is missing, and leaves all else as it is. Undefined for one that can't be reached. */
export function jsonEdits(text: string, settings: readonly KeyedValue[]): (Replacement | undefined)[] {
  return inJson(text, parseTree(text), settings, 0);
}

function inJson(
  text: string,
  node: Node | undefined,
  settings: readonly KeyedValue[],
  depth: number,
): (Replacement | undefined)[] {
  const whole = settings.find(({ keys }) => keys.length === depth);
  if (whole && node?.type === "string") {
    return [{ start: node.offset, end: node.offset + node.length, text: JSON.stringify(whole.value) }];
  }
  if (whole || node?.type !== "object") return [undefined];
  const members = new Map(node.children?.map(({ children: [key, value] = [] }) => [String(key?.value), value]));
  const missing = settings.filter(({ keys }) => !members.has(keys[depth] ?? ""));
  const present = groupBy(settings, ({ keys }) => members.get(keys[depth] ?? ""));
  const edits = [...present].flatMap(([value, below]) => (value ? inJson(text, value, below, depth + 1) : []));
  if (missing.length === 0) return edits;

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "";
  const added = JSON.stringify(nested(missing, depth), null, unit).replaceAll("\n", `\n${unit.repeat(depth)}`);
  const last = node.children?.at(-1);
  const end = last ? last.offset + last.length : node.offset + node.length;
  const tail = `,${added.slice(1, -1).trimEnd()}`;
  return [...edits, last ? { start: end, end, text: tail } : { start: node.offset, end, text: added }];
}
