import { UNKNOWN_CALL, UNKNOWN_SYNTAX } from "../script/reader.ts";
import {
  type Call,
  flattened,
  type Handle,
  is,
  joined,
  known,
  listOf,
  optionsOf,
  type Spot,
  tableOf,
  textAt,
  UNKNOWN,
  type Value,
} from "../script/values.ts";
import { catalogHandle } from "./catalog.ts";
import { configurationsHandle } from "./configurations.ts";
import { dependenciesHandle, notationCall } from "./dependencies.ts";
import { fileValue, treePathOf } from "./files.ts";
import {
  COMPUTED,
  type GradleBuild,
  type GradleProject,
  noteUnknownProject,
  pathOf,
  projectAt,
  projectsFrom,
} from "./model.ts";
import { notationsOf, standingFor } from "./notation.ts";
import { applyPlugin, BOOT, later, noteClasspath, pluginsHandle, pluginVersionOf, readPlugins } from "./plugins.ts";
import { callOnProperties, extraHandle, propertyValue } from "./properties.ts";
import { readExclusiveContent } from "./repositories.ts";
import { applyScript } from "./scripts.ts";
import { noteShipped, SHIPPING } from "./shipping.ts";
import { managementHandle } from "./spring.ts";

/** Takes the assignments of a block that are none of our business. */
const SINK: Handle = { kind: "handle", set: () => true };
/** The same for all that is done with an object. */
const IGNORED: Handle = { ...SINK, get: () => IGNORED, call: () => IGNORED };
/** Calls on an object that we lost track of, which would change dependencies if it were a project or configuration. */
const MEDDLING =
  /(?:^|\.)(?:dependencies\.(?:add|constraints)|resolutionStrategy\.(?:force|eachDependency|dependencySubstitution))\b/;

/** A project, as its scripts see it. */
export function projectHandle(build: GradleBuild, project: GradleProject): Handle {
  const { reader } = build;
  const handleOf = (other: GradleProject | undefined): Value => (other && build.handles.get(other)) ?? null;
  const all = (projects: readonly GradleProject[]): Value[] => projects.map(handleOf);
  const configure = (targets: readonly Value[], { closure }: Call): null => {
    for (const target of targets) if (is(target, "handle")) reader.run(closure, [target], target);
    return null;
  };
  const catalogs: Handle = {
    kind: "handle",
    call: (_name, { values: [name] }) => {
      const catalog = build.catalogs.get(known(name) ?? "");
      return catalog && catalogHandle(catalog);
    },
  };
  const bootPlugin = (): Value => {
    const version = pluginVersionOf(build, project, BOOT) ?? null;
    return tableOf([["BOM_COORDINATES", joined([textAt(`${BOOT}:spring-boot-dependencies:`), version])]]);
  };
  const members: Record<string, () => Value> = {
    project: () => handle,
    providers: () => handle,
    layout: () => handle,
    extensions: () => handle,
    rootProject: () => handleOf(build.root),
    parent: () => handleOf(project.parent),
    name: () => textAt(project.name),
    path: () => textAt(pathOf(project)),
    rootDir: () => fileValue(build.root.folder),
    projectDir: () => fileValue(project.folder),
    projectDirectory: () => fileValue(project.folder),
    allprojects: () => listOf(all(projectsFrom(project))),
    subprojects: () => listOf(all(projectsFrom(project).slice(1))),
    childProjects: () => tableOf(project.children.map((child) => [child.name, handleOf(child)])),
    projects: () => accessorHandle(build.root),
    ext: () => extraHandle(build, project),
    extra: () => extraHandle(build, project),
    extraProperties: () => extraHandle(build, project),
    properties: () => ({ ...extraHandle(build, project), get: (name) => propertyValue(project, name) }),
    gradle: () => gradleTable(build),
    versionCatalogs: () => catalogs,
    dependencies: () => dependenciesHandle(build, project),
    configurations: () => configurationsHandle(build, project),
    dependencyManagement: () => managementHandle(build, project),
    plugins: () => pluginsHandle(build, project),
    pluginManager: () => pluginsHandle(build, project),
    buildscript: () => buildscriptHandle(build, project),
    SpringBootPlugin: bootPlugin,
    org: () =>
      ["SpringBootPlugin", "plugin", "gradle", "boot", "springframework"].reduce(
        (inner, name) => tableOf([[name, inner]]),
        bootPlugin(),
      ),
  };

  function dependencies(call: Call): Value {
    const trail = reader.trail();
    const isSuite = /\.suites\b/.test(trail);
    const sourceSet = isSuite
      ? "test"
      : /\.sourceSets\b/.test(trail)
        ? /[tT]est/.test(trail)
          ? "test"
          : ""
        : undefined;
    const block = dependenciesHandle(build, project, { sourceSet, isForeign: trail !== "" });
    return reader.run(call.closure, [block], block);
  }

  function apply({ named, values, closure, spot, type }: Call): Value {
    const given = optionsOf({ values, named });
    const one = (kind: string, value: Value, at: Spot): null =>
      kind === "from"
        ? applyScript(build, project, treePathOf(value, project.folder), at)
        : applyPlugin(build, project, value, at);
    if (type) one("plugin", { kind: "unknown", trail: type }, spot);
    // A script that is applied `to` something else, as `buildscript`, declares no dependency of the project.
    for (const [kind, value] of given.has("to") ? [] : given) one(kind, value, spot);
    const action: Handle["call"] = (name, inner) =>
      name === "from" || name === "plugin" ? one(name, inner.values[0] ?? UNKNOWN, inner.spot) : undefined;
    return reader.run(closure, [], {
      kind: "handle",
      get: handle.get,
      call: (name, inner) => {
        const result = action(name, inner);
        return result === undefined ? handle.call?.(name, inner) : result;
      },
    });
  }

  /** Blocks for projects that are not known are read for each, as code that may not run. */
  function configureSome(targets: readonly Value[], call: Call): Value {
    if (!targets.some((target) => is(target, "unknown"))) return configure(targets, call);
    const some = targets.filter((target) => is(target, "handle"));
    return reader.maybe(() => configure(some.length > 0 ? some : all(projectsFrom(project)), call));
  }

  const methods: Record<string, (call: Call) => Value | undefined> = {
    apply,
    dependencies,
    allprojects: (call) => configure(all(projectsFrom(project)), call),
    subprojects: (call) => configure(all(projectsFrom(project).slice(1)), call),
    afterEvaluate: ({ closure }) => later(build, project, () => reader.run(closure, [handle], handle)),
    android: ({ closure }) =>
      reader.run(closure, [], {
        ...SINK,
        call: (name, call) => (name === "defaultConfig" ? configure([SINK], call) : undefined),
      }),
    exclusiveContent: (call) => readExclusiveContent(build, project, call),
    dependencyLocking: () => (project.turnsOnLocking = true),
    file: ({ values }) => {
      const path = treePathOf(values[0], project.folder);
      return path === undefined ? UNKNOWN : fileValue(path);
    },
    plugins(call) {
      for (const { id, spot } of readPlugins(build, project.pluginVersions, call))
        applyPlugin(build, project, id, spot);
      return null;
    },
    project(call) {
      const path = known(call.values[0]);
      const found = (path === undefined ? undefined : handleOf(projectAt(build, project, path))) ?? UNKNOWN;
      if (path !== undefined && found === UNKNOWN) noteUnknownProject(build, project, path);
      if (call.closure) configureSome([found], call);
      return found;
    },
    configure(call) {
      const extension = extensionOf(call);
      if (extension) return configure([extension], call);
      const [first] = call.values;
      return first === undefined || is(first, "text") || (is(first, "unknown") && !/project/i.test(first.trail))
        ? undefined
        : configureSome(flattened(call.values), call);
    },
    the: extensionOf,
    getByType: extensionOf,
    [UNKNOWN_CALL](call) {
      const trail = reader.trail();
      if (call.closure && trail.endsWith(".dependencies")) return reader.maybe(() => dependencies(call)) ?? true;
      // The build's own classes can do anything with a project that they are handed.
      const isHandedOver = call.isStatement && /^\.[A-Z]\w*\.\w+$/.test(trail) && call.values.includes(handle);
      const isScript = /^\.evaluate\b/.test(trail) || (trail.endsWith(".apply") && call.named.has("from"));
      if (MEDDLING.test(trail) || isHandedOver || isScript) project.gaps.push({ spot: call.spot, why: COMPUTED });
      if (SHIPPING.test(trail)) noteShipped(project, call.values, call.spot);
      return undefined;
    },
  };

  function extensionOf({ type, values: [given] }: Call): Value | undefined {
    const name = type ?? (is(given, "unknown") ? given.trail : "");
    if (name.includes("DependencyManagementExtension")) return managementHandle(build, project);
    const libs = name.includes("LibrariesForLibs") ? build.catalogs.get("libs") : undefined;
    return libs ? catalogHandle(libs) : name.includes("VersionCatalogsExtension") ? catalogs : undefined;
  }

  const handle: Handle = {
    kind: "handle",
    get(name) {
      if (Object.hasOwn(members, name) && !(name === "org" && propertyValue(project, name))) return members[name]?.();
      const catalog = build.catalogs.get(name);
      return catalog ? catalogHandle(catalog) : (propertyValue(project, name) ?? undefined);
    },
    set(name, value) {
      if (name !== UNKNOWN_SYNTAX) project.properties.set(name, value);
      return true;
    },
    call(name, call) {
      if (Object.hasOwn(methods, name)) return methods[name]?.(call);
      if (name === "findProject") return methods.project?.(call);
      const getter = /^get[A-Z]/.test(name) ? name.charAt(3).toLowerCase() + name.slice(4) : "";
      if (Object.hasOwn(members, getter)) return members[getter]?.();
      const found = callOnProperties(build, project, name, call);
      return found === undefined && /^(?:files|fileTree|platform|enforcedPlatform)$/.test(name)
        ? notationCall(build, project, name, call)
        : found;
    },
  };
  return standingFor([{ name: pathOf(project), project, wish: {} }], handle);
}

export function gradleTable({ gradleProperties }: GradleBuild): Handle {
  const extra: Handle = {
    kind: "handle",
    get: (name) => (name === "ext" || name === "extra" ? extra : gradleProperties.entries.get(name)),
    set: (name, value) => gradleProperties.entries.set(name, value) && true,
  };
  return extra;
}

/** `projects.fooBar.baz`. */
function accessorHandle(project: GradleProject): Handle {
  const plain = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();
  const get = (name: string): Value | undefined => {
    const child = project.children.find((each) => plain(each.name) === plain(name));
    return child && accessorHandle(child);
  };
  return standingFor([{ name: pathOf(project), project, wish: {} }], { kind: "handle", get });
}

/** Its dependencies are plugins, which matter only for their versions. */
function buildscriptHandle(build: GradleBuild, project: GradleProject): Handle {
  const classpath: Handle = {
    kind: "handle",
    call(name, call) {
      if (name !== "classpath") return notationCall(build, project, name, call);
      for (const found of notationsOf(call.values, call.named)) if (found) noteClasspath(project.pluginVersions, found);
      return null;
    },
  };
  return {
    kind: "handle",
    get: (name) => (name === "configurations" ? IGNORED : name === "dependencies" ? classpath : undefined),
    call(name, { closure }) {
      if (name === "dependencies") return build.reader.run(closure, [], classpath);
      return /^(?:configurations|dependencyLocking|repositories)$/.test(name) ? null : undefined;
    },
  };
}
