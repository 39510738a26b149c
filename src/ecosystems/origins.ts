import { groupBy } from "../model/collections.ts";
import type { Traits } from "../model/traits.ts";
import { excerpt } from "../syntax/problems.ts";

/** Where a lockfile says that a package comes from. */
export interface Origin {
  /** Undefined for anything but a registry. */
  readonly registry: string | undefined;
  /** The project asks for it from that registry, by name. */
  readonly isTied: boolean;
  readonly isFromGit: boolean;
}

/**
 * Gives the traits of a package, among `all` of its lockfile. The registry that serves what nothing ties elsewhere is
 * the public one or a mirror of it, and makes nothing private.
 */
export function originTraits(
  all: readonly Origin[],
  publicRegistry: RegExp,
): (origin: Origin, checksums: Traits["checksums"]) => Traits {
  const isOther = (registry: string | undefined): boolean => registry !== undefined && !publicRegistry.test(registry);
  const untied = all.filter(({ registry, isTied }) => registry !== undefined && !isTied);
  const registries = commonestFirst(untied.map(({ registry }) => registry));
  const usual = registries.find((registry) => !isOther(registry)) ?? registries[0];
  return ({ registry, isTied, isFromGit }, checksums) => {
    if (isFromGit) return { fromGit: true };
    const isOwn = isOther(registry) && (isTied || registry !== usual);
    return { host: hostIn(registry), checksums, ownRegistry: isOwn || undefined };
  };
}

/** Without credentials or port. It is quicker than `URL`, and a lockfile has an address for each package. */
export function hostIn(address: string | undefined): string | undefined {
  return /^[\w+]+:\/\/(?:[^/?#\\]*@)?([^/?#\\:\s]+)/.exec(address ?? "")?.[1]?.toLowerCase();
}

/** A URL here often carries a token, and reports are published. */
export function withoutCredentials(text: string): string {
  return excerpt(
    text
      .slice(0, 2000)
      .replace(/\/\/[^/\s]*@/g, "//")
      .replace(/\?.*/, ""),
  );
}

/** Each registry or host once. */
export function commonestFirst<Item>(items: Iterable<Item>): Item[] {
  return [...groupBy(items, (item) => item)].sort(([, a], [, b]) => b.length - a.length).map(([item]) => item);
}
