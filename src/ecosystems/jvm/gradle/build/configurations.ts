import { remember } from "../../../../model/collections.ts";
import { callMethod } from "../script/builtins.ts";
import {
  type Call,
  flattened,
  type Handle,
  is,
  isGuess,
  known,
  listOf,
  type Spot,
  textAt,
  truthOf,
  UNKNOWN,
  type Value,
} from "../script/values.ts";
import { dependenciesHandle, notationCall } from "./dependencies.ts";
import {
  CONDITIONAL,
  type Configuration,
  type GradleBuild,
  type GradleProject,
  isDoubted,
  type Notation,
} from "./model.ts";
import { exclusionOf, notationsOf, standingFor, versionOf } from "./notation.ts";
import { configurationNames, noteShipped, SHIPPING } from "./shipping.ts";

/** What is done to all configurations is done to these, which stand for every classpath of their kind. */
const ALL = ["runtimeClasspath", "testRuntimeClasspath", "runtimeElements"];
const BY_NAME =
  /^(?:named|getByName|findByName|getAt|get|create|register|maybeCreate|dependencyScope|resolvable|consumable)$/;
const RULES = /^(?:eachDependency|componentSelection|capabilitiesResolution|withDependencies|defaultDependencies)$/;

function configurationOf(project: GradleProject, name: string): Configuration {
  const fresh = (): Configuration => ({
    parents: new Set<string>(),
    excludes: [],
    forces: [],
    substitutions: [],
    rules: [],
  });
  return remember(project.configurations, name, fresh);
}

/** `configurations`. As the delegate of a block, it is asked after the project, whose names are not configurations. */
export function configurationsHandle(build: GradleBuild, project: GradleProject): Handle {
  const { reader } = build;
  const one = (name: string): Handle => configurationHandle(build, project, name === "all" ? ALL : [name]);
  const lookUp = (name: string, spot: Spot): Handle => {
    const handle = one(name);
    if (SHIPPING.test(reader.trail())) noteShipped(project, [handle], spot);
    return handle;
  };
  const configured = (handle: Handle, { closure }: Call): Handle => {
    reader.run(closure, [handle], handle);
    return handle;
  };
  return {
    kind: "handle",
    get(name, spot) {
      const outer = build.handles.get(project)?.get?.(name, spot);
      return outer === undefined || name === "all" || project.configurations.has(name) ? lookUp(name, spot) : outer;
    },
    call(name, call) {
      if (BY_NAME.test(name)) {
        const wanted = known(call.values[0]);
        return wanted ? configured(lookUp(wanted, call.spot), call) : reader.maybe(() => configured(one("all"), call));
      }
      if (name === "exclude") return one("all").call?.(name, call);
      const isWhole = /^(?:all|each|forEach|configureEach|matching|findAll|filter)$/.test(name);
      if (isWhole) return callMethod(listOf(ALL.map(one)), name, call, reader);
      return call.closure && /^\w+$/.test(name) ? configured(one(name), call) : undefined;
    },
  };
}

function configurationHandle(build: GradleBuild, project: GradleProject, names: readonly string[]): Handle {
  const [own = ""] = names;
  const configurations = names.map((name) => configurationOf(project, name));
  const gap = (spot: Spot, why: string): null => {
    for (const configuration of names) project.gaps.push({ spot, why, configuration });
    return null;
  };
  const change = (spot: Spot, apply: (configuration: Configuration) => unknown): null => {
    if (build.reader.isInDoubt()) return gap(spot, CONDITIONAL);
    for (const configuration of configurations) apply(configuration);
    return null;
  };
  const force = (values: readonly Value[], spot: Spot): null => {
    const found = notationsOf(values).filter((each) => each !== undefined);
    const sure = found.filter(({ wish }) => known(versionOf(wish)) && !isGuess(versionOf(wish)));
    if (sure.length < notationsOf(values).length) gap(spot, "computes a forced version");
    return change(spot, ({ forces }) => forces.push(...sure));
  };
  const extend = (values: readonly Value[], spot: Spot): null => {
    const parents = flattened(values).flatMap<string | undefined>(
      (value) => (is(value, "handle") && configurationNames.get(value)) || [undefined],
    );
    if (parents.includes(undefined)) gap(spot, "extends a configuration that is not known");
    if (names.length === 1) isDoubted(build, project, spot, own);
    for (const parent of parents) if (parent) configurations[0]?.parents.add(parent);
    return null;
  };
  const substitution = substitutionHandle(build, project, (from, to, spot) =>
    from && to
      ? change(spot, ({ substitutions }) => substitutions.push({ from, to }))
      : gap(spot, "computes a substitution"),
  );

  const handle: Handle = {
    kind: "handle",
    get(name) {
      if (name === "name") return names.length === 1 ? textAt(own) : UNKNOWN;
      if (name === "dependencySubstitution") return substitution;
      if (name === "dependencies") return addingHandle(build, project, own);
      if (name === "canBeResolved" || name === "isCanBeResolved") return own.endsWith("Classpath") || UNKNOWN;
      return name === "resolutionStrategy" ? handle : undefined;
    },
    set(name, value, spot) {
      if (name === "forcedModules") force([value], spot);
      if (name === "extendsFrom") extend([value], spot);
      if (/^(?:t|isT)ransitive$/.test(name) && truthOf(value) !== true)
        change(spot, ({ excludes }) => excludes.push("*:*"));
      return true;
    },
    call(name, { values, named, closure, spot }) {
      if (name === "force" || name === "setForcedModules") return force(values, spot);
      if (name === "extendsFrom" || name === "setExtendsFrom") return extend(values, spot);
      if (name === "activateDependencyLocking") return (project.turnsOnLocking = true);
      if (name === "resolutionStrategy") return build.reader.run(closure, [handle], handle);
      if (name === "dependencySubstitution") return build.reader.run(closure, [substitution], substitution);
      if (name === "getName" || name === "isCanBeResolved") return handle.get?.(name.replace("getN", "n"), spot);
      if (name === "exclude") {
        const exclusion = exclusionOf(values, named);
        return exclusion
          ? change(spot, ({ excludes }) => excludes.push(exclusion))
          : gap(spot, "computes an exclusion");
      }
      if (!RULES.test(name)) return undefined;
      if (name === "eachDependency" && closure) change(spot, ({ rules }) => rules.push(closure));
      return gap(spot, "chooses versions or modules in code");
    },
  };
  configurationNames.set(handle, names);
  return handle;
}

/** `configurations.x.dependencies`. */
function addingHandle(build: GradleBuild, project: GradleProject, configuration: string): Handle {
  return {
    kind: "handle",
    call(name, call) {
      const values = [textAt(configuration), ...call.values];
      return name.startsWith("add") ? dependenciesHandle(build, project).call?.("add", { ...call, values }) : undefined;
    },
  };
}

function substitutionHandle(
  build: GradleBuild,
  project: GradleProject,
  add: (from: Notation | undefined, to: Notation | undefined, spot: Spot) => null,
): Handle {
  return {
    kind: "handle",
    call(name, call) {
      const [from] = notationsOf(call.values);
      if (name === "module") return from ? standingFor([from]) : UNKNOWN;
      if (name === "all") return add(undefined, undefined, call.spot);
      if (name !== "substitute") return notationCall(build, project, name, call);
      const pending: Handle = {
        kind: "handle",
        call(word, { values, spot }) {
          if (word === "using" || word === "with") add(from, notationsOf(values)[0], spot);
          return pending;
        },
      };
      return pending;
    },
  };
}
