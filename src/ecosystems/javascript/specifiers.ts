import { excerpt } from "../../syntax/problems.ts";
import type { Request, UncheckedEntry } from "../parser.ts";
import { releaseAt } from "./address.ts";

/** What a dependency asks for, behind any alias or patch. */
export interface SpecTarget {
  /** `npm` and `jsr` are registries. `nothing` is a folder of the project, or a dependency that an override removes. */
  readonly source: "npm" | "jsr" | "nothing" | "elsewhere";
  readonly name: string;
  /** A range or a tag, or else where it is. */
  readonly range: string;
}

export function targetOf(dependency: string, spelled: string): SpecTarget {
  const spec = spelled.trim();
  if (spec.startsWith("jsr:")) {
    const [name, range] = spec.startsWith("jsr:@") ? splitSpecifier(spec.slice(4)) : [dependency, spec.slice(4)];
    return { source: "jsr", name, range: range || "*" };
  }
  const isBareAlias = /^npm:@?[^@]+$/.test(spec) && (spec.startsWith("npm:@") || isTag(spec.slice(4)));
  const [name, range] = isBareAlias && spec !== "npm:latest" ? [spec.slice(4), ""] : unpatch(dependency, spec);
  if (range === "-" || isLocalFolder(range)) return { source: "nothing", name, range };
  if (!/[:/]/.test(range) && !isTarball(range)) return { source: "npm", name, range: range || "*" };
  const packed = releaseAt(range);
  return packed ? { source: "npm", name: packed.name, range: packed.version } : { source: "elsewhere", name, range };
}

/** Such as `latest`, as against a range. */
export function isTag(range: string): boolean {
  return /^(?!v\d|x(?:\.|$))[a-z][\w.-]*$/i.test(range);
}

/** Splits `name@rest`, where the name may start with `@scope/`. */
export function splitSpecifier(specifier: string): readonly [name: string, rest: string] {
  const at = specifier.indexOf("@", 1);
  return at === -1 ? [specifier, ""] : [specifier.slice(0, at), specifier.slice(at + 1)];
}

/** `@scope`, or empty for a name that has none. */
export function scopeIn(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf("/")));
}

/** The package and the range behind a dependency, which may be `npm:real-name@range`. */
export function resolveAlias(name: string, range: string): readonly [name: string, range: string] {
  if (!range.startsWith("npm:")) return [name, range];
  const [target, rest] = splitSpecifier(range.slice("npm:".length));
  // Yarn writes `npm:^1.0.0` and `npm:latest` for a dependency that is no alias.
  return rest === "" ? [name, target] : [target, rest];
}

/** A request for the entry `to`, which a manifest spells `"name": "range"`. */
export function requestFor(to: string, name: string, spelled: string | undefined): Request {
  if (!spelled?.includes("@")) return { to, range: spelled && withoutProtocol(spelled), alias: undefined };
  const [target, range] = resolveAlias(name, spelled);
  return { to, range, alias: target === name ? undefined : name };
}

export function withoutProtocol(range: string): string {
  return range.startsWith("npm:") ? range.slice("npm:".length) : range;
}

function isTarball(location: string): boolean {
  return /\.(?:tgz|tar\.gz|tar)(?:$|[#?:])/.test(location);
}

/** Whether a range or resolution points at a folder of the project. A local tarball is someone's release. */
export function isLocalFolder(location: string): boolean {
  return /^(?:workspace:|link:|portal:|file:|\.{0,2}\/|\.{1,2}$)/.test(location) && !isTarball(location);
}

/** The path in `file:../a` or `link:a`. */
export function folderIn(location: string): string {
  return location.replace(/^(?:file|link|portal):/, "");
}

/** The real name and the location behind `npm:other@1.0.0` or `patch:name@npm%3A1.0.0#file`. */
export function unpatch(name: string, location: string): readonly [name: string, location: string] {
  if (!location.startsWith("patch:")) return resolveAlias(name, location);
  const source = location.slice(location.lastIndexOf("patch:") + "patch:".length).split("#")[0] ?? "";
  return resolveAlias(...splitSpecifier(source.replace(/%(?:25)*3A/gi, ":").replace(/%(?:25)*5E/gi, "^")));
}

/** The package manager would pick a version as it installs. */
export function notLocked(name: string, line = 1): UncheckedEntry {
  return { name: excerpt(name), line, reason: "it is needed, and the lockfile has no entry for it" };
}

/** Asks for one release of `name`, under the key `as`. */
export function exactSpec(as: string, name: string, version: string): string {
  return as === name ? version : `npm:${name}@${version}`;
}

/** The catalog that a spec refers to, if it does. */
export function catalogIn(spec: string): string | undefined {
  return spec.startsWith("catalog:") ? spec.slice("catalog:".length).trim() || "default" : undefined;
}
