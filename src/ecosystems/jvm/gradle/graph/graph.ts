import { append, remember, unique } from "../../../../model/collections.ts";
import { type Fetched, type Registries, type RegistryFetch, withPrivateNames } from "../../../registry.ts";
import { tooHardToResolve } from "../../../resolution.ts";
import { isExcludedBy, moduleNamed, type UnreadPom } from "../../modules.ts";
import { isReleasedWith } from "../../released-together.ts";
import { fetchVersions } from "../../repository.ts";
import { type GradleBuild, type GradleProject, lineageOf } from "../build/model.ts";
import { isOwnName } from "../build/repositories.ts";
import { type Classpath, exportOf, isAndroid, isExcluded } from "./classpaths.ts";
import { componentOf, type GradleWant, type ModuleMetadata } from "./components.ts";
import { type Management, managementOf } from "./management.ts";
import { rewriterOf } from "./rules.ts";
import { gradle, select, type VersionRequest } from "./versions.ts";

export interface ClasspathNode {
  readonly id: string;
  /** The first that leads to it. */
  readonly want: GradleWant;
  readonly depth: number;
  /** What every path to it excludes. */
  excludes: readonly string[];
  version?: Fetched<string> | undefined;
  component?: ModuleMetadata | undefined;
  /** Set for a project of the build. */
  classpath?: Classpath;
  edges: { readonly want: GradleWant; readonly to: ClasspathNode }[];
}

export interface Resolving {
  readonly build: GradleBuild;
  readonly fetch: RegistryFetch;
  readonly management: Management;
}

type Selection = ReadonlyMap<string, Fetched<string> | undefined>;

const MAX_NODES = 20_000;
const MAX_ROUNDS = 100;

/** Tells no public repository the names that the project ties to its own. */
export async function resolvingFor(
  build: GradleBuild,
  project: GradleProject,
  registries: Registries,
): Promise<Resolving> {
  const open = registries("maven");
  // What is fetched is remembered for each such object, so projects share one where they can.
  const tiesNames = lineageOf(project).some(({ ownNames }) => ownNames.length > 0);
  const fetch = tiesNames ? withPrivateNames(open, (name) => isOwnName(project, name)) : open;
  return { build, fetch, management: await managementOf(build, project, fetch) };
}

/** The nodes of a classpath, its project first. */
export async function resolveGraph(resolving: Resolving, classpath: Classpath): Promise<ClasspathNode[]> {
  const { management } = resolving;
  const nodes = await settle(resolving, classpath);
  if (!management.isOn || classpath.project.turnedOff.has("applyMavenExclusions")) return nodes;
  const dropped = excludedByMaven(nodes, management);
  return dropped.length === 0
    ? nodes
    : settle(resolving, { ...classpath, excludes: [...classpath.excludes, ...dropped] });
}

/** Spring's plugin lets the first path to a module decide what is excluded below it, where Gradle asks every path. */
function excludedByMaven(nodes: readonly ClasspathNode[], management: Management): string[] {
  const reached = new Map<ClasspathNode, readonly string[]>(nodes.slice(0, 1).map((root) => [root, []]));
  for (const [node, excludes] of reached) {
    for (const { want, to } of node.edges) {
      if (reached.has(to) || isExcluded(excludes, want)) continue;
      reached.set(to, [
        ...excludes,
        ...(want.declared ? [] : want.excludes),
        ...(management.of(want.name)?.excludes ?? []),
      ]);
    }
  }
  return nodes.filter((node) => !reached.has(node)).map(({ want }) => want.name);
}

/** A version that loses brings nothing in, so the graph is walked again with the winners until they stay the same. */
async function settle(resolving: Resolving, classpath: Classpath): Promise<ClasspathNode[]> {
  const rewrite = rewriterOf(resolving.build, classpath, resolving.management);
  const rewritten = new Map<GradleWant, GradleWant>();
  const states = new Set<string>();
  let selection: Selection = new Map();
  let replaced = new Map<string, string>();
  let onlyRises = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const change = (want: GradleWant): GradleWant => {
      const name = replaced.get(want.name);
      return name ? { ...want, name, wish: {} } : remember(rewritten, want, () => rewrite(want));
    };
    const { nodes, choose } = await walk(resolving, classpath, selection, change);
    const modules = nodes.filter((node) => !node.classpath);
    const next = new Map(onlyRises ? selection : []);
    const chosen = await Promise.all(modules.map(({ want }) => choose(want.name)));
    for (const [index, { want }] of modules.entries()) next.set(want.name, higher(next.get(want.name), chosen[index]));
    const replacing = new Map([...classpath.project.replacements].filter(([, by]) => next.has(by)));
    const isSettled = modules.every(({ want, version }) => valueOf(version) === valueOf(next.get(want.name)));
    if (isSettled && replacing.size === replaced.size) return nodes;
    // Where a winner drops the very module that asked for it, Gradle keeps it.
    const state = [...next].map(([name, version]) => `${name}:${valueOf(version)}`).join();
    onlyRises ||= states.has(state);
    states.add(state);
    [selection, replaced] = [next, replacing];
  }
  throw tooHardToResolve(MAX_ROUNDS, "round");
}

export function valueOf(version: Fetched<string> | undefined): string | undefined {
  return version?.missing ? undefined : version?.value;
}

function higher(a: Fetched<string> | undefined, b: Fetched<string> | undefined): Fetched<string> | undefined {
  const [old, fresh] = [valueOf(a), valueOf(b)];
  return old && (!fresh || gradle.compare(old, fresh) > 0) ? a : b;
}

async function walk(
  { build, fetch }: Resolving,
  classpath: Classpath,
  selection: Selection,
  change: (want: GradleWant) => GradleWant,
): Promise<{ nodes: ClasspathNode[]; choose: (name: string) => Promise<Fetched<string> | undefined> }> {
  const use = isAndroid(classpath.project) ? "android" : "jvm";
  const root: ClasspathNode = {
    id: "",
    want: { name: "", wish: {}, excludes: [] },
    depth: 0,
    excludes: [],
    classpath,
    edges: [],
  };
  const nodes = new Map([["", root]]);
  const requests = new Map<string, VersionRequest[]>();
  const unread: UnreadPom[] = [];

  async function choose(name: string): Promise<Fetched<string> | undefined> {
    const module = moduleNamed(name);
    const together = unread.filter(({ artifact }) => isReleasedWith(artifact, module));
    const implied = together.map(({ artifact }) => ({ wish: { require: artifact.version }, depth: 1 }));
    return select([...(requests.get(name) ?? []), ...implied], () => fetchVersions(fetch, module));
  }

  async function load(node: ClasspathNode): Promise<void> {
    const { name, project, part, platform } = node.want;
    if (project) node.classpath = exportOf(build, project, part);
    if (node.classpath) return;
    node.version = selection.has(name) ? selection.get(name) : await choose(name);
    const version = valueOf(node.version);
    if (version)
      node.component = await componentOf(fetch, { ...moduleNamed(name), version }, platform ? "platform" : use);
    if (platform) unread.push(...(node.component?.gaps ?? []));
  }

  function expand(node: ClasspathNode, next: Set<ClasspathNode>): void {
    const own = node.classpath?.excludes ?? [];
    // A configuration that is not transitive still has its own dependencies.
    const barred = [...node.excludes, ...own.filter((pattern) => pattern !== "*:*")];
    node.edges = [];
    for (const asked of node.classpath?.wants ?? node.component?.wants ?? []) {
      if (isExcluded(barred, asked)) continue;
      const want = change(asked);
      const isForced =
        want.isForced ||
        (want.isConstraint && node.want.platform === "enforcedPlatform") ||
        want.platform === "enforcedPlatform";
      append(requests, want.name, { wish: want.wish, depth: node.depth, isForced });
      if (want.isConstraint) continue;
      const id = `${want.name} ${want.platform ?? ""} ${want.project ? (want.part ?? "") : ""}`;
      const excludes = unique([...node.excludes, ...own, ...want.excludes]);
      // The strict versions of a platform count as those of whoever uses it.
      const to = remember(nodes, id, () => ({
        id,
        want,
        depth: node.depth + Number(!want.platform),
        excludes,
        edges: [],
      }));
      const common = to.excludes === excludes ? excludes : intersection(to.excludes, excludes);
      if (common === excludes || !to.excludes.every((pattern) => common.includes(pattern))) next.add(to);
      to.excludes = common;
      node.edges.push({ want, to });
    }
  }

  const loaded = new Set<ClasspathNode>();
  for (let level = new Set([root]); level.size > 0; ) {
    if (nodes.size > MAX_NODES) throw tooHardToResolve(MAX_NODES, "module");
    const fresh = [...level].filter((node) => !loaded.has(node) && loaded.add(node));
    await Promise.all(fresh.map(load));
    const next = new Set<ClasspathNode>();
    for (const node of level) expand(node, next);
    level = next;
  }
  return { nodes: [...nodes.values()], choose };
}

/** The pattern for what both match. */
function meet(a: string, b: string): string | undefined {
  const [left, right] = [a.split(":"), b.split(":")];
  const parts = left.map((part, index) =>
    part === "*" ? right[index] : right[index] === "*" || right[index] === part ? part : undefined,
  );
  return parts.includes(undefined) ? undefined : parts.join(":");
}

function intersection(a: readonly string[], b: readonly string[]): string[] {
  return unique(a.flatMap((one) => (isExcludedBy(b, one) ? one : b.flatMap((other) => meet(one, other) ?? []))));
}
