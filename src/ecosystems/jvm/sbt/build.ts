import { folderOf, joinTreePath, relativeToFile } from "../../../files/paths.ts";
import { lineCounter } from "../../../syntax/lines.ts";
import { addListed, emptyListing, exactVersion } from "../../listing.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { isDynamic } from "../gradle/graph/versions.ts";
import { type Token, tokenize } from "../gradle/script/tokens.ts";
import { joined, known, type Text, textAt } from "../gradle/script/values.ts";

/** `"group" % "name" % version`, and what follows. */
export interface SbtDependency {
  /** Without the suffix that `%%` adds, when the Scala version is not known. */
  readonly name: string;
  readonly version: Text | undefined;
  readonly isForTests: boolean;
  readonly lacksSuffix: boolean;
  readonly isOverride: boolean;
  readonly path: string;
  readonly line: number;
}

interface Source {
  readonly path: string;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
}

/** A run of tokens between two brackets. */
interface Run {
  readonly source: Source;
  readonly tokens: readonly Token[];
  /** What the brackets are followed by applies to all inside, as in `Seq(…).map(_ % Test)`. */
  readonly isForTests: boolean;
  /** The setting that each token is part of, where that is one about modules. */
  readonly keys: readonly string[];
}

const TESTS = /^(?:Test|IntegrationTest|(?:test|it)(?:[,;-].*)?)$/;
const KEYS = /^(?:\w*Dependencies|dependencyOverrides|libraryDependencySchemes)$/;
const BUILD_OVERRIDES = "ThisBuild/dependencyOverrides";
const PROJECT = /^(?:project|Project|crossProject|projectMatrix)$/;
const MAX_HOPS = 16;

/** The exact versions that an sbt build names. */
export async function resolve(file: SourceFile): Promise<Parsed> {
  const listing = emptyListing();
  for (const { name, version, isForTests, lacksSuffix, path, line } of await dependenciesOf(file)) {
    const text = lacksSuffix || isDynamic(version?.text ?? "") ? undefined : exactVersion(known(version));
    const place = { line, file: path === file.path ? undefined : relativeToFile(file, path) };
    const listed = {
      ...place,
      name,
      version: text,
      scope: isForTests ? "development" : "production",
      relation: "direct",
    } as const;
    addListed(
      listing,
      "maven",
      listed,
      lacksSuffix ? "its name depends on a scalaVersion that is not known" : undefined,
    );
  }
  return { ...listing, unseen: ["only the direct dependencies of an sbt build are read: scan an SBOM of the build"] };
}

export async function dependenciesOf(file: SourceFile): Promise<SbtDependency[]> {
  const runs = (await sourcesOf(file)).flatMap((source) => runsIn(source, tokenize(source.text, "Scala")));
  const definitions = new Map<string, { run: Run; at: number }[]>();
  for (const run of runs) {
    for (const [index, { text }] of run.tokens.entries()) {
      const isTyped = run.tokens[index + 1]?.text === ":";
      const isSet = /^va[lr]$|^def$/.test(run.tokens[index - 1]?.text ?? "") || text === "scalaVersion";
      const at = index + (isTyped ? 4 : 2);
      if (isSet && /^:?=$/.test(run.tokens[at - 1]?.text ?? ""))
        definitions.set(text, [...(definitions.get(text) ?? []).slice(0, 8), { run, at }]);
    }
  }

  const values = new Map<string, Text | undefined>();

  /** A string or a name such as `Versions.log4j`, and the index after it. */
  function operand(run: Run, from: number, hops = 0): [value: Text | undefined, next: number] {
    const { tokens, source } = run;
    let at = tokens[from + 1]?.kind === "string" && tokens[from]?.end === tokens[from + 1]?.start ? from + 1 : from;
    while (tokens[at]?.kind === "word" && tokens[at + 1]?.text === ".") at += 2;
    const token = tokens[at];
    if (!token || hops > MAX_HOPS || tokens[at + 1]?.text === "+") return [undefined, at + 1];
    if (token.kind === "string") {
      const pieces = token.inner.map(({ kind, text, start, inner }) =>
        kind === "string"
          ? textAt(text, { path: source.path, at: start })
          : (operand({ ...run, tokens: inner }, 0, hops + 4)[0] ?? null),
      );
      return [joined(pieces), at + 1];
    }
    const name = token.text === "value" ? tokens[at - 2]?.text : token.text;
    // One name is often a version in one object and a dependency in another.
    const candidates = (definitions.get(name ?? "") ?? []).flatMap((each) => {
      const key = `${each.run.source.path}:${each.run.tokens[each.at]?.start}`;
      if (!values.has(key)) {
        values.set(key, undefined);
        const [value, next] = operand(each.run, each.at, hops + 1);
        values.set(key, each.run.tokens[next]?.text.startsWith("%") ? undefined : value);
      }
      return values.get(key) ?? [];
    });
    return [candidates.every(({ text }) => text === candidates[0]?.text) ? candidates[0] : undefined, at + 1];
  }

  const scalaVersions = (definitions.get("scalaVersion") ?? []).map(({ run, at }) => known(operand(run, at)[0]) ?? "");
  const suffixes = new Set(scalaVersions.flatMap((version) => /^(?:3|2\.\d+)/.exec(version)?.[0] ?? []));
  const isSplit = hasSubprojects(runs, file.text);
  const overridden = new Set<string>();
  const all = runs.flatMap((run) => {
    const { tokens, source } = run;
    return tokens.flatMap(({ text: operator, start }, index): SbtDependency[] => {
      if (!operator.startsWith("%") || tokens[index - 2]?.text.startsWith("%")) return [];
      const [group] = operand(run, index - 1);
      const [artifact, afterName] = operand(run, index + 1);
      if (!known(group) || !known(artifact) || /^exclude|Schemes$/.test(run.keys[index] ?? "")) return [];
      const hasVersion = tokens[afterName]?.text === "%";
      const [version, end] = hasVersion ? operand(run, afterName + 1) : [undefined, afterName];
      const isForTests = run.isForTests || isTestScope(tokens, end);
      const names = operator === "%" ? [""] : [...suffixes].map((suffix) => `_${suffix}`);
      const common = {
        version,
        isForTests,
        lacksSuffix: names.length === 0,
        isOverride: run.keys[index] === "dependencyOverrides" || run.keys[index] === BUILD_OVERRIDES,
        path: source.path,
        line: source.lineAt(start),
      };
      const found = (names.length > 0 ? names : [""]).map((suffix) => ({
        ...common,
        name: `${known(group)}:${known(artifact)}${suffix}`,
      }));
      // One project's override leaves the versions of the others as they are.
      if (common.isOverride && (!isSplit || run.keys[index] === BUILD_OVERRIDES))
        for (const { name } of found) overridden.add(name);
      return found;
    });
  });
  return all.filter(({ name, isOverride }) => isOverride || !overridden.has(name));
}

function hasSubprojects(runs: readonly Run[], script: string): boolean {
  const projects = runs.flatMap(({ tokens }) => tokens.filter(({ text }) => PROJECT.test(text)));
  return projects.length > (script.includes('file(".")') ? 1 : 0);
}

function isTestScope(tokens: readonly Token[], at: number): boolean {
  const scope = tokens[at + 1];
  return tokens[at]?.text === "%" && TESTS.test((scope?.kind === "string" ? scope.inner[0] : scope)?.text ?? "");
}

function runsIn(source: Source, tokens: readonly Token[], forTests = false, outerKey = ""): Run[] {
  let key = outerKey;
  const keys = tokens.map(({ text }, index) => {
    if (KEYS.test(text)) key = `${tokens[index - 2]?.text}/${text}` === BUILD_OVERRIDES ? BUILD_OVERRIDES : text;
    else if (/^(?:,|va[lr]|def)$/.test(text)) key = outerKey;
    return key;
  });
  const run = { source, tokens, isForTests: forTests, keys };
  const inside = run.tokens.flatMap(({ kind, inner }, index) => {
    if (kind !== "group" || /^add(?:Sbt|Compiler)Plugin$|^compilerPlugin$/.test(run.tokens[index - 1]?.text ?? ""))
      return [];
    const mapping = run.tokens[index + 2]?.text === "map" ? run.tokens[index + 3]?.inner : undefined;
    const isForTests =
      run.isForTests || isTestScope(run.tokens, index + 1) || (mapping?.length === 3 && isTestScope(mapping, 1));
    return runsIn(source, inner, isForTests, keys[index]);
  });
  return [run, ...inside];
}

/** The other `.sbt` files of its folder, and the Scala files of `project`. */
async function sourcesOf(file: SourceFile): Promise<Source[]> {
  const beside = (await file.listFolder("."))
    .map(({ name }) => name)
    .filter((name) => name.endsWith(".sbt") && name !== "build.sbt");
  const code = (await file.listFolder("project"))
    .map(({ name }) => `project/${name}`)
    .filter((name) => name.endsWith(".scala"));
  const others = [...beside, ...code].map(async (name) => ({
    path: joinTreePath(folderOf(file.path), name),
    text: (await file.readSibling(name)) ?? "",
  }));
  return [file, ...(await Promise.all(others))].map(({ path, text }) => ({ path, text, lineAt: lineCounter(text) }));
}
