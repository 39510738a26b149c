import type { Release } from "../model/package.ts";
import { releaseOf } from "../model/release.ts";
import { isGitHash } from "../model/text.ts";
import { excerpt, NO_EXACT_VERSION, NOT_UNDERSTOOD } from "../syntax/problems.ts";
import type { Contents } from "./artifact.ts";
import type { Entry, Link, Parsed, UncheckedEntry } from "./parser.ts";

/** What a parser has gathered so far. */
export interface Listing {
  readonly entries: Entry[];
  readonly unchecked: UncheckedEntry[];
}

export interface Listed extends Omit<Entry, "release">, Pick<UncheckedEntry, "cause"> {
  readonly name: string;
  /** Undefined when the file gives no exact one. */
  readonly version: string | undefined;
}

export function emptyListing(): Listing {
  return { entries: [], unchecked: [] };
}

/** A dependency with no version is unchecked for `reason`, and stays in the graph. */
export function addListed(listing: Listing, type: string, listed: Listed, reason: string = NO_EXACT_VERSION): void {
  const { id, name, version, line, scope, relation, file, traits, cause } = listed;
  const release = version ? releaseOf(type, name, version) : undefined;
  listing.entries.push({ id, release, line, scope, relation, file, traits });
  if (!version)
    listing.unchecked.push({ name: excerpt(name), line, reason, ...(file && { file }), ...(cause && { cause }) });
}

export function addNotUnderstood(listing: Listing, text: string, line: number): void {
  listing.unchecked.push({ name: excerpt(text), line, reason: NOT_UNDERSTOOD });
}

/** What the metadata of one installed package holds. */
export function installedRelease(type: string, name: string | undefined, version: string | undefined): Contents {
  if (!name || !version) return { unchecked: [{ reason: "it gives no name and version" }] };
  return { packages: [{ release: releaseOf(type, name, version) }] };
}

/** Undefined for a range, a path, a commit hash or anything else that doesn't name one release. */
export function exactVersion(version: string | undefined): string | undefined {
  return version !== undefined && /^\w[\w.+-]{0,255}$/.test(version) && !isGitHash(version) ? version : undefined;
}

export function linksIn(links: Parsed["links"]): Iterable<Link> {
  return (typeof links === "function" ? links() : links) ?? [];
}

/** What links and roots call an entry. */
export function entryId({ id, release }: Pick<Entry, "id" | "release">): string {
  return id ?? release?.purl ?? "";
}

/** `entries`, with those that pass `isOwn` marked as from a registry of the project's own. */
export function withOwnRegistries(entries: readonly Entry[], isOwn: (release: Release) => boolean): Entry[] {
  return entries.map((entry) =>
    entry.release && isOwn(entry.release) ? { ...entry, traits: { ...entry.traits, ownRegistry: true } } : entry,
  );
}
