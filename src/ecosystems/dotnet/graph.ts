import { memoryByOwner, remember, uniqueBy } from "../../model/collections.ts";
import type { Missing, RegistryFetch } from "../registry.ts";
import { tooHardToResolve } from "../resolution.ts";
import { fetchNuspec, fetchVersions, type Nuspec } from "./feed.ts";
import { nearest } from "./frameworks.ts";
import type { Need } from "./needs.ts";
import type { FrameworkTarget, Reference } from "./project.ts";
import { isPruned } from "./pruning.ts";
import { bestMatch, formatRange, type NuGetRange, pinOf } from "./ranges.ts";
import type { Restore } from "./restores.ts";
import { nuget } from "./versions.ts";

/** A release or a project in the graph. */
export interface RestoreNode {
  readonly key: string;
  readonly name: string;
  /** Undefined for a project, and for a range that could not be resolved. */
  readonly version?: string | undefined;
  readonly project?: FrameworkTarget;
  readonly needs: readonly (Need | Reference)[];
  /** It lists frameworks, and none serves this one. */
  readonly isUnfit?: boolean;
  /** Why its dependencies are not known. */
  readonly answer?: Missing | undefined;
}

/** A request, and the node that it would get if no other had a say. */
export interface RestoreEdge {
  readonly from: RestoreNode;
  readonly to: RestoreNode;
  /** Absent between projects. */
  readonly need?: Need | Reference | undefined;
}

export interface RestoreGraph {
  readonly root: RestoreNode;
  /** What is restored, by key. */
  readonly winners: ReadonlyMap<string, RestoreNode>;
  /** From the root and the winners, nearest first. */
  readonly edges: readonly RestoreEdge[];
}

export interface Feeds {
  readonly fetch: RegistryFetch;
  readonly isOwn: (name: string) => boolean;
}

type Choice = Partial<Pick<Nuspec, "name" | "groups">> & Pick<RestoreNode, "version" | "answer">;

type Request = { readonly from: RestoreNode; readonly path: readonly RestoreNode[] } & (
  | { readonly need: Need; readonly range: NuGetRange; readonly choice: Promise<Choice> }
  | { readonly node: RestoreNode }
);

/** A request that has its way for now. */
interface Claim {
  readonly id: string;
  readonly to: RestoreNode;
  readonly path: readonly RestoreNode[];
  /** What NuGet ranks requests by: the lowest version of the range, or the version that a floating one gets. */
  readonly height: string | undefined;
  /** Those that ask for this much or less. Nothing below them can raise it. */
  readonly owners: (RestoreNode | undefined)[];
}

const MAX_NODES = 5000;
const MAX_STEPS = 1_000_000;

const rememberChoice = memoryByOwner<string, Promise<Choice>>();

/**
 * Follows the resolver of NuGet 6.12 and later, whose order matters. Breadth-first, each request takes its lowest
 * applicable version. A higher request ousts a lower one, unless it lies below the lower one's owner.
 */
export async function resolveGraph({ root: target, projects }: Restore, feeds: Feeds): Promise<RestoreGraph> {
  const nodes = new Map<string, RestoreNode>();
  const root = projectNode(target, target.packages);
  const rootKeys = new Set(root.needs.map(({ key }) => key));
  const isKept = (need: Need): boolean => !isPruned(target, need);
  /** Each ousted request, with the path of the one that ousted it. */
  const ousted = new Map<string, readonly RestoreNode[]>();
  let steps = 0;

  function releaseNode(need: Need, { name = need.name, version, groups = [], answer }: Choice): RestoreNode {
    if (nodes.size > MAX_NODES) throw tooHardToResolve(MAX_NODES, "release");
    return remember(nodes, `${need.key} ${version?.toLowerCase()}`, () => {
      const group = nearest(target.framework, groups);
      const isUnfit = groups.length > 0 && !group;
      return { key: need.key, name, version, needs: group?.needs.filter(isKept) ?? [], isUnfit, answer };
    });
  }

  /** Each is fetched at once, and awaited in its turn. */
  function requestsOf(from: RestoreNode, above: readonly RestoreNode[]): Request[] {
    const path = [...above, from];
    // A private reference doesn't flow on, and takes with it the same package below its project.
    const isWithheld = (key: string): boolean =>
      path.some((node) => node !== root && node.project?.packages.some((one) => one.isPrivate && one.key === key));
    const releases = from.needs
      .filter(({ key }) => from === root || !(rootKeys.has(key) || isWithheld(key)))
      .map((need): Request => {
        const pin = from === root ? undefined : target.pins.get(need.key);
        const choice = choose(pin ?? need, feeds);
        // A failure surfaces at the first request that is awaited.
        choice.catch(() => {});
        return { from, need, range: (pin ?? need).range, path: pin ? [root] : path, choice };
      });
    const references = from.project?.isRestored ? from.project.projects : [];
    const referenced = references.flatMap(({ path: file, isPrivate }) => {
      const project = isPrivate && from !== root ? undefined : projects.get(file);
      const flowing = (): Reference[] => project?.packages.filter((one) => !one.isPrivate && isKept(one)) ?? [];
      return project ? { from, path, node: remember(nodes, file, () => projectNode(project, flowing())) } : [];
    });
    return [...releases, ...referenced];
  }

  /** Undefined when it must start again, because a release that others came through was ousted. */
  async function walk(): Promise<RestoreGraph | undefined> {
    const chosen = new Map<string, Claim>();
    const edges: RestoreEdge[] = [];
    const skipped = new Map<string, string>();
    const gone = new Set<RestoreNode>();
    const queue = requestsOf(root, []);
    for (const request of queue) {
      if (++steps > MAX_STEPS) throw tooHardToResolve(MAX_STEPS, "step");
      const { from, path } = request;
      const { need, range } = "need" in request ? request : {};
      const to = "node" in request ? request.node : releaseNode(request.need, await request.choice);
      const id = range ? `${to.key} ${formatRange(range)}` : (to.project?.path ?? "");
      if (gone.has(from)) continue;
      edges.push({ from, to, need });
      if (ousted.has(id)) {
        skipped.set(id, to.key);
        continue;
      }
      const claim = { id, to, path, height: range?.float ? to.version : range?.min, owners: [path.at(-1)] };
      const rival = chosen.get(to.key);
      if (rival && !beats(claim, rival)) rival.owners.push(path.at(-1));
      if (rival && (!beats(claim, rival) || path.some((node) => rival.owners.includes(node)))) continue;
      if (rival) {
        const stale = [...ousted].filter(([, through]) => through.includes(rival.to));
        for (const [one] of stale) ousted.delete(one);
        ousted.set(rival.id, path);
        if (stale.length > 0 || [...chosen.values()].some((one) => one.path.includes(rival.to))) return undefined;
        if (rival.to !== to) gone.add(rival.to);
      }
      chosen.set(to.key, claim);
      queue.push(...requestsOf(to, path));
    }
    // What ousted a request may itself have dropped out since.
    const unmet = [...skipped].filter(([, key]) => !chosen.has(key));
    for (const [id] of unmet) ousted.delete(id);
    if (unmet.length > 0) return undefined;
    const winners = new Map([...chosen].map(([key, { to }]) => [key, to]));
    return { root, winners, edges: edges.filter(({ from }) => !gone.has(from)) };
  }

  for (;;) {
    const graph = await walk();
    if (graph) return graph;
  }
}

/** The release that a range gets on its own. A pin is taken at its word where the feeds can't tell. */
function choose({ name, key, range }: Need, { fetch, isOwn }: Feeds): Promise<Choice> {
  const subject = { name, isPrivate: isOwn(name) };
  return rememberChoice(fetch, `${key} ${formatRange(range)} ${subject.isPrivate}`, async (): Promise<Choice> => {
    const pin = pinOf(range);
    const exact = pin === undefined ? undefined : await fetchNuspec(fetch, subject, pin);
    if (exact && !exact.missing) return exact.value;
    if (exact && exact.missing !== "absent") return { version: pin, answer: exact };
    const versions = await fetchVersions(fetch, subject);
    const version = versions.missing ? undefined : bestMatch(range, versions.value);
    const found = version === undefined ? undefined : await fetchNuspec(fetch, subject, version);
    if (found && !found.missing) return found.value;
    const none = { missing: "absent", reason: "the registry has no version that fits" } as const;
    return { version: version ?? pin, answer: found ?? (versions.missing ? versions : none) };
  });
}

function projectNode(project: FrameworkTarget, references: readonly Reference[]): RestoreNode {
  return { key: project.key, name: project.key, project, needs: uniqueBy(references, ({ key }) => key) };
}

function beats(claim: Claim, rival: Claim): boolean {
  if (claim.to.project || rival.to.project) return !rival.to.project;
  if (!claim.to.version || !rival.to.version) return claim.to.version !== undefined;
  return nuget.compare(claim.height ?? "0", rival.height ?? "0") > 0;
}
