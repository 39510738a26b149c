import { relativeToFile } from "../../../files/paths.ts";
import { uniqueBy } from "../../../model/collections.ts";
import { someOf } from "../../../model/text.ts";
import type { Revision } from "../../editor.ts";
import type { SourceFile } from "../../parser.ts";
import type { Text } from "./script/values.ts";

/** Writes `to` where each version was written. Undefined when one is put together from pieces. */
export function rewritten(
  file: SourceFile,
  versions: readonly Text[],
  to: string,
  subject: string,
): Revision | undefined {
  const edits = versions.flatMap(({ text, pieces: [first, ...more], isGuess }) => {
    if (!first?.spot || more.length > 0 || isGuess) return [];
    const { path, at } = first.spot;
    const prefix = text.endsWith(".+") ? [...to.split(".", text.split(".").length - 1), "+"].join(".") : undefined;
    return { path: relativeToFile(file, path), start: at, end: at + text.length, text: prefix ?? to };
  });
  if (edits.length === 0 || edits.length < versions.length) return undefined;
  const summary = `Raise ${subject} to ${to} in ${someOf(edits.map(({ path }) => path))}.`;
  return { kind: "raise", edits: uniqueBy(edits, ({ path, start }) => `${start} ${path}`), summary };
}
