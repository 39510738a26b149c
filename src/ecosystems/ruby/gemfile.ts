import { folderOf, joinTreePath } from "../../files/paths.ts";
import { computedAmong, optionIn, type RubyCall, rangeOf, readRuby } from "../../syntax/ruby.ts";
import type { Declared } from "../declared.ts";
import type { SourceFile } from "../parser.ts";

export interface Gem extends Declared {
  /** The strings that make up its range. */
  readonly clauses: RubyCall["strings"];
}

export interface Gemfile {
  readonly gems: Gem[];
  /** Where it asks for a gem, or takes in a file, by a name that it computes. */
  readonly computed: (Pick<Declared, "line" | "file"> & Partial<Pick<Declared, "scope">>)[];
  /** It takes in a file that is not there. */
  asksForMore?: boolean;
}

export const PUBLIC_GEMS = /^\w+:\/\/(?:www\.|index\.)?rubygems\.org(?:\/|$)/;
const DEVELOPMENT_GROUPS = new Set(["development", "test"]);
const GIT = "git|github|gist|bitbucket|gitlab";
const MAX_FILES = 100;

/** The gems of a Gemfile and of the files that it takes in. Paths are relative to the folder of `file`. */
export async function readGemfile(file: SourceFile, path: string, text: string): Promise<Gemfile> {
  const found: Gemfile = { gems: [], computed: [] };
  const files = new Map([[path, { text, isConditional: false }]]);
  for (const [current, { text: source, isConditional }] of files) {
    const program = readRuby(source);
    const sources = program.calls("source").filter(({ options }) => !/\bdo$/.test(options));
    const usual = sources.map(({ strings }) => strings[0]?.text);
    const add = (gems: readonly Gem[], from: string): void => {
      for (const gem of gems)
        found.gems.push({ ...gem, file: from, isConditional: isConditional || !!gem.isConditional });
    };
    const calls = program.calls("gem");
    // A file that is taken in only if it exists is a developer's own.
    const taken = program
      .calls("eval_gemfile")
      .filter(({ options, blocks }) => !/\bFile\.exist/.test(options + blocks));
    for (const { line } of computedAmong([...calls, ...taken])) found.computed.push({ line, file: current });
    add(
      calls.flatMap((call) => gemOf(call, program.isBalanced, usual)),
      current,
    );

    for (const { options } of program.calls("gemspec")) {
      const folder = joinTreePath(folderOf(current), unquoted(optionIn(options, "path")) ?? "");
      const wanted = unquoted(optionIn(options, "name"));
      const names = (await file.listFolder(folder)).map(({ name }) => name);
      const specs = names.filter((name) => (wanted ? name === `${wanted}.gemspec` : name.endsWith(".gemspec")));
      found.asksForMore ||= specs.length === 0;
      for (const spec of specs.map((name) => joinTreePath(folder, name))) {
        const { gems, computed } = readGemspec((await file.readSibling(spec)) ?? "");
        for (const { line } of computed) found.computed.push({ line, file: spec });
        add(gems, spec);
      }
    }
    for (const call of program.calls("eval_gemfile")) {
      const next = call.strings[0] && joinTreePath(folderOf(current), call.strings[0].text);
      const included = next && files.size < MAX_FILES ? await file.readSibling(next).catch(() => undefined) : undefined;
      if (!next || included === undefined) found.asksForMore = true;
      else if (!files.has(next))
        files.set(next, { text: included, isConditional: isConditional || call.isConditional });
    }
  }
  // What the Gemfile says of a gem replaces a gemspec's wish for it in development.
  const own = new Set(found.gems.filter((gem) => !gem.file?.endsWith(".gemspec")).map(({ name }) => name));
  const isKept = (gem: Gem): boolean =>
    !gem.file?.endsWith(".gemspec") || gem.scope === "production" || !own.has(gem.name);
  return { ...found, gems: found.gems.filter(isKept) };
}

export function readGemspec(text: string): Gemfile {
  const program = readRuby(text);
  const kinds = [
    { calls: program.calls(String.raw`\w+\.add_(?:runtime_)?dependency`), scope: "production" },
    { calls: program.calls(String.raw`\w+\.add_development_dependency`), scope: "development" },
  ] as const;
  return {
    gems: kinds.flatMap(({ calls, scope }) =>
      calls.flatMap((call) => gemOf(call, true, []).map((gem) => ({ ...gem, scope }))),
    ),
    computed: kinds.flatMap(({ calls, scope }) => computedAmong(calls).map(({ line }) => ({ line, scope }))),
  };
}

/** Nothing for a gem in a folder, which is the project's own. `usual` are the sources of every gem. */
function gemOf(call: RubyCall, isBalanced: boolean, usual: readonly (string | undefined)[]): Gem[] {
  const { strings, options, blocks, line } = call;
  const [name, ...clauses] = strings;
  const isFrom = (kinds: string): boolean =>
    optionIn(options, kinds) !== undefined || blocks.some((block) => new RegExp(`^(?:${kinds})\\b`).test(block));
  if (!name || isFrom("path")) return [];
  const source =
    optionIn(options, "source") ??
    /^source[\s(]+(\S+?)\)? do$/.exec(blocks.findLast((block) => block.startsWith("source")) ?? "")?.[1];
  const address = unquoted(source) ?? source;
  const isOwn = address !== undefined && usual.length > 0 && !usual.includes(address) && !PUBLIC_GEMS.test(address);
  return [
    {
      name: name.text,
      range: rangeOf(call),
      clauses,
      line,
      scope: !isBalanced ? "unknown" : isForDevelopment(call) ? "development" : "production",
      isConditional: call.isConditional || optionIn(options, "platforms?") !== undefined,
      traits: isFrom(GIT) ? { fromGit: true } : isOwn ? { ownRegistry: true } : undefined,
    },
  ];
}

/** A gem belongs to the groups of every block around it, and to its own. */
function isForDevelopment({ blocks, options }: RubyCall): boolean {
  const around = blocks.map((block) =>
    /^group\b(.*)\bdo$/s.exec(block)?.[1]?.replace(/(?:\boptional:|:optional\s*=>).*/s, ""),
  );
  const groups = [...around, optionIn(options, "groups?")].join(" ").replace(/%[iw]/g, "").match(/\w+/g);
  return groups?.every((group) => DEVELOPMENT_GROUPS.has(group)) ?? false;
}

function unquoted(text: string | undefined): string | undefined {
  return /^(["'])(.*)\1$/.exec(text ?? "")?.[2];
}

/** The Gemfile that a lockfile locks. Any other name is given back. */
export function gemfileFor(name: string): string {
  return name.replace(/\.locked$/, ".rb").replace(/\.lock$/, "");
}
