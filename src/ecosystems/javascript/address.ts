import { unescapeAscii } from "../../model/text.ts";

export interface Named {
  readonly name: string;
  readonly version: string;
}

/** What the address that a package is fetched from tells. */
export interface TarballOrigin {
  readonly host?: string | undefined;
  readonly fromGit?: true | undefined;
  /** The release that it names, where that is not the one on the label. */
  readonly named?: Named | undefined;
}

const EXACT_VERSION = /^v?\d+\.\d+\.\d+(?:-?[0-9A-Za-z][0-9A-Za-z.-]*)?(?:\+[0-9A-Za-z.-]+)?$/;
const GIT =
  /^(?:git(?:\+\w+)?:|git@|ssh:|github:|gitlab:|bitbucket:|gist:|https?:\/\/(?:codeload\.github\.com\/|[^#?]*(?:\.git(?:#|$)|#commit=)))/;

let last: { readonly registry?: string; readonly origin: TarballOrigin } = { origin: {} };

export function isExactVersion(version: string): boolean {
  return version.length <= 256 && EXACT_VERSION.test(version);
}

/** `name` and `version` are the label of a lockfile's entry. */
export function originOf(address: string, name: string, version: string | undefined): TarballOrigin {
  // Nearly every address is the last one's registry with the usual path after it, which needs no parsing.
  const hash = address.indexOf("#");
  const end = hash === -1 ? address.length : hash;
  const usual = `/${name}/-/${name.slice(name.indexOf("/") + 1)}-${version}.tgz`;
  if (!address.endsWith(usual, end) || address.includes("?")) return examine(address, name, version);
  const registry = address.slice(0, end - usual.length);
  if (registry !== last.registry) last = { registry, origin: examine(`${registry}/a/-/a-1.0.0.tgz`, "a", "1.0.0") };
  return last.origin.named ? examine(address, name, version) : last.origin;
}

/** The release in an address that follows a registry's layout, such as `…/name/-/name-1.2.3.tgz`. */
export function releaseAt(address: string): Named | undefined {
  const path = unescapeAscii(urlOf(address)?.pathname ?? "");
  const segments = path.split("/").filter((segment) => segment !== "");
  const marker = segments.findLastIndex((segment, index) => /^(?:-|download)$/.test(segment) && index > 0);
  const [scope, base, file] = [segments[marker - 2], segments[marker - 1], segments.at(-1)];
  if (!base || !file?.startsWith(`${base}-`) || !file.endsWith(".tgz")) return undefined;
  const version = file.slice(base.length + 1, -".tgz".length);
  return isExactVersion(version) ? { name: scope?.startsWith("@") ? `${scope}/${base}` : base, version } : undefined;
}

/** Undefined for anything but a web address. */
export function urlOf(address: string): URL | undefined {
  const url = URL.parse(address);
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

function examine(address: string, name: string, version: string | undefined): TarballOrigin {
  const [host, release] = [urlOf(address)?.host, releaseAt(address)];
  if (!release) return { host, fromGit: GIT.test(address) || undefined };
  return { host, named: release.name === name && release.version === version ? undefined : release };
}
