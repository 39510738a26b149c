import { existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { realPathOf } from "../../files/disk.ts";
import { toTreePath } from "../../files/paths.ts";
import { isRepository } from "../../files/repository.ts";
import { CONFIG_NAMES } from "../../inventory/discovery.ts";
import { formatsNamed, manifestAt } from "../../inventory/recognise.ts";
import { SBOM_FORMATS } from "../../inventory/sbom/formats.ts";
import { uniqueBy } from "../../model/collections.ts";
import { parseJson } from "../../model/json.ts";
import type { Logger } from "../../model/logger.ts";
import { compareText } from "../../model/text.ts";
import { TOOL_NAME } from "../../model/tool.ts";
import { decodeText } from "../../syntax/decode.ts";

/** One input of a fleet. One that can't be opened is a `file`, whose scan says why. */
export interface Member {
  readonly name: string;
  readonly path: string;
  readonly kind: "checkout" | "file" | "report";
}

/** As in `clones/host/owner/name`. */
const MAX_DEPTH = 3;
const DOCUMENT = /\.(json|jsonld|xml|spdx|txt)$/i;
const ARCHIVE = /\.(jar|war|ear|tar)$/i;

/** Opens each folder of checkouts, SBOMs or reports. What is reached twice counts once. */
export function findMembers(paths: readonly string[], cwd: string, log: Logger): Member[] {
  const members = paths.flatMap((given): Member[] => {
    const path = resolve(cwd, given);
    const name = toTreePath(cwd, path).replace(/^(\.\.(\/|$))+/, "") || basename(path);
    if (!statsOf(path)?.isDirectory()) return [{ name, path, kind: isReport(textOf(path)) ? "report" : "file" }];
    // Among several paths, a folder of plain folders is more likely one project in parts.
    const isCollection = holdsMembers(path, MAX_DEPTH) || (paths.length === 1 && !isProject(path));
    const found = isCollection ? membersIn(path, "", MAX_DEPTH, log) : [];
    return found.length > 0 ? found : [{ name, path, kind: "checkout" }];
  });
  return uniqueBy(members, ({ path }) => realPathOf(path));
}

function membersIn(folder: string, prefix: string, depth: number, log: Logger): Member[] {
  const { folders, files } = entriesOf(folder);
  const inside = folders.flatMap((path): Member[] => {
    const name = prefix + basename(path);
    return holdsMembers(path, depth - 1)
      ? membersIn(path, `${name}/`, depth - 1, log)
      : [{ name, path, kind: "checkout" }];
  });
  const hasCheckouts = inside.some(({ kind }) => kind === "checkout");
  const loose = files.flatMap((path): Member | [] => {
    const kind = statsOf(path) ? kindOfFile(path, hasCheckouts) : "file";
    if (!kind && /\.(json|xml)$/i.test(path)) log.warn(`${path} is left out: it is no SBOM and no report of a scan.`);
    return kind ? { name: prefix + basename(path), path, kind } : [];
  });
  return [...inside, ...loose];
}

/** Undefined for a file that only happens to be there. One that is cut short must not vanish, so it is taken. */
function kindOfFile(path: string, isBesideCheckouts: boolean): Member["kind"] | undefined {
  if (ARCHIVE.test(path) || formatsNamed(basename(path)).length > 0 || manifestAt(basename(path))) return "file";
  if (!DOCUMENT.test(path)) return undefined;
  const text = textOf(path);
  // Beside checkouts, this is the output of this very command: the last run's, or the one that a shell has just opened.
  if (isBesideCheckouts && (text === "" || (isReport(text) && text.includes('"repositories"')))) return undefined;
  if (isReport(text)) return "report";
  const isBroken = /\.json$/i.test(path) && parseJson(text) === undefined;
  return isBroken || SBOM_FORMATS.some(({ content }) => content?.test(text)) ? "file" : undefined;
}

/** It holds clones, or it is no project and holds configured projects, reports or several SBOMs. */
function holdsMembers(folder: string, depth: number): boolean {
  if (depth === 0) return false;
  const { folders, files } = entriesOf(folder);
  const isOwnProject = isProject(folder);
  // A submodule's `.git` is a file. A project that has a clone inside it is still one project.
  if (folders.some((path) => statsOf(join(path, ".git"))?.isDirectory()))
    return depth === MAX_DEPTH ? !(isRoot(folder) && hasDependencies(files)) : !isOwnProject;
  if (isOwnProject) return false;
  const kinds = files.flatMap((path) => kindOfFile(path, false) ?? []);
  return (
    kinds.length > 1 || kinds[0] === "report" || folders.some((path) => isRoot(path) || holdsMembers(path, depth - 1))
  );
}

function isProject(folder: string): boolean {
  return isRoot(folder) || hasDependencies(entriesOf(folder).files);
}

function isRoot(folder: string): boolean {
  return [".git", ...CONFIG_NAMES].some((name) => existsSync(join(folder, name)));
}

function hasDependencies(files: readonly string[]): boolean {
  const names = files.map((path) => basename(path));
  return names.some((name) => manifestAt(name) || formatsNamed(name).some((format) => !SBOM_FORMATS.includes(format)));
}

function isReport(text: string): boolean {
  return ['"schemaVersion"', `"${TOOL_NAME}"`, '"verdict"'].every((word) => text.includes(word));
}

function entriesOf(folder: string): { folders: string[]; files: string[] } {
  const names = attempt(() => readdirSync(folder)) ?? [];
  // An organisation's `.github` is a repository like any other.
  const shown = names.filter((name) => !name.startsWith(".") || isRepository(join(folder, name)));
  const paths = shown.sort(compareText).map((name) => join(folder, name));
  const folders = new Set(paths.filter((path) => statsOf(path)?.isDirectory()));
  return {
    folders: [...folders].filter((path) => basename(path) !== "node_modules"),
    files: paths.filter((path) => !folders.has(path)),
  };
}

function textOf(path: string): string {
  return (!ARCHIVE.test(path) && statsOf(path)?.isFile() && attempt(() => decodeText(readFileSync(path)))) || "";
}

function statsOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

/** What can't be opened here is met again by its own scan, which reports it. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
