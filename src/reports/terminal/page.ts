import picocolors from "picocolors";
import { plainLine, plainLines, plural, truncate } from "../../model/text.ts";
import type { RenderOptions } from "../formats.ts";
import { cutToWidth, widthOf } from "./width.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Text, alone or with its styles. */
export type StyledText = string | readonly [text: string, ...styles: Style[]];

const DEFAULT_WIDTH = 100;
const NARROWEST = 30;
/** Longer lines of prose are hard to read, however wide the terminal. */
const WIDEST_PROSE = 120;
const SHORT_SPAN = 24;
const LONGEST_SPAN = 2000;
const GUTTER = 2;

/** Collects a terminal report. Every way in cleans its text, so callers pass outside data as it is. */
export class Page {
  /** Nothing is left out for brevity. */
  readonly all: boolean;
  readonly #width: number;
  readonly #colors: ReturnType<typeof picocolors.createColors>;
  readonly #lines: string[] = [];
  readonly #tips = new Set<string>();

  constructor({ color = false, width, all = false }: RenderOptions) {
    this.all = all;
    this.#width = Math.max(NARROWEST, width || DEFAULT_WIDTH);
    this.#colors = picocolors.createColors(color);
  }

  /** Wraps at spaces only, so that a path, an id or a URL can be copied whole. A short span stays on one line. */
  paragraph(indent: number, spans: readonly StyledText[], hanging = 0): void {
    const limit = Math.min(this.#width, WIDEST_PROSE);
    let [line, margin, used] = ["", indent, indent];
    for (const span of spans) {
      let run = "";
      const endRun = (): string => (line && run ? `${line} ` : line) + this.#paint(run, span);
      for (const word of wordsOf(span, Math.min(SHORT_SPAN, limit - indent - hanging))) {
        if (used > margin && used + 1 + widthOf(word) > limit) {
          this.#lines.push(" ".repeat(margin) + endRun());
          [line, run, margin, used] = ["", "", indent + hanging, indent + hanging];
        }
        // A word that lands first on a line is cleaned again, since `::` is a command only there.
        const placed = used > margin ? word : plainLine(word);
        used += (used > margin ? 1 : 0) + widthOf(placed);
        run += run ? ` ${placed}` : placed;
      }
      line = endRun();
    }
    if (line) this.#lines.push(" ".repeat(margin) + line);
  }

  /** A command or a file's text: its indentation is kept and it is never wrapped. */
  verbatim(indent: number, text: string): void {
    const lines = plainLines(text.trimEnd()).split("\n");
    for (const line of lines) this.#lines.push(" ".repeat(indent) + this.#colors.cyan(line));
  }

  /**
   * Aligned columns. Cells that don't fit follow on a line of their own.
   * With `leastForLast`, the last column is cut to fit, and left out when it would be narrower than that.
   */
  table(indent: number, rows: readonly (readonly StyledText[])[], leastForLast?: number): void {
    const widths = columnWidths(rows).slice(0, leastForLast === undefined ? undefined : -1);
    const roomAfter = (count: number): number =>
      widths.slice(0, count).reduce((room, width) => room - width, this.#width - indent);
    const aligned = widths.filter((_, column) => roomAfter(column + 1) + GUTTER >= 0);
    const room = roomAfter(aligned.length);
    for (const row of rows) {
      const needed = row.slice(0, widths.length);
      const rest = needed.slice(aligned.length);
      if (aligned.length < widths.length / 2) this.paragraph(indent, needed, 2);
      else if (widthOf(rest.map(textOf).join("  ")) > room) {
        this.#row(indent, needed.slice(0, aligned.length), aligned, room);
        this.paragraph(indent + 2, rest);
      } else this.#row(indent, rest.length === 0 && room >= (leastForLast ?? 0) ? row : needed, aligned, room);
    }
  }

  /** Whether a table of these rows has one line for each. */
  fits(indent: number, rows: readonly (readonly StyledText[])[]): boolean {
    return columnWidths(rows).reduce((used, width) => used + width, indent - GUTTER) <= this.#width;
  }

  /** As `some`, under a heading. With no items it writes nothing. */
  list<Item>(title: StyledText, items: readonly Item[], few: number, write: (item: Item) => void): void {
    if (items.length > 0) this.heading(...(typeof title === "string" ? ([title] as const) : title));
    this.some(2, items, few, write);
  }

  /** Writes the first few items, or every one under `all`, and says how many are left. */
  some<Item>(indent: number, items: readonly Item[], few: number, write: (item: Item) => void): void {
    const shown = this.first(items, few);
    for (const item of shown) write(item);
    this.more(indent, items.length - shown.length);
  }

  /** One item over is shown too: it takes no more room than the line that would stand for it. */
  first<Item>(items: readonly Item[], few: number): readonly Item[] {
    return this.all || items.length <= few + 1 ? items : items.slice(0, few);
  }

  more(indent: number, count: number, one = "more", many = one): void {
    if (count > 0) this.paragraph(indent, [[`… and ${plural(count, one, many)} (--all lists them)`, "dim"]], 2);
  }

  /** A tip that several sections could give is given by the first. */
  tip(indent: number, text: string): void {
    if (!this.#tips.has(text)) this.paragraph(indent, [[text, "dim"]]);
    this.#tips.add(text);
  }

  heading(text: string, ...styles: Style[]): void {
    this.gap();
    this.paragraph(0, [[text, "bold", ...styles]]);
  }

  gap(): void {
    if (this.#lines.at(-1)) this.#lines.push("");
  }

  get height(): number {
    return this.#lines.length;
  }

  toString(): string {
    return `${this.#lines.join("\n")}\n`;
  }

  #row(indent: number, row: readonly StyledText[], widths: readonly number[], room: number): void {
    const cells = row.map((cell, column) => {
      const [text, width] = [textOf(cell), widths[column]];
      if (width === undefined) return this.#paint(cutToWidth(text, room), cell) + " ".repeat(GUTTER);
      return this.#paint(text, cell) + " ".repeat(width - widthOf(text));
    });
    this.#lines.push((" ".repeat(indent) + cells.join("")).trimEnd());
  }

  #paint(text: string, span: StyledText): string {
    if (typeof span === "string" || text === "") return text;
    const [, ...styles] = span;
    return styles.reduce((painted, style) => this.#colors[style](painted), text);
  }
}

/** With the gutter that follows. A column that is empty in every row takes no room. */
function columnWidths(rows: readonly (readonly StyledText[])[]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(textOf(cell)));
  }
  return widths.map((width) => width && width + GUTTER);
}

/** A command that a message quotes in backticks counts as one word. */
function wordsOf(span: StyledText, unbroken: number): string[] {
  const words = truncate(textOf(span), LONGEST_SPAN).match(/(?:`[^`]*`|\S)+/g) ?? [];
  const whole = words.join(" ");
  return whole !== "" && widthOf(whole) <= unbroken ? [whole] : words;
}

function textOf(span: StyledText): string {
  return plainLine(typeof span === "string" ? span : span[0]);
}
