import { SCOPE_FUNCTION } from "../script/builtins.ts";
import { UNKNOWN_CALL, UNKNOWN_SYNTAX } from "../script/reader.ts";
import {
  type Call,
  flattened,
  type Handle,
  is,
  isGuess,
  joined,
  known,
  listOf,
  optionsOf,
  textAt,
  truthOf,
  UNKNOWN,
  type Value,
} from "../script/values.ts";
import { treePathOf } from "./files.ts";
import {
  COMPUTED,
  CONDITIONAL,
  type GradleBuild,
  type GradleDeclaration,
  type GradleProject,
  isDoubted,
  type Notation,
  noteUnknownProject,
  pathOf,
  projectAt,
} from "./model.ts";
import { exclusionOf, moduleOf, notationsOf, standingFor, versionOf, wishHandle } from "./notation.ts";
import { noteShipped } from "./shipping.ts";

export interface BlockOptions {
  readonly isConstraint?: boolean;
  /** The source set or test suite whose block it is. Its configurations take this prefix. */
  readonly sourceSet?: string | undefined;
  /** It lies in the block of some task or plugin, and may be another `dependencies` altogether. */
  readonly isForeign?: boolean;
}

const CONFIGURATION =
  /(?:^|[a-z])(?:[iI]mplementation|[aA]pi|[rR]untime|[cC]ompile|Only|[pP]rocessors?|Plugins?|[cC]lasspath)$|^(?:kapt|ksp|lint)/;
/** The configurations of well-known tools, which are on no classpath of the product. */
const TOOLS =
  /^(?:checkstyle|pmd|spotbugs|errorprone|jacoco|detekt|ktlint|dokka|kover|asciidoc|rewrite|baselineProfile|coreLibraryDesugaring|shadow$|javadoc$)/;
const HARMLESS = /^\.?(?:print|logger|error|require|check|assert|attributesSchema|artifactTypes|registerTransform)/;
const OWN_TOOLS = /^(?:gradleApi|gradleTestKit|localGroovy|gradleKotlinDsl|embeddedKotlin|testFixturesOf)$/;

const localFiles = new WeakMap<Handle, readonly Value[]>();

/** The closure of `dependencies { }`. */
export function dependenciesHandle(build: GradleBuild, project: GradleProject, setting: BlockOptions = {}): Handle {
  const { reader } = build;
  const gap = (call: Call, why: string, configuration?: string): null => {
    project.gaps.push({ spot: call.spot, why, configuration });
    return null;
  };

  function declare(name: string, call: Call): Value {
    const { spot, named, closure } = call;
    const configuration = setting.sourceSet ? setting.sourceSet + name.charAt(0).toUpperCase() + name.slice(1) : name;
    const values = flattened(call.values).filter((value) => !isLocal(value, configuration, call));
    const [group, artifact, version] = values;
    const isSpelledOut = is(group, "text") && is(artifact, "text") && !group.text.includes(":");
    const found = isSpelledOut
      ? [moduleOf(group, artifact, version ?? named.get("version"))]
      : notationsOf(values, named);
    if (found.includes(undefined)) gap(call, COMPUTED, configuration);
    if (setting.sourceSet === undefined) isDoubted(build, project, spot, configuration);
    const isArtifactOnly = named.has("ext") || (is(group, "text") && group.text.includes("@"));
    const declared = found.flatMap((notation): GradleDeclaration | [] => {
      const excludes = isArtifactOnly || named.get("transitive") === false ? ["*:*"] : [];
      return notation
        ? { ...notation, wish: { ...notation.wish }, configuration, spot, excludes, isConstraint: setting.isConstraint }
        : [];
    });
    reader.spend(declared.length);
    for (const each of declared) project.declared.push(each);
    const handle = standingFor(declared, declaredHandle(build, project, declared, configuration));
    reader.run(closure, [handle], handle);
    if ([...values, ...declared.map(({ wish }) => versionOf(wish))].some(isGuess))
      gap(call, "picks among versions or modules", configuration);
    return handle;
  }

  function isLocal(value: Value, configuration: string, { spot }: Call): boolean {
    const paths = is(value, "handle") ? localFiles.get(value) : undefined;
    noteShipped(project, paths ?? [], spot, configuration);
    for (const each of paths ?? []) {
      const path = treePathOf(each, project.folder);
      if (path !== undefined) project.localFiles.push({ path, spot, configuration });
    }
    return paths !== undefined || (is(value, "unknown") && /\b(?:sourceSets|tasks)\b|\.output/.test(value.trail));
  }

  const handle: Handle = {
    kind: "handle",
    get: (name) =>
      name === "constraints" ? dependenciesHandle(build, project, { ...setting, isConstraint: true }) : undefined,
    call(name, call) {
      const { values, closure } = call;
      if (closure && values.length === 0 && SCOPE_FUNCTION.test(name)) return undefined;
      const made = notationCall(build, project, name, call);
      if (made !== undefined) return made;
      if (name === "add" || name === "addProvider") {
        const configuration = known(values[0]);
        if (!configuration) gap(call, COMPUTED);
        return declare(configuration ?? "implementation", { ...call, values: values.slice(1) });
      }
      if (name === "constraints")
        return reader.run(closure, [], dependenciesHandle(build, project, { ...setting, isConstraint: true }));
      if (name === "modules") return reader.run(closure, [], modulesHandle(build, project));
      if (CONFIGURATION.test(name) || TOOLS.test(name) || project.configurations.has(name)) return declare(name, call);
      const outer = name === UNKNOWN_CALL ? undefined : build.handles.get(project)?.call?.(name, call);
      if (outer !== undefined) return outer;
      if (setting.isForeign || (!call.isStatement && name !== UNKNOWN_SYNTAX)) return undefined;
      // Plugins bring configurations of their own.
      const found = name === UNKNOWN_CALL ? [] : notationsOf(values, call.named);
      if (found.length > 0 && !found.includes(undefined)) return declare(name, call);
      const isHarmless =
        HARMLESS.test(name) ||
        HARMLESS.test(reader.trail()) ||
        Boolean(build.handles.get(project)?.get?.(name, call.spot));
      if (!isHarmless) gap(call, name === "components" ? "changes the metadata of modules" : COMPUTED);
      return undefined;
    },
  };
  return handle;
}

/** The functions that make a dependency, without declaring it. */
export function notationCall(build: GradleBuild, project: GradleProject, name: string, call: Call): Value | undefined {
  const { values, named } = call;
  const changed = (change: Partial<Notation>): Value =>
    listOf(
      notationsOf(values.slice(0, 1), named).map((each) => (each ? standingFor([{ ...each, ...change }]) : UNKNOWN)),
      isGuess(values[0]),
    );
  if (name === "platform" || name === "enforcedPlatform") return changed({ platform: name });
  if (name === "testFixtures") return changed({ part: name });
  if (name === "variantOf" || name === "create") return changed({});
  if (name === "kotlin")
    return joined([
      textAt("org.jetbrains.kotlin:kotlin-"),
      values[0] ?? null,
      textAt(":"),
      values[1] ?? named.get("version") ?? textAt(""),
    ]);
  if (name === "files" || name === "fileTree" || OWN_TOOLS.test(name)) {
    const handle: Handle = { kind: "handle", call: () => handle };
    localFiles.set(handle, flattened([...values, optionsOf(call).get("dir") ?? null]));
    return handle;
  }
  if (name !== "project") return undefined;
  const given = optionsOf(call);
  const path = known(given.get("path") ?? values[0] ?? textAt(""));
  const target = path === undefined ? undefined : projectAt(build, project, path);
  const part = known(given.get("configuration") ?? values[1]);
  if (!target && path !== undefined) noteUnknownProject(build, project, path);
  if (!target) return UNKNOWN;
  const whole = build.handles.get(target);
  return standingFor([{ name: pathOf(target), project: target, part, wish: {} }], { kind: "handle", ...whole });
}

/** The closure after a dependency. */
function declaredHandle(
  build: GradleBuild,
  project: GradleProject,
  declared: readonly GradleDeclaration[],
  configuration: string,
): Handle {
  const set: Handle["set"] = (name, value, spot) => {
    const truth = truthOf(value);
    const option = name.replace(/^(?:is|set)/, "").toLowerCase();
    if (option !== "transitive" && option !== "force") return true;
    if (truth === undefined) project.gaps.push({ spot, why: CONDITIONAL, configuration });
    for (const each of declared) {
      if (option === "force") each.isForced = truth === true;
      else if (truth === false) each.excludes.push("*:*");
      else if (each.excludes[0] === "*:*") each.excludes.shift();
    }
    return true;
  };
  return {
    kind: "handle",
    set,
    call(name, { values, named, closure, spot }) {
      if (name === "version") {
        isDoubted(build, project, spot, configuration);
        const wish = {};
        build.reader.run(closure, [], wishHandle(wish));
        for (const each of declared) each.wish = versionOf(wish) ? wish : { ...each.wish, ...wish };
      } else if (name === "exclude") {
        const exclusion = exclusionOf(values, named);
        if (!exclusion) project.gaps.push({ spot, why: "computes an exclusion", configuration });
        else if (!isDoubted(build, project, spot, configuration))
          for (const each of declared) each.excludes.push(exclusion);
      } else if (name === "capabilities")
        project.gaps.push({ spot, why: "asks for a variant by its capability", configuration });
      else if (SCOPE_FUNCTION.test(name)) return undefined;
      else set(name, values[0] ?? null, spot);
      return null;
    },
  };
}

function modulesHandle(build: GradleBuild, project: GradleProject): Handle {
  return {
    kind: "handle",
    call(name, { values: [old], closure }) {
      if (name !== "module") return undefined;
      const replace: Handle["call"] = (_name, { values: [by], spot }) => {
        const [from, to] = [known(old), known(by)];
        if (!from || !to) project.gaps.push({ spot, why: COMPUTED });
        else if (!isDoubted(build, project, spot)) project.replacements.set(from, to);
        return null;
      };
      const module: Handle = { kind: "handle", call: replace };
      build.reader.run(closure, [module], module);
      return module;
    },
  };
}
