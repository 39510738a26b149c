import { withCommentsBlank, type XmlElement } from "../../../syntax/xml.ts";
import type { TextEdit } from "../../editor.ts";
import type { MsBuildFiles } from "./files.ts";
import type { Assignment } from "./items.ts";

/** The setting that holds the text itself, behind any properties that only pass it on. */
export function originOf(setting: Assignment): Assignment {
  let origin = setting;
  while (origin.source) origin = origin.source;
  return origin;
}

/** Puts `value` in place of a setting's, and leaves the space and comments around it. The edit's path is a full one. */
export function replacement(
  files: MsBuildFiles,
  { file, element, attribute }: Pick<Assignment, "file" | "element" | "attribute">,
  value: string,
): TextEdit {
  const text = files.text(file);
  let [start, end] = [element.start, element.end];
  if (attribute !== undefined) {
    const open = tagStart(text, element);
    for (const found of text.slice(open, element.start).matchAll(/\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')/g)) {
      const close = open + found.index + found[0].length;
      if (found[1] === attribute) [start, end] = [close - (found[2]?.length ?? 0) + 1, close - 1];
    }
  }
  const old = withCommentsBlank(text.slice(start, end));
  const from = start + old.length - old.trimStart().length;
  return { path: file, start: from, end: from + old.trim().length, text: value };
}

/** Adds an element before `next`, on a line of its own where that has one. */
export function insertion(files: MsBuildFiles, next: { file: string; element: XmlElement }, added: string): TextEdit {
  const text = files.text(next.file);
  const start = tagStart(text, next.element);
  const indent = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return { path: next.file, start, end: start, text: indent.trim() === "" ? `${added}\n${indent}` : added };
}

/** An attribute's value can't hold a `<`. */
function tagStart(text: string, { start }: XmlElement): number {
  return text.lastIndexOf("<", start - 1);
}
