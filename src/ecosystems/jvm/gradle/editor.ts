import { relativeToFile } from "../../../files/paths.ts";
import { unique } from "../../../model/collections.ts";
import { directNamesOf } from "../../dependents.ts";
import type { Move, Revision } from "../../editor.ts";
import { exactVersion } from "../../listing.ts";
import type { SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { moduleNamed } from "../modules.ts";
import { isReleasedWith } from "../released-together.ts";
import { fetchVersions } from "../repository.ts";
import { raiseByBisecting } from "../upgrades.ts";
import { type GradleDeclaration, type Notation, projectsFrom } from "./build/model.ts";
import { versionOf } from "./build/notation.ts";
import { BOOT, pluginVersionOf } from "./build/plugins.ts";
import { buildAround, projectsOf } from "./build/read.ts";
import { isOwnName } from "./build/repositories.ts";
import { rewritten } from "./edits.ts";
import { type Classpath, classpathsOf } from "./graph/classpaths.ts";
import type { GradleWant } from "./graph/components.ts";
import { type ClasspathNode, type Resolving, resolveGraph, resolvingFor, valueOf } from "./graph/graph.ts";
import { allows, gradle, isDynamic } from "./graph/versions.ts";
import { constraintFor, propertyFor } from "./manager.ts";
import { is, type Text } from "./script/values.ts";

/** A classpath that holds the package. */
interface Site extends Resolving {
  readonly file: SourceFile;
  readonly classpath: Classpath;
  readonly nodes: readonly ClasspathNode[];
}

export async function edit(file: SourceFile, move: Move, registries: Registries): Promise<Revision | undefined> {
  const { build, project } = await buildAround(file);
  for (const each of exactVersion(move.to) ? projectsOf(file, build, project) : []) {
    const resolving = await resolvingFor(build, each, registries);
    for (const classpath of classpathsOf(build, each)) {
      const nodes = await resolveGraph(resolving, classpath);
      if (versionIn(nodes, move.package.name) !== move.package.version) continue;
      const site = { ...resolving, file, classpath, nodes };
      return (await raise(site, move)) ?? (await raiseParent(site, move)) ?? override(site, move);
    }
  }
  return undefined;
}

function versionIn(nodes: readonly ClasspathNode[], name: string): string | undefined {
  return valueOf(nodes.find(({ want }) => want.name === name)?.version);
}

function declaredIn(classpaths: readonly (Classpath | undefined)[]): GradleDeclaration[] {
  return classpaths.flatMap((each) => each?.wants ?? []).flatMap(({ declared }) => declared ?? []);
}

/** Changes the literal, variable, property or catalog entry that holds the package back. */
async function raise(site: Site, { package: { name, version }, to }: Move): Promise<Revision | undefined> {
  const { classpath, management, nodes, file, build } = site;
  const forces = classpath.configurations.flatMap((each) => each.forces);
  const managed = management.of(name);
  const own = declaredIn([classpath]).some((each) => each.name === name && !each.isConstraint && versionOf(each.wish));
  const declared = declaredIn(nodes.map((node) => node.classpath));
  const isItsBom = (each: Notation): boolean =>
    each.platform !== undefined && isReleasedWith(moduleNamed(each.name), moduleNamed(name));
  const named = [...declared, ...forces].filter((each) => each.name === name || isItsBom(each));
  const boot =
    managed?.version === version && name.startsWith(`${BOOT}:`)
      ? pluginVersionOf(build, classpath.project, BOOT)
      : undefined;
  const sources =
    managed && !own
      ? [managed.source ?? boot]
      : named.flatMap(({ wish }) => [
          versionOf(wish),
          allows(wish.strictly?.text ?? "+", to) ? wish.prefer : undefined,
        ]);
  const versions = sources
    .filter((each) => is(each, "text"))
    .filter(({ text }) => text.endsWith(".+") || (!isDynamic(text) && gradle.compare(text, to) < 0));
  const isEnforced =
    !management.isOn && declared.some((each) => each.platform === "enforcedPlatform" && !isItsBom(each));
  if (
    (isEnforced && !forces.some((each) => each.name === name) && isHeldByPlatform(nodes, name)) ||
    !(await canShare(site, versions, name, to))
  )
    return undefined;
  return rewritten(file, versions, to, managed?.property && !own ? managed.property : name);
}

function isHeldByPlatform(nodes: readonly ClasspathNode[], name: string): boolean {
  return nodes.some(
    ({ want, component }) =>
      want.platform === "enforcedPlatform" && component?.wants.some((each) => each.name === name),
  );
}

/** A variable may serve other modules too, and those must have the release as well. */
async function canShare({ build, fetch }: Site, versions: readonly Text[], name: string, to: string): Promise<boolean> {
  const all = projectsFrom(build.root).flatMap(({ declared }) => declared);
  const sharing = all.filter(
    (each) => each.name !== name && versions.some((version) => isSameSpot(version, versionOf(each.wish))),
  );
  const lists = await Promise.all(
    unique(sharing.map((each) => each.name)).map((other) => fetchVersions(fetch, moduleNamed(other))),
  );
  return lists.every((list) => list.missing !== undefined || list.value.includes(to));
}

function isSameSpot(a: Text | undefined, b: Text | undefined): boolean {
  const [left, right] = [a?.pieces[0]?.spot, b?.pieces[0]?.spot];
  return left !== undefined && left.path === right?.path && left.at === right.at;
}

/** The lowest release of a direct dependency or platform that lets the fix in. */
async function raiseParent(site: Site, move: Move): Promise<Revision | undefined> {
  const { classpath, file, management } = site;
  const { name } = move.package;
  if (management.of(name)) return undefined;
  const heads = directNamesOf(move);
  const parents = declaredIn([classpath]).filter(
    (each) => each.name !== name && (each.platform ?? heads.has(each.name)),
  );
  for (const parent of parents) {
    const current = versionOf(parent.wish);
    if (!current || isDynamic(current.text)) continue;
    const dependent = {
      name: parent.name,
      version: current.text,
      isPrivate: isOwnName(classpath.project, parent.name),
    };
    const raised = await raiseByBisecting(move, dependent, async (require) => {
      const isMoved = ({ declared }: GradleWant): boolean => isSameSpot(current, declared && versionOf(declared.wish));
      const wants = classpath.wants.map((want) => (isMoved(want) ? { ...want, wish: { require } } : want));
      const nodes = await resolveGraph(site, { ...classpath, wants });
      const isWhole = nodes.every(({ component }) => !component?.gaps.length);
      const isFixed = gradle.compare(versionIn(nodes, name) ?? move.to, move.to) >= 0;
      return isWhole && isFixed ? rewritten(file, [current], require, parent.name) : undefined;
    });
    if (raised) return raised;
  }
  return undefined;
}

function override(
  { file, build, classpath, management, nodes }: Site,
  { package: { name }, to }: Move,
): Revision | undefined {
  const { project, scope, configurations, wants } = classpath;
  const managed = management.of(name);
  const isPinned = wants.some(
    (want) =>
      want.name === name && (want.wish.strictly ?? (management.isOn && !want.isConstraint && versionOf(want.wish))),
  );
  const text = project.script === undefined ? undefined : build.files.text(project.script);
  if (!project.script || text === undefined || isPinned || managed?.source) return undefined;
  const isForced =
    isHeldByPlatform(nodes, name) || configurations.some(({ forces }) => forces.some((each) => each.name === name));
  const [addition, summary] = managed
    ? managedOverride(project.script, name, to, managed.property)
    : isForced
      ? [
          `configurations.all { resolutionStrategy.force("${name}:${to}") }`,
          `Force ${name} to ${to}, since another version of it is enforced.`,
        ]
      : [
          constraintFor(name, to, scope === "development"),
          `Add a constraint on ${name} at ${to}, since no version that the build declares can be raised to let it in.`,
        ];
  const path = relativeToFile(file, project.script);
  const appended = `${text.endsWith("\n") ? "" : "\n"}\n${addition}\n`;
  return {
    kind: "override",
    edits: [{ path, start: text.length, end: text.length, text: appended }],
    summary,
  };
}

function managedOverride(
  script: string,
  name: string,
  to: string,
  property?: string,
): [addition: string, summary: string] {
  if (property)
    return [
      propertyFor(script, property, to),
      `Set the property ${property} to ${to}, since a BOM sets the version of ${name}.`,
    ];
  return [
    `dependencyManagement { dependencies { dependency("${name}:${to}") } }`,
    `Manage ${name} at ${to}, since a BOM sets its version.`,
  ];
}
