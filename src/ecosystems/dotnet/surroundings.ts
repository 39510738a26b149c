import { posix } from "node:path";
import { GateError } from "../../model/errors.ts";
import type { Scope } from "../../model/package.ts";
import type { Traits } from "../../model/traits.ts";
import type { SourceFile } from "../parser.ts";
import { fullPath, type MsBuildFiles, relativeTo, withFiles } from "./msbuild/files.ts";
import { solutionOf } from "./msbuild/solution.ts";
import { DEFAULT_VARIANT } from "./msbuild/variants.ts";
import { ownFeedTest } from "./own-feeds.ts";
import { buildOf } from "./project.ts";

/** What the files around a lockfile or packages.config add to it. */
export interface LockSurroundings {
  /** Undefined when no project beside it can be read. */
  readonly scope?: Scope;
  readonly build?: string | undefined;
  readonly traitsOf: (name: string) => Traits | undefined;
}

export async function surroundingsOf(file: SourceFile): Promise<LockSurroundings> {
  const isOwn = await ownFeedTest(file);
  const traitsOf = (name: string): Traits | undefined => (isOwn(name) ? { ownRegistry: true } : undefined);
  return withFiles(file, (files): LockSurroundings => {
    const projects = projectsOf(files, fullPath(file));
    if (!projects[0]) return { traitsOf };
    try {
      const targets = projects.flatMap((project) => buildOf(files, project, DEFAULT_VARIANT).targets);
      const solution = solutionOf(files, projects[0]);
      const scope = targets.every(({ isTest }) => isTest) ? "development" : "production";
      return { scope, build: solution && relativeTo(file, solution), traitsOf };
    } catch (error) {
      // The project's own reading reports it.
      if (error instanceof GateError) return { traitsOf };
      throw error;
    }
  });
}

/** The projects beside a lockfile or packages.config that it serves. */
export function projectsOf(files: MsBuildFiles, lock: string): string[] {
  const projects = files.matching(`${posix.dirname(lock)}/*proj`).filter((path) => /\.(?:cs|fs|vb)proj$/.test(path));
  const named = projects.filter((project) => isLockOf(posix.basename(lock), project));
  return named.length > 0 ? named : projects;
}

/** `packages.lock.json` serves any project beside it, and `packages.App.lock.json` only App. */
export function isLockOf(name: string, project: string): boolean {
  const [, owner = ""] = /^packages\.(.+)\.(?:lock\.json|config)$/.exec(name.toLowerCase()) ?? [];
  return owner === "" || owner === posix.parse(project).name.toLowerCase().replaceAll(" ", "_");
}
