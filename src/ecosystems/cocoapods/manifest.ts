import { computedAmong, optionIn, pinAmongClauses, type RubyCall, rangeOf, readRuby } from "../../syntax/ruby.ts";
import { beyondLocks, type Declared } from "../declared.ts";
import type { Resolver } from "../parser.ts";
import { TRUNK } from "./lockfile.ts";

export const resolve: Resolver = (file, _, locks) => {
  const calls = readRuby(file.text).calls("pod");
  return beyondLocks(calls.flatMap(podOf), locks, {
    type: "cocoapods",
    pinIn: pinAmongClauses,
    command: "pod install",
    asksForMore: calls.some(({ strings }) => strings.length === 0),
    computed: computedAmong(calls),
  });
};

/** Nothing for a pod in a folder, which is the project's own. */
function podOf(call: RubyCall): Declared | [] {
  const { strings, options, line, isConditional, blocks } = call;
  if (!strings[0] || optionIn(options, "path") !== undefined) return [];
  const source = optionIn(options, "source")?.replace(/["']/g, "");
  // Nothing may call a method.
  const mayBeUnused = blocks.some((block) => /^def\b/.test(block));
  return {
    name: strings[0].text.split("/")[0] ?? "",
    range: rangeOf(call),
    scope: "unknown",
    line,
    isConditional: isConditional || mayBeUnused,
    mayBeUnused,
    traits: optionIn(options, "git")
      ? { fromGit: true }
      : { ownRegistry: (source !== undefined && !TRUNK.test(source)) || undefined },
  };
}
