import { reachable } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { isTable, listOf, scalarOf, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { readJson } from "../../syntax/json.ts";
import { wrongShape } from "../../syntax/problems.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion, type Listed } from "../listing.ts";
import type { Link, Parsed, Request, Root, SourceFile } from "../parser.ts";
import { readManifest } from "../sibling-manifest.ts";
import { downloadedBy, traitsOf } from "./dist.ts";
import { isBranch } from "./versions.ts";

const WHAT = "a Composer lockfile";
export const SECTIONS = [
  { locked: "packages", declared: "require", scope: "production" },
  { locked: "packages-dev", declared: "require-dev", scope: "development" },
] as const;

export async function parse(file: SourceFile): Promise<Parsed> {
  const { value: lock, lineOf } = readJson(file.text);
  if (!isTable(lock) || !Array.isArray(lock.packages)) throw wrongShape(WHAT, 'it has no "packages" list', 1);
  if (!Array.isArray(lock["packages-dev"] ?? [])) {
    throw wrongShape(WHAT, '"packages-dev" is not a list', lineOf(lock, "packages-dev"));
  }
  const listing = emptyListing();
  const members: string[] = [];
  const listed: (Listed & { readonly id: string })[] = [];
  const packages = new Map<string, Table>();
  for (const { locked, scope } of SECTIONS) {
    const section = listOf(lock[locked]);
    for (const [index, entry] of section.map(tableOf).entries()) {
      const name = textOf(entry.name)?.toLowerCase();
      if (name === undefined) {
        addNotUnderstood(listing, `${locked}[${index}]`, lineOf(section, index));
        continue;
      }
      packages.set(name, { require: entry.require, provide: entry.provide, replace: entry.replace });
      const line = lineOf(entry, "name");
      // A release that is named by its date can be locked as a number.
      const label = scalarOf(entry.version) ?? "";
      const { name: fetched, version } = downloadedBy(entry, name, label);
      if (tableOf(entry.dist).type === "path") {
        listing.entries.push({ id: name, release: undefined, line });
        members.push(textOf(tableOf(entry.dist).url) ?? "");
        continue;
      }
      listed.push({
        id: name,
        name: fetched,
        version: isBranch(version) ? version : exactVersion(version),
        line,
        scope,
        traits: traitsOf(entry, version),
      });
      // It is still looked up, since an advisory can cover every version, but silence about a branch proves nothing.
      if (isBranch(version)) listing.unchecked.push({ name, line, reason: "locked to a branch, not a release" });
    }
  }
  const requests = requestsAmong(packages);
  const diagnostics: Diagnostic[] = [];
  const manifest = await readManifest(file, "composer.json", (text) => tableOf(readJson(text).value), diagnostics);
  const roots =
    manifest &&
    SECTIONS.flatMap(({ declared, scope }) =>
      requests(manifest[declared]).map((request): Root => ({ ...request, scope })),
    );
  const links = (): Link[] =>
    [...packages].flatMap(([from, entry]) => requests(entry.require).map((request) => ({ ...request, from })));
  // The manifest decides scope: what production needs is not hidden by its place in "packages-dev".
  const namesIn = (table: unknown): string[] => requests(table).map(({ to }) => to);
  const needed = reachable(namesIn(manifest?.require), (name) => namesIn(packages.get(name)?.require));
  for (const one of listed) addListed(listing, "composer", needed.has(one.id) ? { ...one, scope: "production" } : one);
  return { ...listing, roots, links, diagnostics, members };
}

/** Resolves a `require` table, in which a name may be met by a package that replaces or provides it. */
function requestsAmong(packages: ReadonlyMap<string, Table>): (required: unknown) => Request[] {
  const providers = new Map<string, string>();
  // The sections are in order, so that production's provider is not displaced by one for the tests.
  for (const [name, entry] of packages)
    for (const other of standsInFor(entry)) if (!providers.has(other)) providers.set(other, name);
  return (required) =>
    Object.entries(tableOf(required)).flatMap(([spelled, range]) => {
      const name = spelled.toLowerCase();
      if (packages.has(name)) return [{ to: name, range: textOf(range) }];
      // A name without a vendor is PHP itself or one of its extensions.
      const provider = name.includes("/") ? providers.get(name) : undefined;
      return provider === undefined ? [] : [{ to: provider }];
    });
}

export function standsInFor({ provide, replace }: Table): string[] {
  return Object.keys({ ...tableOf(provide), ...tableOf(replace) }).map((name) => name.toLowerCase());
}
