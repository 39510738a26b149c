import { UNKNOWN_SYNTAX } from "../script/reader.ts";
import { type Call, guessed, type Handle, known, UNKNOWN, type Value } from "../script/values.ts";
import { type GradleBuild, type GradleProject, lineageOf, propertyOf } from "./model.ts";

/** Null for a property that no file sets: the build is read as if it were given none. */
export function propertyValue(project: GradleProject, name: string): Value {
  return propertyOf(project, name) ?? null;
}

/** `ext` and `extra`. */
export function extraHandle(build: GradleBuild, project: GradleProject): Handle {
  const handle: Handle = {
    kind: "handle",
    get: (name) => propertyOf(project, name),
    set(name, value, spot) {
      if (name === UNKNOWN_SYNTAX) project.blindSpot = spot;
      else project.properties.set(name, value);
      return true;
    },
    call: (name, call) =>
      callOnProperties(build, project, /^(?:get|set|has)$/.test(name) ? `${name}Property` : name, call),
  };
  return handle;
}

export function callOnProperties(
  build: GradleBuild,
  project: GradleProject,
  method: string,
  { values, spot }: Call,
): Value | undefined {
  const [name, given = UNKNOWN] = [known(values[0]), values[1]];
  if (method === "setProperty") {
    const value = build.reader.isInDoubt() ? guessed(given) : given;
    extraHandle(build, project).set?.(name ?? UNKNOWN_SYNTAX, value, spot);
    return value;
  }
  if (!/^(?:(?:find|get|gradle|has)Property|property|containsKey)$/.test(method)) return undefined;
  const value = name === undefined ? UNKNOWN : propertyValue(project, name);
  if (name === undefined || (value === null && lineageOf(project).some(({ blindSpot }) => blindSpot))) return UNKNOWN;
  return /^(?:has|contains)/.test(method) ? value !== null : value;
}
