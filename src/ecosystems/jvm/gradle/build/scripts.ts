import { remember } from "../../../../model/collections.ts";
import type { Handle, Spot } from "../script/values.ts";
import { asGateError } from "./files.ts";
import type { GradleBuild, GradleProject } from "./model.ts";

const open = new WeakMap<GradleBuild, Set<string>>();

/** Reads a script into `project`. One that can't be read is a gap at `from`. */
export function applyScript(
  build: GradleBuild,
  project: GradleProject,
  path: string | undefined,
  from: Spot,
  delegate?: Handle,
): null {
  const reading = remember(open, build, () => new Set<string>());
  const body =
    path === undefined || reading.has(path) ? undefined : attempt(project, path, () => build.files.script(path), []);
  const handle = delegate ?? build.handles.get(project);
  if (path !== undefined && body && handle) {
    reading.add(path);
    build.reader.script(path, body, handle, build.logic?.constants);
    reading.delete(path);
  } else project.gaps.push({ spot: from, why: "applies a script that is not in the repository", isWide: true });
  return null;
}

/** A file that is broken or can't be opened is an error of the project, and the rest is still read. */
export function attempt<Result>(project: GradleProject, path: string, read: () => Result, otherwise: Result): Result {
  try {
    return read();
  } catch (cause) {
    project.gaps.push({ spot: { path, at: 0 }, why: "can't be read", isWide: true, error: asGateError(cause) });
    return otherwise;
  }
}
