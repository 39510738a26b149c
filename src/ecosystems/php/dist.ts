import { isGitHash } from "../../model/text.ts";
import type { Traits } from "../../model/traits.ts";
import { type Table, tableOf, textOf } from "../../syntax/document.ts";
import { hostIn } from "../origins.ts";
import { composer, isBranch, withPlaces } from "./versions.ts";

/** A forge's archive of a tag. One of a commit, which is what Packagist writes, tells nothing. */
const TAG_ARCHIVE =
  /\/(?:zipball|tarball|archive|(?:legacy\.)?(?:zip|tar\.gz))\/(?:refs\/tags\/)?(v?\d+\.\d[\w.-]*?)(?:\.zip|\.tar\.gz)?$/;
/** The layout of Composer's mirrors. */
const MIRRORED = /\/dists\/([\w.-]+\/[\w.-]+)\/(v?\d+\.\d[\w.-]*)\/[^/]+$/;

/** What a lockfile's entry downloads: its label, unless the address names another release. */
export function downloadedBy(entry: Table, name: string, version: string): { name: string; version: string } {
  const url = (textOf(tableOf(entry.dist).url) ?? "").slice(0, 2000);
  const [, other = name, told = TAG_ARCHIVE.exec(url)?.[1]] = MIRRORED.exec(url) ?? [];
  if (told === undefined || !composer.isValid(told)) return { name, version };
  const isSame = composer.isValid(version) && composer.compare(withPlaces(told, 4), withPlaces(version, 4)) === 0;
  return { name: other, version: isSame ? version : told.replace(/(?<=^v?\d+\.\d+\.\d+)\.0(?=-|$)/, "") };
}

export function traitsOf(entry: Table, version: string): Traits {
  const { url, shasum, reference } = tableOf(entry.dist);
  const commit = textOf(reference) ?? textOf(tableOf(entry.source).reference) ?? "";
  // Packagist gives no checksum, but a release that moves to another commit was tagged again.
  const checksums = [
    ...(textOf(shasum) ? [`sha1:${textOf(shasum)}`] : []),
    ...(isGitHash(commit) ? [`commit:${commit}`] : []),
  ];
  return { host: hostIn(textOf(url)), checksums: isBranch(version) || checksums.length === 0 ? undefined : checksums };
}
