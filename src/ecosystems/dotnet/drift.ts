import { posix } from "node:path";
import { append, unique } from "../../model/collections.ts";
import { type Table, tableOf, textOf } from "../../syntax/document.ts";
import { isSameFramework, parseFramework } from "./frameworks.ts";
import type { Need } from "./needs.ts";
import type { FrameworkTarget } from "./project.ts";
import { isPruned } from "./pruning.ts";
import { admits, formatRange, parseRange } from "./ranges.ts";
import type { Restore, RestorePlan } from "./restores.ts";

/** A lockfile's targets, each with its entries by name in lower case. */
export type LockedTargets = readonly (readonly [target: string, entries: ReadonlyMap<string, Table>])[];

/** SDKs refer to these by themselves. */
const IMPLICIT =
  /^(?:netstandard\.library|fsharp\.core|mstest|microsoft\.(?:net|netcore|netframework|aspnetcore\.app|dotnet|testing)|aspire\.(?:dashboard\.sdk|hosting\.(?:apphost|orchestration)))(?:\.|$)/;

/** The restores that the lockfile doesn't settle. NuGet works out such a graph afresh. */
export function driftOf({ variants }: RestorePlan, locked: LockedTargets): Restore[] {
  const drifted = new Set(unique(variants.flat()).filter((restore) => !isInStep(restore, locked)));
  if (!variants.some((restores) => restores.every((restore) => !drifted.has(restore)))) return [...drifted];
  // A framework that only another system builds is in no lockfile from this one. It matters where it asks for more.
  const isHeld = (need: Need): boolean => locked.some(([, entries]) => asks(entries.get(need.key)?.requested, need));
  return [...drifted].filter(({ root }) => entriesFor(root, locked) || !root.packages.every(isHeld));
}

function entriesFor(
  { alias, framework }: FrameworkTarget,
  locked: LockedTargets,
): ReadonlyMap<string, Table> | undefined {
  const isSame = (name: string): boolean => !name.includes("/") && isSameFramework(parseFramework(name), framework);
  return (locked.find(([name]) => name === alias) ?? locked.find(([name]) => isSame(name)))?.[1];
}

function isInStep({ root, projects }: Restore, locked: LockedTargets): boolean {
  if (!root.isRestored) return true;
  const entries = entriesFor(root, locked);
  if (!entries) return false;
  const typeOf = (entry: Table | undefined): string | undefined => textOf(entry?.type)?.toLowerCase();
  const referenced = [...projects.values()];
  const flowingFrom = ({ packages }: FrameworkTarget): Need[] =>
    packages.filter((one) => !one.isPrivate && !isPruned(root, one));
  const direct = new Set(root.packages.map(({ key }) => key));
  const withheld = new Set(
    referenced.flatMap(({ packages }) => packages.flatMap((one) => (one.isPrivate ? one.key : []))),
  );
  /** The ranges in which the locked packages ask for each other. */
  const wanted = new Map<string, string[]>();
  for (const entry of entries.values())
    if (typeOf(entry) !== "project")
      for (const [key, range] of dependenciesOf(entry)) append(wanted, key, textOf(range) ?? "");

  /** Without the reference that set its version, the one that others ask for comes back. */
  function wouldMove(key: string): boolean {
    if (direct.has(key) || root.pins.has(key) || IMPLICIT.test(key)) return false;
    const asked = [
      ...(wanted.get(key) ?? []).map(parseRange),
      ...referenced.flatMap(flowingFrom).flatMap((need) => (need.key === key ? need.range : [])),
    ];
    return asked.length > 0 && !asked.some((range) => range?.min === entries?.get(key)?.resolved);
  }

  function isAsLocked([key, entry]: [string, Table]): boolean {
    const pin = root.pins.get(key);
    if (direct.has(key) || typeOf(entry) === "project") return true;
    if (pin) return asks(entry.requested, pin) || IMPLICIT.test(key);
    const wasSet = typeOf(entry) === "direct" || parseRange(textOf(entry.requested) ?? "")?.min === entry.resolved;
    return !wasSet || !wouldMove(key);
  }

  function flowsAsLocked(project: FrameworkTarget): boolean {
    const recorded = dependenciesOf(
      keysOf(project)
        .map((key) => entries?.get(key))
        .find(Boolean) ?? {},
    );
    const flowing = flowingFrom(project);
    const dropped = [...recorded.keys()].filter((key) => !flowing.some((need) => need.key === key));
    return !dropped.some(wouldMove) && flowing.every((need) => asks(recorded.get(need.key), need) && isThere(need.key));
  }

  function isThere(key: string): boolean {
    return entries?.has(key) || withheld.has(key) || referenced.some((project) => project.key === key);
  }

  return (
    root.packages.every((need) => {
      const { requested, resolved } = entries.get(need.key) ?? {};
      return asks(requested, need) && typeof resolved === "string" && admits(need.range, resolved);
    }) &&
    [...entries].every(isAsLocked) &&
    [...wanted.keys()].every(isThere) &&
    referenced.every(flowsAsLocked)
  );
}

/** Older releases of NuGet lock a project under its file's name. */
function keysOf({ key, path }: FrameworkTarget): string[] {
  return [key, posix.parse(path).name.toLowerCase()];
}

function dependenciesOf(entry: Table): Map<string, unknown> {
  return new Map(Object.entries(tableOf(entry.dependencies)).map(([name, range]) => [name.toLowerCase(), range]));
}

function asks(recorded: unknown, { range }: Need): boolean {
  const locked = parseRange(textOf(recorded) ?? "");
  if (!locked) return false;
  // Those releases also record a referenced project's floating range by its lowest version.
  const spellings = [range, { ...range, float: undefined }].map((one) => formatRange(one).toLowerCase());
  return spellings.includes(formatRange(locked).toLowerCase());
}
