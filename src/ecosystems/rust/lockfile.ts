import { groupBy } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Traits } from "../../model/traits.ts";
import { isTable, listOf, own, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { danglingReference, truncated, unsupportedVersion, wrongShape } from "../../syntax/problems.ts";
import { readToml } from "../../syntax/toml.ts";
import { admits } from "../../versions/constraints.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion } from "../listing.ts";
import { type Origin, originTraits } from "../origins.ts";
import type { Link, Parsed, Root, SourceFile } from "../parser.ts";
import { crates as ordering } from "./versions.ts";
import { readWorkspace, type WorkspaceMember } from "./workspace.ts";

interface Crate {
  readonly id: string;
  readonly name: string;
  readonly version: string | undefined;
  /** Undefined for the project's own. */
  readonly source: string | undefined;
  readonly checksum: string | undefined;
  readonly needs: readonly string[];
  readonly line: number;
}

const CRATES_IO =
  /^(?:registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index|sparse\+https:\/\/index\.crates\.io\/?)$/;

export async function parse(file: SourceFile): Promise<Parsed> {
  const listing = emptyListing();
  const crates = cratesIn(file.text);
  const byName = groupBy(crates, (crate) => crate.name);
  const diagnostics: Diagnostic[] = [];
  const members = await readWorkspace(file, diagnostics);
  const traitsOf = traitFinder(crates, members);
  const roots: Root[] = [];
  const links: Link[] = [];
  for (const crate of crates) {
    const { id, name, version, source, line } = crate;
    if (name === "") addNotUnderstood(listing, "[[package]]", line);
    else if (source !== undefined)
      addListed(listing, "cargo", { id, name, version: exactVersion(version), line, traits: traitsOf(crate) });
    for (const reference of crate.needs) {
      const needed = resolve(reference, byName);
      if (!needed) throw danglingReference(reference, line);
      if (source !== undefined) links.push({ from: id, to: needed.id });
      else roots.push(rootFor(needed, members?.get(name)));
    }
  }
  // The lockfile may have a crate for the tests alone that a manifest now asks for itself.
  const inProduction = new Set(roots.flatMap(({ to, scope }) => (scope === "production" ? to : [])));
  for (const { folder, declared } of members?.values() ?? []) {
    for (const { name, range, scope } of declared) {
      if (scope !== "production") continue;
      const fitting = byName.get(name)?.filter(({ version = "" }) => admits(range ?? "*", version, ordering)) ?? [];
      const [first] = fitting;
      if (first && !fitting.some(({ id }) => inProduction.has(id)))
        roots.push({ to: first.id, scope, range, member: folder || undefined });
    }
  }
  const folders = members && Array.from(members.values(), ({ folder }) => folder);
  return { ...listing, roots, links: () => links, diagnostics, members: folders };
}

function traitFinder(
  crates: readonly Crate[],
  members: ReadonlyMap<string, WorkspaceMember> | undefined,
): (crate: Crate) => Traits {
  const declared = [...(members?.values() ?? [])].flatMap((member) => member.declared);
  const tied = new Set(declared.flatMap(({ name, source }) => (source === "own-registry" ? name : [])));
  const originOf = ({ name, source }: Crate): Origin => {
    const isFromGit = source?.startsWith("git+") ?? false;
    return { registry: isFromGit ? undefined : source, isTied: tied.has(name), isFromGit };
  };
  const traitsOf = originTraits(crates.map(originOf), CRATES_IO);
  return (crate) => {
    const { source = "", checksum = "<none>" } = crate;
    const traits = traitsOf(originOf(crate), checksum === "<none>" ? undefined : [`sha256:${checksum}`]);
    // The index is on GitHub, and is not where the crates are.
    return CRATES_IO.test(source) ? { ...traits, host: "crates.io" } : traits;
  };
}

/** Versions 1 and 2 have no `version` key. The oldest files keep the project itself under `[root]`. */
function cratesIn(text: string): Crate[] {
  const { value: lock, lineOf } = readToml(text);
  const { version = 1 } = lock;
  if (typeof version !== "number" || version < 1 || version > 4)
    throw unsupportedVersion(version, "1 to 4", lineOf(lock, "version"));
  const tables = [...(isTable(lock.root) ? [lock.root] : []), ...listOf(lock.package).map(tableOf)];
  if (tables.length === 0) throw wrongShape("a Cargo lockfile", "it has no [[package]]", 1);
  const metadata = tableOf(lock.metadata);
  const crates = tables.map((table, index) => ({
    id: String(index),
    name: textOf(table.name) ?? "",
    version: textOf(table.version),
    source: textOf(table.source),
    checksum: textOf(
      table.checksum ??
        own(metadata, `checksum ${textOf(table.name)} ${textOf(table.version)} (${textOf(table.source)})`),
    ),
    // `replace` points at the crate that is built in this one's place.
    needs: textsOf([...listOf(table.dependencies), table.replace]),
    line: lineOf(table, "name"),
  }));
  const last = crates.at(-1);
  if (last && last.version === undefined && last.source === undefined)
    throw truncated("its last package has no version", last.line);
  return crates;
}

/** A reference is `name`, `name version` or `name version (source)`: as much as tells the crate apart. */
function resolve(reference: string, byName: ReadonlyMap<string, readonly Crate[]>): Crate | undefined {
  const [name = "", version, source] = reference.split(" ");
  const candidates = byName.get(name)?.filter((crate) => version === undefined || crate.version === version);
  const wanted = source?.slice(1, -1).split("#")[0];
  return candidates?.find((crate) => crate.source?.split("#")[0] === wanted) ?? candidates?.[0];
}

function rootFor({ id, name, version = "" }: Crate, member: WorkspaceMember | undefined): Root {
  const named = member?.declared.filter((declared) => declared.name === name) ?? [];
  // Production comes first. A crate may be asked for twice, in two versions, and only one of them for tests.
  const declared = named.find(({ range }) => admits(range ?? "*", version, ordering) !== false) ?? named[0];
  return {
    to: id,
    scope: declared?.scope ?? "unknown",
    range: declared?.range,
    alias: declared?.alias,
    member: member?.folder || undefined,
  };
}
