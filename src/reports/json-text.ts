import { chunk } from "../model/collections.ts";
import { COMMAND_START, LAYOUT_MARKS } from "../model/text.ts";

// What JSON.stringify leaves as it is, and a terminal or a CI runner would obey. All of it can only be inside a string.
const ACTIVE = new RegExp(String.raw`[\u007f-\u009f${LAYOUT_MARKS}]|#${COMMAND_START}`, "gi");
const ITEMS_AT_ONCE = 16;

/** A whole JSON document that is safe to print in a terminal or a CI log. */
export function jsonText(value: unknown): string {
  // Going through bytes leaves one flat copy of each piece, at a byte a character where it can be.
  return Array.from(piecesOf(value), (piece) => Buffer.from(piece).toString()).join("");
}

/** Escapes control characters and log commands without changing the parsed value. */
export function defuseJson(json: string): string {
  return json.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A report's lists are written a few items at a time, so that no step but the last copies the whole text. */
function* piecesOf(value: unknown): Generator<string, void, void> {
  const written = (part: unknown): string => defuseJson(JSON.stringify(part, null, 2));
  const fields: [string, unknown][] =
    value?.constructor === Object ? Object.entries(value).filter(([, one]) => one !== undefined) : [];
  if (fields.length === 0) return yield `${written(value)}\n`;
  for (const [index, [name, field]] of fields.entries()) {
    yield index === 0 ? "{" : ",";
    // A part is indented by writing it inside brackets, which are then cut off.
    if (!Array.isArray(field) || field.length === 0) yield written({ [name]: field }).slice(1, -"\n}".length);
    else {
      yield `\n  ${written(name)}: `;
      for (const [at, items] of chunk(field, ITEMS_AT_ONCE).entries())
        yield `${at === 0 ? "[" : ","}${written([items]).slice("[\n  [".length, -"\n  ]\n]".length)}`;
      yield "\n  ]";
    }
  }
  yield "\n}\n";
}
