import { nameOf } from "../../../files/paths.ts";
import type { Scope } from "../../../model/package.ts";
import { releaseOf } from "../../../model/release.ts";
import { excerpt, NO_EXACT_VERSION } from "../../../syntax/problems.ts";
import { exactVersion } from "../../listing.ts";
import type { Entry, Link, Root, UncheckedEntry } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { type Miss, placePulledIn } from "../../resolution.ts";
import { missesOf } from "../modules.ts";
import type { GradleBuild, GradleProject, ScriptGap } from "./build/model.ts";
import { versionOf } from "./build/notation.ts";
import { isOwnName } from "./build/repositories.ts";
import type { Classpath } from "./graph/classpaths.ts";
import { type ClasspathNode, resolveGraph, resolvingFor, valueOf } from "./graph/graph.ts";
import type { Management } from "./graph/management.ts";
import type { Spot } from "./script/values.ts";

/** What one classpath gives. */
export interface ClasspathListing {
  readonly entries: readonly Entry[];
  readonly unchecked: readonly UncheckedEntry[];
  readonly roots: readonly Root[];
  readonly links: readonly Link[];
  readonly misses: readonly Miss[];
  readonly gaps: readonly ScriptGap[];
  /** Its own, and what the projects that it depends on export. */
  readonly classpaths: readonly Classpath[];
  /** The platforms and BOMs that can't be had, where a dependency has no version of its own. */
  readonly unreadBoms: Management["gaps"];
}

export type SpotPlacer = (spot: Spot) => Pick<Entry, "file" | "line">;

/** Plugins of the build itself are built there, and never shipped. */
const BUILD_LOGIC = /^(?:buildSrc|build-logic)$/;

export async function listClasspaths(
  build: GradleBuild,
  project: GradleProject,
  classpaths: readonly Classpath[],
  registries: Registries,
  placeOf: SpotPlacer,
): Promise<ClasspathListing[]> {
  const resolving = await resolvingFor(build, project, registries);
  const isLogic = BUILD_LOGIC.test(nameOf(build.root.folder));
  const listings = classpaths.map(async (classpath) => {
    const nodes = await resolveGraph(resolving, classpath);
    return listGraph(nodes, resolving.management, isLogic ? "development" : classpath.scope, placeOf);
  });
  return Promise.all(listings);
}

/** What a project of the build declares is placed at that declaration, also for a project that depends on it. */
function listGraph(
  nodes: readonly ClasspathNode[],
  management: Management,
  scope: Scope,
  placeOf: SpotPlacer,
): ClasspathListing {
  const modules = nodes.filter((node) => !node.classpath);
  const project = nodes[0]?.classpath?.project;
  const idOf = ({ id, version }: ClasspathNode): string => `${id} ${valueOf(version)}`;
  const entryOf = (node: ClasspathNode, asked?: string): Omit<Entry, "line"> => {
    const { name, platform } = node.want;
    const version = exactVersion(valueOf(node.version));
    const managed = management.isOn && asked === undefined ? management.of(name) : undefined;
    const versionProperty = managed?.version === version ? managed?.property : undefined;
    const isOwn = project && isOwnName(project, name);
    const traits = {
      ...(isOwn && { ownRegistry: true as const }),
      ...(asked !== version && { resolved: true as const }),
      ...(versionProperty && { versionProperty }),
    };
    return {
      id: idOf(node),
      release: version && !platform ? releaseOf("maven", name, version) : undefined,
      scope,
      traits,
    };
  };
  const edges = nodes
    .flatMap((node) => (node.classpath ? node.edges : []))
    .flatMap(({ want: { declared }, to }) => {
      return declared && !to.classpath ? { declared, to, asked: versionOf(declared.wish)?.text } : [];
    });
  const direct = edges.map(
    ({ declared, to, asked }): Entry => ({ ...entryOf(to, asked), ...placeOf(declared.spot), relation: "direct" }),
  );
  const links = modules.flatMap((node) => node.edges.map(({ to }) => ({ from: idOf(node), to: idOf(to) })));
  const declaredNodes = new Set(edges.map(({ to }) => to));
  const entries = placePulledIn(
    direct,
    modules.filter((node) => !declaredNodes.has(node)).map((node) => entryOf(node)),
    links,
  );

  const places = new Map(entries.toReversed().map(({ id, file, line }) => [id, { file, line }]));
  const lineOf = (place: Pick<Entry, "file" | "line"> | undefined): number => (place && !place.file ? place.line : 1);
  const unreadPlatforms = edges.flatMap(({ to, declared: { spot } }) =>
    to.want.platform ? (to.component?.gaps ?? []).map((gap) => ({ ...gap, spot })) : [],
  );
  const unreadBoms = [...management.gaps, ...unreadPlatforms];
  const unchecked = modules.flatMap((node) => {
    if (exactVersion(valueOf(node.version))) return [];
    const { version, want } = node;
    const isLeftToBom = unreadBoms.length > 0 && !(want.declared && versionOf(want.declared.wish));
    const reason = version?.missing
      ? `${NO_EXACT_VERSION} (${version.reason})`
      : isLeftToBom
        ? "its version comes from a BOM that could not be read"
        : NO_EXACT_VERSION;
    const cause = version?.missing ? version : isLeftToBom ? unreadBoms[0]?.why : undefined;
    return { name: excerpt(want.name), reason, cause, line: 1, ...places.get(idOf(node)) };
  });
  const misses = modules.flatMap((node): Miss[] => {
    const line = lineOf(places.get(idOf(node)));
    if (node.version?.missing === "failed") return [{ name: node.want.name, line, answer: node.version }];
    const gaps = (node.component?.gaps ?? []).filter(({ why }) => why.error ?? !node.excludes.includes("*:*"));
    return missesOf(gaps, line);
  });
  const bomMisses =
    modules.length === 0 ? [] : management.gaps.flatMap((gap) => missesOf([gap], lineOf(placeOf(gap.spot))));
  return {
    entries,
    unchecked,
    roots: edges.map(({ to, asked }) => ({ to: idOf(to), scope, range: asked })),
    links,
    misses: [...bomMisses, ...misses],
    gaps:
      modules.length === 0
        ? []
        : [...management.doubts].map((spot) => ({ spot, why: "takes a version that is computed" })),
    classpaths: nodes.flatMap(({ classpath }) => classpath ?? []),
    unreadBoms: edges.some(({ asked }) => asked === undefined) ? unreadBoms : [],
  };
}
