import { escapeMarkup } from "../model/entities.ts";
import { plainLines } from "../model/text.ts";

/** HTML or XML that is ready to write. Only this module's functions make it from outside text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** `false`, `null` and `undefined` write nothing, so that a part can be conditional. */
export type MarkupPart = Markup | string | number | false | null | undefined | readonly MarkupPart[];

// XML can't hold these, even as references.
const NOT_CHARACTERS = /[\p{Cs}\ufffe\uffff]/gu;

/** A template whose strings are escaped, for an element's content or a quoted attribute. */
export function markup(literals: TemplateStringsArray, ...parts: readonly MarkupPart[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(parts[index])).join(""));
}

function sourceOf(part: MarkupPart): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === "number") return String(part);
  if (!part) return "";
  if (typeof part !== "string") return part.map(sourceOf).join("");
  return escapeMarkup(plainLines(part).replace(NOT_CHARACTERS, "\ufffd"));
}
