import { MAX_NESTING } from "../model/limits.ts";
import { lineCounter } from "./lines.ts";
import { tooDeep } from "./problems.ts";

/** One statement of a Ruby program, with its comments blanked. */
export interface Statement {
  readonly text: string;
  readonly start: number;
  /** The statement that opens the block around it. */
  readonly within: Statement | undefined;
}

/** A call such as `gem "name", "~> 1.0", require: false`. */
export interface RubyCall {
  readonly line: number;
  /** Its leading strings, up to one that is computed. `start` is where the value is written, if that is in one piece. */
  readonly strings: readonly { readonly text: string; readonly start: number | undefined }[];
  /** The rest of the statement. */
  readonly options: string;
  /** What opens each block around it, the outermost first. */
  readonly blocks: readonly string[];
  readonly isConditional: boolean;
}

export interface RubyProgram {
  /** False when its blocks don't add up, so that they can't be believed. */
  readonly isBalanced: boolean;
  /** `method` is a pattern for the name, with any receiver. */
  calls(method: string): RubyCall[];
}

const NOT_CODE =
  /"[^"\n]*"|'[^'\n]*'|#.*|^=begin\b[\s\S]*?(?:^=end\b|(?![\s\S]))|^__END__$[\s\S]*|<<[-~]?(["']?)([A-Z_]+)\1.*[\s\S]*?(?:^[ \t]*\2$|(?![\s\S]))/gm;
const BOUNDARY = /"[^"\n]*"|'[^'\n]*'|[,[(\\]\s*|([\n;]|$)/g;
const OPENS_BLOCK =
  /^(?:if|unless|case|begin|while|until|for|def|class|module)\b|=\s?(?:if|unless|case|begin)\b|\bdo(?: ?\|[^|]*\|)?$/;
const CONDITION = /(?:^|=\s?)(?:if|unless|case)\b|^(?:platforms?|install_if|env)\b/;
const ARGUMENT =
  /[\s,[(\\]*(?:"([^"\n]*)"|'([^'\n]*)'|%q[<({]([\w.-]+)[>)}]|([A-Za-z_]\w*)(?=\s*(?:[,)]|$)))(?:\.freeze)?\]?/dy;
const ASSIGNMENT = /^(\w+)\s*=\s*(?:(["'])([^"'#]*)\2(?:\.freeze)?$)?/;

/** Reads what a Gemfile, a gemspec or a Podfile spells out, and runs nothing. */
export function readRuby(text: string): RubyProgram {
  const lineAt = lineCounter(text);
  const code = text.replace(NOT_CODE, (token) => (/^["']/.test(token) ? token : " ".repeat(token.length)));
  const statements: Statement[] = [];
  const open: Statement[] = [];
  const variables = new Map<string, RubyCall["strings"][number] | undefined>();
  let [from, isBalanced] = [0, true];
  for (const { 1: end, index } of code.matchAll(BOUNDARY)) {
    if (end === undefined) continue;
    const piece = code.slice(from, index).trimStart();
    const statement = { text: piece.trimEnd(), start: index - piece.length, within: open.at(-1) };
    from = index + 1;
    if (statement.text === "") continue;
    statements.push(statement);
    const [, name, quote, value] = ASSIGNMENT.exec(statement.text) ?? [];
    if (name !== undefined) {
      const start = statement.start + statement.text.indexOf(quote ?? "") + 1;
      variables.set(name, value === undefined || variables.has(name) ? undefined : { text: value, start });
    }
    if (/^end\b/.test(statement.text)) isBalanced &&= open.pop() !== undefined;
    else if (OPENS_BLOCK.test(statement.text) && !/\bend$/.test(statement.text) && open.push(statement) > MAX_NESTING) {
      throw tooDeep(lineAt(statement.start));
    }
  }

  function callAt(statement: Statement, found: RegExpExecArray): RubyCall {
    const strings: RubyCall["strings"][number][] = [];
    let at = found.index + found[0].length;
    for (; ; at = ARGUMENT.lastIndex) {
      ARGUMENT.lastIndex = at;
      const argument = ARGUMENT.exec(statement.text);
      const string = argument && stringOf(argument, statement.start);
      if (!string || /^\s*(?::|=>|\+)/.test(statement.text.slice(ARGUMENT.lastIndex))) break;
      strings.push(string);
    }
    const blocks: string[] = [];
    for (let block = statement.within; block; block = block.within) blocks.unshift(block.text);
    const options = statement.text.slice(at);
    const isConditional =
      found.index > 0 || /\s(?:if|unless)\b/.test(options) || blocks.some((block) => CONDITION.test(block));
    return { line: lineAt(statement.start + found.index), strings, options, blocks, isConditional };
  }

  function stringOf(argument: RegExpExecArray, offset: number): RubyCall["strings"][number] | undefined {
    if (argument[4] !== undefined) return variables.get(argument[4]);
    const group = [1, 2, 3].find((index) => argument[index] !== undefined) ?? 1;
    const written = argument[group] ?? "";
    const value = written.replace(/#\{(\w+)\}/g, (whole, name: string) => variables.get(name)?.text ?? whole);
    if (value.includes("#{")) return undefined;
    return { text: value, start: value === written ? offset + (argument.indices?.[group]?.[0] ?? 0) : undefined };
  }

  return {
    isBalanced: isBalanced && open.length === 0,
    calls(method) {
      const pattern = new RegExp(String.raw`(?<=^|[{|] ?|\b(?:then|else|do) )(?:${method})(?=[\s("']|$)(?!\s*=)`);
      return statements.flatMap((statement) => {
        const found = pattern.exec(statement.text);
        return found ? callAt(statement, found) : [];
      });
    },
  };
}

/** The text of a call's option, in either of Ruby's spellings. `name` is a pattern. */
export function optionIn(options: string, name: string): string | undefined {
  const value = String.raw`\[[^[\]]*\]|%[iw][[(][^[\]()]*[\])]|[^\s,)]+`;
  return new RegExp(String.raw`(?:\b(?:${name})["']?:|:(?:${name})\s*=>)\s*(${value})`).exec(options)?.[1];
}

/** The version that `"1.2.3"` or `"= 1.2.3"` pins, among the clauses of a gem's or a pod's range. */
export function pinAmongClauses(range: string): string | undefined {
  return /(?:^|,) ?(?:= ?)?(\d[\w.+-]*) ?(?:,|$)/.exec(range)?.[1];
}

/** The range that the strings after a gem's or a pod's name make. */
export function rangeOf({ strings }: RubyCall): string | undefined {
  const clauses = strings.slice(1).map(({ text }) => text.trim());
  return clauses.join(", ") || undefined;
}

/** The calls that compute the name of what they ask for, unless that is in a folder. */
export function computedAmong(calls: readonly RubyCall[]): { readonly line: number }[] {
  return calls.flatMap(({ strings, options, line }) => (strings[0] || optionIn(options, "path") ? [] : { line }));
}
