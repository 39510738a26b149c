import { folderOf, joinTreePath } from "../../files/paths.ts";
import { lineCounter } from "../../syntax/lines.ts";
import { beyondLocks, type Declared } from "../declared.ts";
import type { Lock, Resolver, SourceFile } from "../parser.ts";
import { tuplesIn, withoutComments } from "./project.ts";

const REQUIREMENT = /^\s*(?:(?:~>|[<>=!]=|[<>])\s*\d|\d+\.\d+\.\d)/;
const IN_FOLDER = /\b(?:path|in_umbrella):/;
/** What may come between the start of a function and a dependency that is not always asked for. */
const BRANCHING = /\b(?:if|unless|case|cond|when)\b|^defp? \w+\([^)]/;
/** A tuple that starts with an expression and goes on as a dependency does. */
const COMPUTED_NAME =
  /(?<![%#])\{\s*(?::"[^"\n]*"|[A-Za-z@][^{},\n]{0,100}),\s*(?:"(?:~>|[<>=]=?|\d+\.\d+\.\d)|git(?:hub)?:)/g;
/** A tuple that is matched against, as in `{:unix, _} ->`. */
const PATTERN = /\{[^{}\n]*\}(?= *(?:->|<-|=|when\b))/g;
/** Without such a list, the dependencies come from another file or module. */
const LISTED_HERE = /\bdeps(?:\(\))?(?:,? {0,9}do)?:?\s*\[/;

export const resolve: Resolver = (file, _, locks) => {
  const code = withoutComments(file.text).replace(PATTERN, "");
  const lineAt = lineCounter(code);
  const attributes = new Map(
    Array.from(code.matchAll(/^[ \t]*(@\w+) +"([^"\n]*)"/gm), ([, name, value]) => [name, value]),
  );
  const declared: Declared[] = [];
  let start = 0;
  for (const body of code.split(/(?=\bdefp? )/)) {
    const listsDependencies = /^defp? \w*deps\b/.test(body);
    const isBranching = BRANCHING.test(body);
    for (const { application, options, scope, offset, range: written } of tuplesIn(body)) {
      const range = written ?? attributes.get(/^@\w+/.exec(options)?.[0]);
      const isFromGit = /\bgit(?:hub)?:/.test(options);
      const isComputed =
        listsDependencies && !/^(?:ok|error)$/.test(application) && (range?.includes("#") ?? /^[\w@]/.test(options));
      if (IN_FOLDER.test(options) || !(isFromGit || isComputed || REQUIREMENT.test(range ?? ""))) continue;
      const isOwn = /\b(?:organization|repo):(?!\s*(?:"hexpm"|:hexpm\b))/.test(options);
      declared.push({
        name: /\bhex:\s*[:"](\w+)/.exec(options)?.[1] ?? application,
        range: isFromGit || range?.includes("#") ? undefined : range,
        scope,
        line: lineAt(start + offset),
        isConditional: isBranching || (isComputed && !isFromGit),
        traits: { ownRegistry: isOwn || undefined },
      });
    }
    start += body.length;
  }
  return beyondLocks(declared, locks, {
    type: "hex",
    pinIn: (range) => /^(?:== *)?(\d+\.\d+\.\d[\w.+-]*)$/.exec(range.trim())?.[1],
    command: "mix deps.get",
    computed: Array.from(code.matchAll(COMPUTED_NAME), ({ index }) => ({ line: lineAt(index) })),
    asksForMore: /\bdeps:/.test(code) && !LISTED_HERE.test(code),
    settledBy: (lock) => overriddenAbove(file, lock),
  });
};

/** An umbrella's own overrides win over what its applications ask for. */
async function overriddenAbove(file: SourceFile, { path }: Lock): Promise<string[]> {
  const top = folderOf(path) === "" ? "" : ((await file.readSibling(joinTreePath(folderOf(path), "mix.exs"))) ?? "");
  return tuplesIn(withoutComments(top)).flatMap(({ application, options }) =>
    /\boverride:\s*true/.test(options) ? application : [],
  );
}
