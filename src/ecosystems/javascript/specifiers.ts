import { excerpt } from "../../syntax/problems.ts";
import type { Request, UncheckedEntry } from "../parser.ts";
import { releaseAt } from "./address.ts";

/** Nearly every clause that npm projects write. */
const PLAIN_CLAUSE =
  /^(\^|~|>=|<|=|)(0|[1-9]\d{0,8})(?:\.(0|[1-9]\d{0,8})(?:\.(0|[1-9]\d{0,8})(-(?:\d|[a-z]+\d*)(?:\.\d)*)?)?)?$/;
const PLAIN_VERSION = /^(\d+)\.(\d+)\.(\d+)$/;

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

/** Undefined for a range that needs the library, which is slow to warm up. */
export function admitsPlainly(range: string, version: string): boolean | undefined {
  if (range === version || range === `^${version}`) return true;
  const numbers = PLAIN_VERSION.exec(version);
  if (!numbers) return undefined;
  if (!/[ |x*]/.test(range)) return meetsPlainly(range, numbers);
  const alternatives = range
    .replace(/(?<=[=<]) +|(?<=\d)(?:\.[x*])+(?= |$)/g, "")
    .split("||")
    .map((one) =>
      one
        .trim()
        .split(" ")
        .map((clause) => clause === "*" || meetsPlainly(clause, numbers)),
    );
  return alternatives.flat().includes(undefined) ? undefined : alternatives.some((clauses) => clauses.every(Boolean));
}

function meetsPlainly(clause: string, version: RegExpExecArray): boolean | undefined {
  const bound = PLAIN_CLAUSE.exec(clause);
  if (!bound) return undefined;
  const operator = bound[1];
  for (let place = 1, isZeroSoFar = true; place <= 3 && bound[place + 1] !== undefined; place++) {
    const difference = Number(version[place]) - Number(bound[place + 1]);
    const isFree = operator === ">=" || (operator === "^" && !isZeroSoFar) || (operator === "~" && place === 3);
    if (difference !== 0) return operator === "<" ? difference < 0 : isFree && difference > 0;
    isZeroSoFar &&= bound[place + 1] === "0";
  }
  // A release is just past its own prereleases.
  return operator !== "<" && !(bound[5] && (operator === "" || operator === "="));
}

/** Tells quickly that a locked version needs no closer look. Only a range of the registry can be held against one. */
export function isPlainlyHeld(name: string, spec: string, version: string | undefined): boolean {
  if (!version || admitsPlainly(withoutProtocol(spec), version)) return true;
  const { source, range } = targetOf(name, spec);
  return source !== "npm" || isTag(range) || admitsPlainly(range, version) === true;
}

/** Splits `name@rest`, where the name may start with `@scope/`. */
export function splitSpecifier(specifier: string): readonly [name: string, rest: string] {
  const at = specifier.indexOf("@", 1);
  return at === -1 ? [specifier, ""] : [specifier.slice(0, at), specifier.slice(at + 1)];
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
