import { groupBy, remember, uniqueBy } from "../model/collections.ts";
import type { Package, Scope } from "../model/package.ts";
import { excerpt } from "../syntax/problems.ts";
import { admits } from "../versions/constraints.ts";
import { numbered } from "../versions/numbered.ts";
import type { Ordering } from "../versions/ordering.ts";
import { addListed, emptyListing, type Listed } from "./listing.ts";
import { loadOrdering, nameKey } from "./package-types.ts";
import type { Lock, Parsed } from "./parser.ts";

/** What a manifest asks for, in an ecosystem whose registry is not asked. */
export interface Declared extends Pick<Listed, "name" | "line" | "file" | "traits"> {
  /** Undefined when any version will do, or when a program computes it. */
  readonly range?: string | undefined;
  readonly scope: Scope;
  /** It is asked for under a condition, so a lockfile that is in step may lack it. */
  readonly isConditional?: boolean;
  /** No install takes it unless the lockfile holds it, as with an override. */
  readonly mayBeUnused?: boolean;
}

export interface LockRules {
  /** The PURL type. */
  readonly type: string;
  /** The one version that a range admits, if it is a pin. */
  readonly pinIn: (range: string) => string | undefined;
  /** Brings the lockfile up to date. */
  readonly command: string;
  /** The names that a lockfile settles without listing them. Called only when something is missing. */
  readonly settledBy?: (lock: Lock) => Promise<Iterable<string>>;
  /** The manifest also asks for something that could not be read. */
  readonly asksForMore?: boolean;
  /** Where it computes the name of a dependency, so that no lockfile can be held against it. */
  readonly computed?: readonly Pick<Declared, "line" | "file">[];
}

const COMPUTED = "the name is computed, so the lockfile may lack it: write it out";
const CONDITIONAL = "asked for under a condition, and not locked: pin its version, or lock with the condition met";

/** A workspace holds each of its manifests against one lockfile. */
const indexes = new WeakMap<readonly Package[], Map<string, Package[]>>();

/** What `locks` don't satisfy: a pin is listed, and anything else is unchecked. With no lockfile, the pins alone. */
export async function beyondLocks(
  declared: readonly Declared[],
  locks: readonly Lock[],
  rules: LockRules,
): Promise<Parsed> {
  const listing = emptyListing();
  const step = `run \`${rules.command}\` and commit the result`;
  const computed = (rules.computed ?? []).map(({ line, file }) => ({
    line,
    file,
    name: "dependencies",
    reason: COMPUTED,
  }));
  const unmet = locks.length > 0 ? await unmetAmong(declared, locks, rules) : declared;
  for (const { range, isConditional, mayBeUnused, ...listed } of unmet) {
    const version = rules.pinIn(range ?? "");
    if (version !== undefined || (locks.length > 0 && !mayBeUnused)) {
      const reason = isConditional ? CONDITIONAL : `asked for, and not locked: ${step}`;
      addListed(listing, rules.type, { ...listed, version, relation: "direct" }, reason);
    }
  }
  if (locks.length === 0) {
    if (declared.length === 0 && computed.length === 0 && !rules.asksForMore) return listing;
    const reason = `no lockfile: ${step}`;
    const unversioned = declared
      .filter(({ mayBeUnused }) => !mayBeUnused)
      .map(({ name, line, file }) => ({ type: rules.type, name, line, file }));
    return { ...listing, unversioned, unchecked: [{ name: "dependencies", line: 1, reason, missingLockfile: true }] };
  }
  const stale = unmet.find(({ isConditional }) => !isConditional);
  return {
    entries: listing.entries,
    unchecked: [...uniqueBy(listing.unchecked, ({ name }) => name), ...computed],
    unseen: stale && [`the lockfile doesn't satisfy ${excerpt(stale.name)}: ${step}`],
  };
}

async function unmetAmong(
  declared: readonly Declared[],
  locks: readonly Lock[],
  rules: LockRules,
): Promise<Declared[]> {
  const ordering = await loadOrdering(rules.type);
  const keyOf = ({ name }: { readonly name: string }): string => nameKey(rules.type, name);
  const held = locks.map(({ packages }) => remember(indexes, packages, () => groupBy(packages, keyOf)));
  const unversioned = new Set(locks.flatMap(({ unchecked }) => unchecked.map(keyOf)));

  function isMet(wanted: Declared): boolean {
    const { range, traits } = wanted;
    // A branch or a commit is reported by the lockfile, and only a pin is known to exclude it.
    if (unversioned.has(keyOf(wanted)) && rules.pinIn(range ?? "") === undefined) return true;
    return held
      .flatMap((byName) => byName.get(keyOf(wanted)) ?? [])
      .filter(({ fromGit }) => fromGit || !traits?.fromGit)
      .some(({ version }) => isWithin(range, version, rules.pinIn(range ?? ""), ordering));
  }

  const missing = new Set(declared.filter((wanted) => !isMet(wanted)));
  if (missing.size === 0) return [];
  const met = new Set(declared.filter((wanted) => !missing.has(wanted)).map(keyOf));
  const names = await Promise.all(locks.map(async (lock) => [...((await rules.settledBy?.(lock)) ?? [])]));
  const settled = new Set(names.flat().map((name) => keyOf({ name })));
  // Of the branches of a condition, one is taken.
  return [...missing].filter(
    (wanted) => !settled.has(keyOf(wanted)) && !(wanted.isConditional && met.has(keyOf(wanted))),
  );
}

/** A range that can't be read is given the benefit of the doubt, and a pin is not. */
function isWithin(
  range: string | undefined,
  version: string,
  pin: string | undefined,
  ordering: Ordering | undefined,
): boolean {
  if (range === undefined || version === pin) return true;
  if (pin === undefined) return admits(range, version, ordering) !== false;
  return (ordering ?? numbered).isValid(version) && admits(range, version, ordering) === true;
}
