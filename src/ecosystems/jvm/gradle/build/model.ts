import { joinTreePath } from "../../../../files/paths.ts";
import type { GateError } from "../../../../model/errors.ts";
import type { Closure, Handle, LexicalScope, MapValue, ScriptReader, Spot, Text, Value } from "../script/values.ts";
import type { Catalog } from "./catalog.ts";
import type { GradleFiles } from "./files.ts";

/** Gradle's rich version. */
export interface Wish<Version = Text> {
  require?: Version | undefined;
  strictly?: Version | undefined;
  prefer?: Version | undefined;
  rejects?: readonly Version[] | undefined;
}

/** A module, by `group:name`, or a project of the build. */
export interface Notation {
  readonly name: string;
  readonly project?: GradleProject | undefined;
  /** The configuration or source set of that project, where it is not the main one. */
  readonly part?: string | undefined;
  readonly platform?: "platform" | "enforcedPlatform" | undefined;
  wish: Wish;
}

export interface GradleDeclaration extends Notation {
  readonly configuration: string;
  readonly spot: Spot;
  readonly isConstraint?: boolean;
  /** Each is `group:name`, with `*` for any. */
  readonly excludes: string[];
  isForced?: boolean;
}

export interface Configuration {
  readonly parents: Set<string>;
  readonly excludes: string[];
  readonly forces: Notation[];
  readonly substitutions: { readonly from: Notation; readonly to: Notation }[];
  /** The closures of `eachDependency`. */
  readonly rules: Closure[];
}

/** Something that may change the dependencies, and that can't be followed. */
export interface ScriptGap {
  readonly spot: Spot;
  /** Follows "line 3". */
  readonly why: string;
  /** It matters only where this configuration does. */
  readonly configuration?: string | undefined;
  /** It is none where this configuration is on the classpath. */
  readonly unless?: string;
  /** A whole script is unread, so it may reach the projects below too. */
  readonly isWide?: boolean;
  readonly error?: GateError | undefined;
}

export interface GradleProject {
  readonly parent: GradleProject | undefined;
  readonly children: GradleProject[];
  name: string;
  folder: string;
  scriptName?: string | undefined;
  /** The path of its build script, where it has one. */
  script?: string | undefined;
  readonly properties: Map<string, Value>;
  /** Where properties were set whose names are not known. */
  blindSpot?: Spot;
  readonly plugins: Map<string, Spot>;
  readonly pluginVersions: Map<string, Text>;
  readonly declared: GradleDeclaration[];
  readonly configurations: Map<string, Configuration>;
  /** What Spring's dependency-management plugin is told. */
  readonly boms: (GradleDeclaration & { readonly properties: Map<string, Value> })[];
  readonly managed: GradleDeclaration[];
  readonly turnedOff: Set<string>;
  /** From `replacedBy`. */
  readonly replacements: Map<string, string>;
  /** Paths of the tree that are dependencies themselves. */
  readonly localFiles: { readonly path: string; readonly spot: Spot; readonly configuration: string }[];
  /** The starts of the names that it ties to a repository of its own. */
  readonly ownNames: string[];
  readonly gaps: ScriptGap[];
  /** What runs once its script has. */
  readonly afterwards: (() => void)[];
  turnsOnLocking?: true;
}

/** What `buildSrc` and included builds add to a build's scripts. */
export interface Logic {
  /** The paths of precompiled script plugins, by id. */
  readonly scripts: ReadonlyMap<string, string>;
  /** Some plugins are classes, which are not read. */
  readonly hasClasses: boolean;
  readonly constants: LexicalScope | undefined;
  readonly classpath: readonly Notation[];
  /** The projects of included builds, which stand in for the modules of their `group:name`. */
  readonly modules: ReadonlyMap<string, GradleProject>;
}

export interface GradleBuild {
  readonly files: GradleFiles;
  readonly reader: ScriptReader;
  readonly root: GradleProject;
  readonly catalogs: Map<string, Catalog>;
  /** The folders of included builds. */
  readonly included: string[];
  /** From the settings, and from what the build's own plugins depend on. */
  readonly pluginVersions: Map<string, Text>;
  readonly beforeProject: Closure[];
  readonly gradleProperties: MapValue;
  readonly handles: Map<GradleProject, Handle>;
  /** The path of its settings script, where it has one. */
  settings?: string | undefined;
  logic?: Logic | undefined;
  /** The settings compute which projects there are. */
  isOpenEnded?: true;
  /** Where the projects would be that a script names and the settings did not seem to. */
  readonly unknownFolders: Set<string>;
}

export const COMPUTED = "computes a dependency";
export const CONDITIONAL = "may or may not run";

export function newProject(parent: GradleProject | undefined, name: string, folder: string): GradleProject {
  const lists = { children: [], declared: [], boms: [], managed: [], localFiles: [], gaps: [], afterwards: [] };
  const maps = { properties: new Map(), plugins: new Map(), pluginVersions: new Map(), configurations: new Map() };
  const project: GradleProject = {
    parent,
    name,
    folder,
    ...lists,
    ...maps,
    ownNames: [],
    replacements: new Map(),
    turnedOff: new Set(),
  };
  parent?.children.push(project);
  return project;
}

/** The project itself comes first. */
export function projectsFrom(project: GradleProject): GradleProject[] {
  return [project, ...project.children.flatMap(projectsFrom)];
}

export function lineageOf(project: GradleProject): GradleProject[] {
  return [project, ...(project.parent ? lineageOf(project.parent) : [])];
}

export function pathOf({ parent, name }: GradleProject): string {
  return parent ? `${parent.parent ? pathOf(parent) : ""}:${name}` : ":";
}

export function projectAt(build: GradleBuild, from: GradleProject, path: string): GradleProject | undefined {
  const names = path.split(":").filter(Boolean);
  const start = path.startsWith(":") ? build.root : from;
  return names.reduce<GradleProject | undefined>(
    (found, name) => found?.children.find((child) => child.name === name),
    start,
  );
}

export function noteUnknownProject(build: GradleBuild, from: GradleProject, path: string): void {
  const { folder } = path.startsWith(":") ? build.root : from;
  if (/^[\w:-][\w.:-]*$/.test(path) && !path.includes(".."))
    build.unknownFolders.add(joinTreePath(folder, ...path.split(":")));
}

export function propertyOf(project: GradleProject, name: string): Value | undefined {
  return lineageOf(project)
    .find(({ properties }) => properties.has(name))
    ?.properties.get(name);
}

/** Notes a gap, and says so, when the code that is being read may not run. */
export function isDoubted(build: GradleBuild, project: GradleProject, spot: Spot, configuration?: string): boolean {
  if (build.reader.isInDoubt()) project.gaps.push({ spot, why: CONDITIONAL, configuration });
  return build.reader.isInDoubt();
}

/** It is added if it is not there yet. */
export function childProject(parent: GradleProject, name: string, within: string = parent.folder): GradleProject {
  return parent.children.find((child) => child.name === name) ?? newProject(parent, name, joinTreePath(within, name));
}
