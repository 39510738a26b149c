import type { OsRelease, Shipped, SystemPackage } from "../../ecosystems/artifact.ts";
import { systemRelease } from "../../ecosystems/system-release.ts";
import { type Image, notAnImage } from "../../files/image/image.ts";
import { joinTreePath, nameOf } from "../../files/paths.ts";
import { type Diagnostic, errorDiagnostic } from "../../model/diagnostic.ts";
import type { Package, Unchecked } from "../../model/package.ts";
import { compareText, truncate } from "../../model/text.ts";
import type { FoundFile } from "./changes.ts";
import { readLayers } from "./layers.ts";

export interface ImageContents {
  readonly packages: readonly Package[];
  readonly unchecked: readonly Unchecked[];
  readonly diagnostics: readonly Diagnostic[];
}

const UNKNOWN_OS: OsRelease = { id: "unknown", version: "" };

/** All that is installed in an image. `isExcluded` gets paths from the image's root. */
export async function readImage(
  image: Image,
  { file: shown, prefix }: { readonly file: string; readonly prefix: string },
  isExcluded: (path: string) => boolean,
): Promise<ImageContents> {
  const { files: all, databases } = await readLayers(image.layers);
  const ordered = all.toSorted((a, b) => compareText(a.path, b.path));
  const inUse = databasesInUse(ordered);
  const owned = new Map<string, number>();
  for (const { contents, layer } of ordered) for (const path of contents.owned ?? []) owned.set(path, layer);
  // What a later layer wrote over is no longer the distribution's.
  const isOwned = ({ path, layer }: FoundFile): boolean =>
    layer <= (owned.get(path) ?? -1) &&
    // The next install rewrites an apk or rpm database, and lists the path as before.
    !databases[layer]?.some((database) => database.layer < layer && database.contents.owned?.includes(path));
  const files = ordered.filter((file) => file.kind.isSystem || (!isOwned(file) && !isExcluded(file.path)));
  const os = files.find(({ contents }) => contents.distribution)?.contents.distribution;

  const isBuilt = image.layers.every(({ origin }) => origin);
  // It may be a project's sources, whose lockfiles would go unread.
  if (
    !isBuilt &&
    !os &&
    !ordered.some(({ kind, contents, error }) => kind.isSystem && (error ?? contents.system?.length))
  ) {
    throw notAnImage("it has neither a manifest nor an operating system. Unpack it, and scan the folder");
  }

  const locationOf = (path: string, within: readonly string[] = []): string =>
    prefix + truncate([`/${path}`, ...within].join("!/"), 1000);
  function placed({ release, line = 1, within = [] }: Shipped, path: string, index: number): Package {
    const known = { ...release, scope: "production", relation: "unknown" } as const;
    if (image.isOnDisk) {
      const nested = within.length > 0 && { locations: [within.join("!/")] };
      return { ...known, file: joinTreePath(shown, path), line, project: shown, ...nested };
    }
    const origin = image.layers[index]?.origin;
    const layer = origin && { layer: { number: index + 1, ...origin } };
    return { ...known, file: shown, line: 1, locations: [locationOf(path, within)], ...layer };
  }
  const since = firstLayers(databases);
  const packages = [
    ...inUse.flatMap(({ path, layer, contents }) =>
      (contents.system ?? []).map((one) =>
        placed({ release: systemRelease(one, os ?? UNKNOWN_OS), line: one.line }, path, since.get(keyOf(one)) ?? layer),
      ),
    ),
    ...files.flatMap(({ path, layer, contents }) => (contents.packages ?? []).map((one) => placed(one, path, layer))),
  ];
  const faults = files.flatMap(({ path, error }) =>
    error ? [errorDiagnostic(error.code, `${locationOf(path)} can't be read. ${error.message}`, { file: shown })] : [],
  );
  const hasPackages = inUse.some(({ contents }) => contents.system?.length);
  return {
    packages,
    unchecked: files.flatMap(({ path, contents }) =>
      (contents.unchecked ?? []).map(({ reason, within }) => ({
        name: locationOf(path, within),
        file: shown,
        line: 1,
        reason,
      })),
    ),
    diagnostics: [...faults, ...(faults.length > 0 ? [] : unseenSystem(image, os, hasPackages, shown))],
  };
}

/** rpm leaves its old database behind when it moves to another. Their names sort from the oldest kind to the newest. */
function databasesInUse(files: readonly FoundFile[]): FoundFile[] {
  const databases = files.filter(({ contents }) => contents.system);
  const [newest] = databases
    .filter(({ kind, contents }) => kind.isReplaceable && contents.system?.length)
    .sort((a, b) => b.layer - a.layer || compareText(nameOf(b.path), nameOf(a.path)));
  return databases.filter((file) => !file.kind.isReplaceable || file === newest);
}

/** Every install rewrites the whole database, so a package's layer is the one since which it has been in there. */
function firstLayers(databases: readonly (readonly FoundFile[])[]): ReadonlyMap<string, number> {
  return databases.reduce((before, files, layer) => {
    const keys = databasesInUse(files).flatMap(({ contents }) => contents.system?.map(keyOf) ?? []);
    return new Map(keys.map((key) => [key, before.get(key) ?? layer]));
  }, new Map<string, number>());
}

function keyOf({ name, version, epoch, arch }: SystemPackage): string {
  return `${name} ${version} ${epoch} ${arch}`;
}

/** An image may have no OS. One that has an OS must show both what it is and what is installed. */
function unseenSystem(image: Image, os: OsRelease | undefined, hasPackages: boolean, file: string): Diagnostic[] {
  const name = os ? `${os.id} ${os.version}`.trim() : (image.os ?? "linux") === "linux" ? undefined : image.os;
  if (hasPackages === (name !== undefined)) return [];
  const message =
    name === undefined
      ? "It has OS packages and no os-release file, so their distribution is not known and they can't be checked."
      : `It is built on ${truncate(name, 60)} and has no dpkg, apk or rpm database, so its OS packages can't be checked.`;
  return [errorDiagnostic("unsupported-distribution", message, { file })];
}
