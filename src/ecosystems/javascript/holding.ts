import { joinTreePath } from "../../files/paths.ts";
import { groupBy } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { linksIn, withOwnRegistries } from "../listing.ts";
import type { Parsed, Root, SourceFile } from "../parser.ts";
import type { Registries } from "../registry.ts";
import { originOf } from "./address.ts";
import { listConfigPins } from "./config-dependencies.ts";
import type { Label, LockedListing } from "./locked.ts";
import { isUnconditional, type Override } from "./overrides.ts";
import { NODE_LOCKFILES, type NodeProject, readProjects } from "./package-json.ts";
import { admitsPlainly } from "./plain-ranges.ts";
import { withProductionReach } from "./production-reach.ts";
import { isInOwnScope, type NodeSettings, readSettings, type Tool } from "./settings.ts";
import { isTag, type SpecTarget, targetOf } from "./specifiers.ts";
import { isOverridable, memberVersions, type Want, wantsOf } from "./wants.ts";

/** What a lockfile has for a manifest's dependency. */
export interface Held {
  /** The entry, or the link to a folder. Absent when it only has a copy of the request. */
  readonly id?: string | undefined;
  /** The request that it was locked for. Null when that is not this one, and absent where the format doesn't tell. */
  readonly spec?: string | null | undefined;
}

/** A lockfile that was read, with the manifests that it claims to lock. */
export interface Lockfile extends LockedListing, Pick<Parsed, "roots" | "links" | "members"> {
  readonly tool: Tool;
  readonly projects: ReadonlyMap<string, NodeProject>;
  readonly diagnostics: Diagnostic[];
  /** `spec` is the want's own, or what a catalog or an override makes of it. */
  readonly find: (want: Want, spec: string) => readonly Held[];
  /** What is needed and no package.json tells: by other manifests, or by entries that lack what they depend on. */
  readonly wants?: readonly Want[];
  readonly omitsPeers?: boolean;
  /** Whether it records that an override was applied. */
  readonly records?: (override: Override, spec: string) => boolean;
  /** Whether an install would use this entry for a new package's dependency, rather than fetch another. */
  readonly isReusable?: (label: Label) => boolean;
  /** The ids that an entry needs, where that is quicker to tell than all links. */
  readonly dependenciesOf?: (id: string) => readonly string[];
}

/** All that tells whether a request is in step. */
export interface Holding {
  readonly lock: Lockfile;
  readonly settings: NodeSettings;
  readonly members: ReadonlyMap<unknown, unknown>;
  /** Undefined when it can't tell. */
  readonly admits: (range: string, version: string) => boolean | undefined;
}

/**
 * Holds the manifests against their lockfile, and adds what an install would fetch beyond it. This is a quick first
 * look: the code for ranges and registries loads only for what it leaves in doubt.
 */
export async function withManifests(file: SourceFile, registries: Registries, lock: Lockfile): Promise<Parsed> {
  const { tool, projects, diagnostics } = lock;
  const settings = await readSettings(file, registries, projects.get(""), tool, diagnostics);
  const holding = { lock, settings, members: memberVersions(projects.values(), tool), admits: admitsPlainly };
  const declared = [...projects.values()].flatMap((project) => wantsOf(project, tool));
  const rules = groupBy(settings.overrides, ({ name }) => name);
  // An override may be why an entry is outside its dependent's range, and overrides are held by themselves.
  const inner = (lock.wants ?? []).filter(({ name, from, candidates }) => !(from && candidates && rules.has(name)));
  const omitsPeers = lock.omitsPeers || (tool === "npm" && settings.skipsPeers);
  const wants = [...declared, ...inner, ...listConfigPins(lock, settings.configDependencies)].filter(
    ({ isPeer }) => !isPeer || !omitsPeers,
  );
  const copied = await wantsOfCopiedFolders(file, holding);
  const doubted = [...wants, ...copied, ...wantsOfExtensions(holding)].filter((want) => {
    const [rule, second] = isOverridable(want, tool) ? (rules.get(want.name) ?? []) : [];
    return !isInStep(holding, want, rule && !second && isUnconditional(rule) ? rule : undefined);
  });
  const overrides = unappliedOverrides(holding, settings.overrides);
  const { entries, unchecked, links, members } = lock;
  const governs = (members ?? [])
    .filter((folder) => folder !== "" && projects.has(folder))
    .flatMap((folder) => NODE_LOCKFILES.map((name) => joinTreePath(folder, name)));
  const roots = withProductionRoots(holding, wants);
  const locked = { entries, unchecked, links, members, diagnostics, roots, governs };
  // An install ignores the lockfile inside a member, whose manifest is held against the workspace's.
  const isLeftover = file.isIncluded && projects.size === 1;
  const parsed =
    isLeftover || doubted.length + overrides.length === 0
      ? locked
      : await (await import("./stale.ts")).withStale(locked, holding, doubted, overrides, registries);
  const scoped = withProductionReach(parsed, parsed === locked ? lock.dependenciesOf : undefined);
  if (settings.ownScopes.size === 0) return { ...parsed, entries: scoped };
  return { ...parsed, entries: withOwnRegistries(scoped, ({ name }) => isInOwnScope(settings, name)) };
}

/** A `file:` folder is installed like a package, so what its manifest needs in production is somewhere in the lockfile. */
async function wantsOfCopiedFolders(file: SourceFile, { lock }: Holding): Promise<Want[]> {
  const folders = (lock.members ?? [])
    .map((folder) => joinTreePath(folder))
    .filter((folder) => folder !== "" && !lock.projects.has(folder));
  const wants = [...(await readProjects(file, folders, lock.diagnostics)).values()].flatMap((project) =>
    wantsOf(project, lock.tool),
  );
  if (wants.length === 0) return [];
  const byName = groupBy(lock.labels.values(), ({ name }) => name);
  return wants
    .filter(({ scope, isPeer }) => scope === "production" && !isPeer)
    .map((want) => ({ ...want, scope: "unknown", candidates: byName.get(targetOf(want.name, want.spec).name) }));
}

/**
 * An extension adds only what the package doesn't depend on already. pnpm locks both kinds alike, so a locked
 * dependency that the extension doesn't admit may be what it asked for before.
 */
function wantsOfExtensions({ lock, settings, admits }: Holding): Want[] {
  if (settings.extensions.length === 0) return [];
  const byName = groupBy(lock.labels.values(), ({ name }) => name);
  const linked = new Map(
    Array.from(linksIn(lock.links), ({ from, to, alias }) => [
      `${from} ${alias ?? lock.labels.get(to)?.name}`,
      [{ id: to }],
    ]),
  );
  return settings.extensions.flatMap(({ name, range, wants }) =>
    (byName.get(name) ?? [])
      .filter(({ version = "" }) => admits(range, version) === true)
      .flatMap(({ id: from }) =>
        wants
          .filter((want) => lock.tool === "pnpm" || !linked.has(`${from} ${want.name}`))
          .map((want) => ({
            ...want,
            from,
            scope: undefined,
            candidates: linked.get(`${from} ${want.name}`) ?? byName.get(targetOf(want.name, want.spec).name),
          })),
      ),
  );
}

export function isInStep(holding: Holding, want: Want, override: Override | undefined): boolean {
  return (override ? [want.spec, override.spec] : [want.spec]).some((spelled) => {
    const spec = holding.settings.fromCatalog(want.name, spelled);
    const target = targetOf(want.name, spec);
    if (target.source === "nothing") return true;
    return [...holding.lock.find(want, spec), ...(want.candidates ?? []), undefined].some((held: Held | undefined) => {
      const isRecorded = held?.spec === spec || held?.spec === spelled;
      // A peer may be recorded and not installed, but npm would then fetch it.
      const isLeftOut = isRecorded && want.isPeer && held?.id === undefined && holding.lock.tool !== "npm";
      return isLeftOut || satisfies(holding, held, target, isRecorded);
    });
  });
}

function satisfies(holding: Holding, held: Held | undefined, target: SpecTarget, isRecorded: boolean): boolean {
  const label = holding.lock.labels.get(held?.id ?? "");
  if (label) {
    // Yarn 2 believes its lockfile, as `yarn set resolution` needs.
    if (isRecorded && holding.lock.tool === "yarn-berry") return true;
    if (target.source !== "elsewhere" && !isTag(target.range) && label.version) return fits(holding, label, target);
    return isRecorded || (held?.spec === undefined && fits(holding, label, target));
  }
  const isLinked = held?.id !== undefined;
  if (
    target.source !== "elsewhere" &&
    holding.members.has(target.name) &&
    (isLinked || holding.settings.linksMembers)
  ) {
    const version = holding.members.get(target.name);
    if (target.range === "*" || isTag(target.range)) return true;
    return typeof version === "string" ? holding.admits(target.range, version) === true : isLinked;
  }
  return isLinked && (isRecorded || held.spec === undefined);
}

/** Whether an entry can be what was asked for. */
export function fits(
  { admits }: Holding,
  { type = "npm", name, version, address = "" }: Label,
  target: SpecTarget,
): boolean {
  const { source, range } = target;
  if (source === "elsewhere") return !version || address === range || originOf(address, name, version).fromGit === true;
  // A dependency on a tarball's address is labelled with whatever name the project gave it.
  const named = name === target.name && version ? undefined : originOf(address, name, version).named;
  if (named?.name === target.name && named.version === range) return true;
  // npm's view of JSR calls `@a/b` `@jsr/a__b`.
  const expected = source === "jsr" && type === "npm" ? `@jsr/${target.name.slice(1).replace("/", "__")}` : target.name;
  return name === expected && (isTag(range) || (version !== undefined && admits(range, version) === true));
}

/** Those that name a locked package, when nothing in the lockfile is what they ask for. */
export function unappliedOverrides(holding: Holding, overrides: readonly Override[]): Override[] {
  const { lock, settings } = holding;
  const specOf = ({ name, spec }: Override): string => settings.fromCatalog(name, spec);
  const unrecorded = overrides.filter((override) => !lock.records?.(override, specOf(override)));
  if (unrecorded.length === 0) return [];
  const byName = groupBy(lock.labels.values(), ({ name }) => name);
  return unrecorded.filter((override) => {
    const target = targetOf(override.name, specOf(override));
    if (target.source === "nothing" || !byName.has(override.name)) return false;
    return !byName.get(target.name)?.some((label) => fits(holding, label, target));
  });
}

/** The lockfile's copy of a manifest may call a production dependency something else, or lack it. */
function withProductionRoots(holding: Holding, wants: readonly Want[]): readonly Root[] | undefined {
  const { roots, find, labels } = holding.lock;
  const known = new Set(roots?.filter(({ scope }) => scope === "production").map(({ to }) => to));
  const added = wants.flatMap((want): Root[] => {
    const held = want.scope === "production" ? find(want, want.spec) : [];
    const found = held.flatMap(({ id = "" }) => labels.get(id) ?? []);
    const label = found.length > 1 ? found.find((one) => fits(holding, one, targetOf(want.name, want.spec))) : found[0];
    return !label || known.has(label.id) ? [] : [{ to: label.id, scope: "production", member: want.member }];
  });
  return added.length === 0 ? roots : [...(roots ?? []), ...added];
}
