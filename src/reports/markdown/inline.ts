import { plainLine, plainLines, truncate } from "../../model/text.ts";

const LONGEST_TEXT = 600;
const LONGEST_SNIPPET = 2000;

/**
 * What GitHub turns into a mention, reference, link, emoji or formula after it has read the Markdown, when a backslash
 * is gone. Only code is spared: `@name`, `#1`, `GH-1`, a commit's hash, `scheme:…`, `:emoji:`, a host, `$x$`.
 */
const LIVE_WORD = /[@#$`]|:\S|\/\/|www\.|gh-\d|\S\.(?!js\b)\p{L}{2}|\b(?=[a-f]{0,40}\d)[\da-f]{7,40}\b/iu;
/** A phrase in backticks counts as one word. */
const WORDS = /\(?`[^` ][^`]*`[.,;:)]{0,3}(?= |$)|[^ ]+/g;
const MARKUP = /[\\*[\]~]|(?<![a-z\d])_|_(?![a-z\d])/gi;

/** One line of outside text, which stays text in a paragraph, a list item or a table's cell. */
export function text(outside: string, longest = LONGEST_TEXT): string {
  return (clean(outside, longest).match(WORDS) ?? [])
    .map(word)
    .join(" ")
    .replace(/^[-+=>]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Outside text as inline code. A bar would end a table's cell even here, so it becomes a broken bar. */
export function code(outside: string): string {
  const content = clean(outside, LONGEST_TEXT).replaceAll("`", "'").replaceAll("|", "¦");
  return content === "" ? "" : `\`${content}\``;
}

/** `label` is Markdown, and `url` is one that we built. */
export function link(label: string, url: string | undefined): string {
  return url === undefined ? label : `[${label}](${url.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

/** A block to copy. One that is too long is left out, since part of a command is worse than none. */
export function snippet(language: string, outside: string | null, longest = LONGEST_SNIPPET): string {
  if (!outside || outside.length > longest) return "";
  const longestRun = Math.max(2, ...(outside.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${plainLines(outside.trimEnd())}\n${fence}`;
}

function clean(outside: string, longest: number): string {
  return truncate(plainLine(outside), longest);
}

function word(plain: string): string {
  if (!LIVE_WORD.test(plain)) {
    return plain
      .replace(MARKUP, "\\$&")
      .replace(/&(?=\w)/g, "&amp;")
      .replace(/<(?![\d=])/g, "&lt;")
      .replaceAll("|", "&#124;");
  }
  const [, before = "", core = "", after = ""] = /^([("]?)(.+?)([.,;:)"]{0,3})$/s.exec(plain) ?? [];
  return before + code(core.replace(/^`(\S.*)`$/s, "$1")) + after;
}
