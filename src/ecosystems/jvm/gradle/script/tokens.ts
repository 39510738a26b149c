import { MAX_NESTING } from "../../../../model/limits.ts";
import { lineCounter } from "../../../../syntax/lines.ts";
import { syntaxError, tooDeep } from "../../../../syntax/problems.ts";

export type Language = "Groovy" | "Kotlin" | "Scala";

export interface Token {
  /** A `group` is a pair of brackets, and its `text` is the opening one. */
  readonly kind: "word" | "number" | "string" | "symbol" | "group";
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly startsLine: boolean;
  /** What a group holds. For a string, its literal pieces, and a group for each interpolation. */
  readonly inner: readonly Token[];
}

const BLANK = /\s+|\\\n|\/\/.*|^#!.*/y;
// Anything past Latin-1's symbols counts as a letter, since `\p{L}` takes longer to compile than a script to read.
const WORD = /[A-Za-z_$\xc0-\uffff][\w$\xc0-\uffff]*|`[^`\n]+`/y;
const NUMBER = /\d\w*(?:\.\d\w*)*/y;
const SYMBOL = /[=!]==|==~|\+\+=|[?*]\.|\?:|::|:=|->|&&|\|\||<<|\+\+|--|\.\.|!!|=~|%{1,3}|[=!<>+*/-]=|[^]/y;
const SLASHY = /\/(?:\\.|[^\\/\n]){1,1000}\//y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const NONE: readonly Token[] = [];

/** Comments are dropped. Throws for a bracket, string or comment that is not closed. */
export function tokenize(source: string, language: Language): readonly Token[] {
  const lineAt = lineCounter(source);
  const isGroovy = language === "Groovy";
  let at = 0;

  const unclosed = (what: string, start: number): Error =>
    syntaxError(language, `${what} is not closed`, lineAt(start));
  const take = (pattern: RegExp): string | undefined => {
    const start = (pattern.lastIndex = at);
    if (!pattern.test(source)) return undefined;
    at = pattern.lastIndex;
    return source.slice(start, at);
  };
  const token = (kind: Token["kind"], text: string, start: number, inner = NONE, startsLine = false): Token => {
    return { kind, text, start, end: at, startsLine, inner };
  };

  function skipComment(): void {
    const start = at;
    const marks = isGroovy ? /\*\//g : /\*\/|\/\*/g;
    marks.lastIndex = at + 2;
    for (let open = 1; open > 0; at = marks.lastIndex) {
      const mark = marks.exec(source);
      if (!mark) throw unclosed("a comment", start);
      open += mark[0] === "/*" ? 1 : -1;
    }
  }

  function stringPieces(quote: string, interpolates: boolean, depth: number): Token[] {
    const opening = at;
    const closing = quote === "$/" ? "/$" : quote;
    const hasEscapes = quote.length === 1 || (isGroovy && quote !== "$/");
    const name = isGroovy ? /[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*/y : /[A-Za-z_]\w*/y;
    const pieces: Token[] = [];
    at += quote.length;
    let start = at;
    const flush = (): unknown => at > start && pieces.push(token("string", source.slice(start, at), start));
    while (!source.startsWith(closing, at) || (quote === '"""' && source[at + 3] === '"')) {
      if (at >= source.length || (quote.length === 1 && source[at] === "\n")) throw unclosed("a string", opening);
      if (hasEscapes && source[at] === "\\") {
        flush();
        start = at + 1;
        at += 2;
      } else if (interpolates && source[at] === "$" && /[{A-Za-z_]/.test(source.charAt(at + 1))) {
        flush();
        start = ++at;
        const names = take(name)?.split(/(\.)/);
        const inner = names?.map((text) => token(text === "." ? "symbol" : "word", text, start));
        pieces.push(token("group", "{", start, inner ?? group(source.charAt(at++), depth + 1)));
        start = at;
      } else at++;
    }
    flush();
    at += closing.length;
    return pieces;
  }

  function next(last: Token | undefined, depth: number): [Token["kind"], string, Token[]?] {
    const first = source.charAt(at);
    if (CLOSERS[first]) return ["group", first, group(source.charAt(at++), depth + 1)];
    const isScala = language === "Scala";
    const quote = take(isScala ? /"""|"/y : isGroovy ? /"""|'''|["']|\$\//y : /"""|["']/y);
    if (quote) {
      at -= quote.length;
      const interpolates = isScala ? last?.kind === "word" && last.end === at : quote.startsWith('"');
      return ["string", quote, stringPieces(quote, interpolates, depth)];
    }
    const expectsValue = !last || last.kind === "symbol" || last.text === "return" || last.text === "case";
    const isCommand = last?.kind === "word" && last.end < at && source[at + 1] !== " ";
    if (isGroovy && (expectsValue || isCommand) && take(SLASHY)) return ["symbol", "/"];
    if (isScala && take(/'\\?.'/y)) return ["symbol", "'"];
    const word = take(WORD);
    if (word) return ["word", word.replaceAll("`", "")];
    const number = take(NUMBER);
    return number ? ["number", number] : ["symbol", take(SYMBOL) ?? ""];
  }

  function group(opener: string, depth: number): Token[] {
    const opening = at;
    if (depth > MAX_NESTING) throw tooDeep(lineAt(at));
    const tokens: Token[] = [];
    let startsLine = true;
    while (at < source.length) {
      const start = at;
      const blank = take(BLANK);
      if (blank) startsLine ||= blank.includes("\n") && blank !== "\\\n";
      else if (source.startsWith("/*", at)) skipComment();
      else if (")]}".includes(source.charAt(at))) {
        if (source[at++] === CLOSERS[opener]) return tokens;
        throw syntaxError(language, "a bracket closes nothing", lineAt(start));
      } else {
        const [kind, text, inner] = next(tokens.at(-1), depth);
        tokens.push(token(kind, text, start, inner, startsLine));
        startsLine = false;
      }
    }
    if (opener) throw unclosed("a bracket", opening - 1);
    return tokens;
  }

  return group("", 0);
}
