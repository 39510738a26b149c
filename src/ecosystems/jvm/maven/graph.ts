import { groupBy, reachable, uniqueBy } from "../../../model/collections.ts";
import type { Missing } from "../../registry.ts";
import { tooHardToResolve } from "../../resolution.ts";
import { isExcludedBy, labelOf, nameOfModule } from "../modules.ts";
import { type MavenRange, rangeOf } from "../ranges.ts";
import { keyOf, unresolvable } from "./inheritance.ts";
import { lookAhead } from "./look-ahead.ts";
import { type Model, modelOf } from "./model.ts";
import { chooseVersion, publishedModel } from "./published.ts";
import type { Reactor } from "./reactor.ts";
import { directRequests, isComplete, isLeaf, type MavenRequest, manage, requestsBelow } from "./requests.ts";

/** The request that won among those for one artifact. */
export interface MavenNode {
  /** After any relocation. */
  readonly request: MavenRequest;
  /** Undefined when it is not known. */
  readonly version: string | undefined;
  readonly model?: Model | undefined;
  /** Why the version or the model is not known. */
  readonly missing?: Missing | undefined;
  /** It is a module of the reactor. */
  readonly isModule?: boolean;
}

export interface MavenEdge {
  /** Undefined for the project itself. */
  readonly from: MavenNode | undefined;
  readonly request: MavenRequest;
  readonly to: MavenNode;
}

type Call = Omit<MavenEdge, "to">;

const MAX_ARTIFACTS = 10_000;
const MAX_PASSES = 100;
const MAX_RELOCATIONS = 16;

/** The edges of a project's graph, nearest first. The nearest request wins, unless some range rules its version out. */
export async function resolveGraph(reactor: Reactor, project: Model): Promise<MavenEdge[]> {
  const limits = new Map<string, MavenRange>();
  const tried = new Set<string>();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { calls, winners } = await walk(reactor, project, limits);
    let isSettled = true;
    for (const [key, group] of groupBy(calls, ({ request }) => request.key)) {
      const winner = winners.get(key);
      const asked = group.map(({ request }) => request.version ?? "").filter(rangeOf);
      const allows: MavenRange = (version) => asked.every((range) => rangeOf(range)?.(version));
      if (winner?.version && !winner.isModule && !allows(winner.version) && !tried.has(`${key} ${asked.join()}`)) {
        tried.add(`${key} ${asked.join()}`);
        limits.set(key, allows);
        isSettled = false;
      }
      // The dependent that set a limit can itself lose in a later pass.
      if (asked.length === 0 && limits.delete(key)) isSettled = false;
    }
    if (isSettled) return calls.flatMap((call) => withWinner(call, winners.get(call.request.key)));
  }
  throw tooHardToResolve(MAX_PASSES, "attempt");
}

/** The nodes that more than tests need. A direct dependency keeps its scope, and any other takes the widest. */
export function productionNodes(edges: readonly MavenEdge[]): Set<MavenNode> {
  const direct = new Set(edges.flatMap(({ from, to }) => (from ? [] : to)));
  const open = edges.filter(({ from, to, request }) => request.scope !== "test" && !(from && direct.has(to)));
  const below = groupBy(open, ({ from }) => from);
  const scoped = open.flatMap(({ request, to }) => (request.hasOwnScope ? to : []));
  return reachable(scoped, (node) => below.get(node)?.map(({ to }) => to) ?? []);
}

function withWinner(call: Call, to: MavenNode | undefined): MavenEdge[] {
  // After a relocation, it is the new name that the project manages.
  const isRenamed = call.from && to && to.request.key !== call.request.key;
  return to ? [{ ...call, to, ...(isRenamed && { request: to.request }) }] : [];
}

async function walk(
  reactor: Reactor,
  project: Model,
  limits: ReadonlyMap<string, MavenRange>,
): Promise<{ calls: Call[]; winners: Map<string, MavenNode> }> {
  const winners = new Map<string, MavenNode>();
  const levels: Call[][] = [];
  const guesses: Promise<void>[] = [];
  const depths = new Map<string, number>();
  const isAllowed = ({ key, version }: MavenRequest): boolean =>
    !version || rangeOf(version) !== undefined || (limits.get(key)?.(version) ?? true);

  let level: Call[] = directRequests(project).map((request) => ({ from: undefined, request }));
  while (level.length > 0) {
    const depth = levels.push(level);
    const open = level.filter(({ request }) => !winners.has(request.key) && isAllowed(request));
    const nearest = uniqueBy(open, ({ request }) => request.key);
    if (winners.size + nearest.length > MAX_ARTIFACTS) throw tooHardToResolve(MAX_ARTIFACTS, "artifact");
    const requests = nearest.map(({ request }) => request);
    for (const { key } of requests) depths.set(key, depths.get(key) ?? depth);
    guesses.push(lookAhead(reactor, project, requests, (key) => (depths.get(key) ?? Infinity) <= depth));

    const nodes = await Promise.all(nearest.map((call) => load(reactor, project, call, limits)));
    level = nodes.flatMap((node, index) => {
      if (!node) return [];
      const winner = winners.get(node.request.key) ?? node;
      winners.set(node.request.key, winner).set(requests[index]?.key ?? "", winner);
      if (winner !== node || isLeaf(node.request)) return [];
      const below = requestsBelow(project, node.request, node.model?.dependencies ?? []);
      return below.map((request) => ({ from: node, request }));
    });
  }
  await Promise.all(guesses);
  return { calls: levels.flat(), winners };
}

/** Undefined when it is relocated to something that is excluded. */
async function load(
  reactor: Reactor,
  project: Model,
  { from, request: first }: Call,
  limits: ReadonlyMap<string, MavenRange>,
): Promise<MavenNode | undefined> {
  let request = first;
  for (let moves = 0; moves <= MAX_RELOCATIONS; moves++) {
    const module = await reactor.moduleFor({ ...request, version: request.version ?? "" });
    if (module) return { request, version: request.version, model: await modelOf(reactor, module), isModule: true };
    if (!isComplete(request)) return { request, version: undefined };
    const chosen = await chooseVersion(reactor.fetch, request, limits.get(request.key));
    if (chosen.missing) return { request, version: undefined, missing: chosen };
    const version = chosen.value;
    if (isLeaf(request)) return { request, version };
    const model = await publishedModel(reactor.fetch, { ...request, version });
    if (model.missing) return { request, version, missing: model };
    const target = model.value.relocation;
    const isRenamed = target && nameOfModule(target) !== nameOfModule(request);
    if (!target || (!isRenamed && target.version === version)) return { request, version, model: model.value };
    request = { ...request, ...target, key: keyOf({ ...request, ...target }), forcedBy: undefined };
    if (from && isExcludedBy(from.request.exclusions, nameOfModule(request))) return undefined;
    if (from && isRenamed) request = manage(project, request);
  }
  const reason = `the relocations of ${labelOf({ ...first, version: first.version ?? "" })} go round in a circle`;
  return { request: first, version: undefined, missing: unresolvable(reason) };
}
