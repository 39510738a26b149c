// The comments around an entry of another scanner's file, where people give their reasons. Lines count from 1.
import { textOf } from "../../syntax/document.ts";

export function commentAt(lines: readonly string[], line: number): string | undefined {
  return commentOn(lines[line - 1] ?? "") ?? commentAbove(lines, line);
}

export function commentOn(line: string): string | undefined {
  return textOf(/\s#+(.*)/.exec(line)?.[1]?.trim());
}

export function commentAbove(lines: readonly string[], line: number): string | undefined {
  let first = line - 1;
  while (lines[first - 1]?.trimStart().startsWith("#")) first--;
  const words = lines.slice(first, line - 1).map((text) => text.trim().replace(/^#+/, "").trim());
  return textOf(words.filter(Boolean).join(" "));
}

/** The lines that are indented further than this one, with their comments. */
export function linesUnder(lines: readonly string[], line: number): string[] {
  const depth = lines[line - 1]?.search(/\S/) ?? 0;
  let end = line;
  while (end < lines.length && /^\s*(-.*)?$/s.test(lines[end]?.slice(0, depth + 1) ?? "")) end++;
  return lines.slice(line, end);
}
