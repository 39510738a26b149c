import { reachable, unique } from "../../../../model/collections.ts";
import { tooHardToResolve } from "../../../resolution.ts";
import { isExcludedBy } from "../../modules.ts";
import {
  type Configuration,
  type GradleBuild,
  type GradleDeclaration,
  type GradleProject,
  lineageOf,
  propertyOf,
  type ScriptGap,
  type Wish,
} from "../build/model.ts";
import { versionOf } from "../build/notation.ts";
import { KOTLIN, pluginVersionOf } from "../build/plugins.ts";
import { joined, known, type Text, UNKNOWN } from "../script/values.ts";
import type { GradleWant } from "./components.ts";
import { gradle } from "./versions.ts";

/** The configurations that resolve together. */
export interface Classpath {
  readonly project: GradleProject;
  readonly scope: "production" | "development";
  readonly names: ReadonlySet<string>;
  readonly configurations: readonly Configuration[];
  readonly wants: readonly GradleWant[];
  readonly excludes: readonly string[];
  readonly gaps: readonly ScriptGap[];
}

/** The `war` and `ear` plugins and Spring Boot's have their own for what runs. */
const MAIN =
  /^(?:implementation|api|compile|runtime(?:Only)?|provided(?:Compile|Runtime)|earlib|developmentOnly|testAndDevelopmentOnly)$/;
const OF_SOURCE_SET = /^(\w+?)(?:Implementation|(?<![oO]nly)Api|RuntimeOnly|Runtime|Compile)$/;
const FOR_DEVELOPMENT = /(?:^test|Test|^jmh|^gatling)(?![a-z])/;
const MAX_SOURCE_SETS = 256;
const KOTLIN_PLUGIN = /^(?:kotlin(?:-android|-multiplatform)?|org\.jetbrains\.kotlin\.(?:jvm|android|multiplatform))$/;

/** Production comes first. Other source sets, and Android's build types and flavours, each add to the main one. */
export function classpathsOf(build: GradleBuild, project: GradleProject): Classpath[] {
  const used = [...project.declared.map(({ configuration }) => configuration), ...project.configurations.keys()];
  const sets = unique(["", "test", ...used.map((name) => sourceSetOf(name) ?? "")]);
  if (sets.length > MAX_SOURCE_SETS) throw tooHardToResolve(MAX_SOURCE_SETS, "source set");
  const all = sets.map((set) => {
    const isForTests = FOR_DEVELOPMENT.test(set);
    const inherited =
      isForTests && !/^(?:android|testFixtures|jmh)/.test(set) ? ["", "test", "testFixtures", set] : ["", set];
    const own = [isForTests ? "testRuntimeClasspath" : "runtimeClasspath", `${set}RuntimeClasspath`];
    return classpathOf(build, project, inherited, own, isForTests ? "development" : "production");
  });
  return all.sort((a, b) => Number(a.scope === "development") - Number(b.scope === "development"));
}

/** What a project brings to one that depends on it, or on one `part` of it. */
export function exportOf(build: GradleBuild, project: GradleProject, part = "default"): Classpath {
  if (part === "testFixtures") return classpathOf(build, project, ["", part], ["runtimeElements"], "production");
  if (!/^(?:default|runtimeElements|apiElements|shadow)$/.test(part))
    return classpathOf(build, project, [], [part], "production");
  return classpathOf(build, project, ["", "release"], ["runtimeElements"], "production");
}

export function isExcluded(exclusions: readonly string[], { name, project }: GradleWant): boolean {
  return isExcludedBy(exclusions, project ? `?:${project.name}` : name);
}

export function isAndroid({ plugins }: GradleProject): boolean {
  return [...plugins.keys()].some((id) => /^(?:com\.)?android/.test(id));
}

export function plainWish({ require, strictly, prefer, rejects }: Wish): Wish<string> {
  const plain = (text: Text | undefined): string | undefined => known(text)?.trim();
  return {
    require: plain(require),
    strictly: plain(strictly),
    prefer: plain(prefer),
    rejects: rejects?.flatMap((each) => plain(each) ?? []),
  };
}

/** The empty string for the main one. Undefined for a configuration that is on no runtime classpath. */
function sourceSetOf(configuration: string): string | undefined {
  return MAIN.test(configuration) ? "" : OF_SOURCE_SET.exec(configuration)?.[1];
}

function classpathOf(
  build: GradleBuild,
  project: GradleProject,
  sets: readonly string[],
  own: readonly string[],
  scope: Classpath["scope"],
): Classpath {
  const used = [project.declared, project.gaps, project.localFiles].flatMap((list) =>
    list.flatMap(({ configuration }) => configuration ?? []),
  );
  const starts = [
    ...own,
    ...[...used, ...project.configurations.keys()].filter((name) => sets.includes(sourceSetOf(name) ?? "?")),
  ];
  const names = reachable(starts, (name) => project.configurations.get(name)?.parents ?? []);
  const configurations = [...names].flatMap((name) => project.configurations.get(name) ?? []);
  const declared = withKotlin(
    build,
    project,
    project.declared.filter(({ configuration }) => names.has(configuration)),
    sets.includes(""),
  );
  const above = lineageOf(project)
    .slice(1)
    .flatMap(({ gaps }) => gaps.filter(({ isWide }) => isWide));
  const blind = declared.filter(({ wish }) => versionOf(wish) && !known(versionOf(wish)));
  return {
    project,
    scope,
    names,
    configurations,
    wants: declared.map((each) => ({ ...each, wish: plainWish(each.wish), declared: each })),
    excludes: configurations.flatMap(({ excludes }) => excludes),
    gaps: [
      ...above,
      ...project.gaps.filter(
        ({ configuration, unless }) =>
          (configuration === undefined || names.has(configuration)) && !(unless && names.has(unless)),
      ),
      ...blind.map(({ spot }) => ({ spot, why: "computes a version" })),
    ],
  };
}

/** Kotlin's plugin adds the standard library, and gives its own version to Kotlin's modules that have none. */
function withKotlin(
  build: GradleBuild,
  project: GradleProject,
  declared: readonly GradleDeclaration[],
  isMain: boolean,
): readonly GradleDeclaration[] {
  const [, spot] = [...project.plugins].find(([id]) => KOTLIN_PLUGIN.test(id)) ?? [];
  if (!spot) return declared;
  const version = pluginVersionOf(build, project, KOTLIN) ?? joined([UNKNOWN]);
  const wish = { require: version };
  const isAtLeast = (release: string): boolean => gradle.compare(known(version) ?? release, release) >= 0;
  const hasOwn = declared.some(({ name, isConstraint }) => !isConstraint && name.startsWith(`${KOTLIN}:kotlin-stdlib`));
  const isAdded =
    isMain && !hasOwn && isAtLeast("1.4") && known(propertyOf(project, "kotlin.stdlib.default.dependency")) !== "false";
  const name = `${KOTLIN}:kotlin-stdlib${isAtLeast("1.9.20") ? "" : "-jdk8"}`;
  return [
    ...declared.map((each) => (each.name.startsWith(`${KOTLIN}:`) && !versionOf(each.wish) ? { ...each, wish } : each)),
    ...(isAdded ? [{ name, wish, configuration: "implementation", spot, excludes: [] }] : []),
  ];
}
