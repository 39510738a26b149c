import { append, groupBy } from "../../model/collections.ts";
import { danglingReference } from "../../syntax/problems.ts";
import type { Link, Request, SourceFile } from "../parser.ts";
import { isExactVersion } from "./address.ts";
import type { Lockfile } from "./holding.ts";
import { addPackage, type Label, type LockedListing, nothingLocked } from "./locked.ts";
import { type Override, overridesIn } from "./overrides.ts";
import { type NodeProject, rangesIn } from "./package-json.ts";
import { isPlainlyHeld } from "./plain-ranges.ts";
import { folderIn, requestFor, splitSpecifier, withoutProtocol } from "./specifiers.ts";
import type { Want } from "./wants.ts";

/** Bounds the work for a request that could mean any version. */
const MAX_GUESSES = 32;

export interface Need {
  readonly name: string;
  readonly range: string;
}

/** An entry of yarn.lock, in either of its syntaxes. */
export interface YarnEntry extends Omit<Label, "id"> {
  /** The requests that it answers, each `name@range`. */
  readonly descriptors: readonly string[];
  readonly isLocal: boolean;
  /** The folder of a workspace member, whose dependencies are roots. Only Yarn 2 has entries for these. */
  readonly member?: string | undefined;
  readonly dependencies: readonly Need[];
}

export interface YarnGraph extends LockedListing, Pick<Lockfile, "tool" | "find" | "records" | "wants"> {
  readonly links: Link[];
  /** The entries that a dependency leads to: one, unless the lockfile leaves it open. */
  readonly resolve: (need: Need, dependent?: YarnEntry) => Request[];
}

/**
 * `root` is the root package.json, whose `resolutions` redirect requests. `ownNames` are the workspace
 * members that have no entry.
 */
export function yarnGraph(
  file: SourceFile,
  tool: "yarn" | "yarn-berry",
  locked: readonly YarnEntry[],
  root: NodeProject | undefined,
  ownNames: ReadonlySet<unknown> = new Set(),
): YarnGraph {
  const found = nothingLocked(file);
  const byDescriptor = new Map<string, string>();
  const resolutions = groupBy(root ? overridesIn("yarn", root.manifest.resolutions, root, {}) : [], ({ name }) => name);
  const wants: Want[] = [];
  const ids = locked.map((entry) => {
    const { name, version, line, address, integrity } = entry;
    const id = idOf(entry);
    if (entry.isLocal) found.entries.push({ id, release: undefined, line, scope: undefined });
    else addPackage(found, { id, name, version, line, address, integrity });
    for (const descriptor of entry.descriptors) byDescriptor.set(descriptor, id);
    return id;
  });
  let byName: Map<string, string[]> | undefined;

  const exact = (name: string, range: string): string | undefined =>
    byDescriptor.get(`${name}@${range}`) ?? byDescriptor.get(`${name}@npm:${range}`);

  function resolve({ name, range }: Need, dependent?: YarnEntry): Request[] {
    const rule = resolutions
      .get(name)
      ?.slice(0, MAX_GUESSES)
      .find((candidate) => applies(candidate, range, dependent) && !isFurtherDown(candidate, dependent));
    const asked = exact(name, range);
    const redirected = rule && exact(name, rule.spec);
    // Only Yarn 1 has no entry for the project, and it leaves the project's own requests alone.
    const id = dependent ? (redirected ?? asked) : (asked ?? redirected);
    if (id === undefined) return guessed(name, range, dependent);
    // Yarn 2 believes its lockfile.
    if (tool === "yarn" && dependent && !isPlainlyHeld(name, range, found.labels.get(id)?.version))
      doubt(name, range, dependent, [id]);
    return [requestFor(id, name, range)];
  }

  function guessed(name: string, range: string, dependent: YarnEntry | undefined): Request[] {
    if (ownNames.has(name)) return [];
    // A catalog or an unseen resolution chose. Following every version can't make a production package look safe.
    byName ??= idsByName(byDescriptor);
    const guesses = byName.get(name) ?? [];
    // Entries are sorted, so a name that belongs after the last one shows a cut. Yarn fills other gaps as it installs.
    if (dependent && guesses.length === 0 && `${name}@` > (locked.at(-1)?.descriptors[0] ?? ""))
      throw danglingReference(name, dependent.line);
    if (dependent) doubt(name, range, dependent, guesses.slice(0, MAX_GUESSES));
    return guesses.slice(0, MAX_GUESSES).map((guess) => requestFor(guess, name, range));
  }

  /** To Yarn 1, `a/b` means the project's own copy of `a`, and no other. */
  function isFurtherDown({ key, parents }: Override, dependent: YarnEntry | undefined): boolean {
    if (!dependent || parents.length !== 1 || key.startsWith("**/") || tool !== "yarn") return false;
    const range = rangesIn(root?.manifest ?? {}).get(dependent.name);
    const own = range && exact(dependent.name, range);
    return Boolean(own) && own !== idOf(dependent);
  }

  /** Yarn fetches afresh what none of `ids` satisfies. With no manifest, a resolution may be the reason. */
  function doubt(name: string, spec: string, dependent: YarnEntry, ids: readonly string[]): void {
    if (dependent.member !== undefined || (ids.length > 0 && !root)) return;
    const candidates = ids.length > 0 ? ids.map((id) => ({ id })) : undefined;
    wants.push({ from: idOf(dependent), name, spec, candidates, line: () => dependent.line });
  }

  const find: Lockfile["find"] = ({ name }, spec) => {
    const id = exact(name, spec) ?? (spec === "" ? exact(name, "*") : undefined);
    return id === undefined ? [] : [{ id, spec }];
  };

  const links: Link[] = [];
  locked.forEach((entry, index) => {
    const from = ids[index] ?? "";
    if (entry.member !== undefined) return;
    entry.dependencies.forEach((need) =>
      resolve(need, entry).forEach(({ to, range, alias }) => links.push({ from, to, range, alias })),
    );
  });
  return { ...found, tool, links, resolve, wants, find, records: ({ name }, spec) => exact(name, spec) !== undefined };
}

/** The folders that `file:` and `portal:` entries stand for. What a `link:` needs is not installed. */
export function localFolders(locked: readonly YarnEntry[]): string[] {
  const descriptors = locked.filter((entry) => entry.isLocal).flatMap((entry) => entry.descriptors);
  const locations = descriptors.map((descriptor) => splitSpecifier(descriptor)[1]);
  return locations.filter((location) => !/^(?:link|workspace):/.test(location)).map(folderIn);
}

function idsByName(byDescriptor: ReadonlyMap<string, string>): Map<string, string[]> {
  const byName = new Map<string, string[]>();
  byDescriptor.forEach((id, descriptor) => {
    const name = splitSpecifier(descriptor)[0];
    if (byName.get(name)?.at(-1) !== id) append(byName, name, id);
  });
  return byName;
}

/** A patch, and the package that it patches, are one node. */
function idOf({ name, version, isLocal, line }: YarnEntry): string {
  return isLocal || version === undefined ? `${line}` : `${name}@${version}`;
}

/** Yarn 1 files the requests further below a parent under the entry that it chose, so only the nearest parent counts. */
function applies({ parents, only }: Override, range: string, dependent: YarnEntry | undefined): boolean {
  const [parent, version = ""] = parents.at(-1) ?? [];
  const isUnder = parent === dependent?.name && (!isExactVersion(version) || version === dependent?.version);
  return (parent === undefined || isUnder) && (only === "" || only === withoutProtocol(range));
}
