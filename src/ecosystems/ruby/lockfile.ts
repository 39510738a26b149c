import { joinTreePath, nameOf } from "../../files/paths.ts";
import { append } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Scope } from "../../model/package.ts";
import { lastLineOf } from "../../syntax/lines.ts";
import { truncated, wrongShape } from "../../syntax/problems.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion, type Listed, type Listing } from "../listing.ts";
import { type Origin, originTraits } from "../origins.ts";
import type { Link, Parsed, Request, Root, SourceFile } from "../parser.ts";
import { readManifest } from "../sibling-manifest.ts";
import { type Gem, gemfileFor, PUBLIC_GEMS, readGemfile } from "./gemfile.ts";

interface Lock {
  readonly listing: Listing;
  readonly specs: Spec[];
  readonly links: Link[];
  readonly declared: Request[];
  /** The project's own gems, each with its folder. */
  readonly folders: Map<string, string>;
}

interface Spec extends Listed {
  readonly isFromGit: boolean;
  /** Old files give one section several. */
  readonly remotes: readonly string[];
}

interface Section {
  readonly title: string;
  readonly rows: { readonly indent: number; readonly text: string; readonly line: number }[];
}

const SOURCES = new Set(["GEM", "GIT", "PATH", "PLUGIN SOURCE"]);
const NAME_AND_DETAIL = /^([^\s(!]+)(?: \(([^)]*)\))?!?$/;

/** Gemfile.lock and gems.locked. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const lock = readLock(file.text);
  const diagnostics: Diagnostic[] = [];
  const gems = await declaredGems(file, diagnostics);
  const scopes = new Map<string, Scope>();
  for (const { name, scope } of gems) if (scopes.get(name) !== "production") scopes.set(name, scope);
  const roots = lock.declared.map((request): Root => ({ ...request, scope: scopes.get(request.to) ?? "unknown" }));
  // The lockfile may have a gem for the tests alone that the Gemfile now asks for itself.
  const known = new Set(roots.map(({ to }) => to));
  for (const { name, range, scope } of gems) {
    if (!known.has(name) && scope === "production") roots.push({ to: name, range, scope });
  }
  for (const { from, to, range } of lock.links) {
    const folder = lock.folders.get(from);
    if (folder !== undefined) roots.push({ to, range, scope: "production", member: folder || undefined });
  }
  return { ...lock.listing, roots, links: () => lock.links, diagnostics };
}

/** The gems that a lockfile has in folders. */
export function ownGemsIn(text: string): string[] {
  return [...readLock(text).folders.keys()];
}

function readLock(text: string): Lock {
  const lock: Lock = { listing: emptyListing(), specs: [], links: [], declared: [], folders: new Map() };
  const sections = sectionsOf(text);
  if (!sections.some(({ title }) => title === "DEPENDENCIES")) {
    if (!sections.some(({ title }) => SOURCES.has(title)))
      throw wrongShape("a Bundler lockfile", "it has no GEM section", 1);
    throw truncated("it has no DEPENDENCIES section", lastLineOf(text));
  }
  for (const section of sections) {
    if (SOURCES.has(section.title) || section.rows.some((row) => row.text === "specs:")) readSource(lock, section);
    else if (section.title === "DEPENDENCIES") {
      for (const { text, line } of section.rows) {
        const [, to, range] = NAME_AND_DETAIL.exec(text) ?? [];
        if (to === undefined) throw truncated("a line of DEPENDENCIES is incomplete", line);
        lock.declared.push({ to, range });
      }
    } else if (!/^[A-Z][A-Z ]*$/.test(section.title)) {
      // Stray text has cut these rows off from their section.
      for (const { text, line } of section.rows) addNotUnderstood(lock.listing, text, line);
    }
  }
  listSpecs(lock, sections);
  return lock;
}

function listSpecs({ specs, listing }: Lock, sections: readonly Section[]): void {
  const rowsOf = (wanted: string): string[] =>
    sections.filter(({ title }) => title === wanted).flatMap(({ rows }) => rows.map(({ text }) => text));
  const checksums = new Map<string, string[]>();
  for (const row of rowsOf("CHECKSUMS")) {
    const [, name, version, sums] = /^(\S+) \(([^-)]+)[^)]*\) (\S+)$/.exec(row) ?? [];
    for (const sum of sums?.split(",") ?? []) append(checksums, `${name} ${version}`, sum.replace("=", ":"));
  }
  // A `!` marks a gem that the Gemfile gives a source. Where there is only one source, that says nothing.
  const hasChoice = rowsOf("GEM").filter((row) => row.startsWith("remote: ")).length > 1;
  const tied = new Set(
    rowsOf("DEPENDENCIES").flatMap((row) => (hasChoice && row.endsWith("!") ? row.split(/[ !]/, 1) : [])),
  );
  const originOf = ({ name, remotes, isFromGit }: Spec): Origin => {
    const isTied = tied.has(name);
    const registry = remotes.find((remote) => PUBLIC_GEMS.test(remote) !== isTied) ?? remotes[0];
    return { registry: isFromGit ? undefined : registry, isTied, isFromGit };
  };
  const traitsOf = originTraits(specs.map(originOf), PUBLIC_GEMS);
  for (const spec of specs) {
    const traits = traitsOf(originOf(spec), checksums.get(`${spec.name} ${spec.version}`));
    addListed(listing, "gem", { ...spec, traits });
  }
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  for (const [index, content] of text.split("\n").entries()) {
    const indent = content.search(/\S/);
    if (indent === -1 || content[indent] === "#") continue;
    if (indent === 0) sections.push({ title: content.trim(), rows: [] });
    else sections.at(-1)?.rows.push({ indent, text: content.trim(), line: index + 1 });
  }
  return sections;
}

/** Options are indented by two spaces, gems by four, and what a gem needs by six. */
function readSource({ listing, specs, links, folders }: Lock, { title, rows }: Section): void {
  const remotes = rows.flatMap((row) => /^remote: (.*)/.exec(row.text)?.[1] ?? []);
  let from: string | undefined;
  for (const { indent, text, line } of rows) {
    if (indent === 2 && /^\w+:/.test(text)) continue;
    const [, name, detail] = NAME_AND_DETAIL.exec(text) ?? [];
    if (name !== undefined && indent === 6 && from !== undefined) links.push({ from, to: name, range: detail });
    else if (name === undefined || indent !== 4) addNotUnderstood(listing, text, line);
    else {
      from = name;
      if (title === "PATH") folders.set(name, joinTreePath(remotes[0] ?? ""));
      // What follows a hyphen is the platform.
      else
        specs.push({
          id: name,
          name,
          version: exactVersion(detail?.split("-")[0]),
          line,
          remotes,
          isFromGit: title === "GIT",
        });
    }
  }
}

async function declaredGems(file: SourceFile, diagnostics: Diagnostic[]): Promise<Gem[]> {
  const gemfile = gemfileFor(nameOf(file.path));
  if (gemfile === nameOf(file.path)) return [];
  return (await readManifest(file, gemfile, (text) => readGemfile(file, gemfile, text), diagnostics))?.gems ?? [];
}
