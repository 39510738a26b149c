import { unique } from "./collections.ts";

/** For a character class: line separators, and the marks that reorder text on screen. */
export const LAYOUT_MARKS = String.raw`\u2028\u2029\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069`;
/** What makes a CI runner's command of the `##` before it. */
export const COMMAND_START = String.raw`(?=(?:vso|teamcity)?\[)`;
const UNPRINTABLE = new RegExp(`[\\p{Cc}${LAYOUT_MARKS}]+`, "gu");
const COMMAND = new RegExp(`##${COMMAND_START}`, "gi");
const MAX_NAMED = 3;

/**
 * One line of outside text that is safe in a terminal or a CI log. GitHub's runner obeys `##[command]` anywhere in a
 * line and `::command::` at its start; Azure's obeys `##vso[command]`, and TeamCity `##teamcity[command]`.
 */
export function plainLine(text: string): string {
  return text.replace(UNPRINTABLE, " ").trim().replace(COMMAND, "## ").replace(/^::/, ": :");
}

/** As {@link plainLine}, for each line of a text, keeping its indentation. */
export function plainLines(text: string): string {
  return text
    .split("\n")
    .map((line) => " ".repeat(line.search(/[^ ]|$/)) + plainLine(line))
    .join("\n");
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `1 package`, `1,845 packages`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}

/** `a, b, c and 2 more`. */
export function someOf(items: readonly string[]): string {
  const distinct = unique(items);
  const named = distinct.slice(0, MAX_NAMED).join(", ");
  return distinct.length > MAX_NAMED ? `${named} and ${distinct.length - MAX_NAMED} more` : named;
}

/** Code-unit order, which is the same on every machine. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Quoted for a POSIX shell, where it needs to be. */
export function shellWord(word: string): string {
  return /^[\w@./][\w@./:+=,-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** `*` stands for any text, slashes included. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.slice(from).endsWith(last);
}

/** Undoes the `%20` escapes of printable ASCII. Unlike `decodeURIComponent`, it leaves the rest and never throws. */
export function unescapeAscii(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
}

export function isGitHash(text: string): boolean {
  return /^(?:[\da-f]{40}|[\da-f]{64})$/.test(text);
}
