import { posix } from "node:path";
import { unique } from "../../model/collections.ts";
import { errorDiagnostic } from "../../model/diagnostic.ts";
import { GateError } from "../../model/errors.ts";
import { releaseOf } from "../../model/release.ts";
import { tableOf } from "../../syntax/document.ts";
import { excerpt } from "../../syntax/problems.ts";
import type { Lock, Parsed, SourceFile } from "../parser.ts";
import type { Registries } from "../registry.ts";
import { driftOf, type LockedTargets } from "./drift.ts";
import { targetsIn } from "./lockfile.ts";
import { fullPath, matches, relativeTo, withFiles } from "./msbuild/files.ts";
import { UNKNOWN } from "./msbuild/functions.ts";
import { solutionOf } from "./msbuild/solution.ts";
import { ownFeedTest } from "./own-feeds.ts";
import { planOf } from "./restores.ts";
import { isLockOf } from "./surroundings.ts";

/** A C#, F# or Visual Basic project. */
export async function resolve(file: SourceFile, registries: Registries, locks: readonly Lock[]): Promise<Parsed> {
  if (file.text.trim() === "") throw new GateError("empty-file", "It is empty.", { line: 1 });
  const path = fullPath(file);
  const [plan, solution] = await withFiles(file, (files) => [planOf(files, path), solutionOf(files, path)] as const);
  const all = unique(plan.variants.flat());
  const lock = lockOf(
    path,
    all.map(({ root }) => root.lockPath),
    locks,
  );
  const restores = lock ? driftOf(plan, await lockedIn(file, lock)) : all;
  const open = restores.filter(({ root, projects }) => [root, ...projects.values()].some((one) => one.packages.length));
  const downloads = all.flatMap(({ root }) => root.downloads.map((download) => ({ root, download })));
  const isOwn = open.length + downloads.length > 0 ? await ownFeedTest(file) : () => false;
  const place = (full: string): string | undefined => (full === path ? undefined : relativeTo(file, full));
  const locked = new Set(lock?.packages.map(({ purl }) => purl.toLowerCase()));
  const listed =
    open.length > 0
      ? await (await import("./listing.ts")).listRestores(open, { fetch: registries("nuget"), isOwn }, place, locked)
      : { entries: [] };

  const fetched = downloads.map(({ root, download: { name, range, item } }) => ({
    release: releaseOf("nuget", name, range.min ?? "0.0.0"),
    line: item.element.line,
    file: place(item.file),
    scope: root.isTest ? ("development" as const) : ("production" as const),
    relation: "direct" as const,
    traits: isOwn(name) ? { ownRegistry: true as const } : undefined,
  }));
  // Whichever way its condition goes, the lockfile has such a package.
  const lockedNames = new Set(lock?.packages.map(({ name }) => name.toLowerCase()));
  const gaps = plan.gaps.filter(
    ({ name, isCondition, isSdk }) => !(isCondition ? lockedNames.has(name.toLowerCase()) : isSdk && lock),
  );
  const step = lock ? "" : ": run `dotnet restore --use-lock-file` and commit the result";
  const unchecked = gaps.flatMap(({ name, line, reason, error, file: where }) =>
    error ? [] : { name: excerpt(name), line, reason: reason + step, file: place(where) },
  );
  const diagnostics = gaps.flatMap(({ error, line, file: where }) =>
    error ? errorDiagnostic(error.code, error.message, { file: place(where), line }) : [],
  );
  const { entries, unchecked: unresolved, diagnostics: errors, ...rest }: Parsed = listed;
  return {
    ...rest,
    entries: [...entries, ...fetched],
    unchecked: [...unchecked, ...(unresolved ?? [])],
    diagnostics: [...diagnostics, ...(errors ?? [])],
    inputs: [...plan.inputs].map((input) => relativeTo(file, input)),
    build: solution && relativeTo(file, solution),
  };
}

/** `configured` is each variant's `NuGetLockFilePath`. A lockfile named for the project comes before the plain one. */
function lockOf(project: string, configured: readonly string[], locks: readonly Lock[]): Lock | undefined {
  const names = configured.map((path) => posix.basename(path.replaceAll("\\", "/")).replaceAll(UNKNOWN, "*"));
  return locks
    .filter(({ path }) => names.some((name) => (name ? matches(name, path) : isLockOf(path, project))))
    .sort((a, b) => b.path.length - a.path.length)[0];
}

async function lockedIn(file: SourceFile, lock: Lock): Promise<LockedTargets> {
  try {
    const value: unknown = JSON.parse((await file.readSibling(lock.path)) ?? "");
    return targetsIn({ value, lineOf: () => 1 }).map(([target, entries]) => [
      target,
      new Map(Object.entries(entries).map(([name, entry]) => [name.toLowerCase(), tableOf(entry)])),
    ]);
  } catch {
    // The lockfile's own reading reports what is wrong with it.
    return [];
  }
}
