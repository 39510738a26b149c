import { COMMAND_START, LAYOUT_MARKS } from "../model/text.ts";

// What JSON.stringify leaves as it is, and a terminal or a CI runner would obey. All of it can only be inside a string.
const ACTIVE = new RegExp(String.raw`[\u007f-\u009f${LAYOUT_MARKS}]|#${COMMAND_START}`, "gi");

/** A whole JSON document that is safe to print in a terminal or a CI log. */
export function jsonText(value: unknown): string {
  // Going through bytes leaves one flat copy of each piece, at a byte a character where it can be.
  return Array.from(piecesOf(value), (piece) => Buffer.from(piece).toString()).join("");
}

/** Escapes control characters and log commands without changing the parsed value. */
export function defuseJson(json: string): string {
  return json.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A report's lists are written an item at a time, so that no step but the last copies the whole text. */
function* piecesOf(value: unknown): Generator<string, void, void> {
  const written = (part: unknown, indent: string): string =>
    defuseJson(JSON.stringify(part, null, 2)).replaceAll("\n", `\n${indent}`);
  const fields = value?.constructor === Object ? Object.entries(value).filter(([, one]) => one !== undefined) : [];
  if (fields.length === 0) return yield `${written(value, "")}\n`;
  for (const [index, [name, field]] of fields.entries()) {
    yield `${index === 0 ? "{" : ","}\n  ${written(name, "")}: `;
    if (!Array.isArray(field) || field.length === 0) yield written(field, "  ");
    else {
      for (const [at, item] of field.entries()) yield `${at === 0 ? "[" : ","}\n    ${written(item ?? null, "    ")}`;
      yield "\n  ]";
    }
  }
  yield "\n}\n";
}
