import { append, groupBy, unique, uniqueBy } from "../../../model/collections.ts";
import { splitOwnPurl } from "../../../model/release.ts";
import { someOf } from "../../../model/text.ts";
import type { Editor, Move, Pin, PinRequest, Revision, TextEdit } from "../../editor.ts";
import type { SourceFile } from "../../parser.ts";
import { isForPnpmItself, raiseForPnpm } from "../managers.ts";
import { declaredIn } from "../package-json.ts";
import { pickRelease } from "../ranges.ts";
import type { Tool } from "../settings.ts";
import { exactSpec } from "../specifiers.ts";
import { byHand } from "./by-hand.ts";
import { asksOf, type Demand, type DemandGraph, openGraph } from "./demands.ts";
import { jsonEdits } from "./json-edits.ts";
import { type KeyedValue, valueAt } from "./keyed-values.ts";
import { raisedSpec, startingFrom } from "./raising.ts";
import { type FixSite, openSite } from "./site.ts";
import { fits, type Lifts, solve } from "./solver.ts";

interface Work {
  readonly file: SourceFile;
  readonly move: Move;
  readonly site: FixSite;
  readonly graph: DemandGraph;
  readonly isLocked: boolean;
}

/** `locker` is the tool whose lockfile the editor is given. Without one it is given a package.json. */
export function editorFor(locker: Tool | undefined): Editor {
  return async (file, move, registries) => {
    const { purl, type, name, version, fromGit } = move.package;
    if (type !== "npm" || fromGit) return undefined;
    const site = await openSite(file, registries, locker);
    const graph = openGraph(move.edges(), site, registries("npm"));
    if (locker === "pnpm" && isForPnpmItself(move.package, graph.requestsFor(purl))) {
      const pins = [{ name, from: version, to: move.to }];
      const summary = `Raise ${name}, which pnpm itself uses, to ${move.to}.`;
      return { kind: "raise", edits: [], pins, summary, byHand: raiseForPnpm(name, move.to) };
    }
    const work = { file, move, site, graph, isLocked: locker !== undefined };
    const outcome = await solve(move, site, graph);
    const choice = outcome?.choices.get(purl);
    if (!outcome || !choice) return undefined;

    const holders = choice.demands.filter((one) => !one.place && (one.range === undefined || !fits(one, choice.to)));
    const forced = { choices: new Map([[purl, choice]]), stuck: holders };
    let fallback: Revision | undefined;
    for (const table of holders.length > 0 ? site.overrideTables.toReversed() : []) {
      const revision = await revise(work, forced, table, "a smaller change failed");
      fallback = revision ? { ...revision, fallback } : fallback;
    }
    const names = someOf(outcome.stuck.map(({ from }) => splitOwnPurl(from ?? "").name));
    const listed = await Promise.all(outcome.stuck.map(({ from }) => graph.packument(splitOwnPurl(from ?? "").name)));
    const reason = listed.includes(undefined)
      ? `the registry did not list the releases of ${names} (--resolve online asks it)`
      : `no release of ${names} that the project can take lets it in`;
    const revision = await revise(work, outcome, site.overrideTables[0], reason);
    const isRepeat = JSON.stringify(fallback?.edits) === JSON.stringify(revision?.edits);
    return revision ? { ...revision, fallback: isRepeat ? fallback?.fallback : fallback } : fallback;
  };
}

async function revise(
  work: Work,
  outcome: Lifts,
  table: FixSite["overrideTables"][number] | undefined,
  reason: string,
): Promise<Revision | undefined> {
  const { file, move, site, isLocked } = work;
  const { name, purl } = move.package;
  const { choices, stuck } = outcome;
  const to = choices.get(purl)?.to ?? move.to;
  const written = [...choices].flatMap(([owner, { to: version, demands }]) =>
    demands.flatMap(({ place, ...demand }) => {
      const isMet = fits(demand, version);
      const value = place && (isMet ? startingFrom : raisedSpec)(demand.as, place.value, version);
      return place && value ? { ...place, value, owner, isMet } : [];
    }),
  );
  const raises = written.filter(({ isMet }) => !isMet);
  const overrides = stuck.flatMap((demand) => overridesFor(work, demand, to, table ?? { path: "", keys: [] }));
  const settings = uniqueBy([...raises, ...overrides], ({ path, keys }) => JSON.stringify([path, keys]));
  const edits: TextEdit[] = [];
  for (const [path, own] of groupBy(settings, (setting) => setting.path)) {
    const editsFor = path.endsWith(".json") ? jsonEdits : (await import("./yaml-edits.ts")).yamlEdits;
    const made = editsFor((await file.readSibling(path)) ?? "", own);
    if (!made.every((edit) => edit !== undefined)) return undefined;
    edits.push(...made.map((edit) => ({ ...edit, path })));
  }
  if (!isLocked && edits.length === 0) return undefined;

  const { pins, hazard } = await pinsOf(work, outcome);
  const moved = (owners: readonly string[]): string =>
    new Intl.ListFormat("en").format(
      unique(owners).map((one) => `${splitOwnPurl(one).name} to ${choices.get(one)?.to}`),
    );
  const raised = raises.map(({ owner }) => owner);
  const refreshed = [...choices.keys()].filter((one) => !raised.includes(one) && (one !== purl || choices.size === 1));
  const versions = pins.filter((pin) => pin.name === name && !pin.isDropped).map((pin) => pin.to);
  const effect =
    versions.length > 0 ? `That lets ${name} ${someOf(versions)} in.` : `${name} is then no longer needed.`;
  const summary = [
    raised.length > 0 && `Raise ${moved(raised)}.`,
    refreshed.length > 0 &&
      stuck.length === 0 &&
      `Refresh the lockfile, which takes ${moved(refreshed)} within the ranges.`,
    stuck.length === 0 && choices.size > 1 && !raised.includes(purl) && effect,
    stuck.length > 0 &&
      `Override ${name} with ${to} under ${someOf(stuck.map(({ from }) => splitOwnPurl(from ?? "").name))}, because ${reason}.`,
  ];
  const kind =
    stuck.length > 0 ? "override" : raised.includes(purl) ? "raise" : raised.length > 0 ? "parent" : "refresh";
  const isGuess = [...choices.values()].some(({ demands }) => demands.some(({ range }) => range === undefined));
  const inWorkspace = move.edges().some(({ member }) => member);
  const declared = declaredIn(site.manifest).map((one) => one.name);
  const errand = {
    tool: site.tool,
    inWorkspace,
    hasWorkspaces: site.manifest.workspaces !== undefined,
    declared,
    settings,
    floors: written.filter(({ isMet }) => isMet),
    pins,
    hazard,
  };
  return {
    kind,
    edits,
    pins,
    summary: summary.filter(Boolean).join(" "),
    byHand: !isLocked ? {} : isGuess && kind === "refresh" ? undefined : byHand(errand),
  };
}

/** Each names the dependent, and where the tool allows it a version too, so that no other copy is touched. */
function overridesFor(
  { move, site, graph }: Work,
  { from, as }: Demand,
  to: string,
  { path, keys }: Omit<KeyedValue, "value">,
): KeyedValue[] {
  const { name, version } = move.package;
  const parent = splitOwnPurl(from ?? "");
  const setting = (...own: string[]): KeyedValue => ({
    path,
    keys: [...keys, ...own],
    value: exactSpec(as, name, to),
  });
  if (site.tool === "pnpm") return [setting(`${parent.name}@${parent.version}>${as}`)];
  if (site.tool === "yarn-berry") return [setting(`${parent.name}@npm:${parent.version}/${as}`)];
  const key = as === name ? `${name}@${version}` : as;
  const requests = graph.requestsFor(from ?? "");
  // Yarn 1 can't name a version, but it can tell the project's own copy from those further down.
  const isTop =
    site.tool === "yarn" &&
    requests.every((edge) => edge.from === null && !edge.member) &&
    move.edges().some((edge) => edge.to !== from && splitOwnPurl(edge.to).name === parent.name);
  // These two know a dependent by the name that it is installed under.
  return requests.map(({ alias: holder = parent.name }) => {
    if (site.tool === "yarn") return setting(`${isTop ? "" : "**/"}${holder}/${as}`);
    return typeof valueAt(site.manifest, [...keys, holder]) === "string" ? setting(key) : setting(holder, key);
  });
}

async function pinsOf(
  { move, site, graph }: Work,
  { choices, stuck }: Lifts,
): Promise<{ pins: Pin[]; hazard: string | undefined }> {
  const pins: Pin[] = [];
  let hazard: string | undefined;
  for (const [purl, { to, allowed, demands }] of choices) {
    const { name, version: from } = splitOwnPurl(purl);
    const requests = new Map<string, PinRequest[]>();
    for (const demand of demands) {
      const { as, member, place } = demand;
      const holder = demand.from === null ? undefined : splitOwnPurl(demand.from);
      const next = choices.get(demand.from ?? "")?.to;
      const parent = holder && { name: holder.name, version: next ?? holder.version };
      const ask =
        parent && next && !place
          ? asksOf(await graph.packument(parent.name), next, name).find((one) => one.as === as)
          : demand;
      if (!ask) continue;
      const isForced = stuck.includes(demand);
      const version =
        place || isForced || fits(ask, to)
          ? to
          : await move.firstClear(
              name,
              allowed.filter((one) => fits(ask, one)),
            );
      if (version === undefined) continue;
      append(requests, version, { ...(parent && { parent }), member, as, isPeer: ask.isPeer, place });
      const range = place && !fits(ask, to) ? raisedSpec(as, ask.range ?? "", to) : ask.range;
      const packument = isForced ? undefined : await graph.packument(name);
      const newest = packument && range && pickRelease(packument, range, site.tool === "yarn-berry")?.version;
      if (newest && !(await move.firstClear(name, [newest]))) hazard ??= `${name} ${newest}`;
    }
    if (requests.size === 0)
      pins.push({ name, from, to, requests: [], ...(demands.length > 0 && { isDropped: true }) });
    for (const [version, own] of requests)
      pins.push({ name, from, to: version, requests: own, isPrivate: site.isPrivate(name) });
  }
  return { pins, hazard };
}
