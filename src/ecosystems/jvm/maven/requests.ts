import { unique } from "../../../model/collections.ts";
import { isExcludedBy, nameOfModule } from "../modules.ts";
import type { Effective, Managed, Model } from "./model.ts";

/** A dependency as it stands in one project's graph, after that project's management. */
export interface MavenRequest extends Effective {
  /** The project's entry that replaced a transitive dependency's version. */
  readonly forcedBy?: Managed | undefined;
  /** Its scope doesn't follow from that of its dependent. */
  readonly hasOwnScope?: boolean;
}

/** These hold their dependencies, so Maven doesn't look into them. */
const BUNDLES = new Set(["war", "ear", "rar", "par"]);

export function directRequests(project: Model): MavenRequest[] {
  return project.dependencies.map((dependency) => ({
    ...dependency,
    hasOwnScope: true,
    exclusions: [...dependency.exclusions, ...(project.managed(dependency.key)?.exclusions ?? [])],
  }));
}

/** Those of a dependent's dependencies that reach the project. Each carries the exclusions of its whole path. */
export function requestsBelow(
  project: Model,
  dependent: MavenRequest,
  dependencies: readonly Effective[],
): MavenRequest[] {
  return dependencies
    .filter((each) => !each.isOptional && each.scope !== "test" && each.scope !== "provided")
    .filter((each) => !isExcludedBy(dependent.exclusions, nameOfModule(each)))
    .map((each) => manage(project, { ...each, exclusions: unique([...dependent.exclusions, ...each.exclusions]) }));
}

export function manage(project: Model, request: MavenRequest): MavenRequest {
  const entry = project.managed(request.key);
  if (!entry && project.gaps.length === 0) return request;
  if (!entry) return { ...request, version: project.wellKnownVersion(request) ?? request.version };
  // A guess decides nothing, but it does show that the dependent's own version is not the one that is built.
  if (entry.isGuess) return { ...request, version: project.wellKnownVersion(request), forcedBy: entry };
  return {
    ...request,
    version: entry.version ?? request.version,
    forcedBy: entry.version ? entry : undefined,
    scope: entry.scope ?? request.scope,
    hasOwnScope: entry.scope !== undefined,
    exclusions: [...request.exclusions, ...entry.exclusions],
  };
}

export function isLeaf({ type, scope }: MavenRequest): boolean {
  return BUNDLES.has(type) || scope === "system";
}

/** Whether its coordinates are whole, and free of properties that nothing defines. */
export function isComplete(request: MavenRequest): request is MavenRequest & { version: string } {
  const { groupId, artifactId, version } = request;
  return Boolean(groupId && artifactId && version) && !`${groupId}:${artifactId}:${version}`.includes("${");
}
