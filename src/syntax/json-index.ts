import { MAX_NESTING } from "../model/limits.ts";
import type { Document } from "./document.ts";
import { lineCounter } from "./lines.ts";
import { locator, NONE, Outline } from "./outline.ts";
import { tooDeep } from "./problems.ts";

/** Up to and with the next bracket, comma or string that has an escape. A regular expression is quick from the start. */
const TO_MARK = /[^"[\]{},]*(?:"[^"\\]*"[^"[\]{},]*){0,2}./sy;
const SPACES = /\s*/y;

/**
 * Notes where each member starts, which JSON.parse doesn't tell, and enforces the nesting limit. It judges nothing else.
 * Give the result the parsed value, and it gives the lines.
 */
export function indexJson(text: string): (value: unknown) => Document["lineOf"] {
  // A member's position is that of the spaces before it.
  const outline = new Outline();
  const lineAt = lineCounter(text);
  outline.add(0);
  for (TO_MARK.lastIndex = 0; TO_MARK.test(text); ) {
    const next = TO_MARK.lastIndex;
    const mark = text[next - 1];
    if (mark === ",") outline.add(next);
    else if (mark === "}" || mark === "]") outline.close();
    else if (mark === '"') TO_MARK.lastIndex = endOfString(text, next - 1) + 1;
    else if (mark === "{" || mark === "[") {
      if (outline.open() > MAX_NESTING) throw tooDeep(lineAt(next - 1));
      outline.add(next);
    }
  }
  const startOf = (position: number): number => {
    SPACES.lastIndex = position;
    SPACES.test(text);
    return SPACES.lastIndex;
  };
  const keyAt = (position: number): string => {
    const start = startOf(position);
    if (text[start] !== '"') return "";
    const key = text.slice(start + 1, endOfString(text, start));
    return key.includes("\\") ? String(JSON.parse(`"${key}"`)) : key;
  };
  return (value) => locator(outline, [value], keyAt, (position) => lineAt(startOf(position)));
}

function endOfString(text: string, start: number): number {
  let end = start;
  let before: number;
  do {
    before = end = text.indexOf('"', end + 1);
    do before--;
    while (text[before] === "\\");
  } while (end !== NONE && (end - before) % 2 === 0);
  return end === NONE ? text.length : end;
}
