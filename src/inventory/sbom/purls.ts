import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { INVISIBLE } from "../../model/purl.ts";
import { wrongShape } from "../../syntax/problems.ts";
import { type Component, fromSbom } from "./components.ts";

/** A PURL ends at a space, a quote or a column's separator. Only a list of extras may hold a comma. */
const PURL = /pkg:(?:\[[\w ,.-]{1,200}\]|(?![([]pkg:)[^\s"'`\p{Pi}\p{Pf}„<>|;,\\])+/giu;
const HEADING = /\b(?:purls?|package[ _-]?urls?)\b|^```/i;

/**
 * PURLs as they are typed, or pasted from JSON, a spreadsheet or a ticket. A `#` starts a comment at the start of a line
 * or after a space; inside a PURL it starts a subpath.
 */
export function parse(file: SourceFile): Parsed {
  const components: Component[] = [];
  const lines = file.text.replace(INVISIBLE, "").split("\n");
  for (const [index, text] of lines.entries()) {
    const [content, line] = [text.replace(/(?:^|\s)(?:#|\/\/).*/s, "").trim(), index + 1];
    const purls = content.match(PURL) ?? [];
    for (const purl of purls) components.push({ purl: withoutPunctuation(purl), line });
    const isDecoration = !/[\p{L}\d]/u.test(content) || (components.length === 0 && HEADING.test(content));
    if (purls.length === 0 && !isDecoration) components.push({ name: content, purl: "", line });
  }
  const first = lines.findIndex((text) => !/^\s*(?:#|$)/.test(text));
  if (first !== -1 && !components.some(({ purl }) => purl))
    throw wrongShape("a list of PURLs", "no line holds `pkg:`", first + 1);
  return fromSbom({ components, dependencies: [] });
}

/** What closes a sentence, a list or Markdown's emphasis. A lone `*` after a dot or `@` is a range, and stays. */
function withoutPunctuation(purl: string): string {
  return purl.replace(/\]\(.*/s, "").replace(/(?<=[\p{L}\d])(?!\.\*)[.:!?*_)\]}]{1,8}$/u, "");
}
