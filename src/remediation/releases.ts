import { PACKAGE_TYPES } from "../ecosystems/package-types.ts";
import { type PublishedRelease, type Registries, withPrivateNames } from "../ecosystems/registry.ts";
import type { Package } from "../model/package.ts";
import { crossesMajor, type Ordering } from "../versions/ordering.ts";

const PRERELEASE = /[\d._-](?:a|b|m|rc|cr|alpha|beta|pre|preview|dev|snapshot|milestone)(?:[\d._-]|$)/i;

/** Empty when its registry can't be asked. */
export async function publishedReleases(
  { type, name, ownRegistry }: Pick<Package, "type" | "name" | "ownRegistry">,
  registries: Registries,
): Promise<readonly PublishedRelease[]> {
  const open = await PACKAGE_TYPES.get(type)?.registry?.();
  const found = await open?.(withPrivateNames(registries(type), () => ownRegistry)).releases(name);
  return !found || found.missing ? [] : found.value;
}

/**
 * The versions from `lowest` on that a project at `current` may move to, oldest first. Undefined when the registry
 * lists none, as a mirror that lags would.
 */
export function usableFrom(
  lowest: string,
  current: string,
  published: readonly PublishedRelease[],
  ordering: Ordering,
): string[] | undefined {
  const isStable = (version: string): boolean =>
    !(ordering.usesCarets ? version.includes("-") : PRERELEASE.test(version));
  const later = published
    .filter(
      ({ version }) => ordering.isValid(version) && (ordering.spelledLike?.(current, version) ?? version) === version,
    )
    .filter(({ version }) => version === lowest || (isStable(version) && ordering.compare(version, lowest) >= 0))
    .sort((a, b) => ordering.compare(a.version, b.version));
  if (later.length === 0) return undefined;
  // A series that is deprecated as a whole is at the end of its life, and its fix is no worse than what is in use.
  const isRetired =
    published.some(({ version, isWithdrawn }) => version === current && isWithdrawn) &&
    later.every(({ version, isWithdrawn }) => isWithdrawn || crossesMajor(current, version));
  return later
    .filter(({ version, isWithdrawn }) => !isWithdrawn || (isRetired && !crossesMajor(current, version)))
    .map(({ version }) => version);
}
