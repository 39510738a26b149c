import type { Pin } from "../editor.ts";
import { type Locker, namesToMove, onlyFiles } from "../locker.ts";
import { gemfileFor } from "./gemfile.ts";

const DIRECTIVE = /^\s*(?:source|gem|ruby|group|platforms?|end)\b/;
/** Texts with nothing to evaluate, symbols, keys and punctuation. None of them can call a method. */
const LITERAL =
  /\s+|"[^"\\#]*"|'[^'\\]*'|%[iw]\[[\w\s]*\]|:\w+|(?:require|groups?|platforms?|optional|source|file|engine\w*|path|git\w*):(?!:)|=>|[,[\]()]|(?:true|false|nil|do)\b|#.*/gy;
const SHORTHAND = /^git_source\(:github\) \{ \|(\w+)\| "https:\/\/github\.com\/#\{\1\}(?:\.git)?" \}\s*$/;
const ELSEWHERE = /\b(?:path|git|github|gist|bitbucket|gitlab|type)(?::|["']?\s*=>|["']:)/;

const OTHER_SERVER = /["'](?!https:\/\/(?:rubygems\.org|github\.com)[/"']|http:\/\/127\.0\.0\.1[:/])\w+:\/\//;

/** Bundler evaluates the Gemfile, so it is run only on one that is a plain list. */
export const locker: Locker = {
  reads: /\/(?:Gemfile|gems\.rb|\.ruby-version)$/,
  recipe({ lockfile, files, pins }) {
    const name = gemfileFor(lockfile);
    const text = files.get(name);
    if (text === undefined) return "its Gemfile was not found";
    const code = text.split("\n").findIndex((line) => !isPlain(line));
    if (code !== -1) return `line ${code + 1} of ${name} is code, which Bundler would run`;
    if (ELSEWHERE.test(text.replace(/^git_source.*/m, "")) || /^(?:PATH|GIT|PLUGIN)/m.test(files.get(lockfile) ?? "")) {
      return "Bundler would run the gemspec of a gem from a folder or from git";
    }
    const names = pins.flatMap(namesToMove);
    return {
      program: "bundle",
      variables: { BUNDLE_GEMFILE: name, BUNDLE_VERSION: "system", BUNDLE_PLUGINS: "false", BUNDLE_FROZEN: "false" },
      // Older ones unmarshal whatever a gem server sends.
      ...(OTHER_SERVER.test(text) && {
        versions: [/\b(?:2\.[5-9]|[3-9]\.\d+)\.\d/, "2.5 or later, for a gem server of the project's choice"],
      }),
      files: onlyFiles(files, [lockfile, name, ".ruby-version"]),
      // The second run keeps what is locked, since it is within the ranges.
      passes: [
        {
          args: ["lock", "--conservative", "--update", ...names],
          prepare: () => new Map([[name, pins.reduce(pinned, text)]]),
        },
        { args: ["lock"], prepare: () => new Map([[name, text]]) },
      ],
    };
  },
};

function pinned(gemfile: string, { name, to, isLoose }: Pin): string {
  if (isLoose) return gemfile;
  const declarations = /^([ \t]*gem[ \t(]+["']([^"'\n]+)["'])/gm;
  const edited = gemfile.replace(declarations, (all, start: string, own) =>
    own === name ? `${start}, "= ${to}"` : all,
  );
  return edited === gemfile ? `${gemfile}\ngem "${name}", "= ${to}"\n` : edited;
}

function isPlain(line: string): boolean {
  return SHORTHAND.test(line) || line.replace(DIRECTIVE, "").replace(LITERAL, "") === "";
}
