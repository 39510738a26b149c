import { folderOf, nameOf, relativeToFile } from "../../../files/paths.ts";
import { groupBy, unique, uniqueBy } from "../../../model/collections.ts";
import { type Diagnostic, diagnosticFrom } from "../../../model/diagnostic.ts";
import { someOf } from "../../../model/text.ts";
import { excerpt } from "../../../syntax/problems.ts";
import type { Entry, Lock, Parsed, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { noteMissing } from "../../resolution.ts";
import { unknownVersionsError } from "../modules.ts";
import { asGateError } from "./build/files.ts";
import { type GradleBuild, type GradleProject, lineageOf, projectsFrom, type ScriptGap } from "./build/model.ts";
import { buildAround, projectsOf } from "./build/read.ts";
import { type Classpath, classpathsOf } from "./graph/classpaths.ts";
import type { SpotPlacer } from "./listing.ts";
import { beyondLocks } from "./locked.ts";

const LOCK_STEP = "turn on dependencyLocking, run `gradle dependencies --write-locks` and commit the result";

/** A build script, or a settings script for the projects that have none by the usual name. */
export async function resolve(file: SourceFile, registries: Registries, locks: readonly Lock[]): Promise<Parsed> {
  const around = await buildAround(file).catch(asGateError);
  // The fault may lie in any script of the build, so it counts even where this one asks for nothing.
  if (around instanceof Error) return { entries: [], diagnostics: [diagnosticFrom(around)] };
  const { build, project } = around;
  const broken = project.gaps.find(({ spot, error }) => error && spot.path === file.path);
  // One that may get dependencies from elsewhere is still read as far as it goes.
  if (broken?.error && !/\bapply\b|\bdependencies\./.test(file.text)) throw broken.error;
  const fromHere = (path: string): string => relativeToFile(file, path);
  const placeOf: SpotPlacer = (spot) => ({
    file: spot.path === file.path ? undefined : fromHere(spot.path),
    line: build.files.lineOf(spot),
  });
  const projects = projectsOf(file, build, project);
  if (projects.length === 0) return { entries: [] };
  const perProject = projects.map(async (each) => {
    const isHeld = each === project && locks.some(({ packages }) => packages.length > 0);
    const open = isHeld ? await beyondLocks(build, each, locks) : classpathsOf(build, each);
    if (open.length === 0) return [];
    return (await import("./listing.ts")).listClasspaths(build, each, open, registries, placeOf);
  });
  const found = (await Promise.all(perProject)).flat();
  const locked = groupBy(
    locks.flatMap(({ packages }) => packages),
    ({ purl }) => purl,
  );
  const isLocked = ({ release, scope }: Entry): boolean =>
    (locked.get(release?.purl ?? "") ?? []).some((each) => each.scope === scope || scope === "development");
  const reached = unique(found.flatMap((each) => each.classpaths));

  const gaps = [
    // A script that can't be parsed declares nothing, so a lockfile seems to hold all of it.
    ...projects.flatMap(lineageOf).flatMap((each) => each.gaps.filter(({ error }) => error)),
    ...reached.flatMap((each) => each.gaps),
    ...(await localArchives(build, reached)),
    ...found.flatMap((each) => each.gaps),
  ];
  const missing = noteMissing(
    uniqueBy(
      found.flatMap((each) => each.misses),
      ({ name }) => name,
    ),
  );
  const unversioned = found.flatMap((each) => each.unreadBoms);
  const [first] = unversioned;
  const unknown =
    first && missing.diagnostics.length === 0 ? [unknownVersionsError(unversioned, placeOf(first.spot))] : [];
  return {
    entries: found.flatMap((each) => each.entries).filter((entry) => !isLocked(entry)),
    unchecked: found.flatMap((each) => each.unchecked),
    roots: found.flatMap((each) => each.roots),
    links: found.flatMap((each) => each.links),
    unseen: [...reasonsFor(gaps, build), ...missing.unseen],
    diagnostics: [...errorsAmong(gaps, fromHere), ...missing.diagnostics, ...unknown],
    inputs: inputsOf(build, [...projects, ...reached.map((each) => each.project)]).map(fromHere),
    build: fromHere(build.settings ?? build.root.script ?? file.path),
  };
}

/** The build is read once for all its projects, and each must tell which files it rests on. */
function inputsOf({ files, root }: GradleBuild, projects: readonly GradleProject[]): string[] {
  const needed = new Set(projects.flatMap(lineageOf));
  const foreign = new Set(
    projectsFrom(root).flatMap((each) => (needed.has(each) ? [] : [each.script, `${each.folder}/gradle.properties`])),
  );
  return files.paths().filter((path) => !foreign.has(path));
}

async function localArchives({ files }: GradleBuild, classpaths: readonly Classpath[]): Promise<ScriptGap[]> {
  const used = unique(
    classpaths.flatMap(({ project, names }) =>
      project.localFiles.filter(({ configuration }) => names.has(configuration)),
    ),
  );
  const found = used.map(async ({ path, spot }) => {
    const isArchive = (name: string): boolean => /\.[ja]ar$/.test(name);
    const entries = await files.list(isArchive(path) ? folderOf(path) : path);
    const names = entries
      .map(({ name }) => name)
      .filter((name) => (isArchive(path) ? name === nameOf(path) : isArchive(name)));
    return names.length > 0
      ? { spot, why: `adds the archive ${excerpt(someOf(names))}, which has no coordinates` }
      : [];
  });
  return (await Promise.all(found)).flat();
}

function reasonsFor(gaps: readonly ScriptGap[], { files }: GradleBuild): string[] {
  const places = uniqueBy(
    gaps.filter(({ error }) => !error),
    ({ spot }) => `${spot.path}:${files.lineOf(spot)}`,
  );
  const shown = places.slice(0, 5).map(({ spot, why }) => `${excerpt(spot.path)}:${files.lineOf(spot)} ${why}`);
  const more = places.length > shown.length ? `, and so on in ${places.length - shown.length} more places` : "";
  return shown.length > 0
    ? [`only running the build would tell all its dependencies (${shown.join("; ")}${more}): ${LOCK_STEP}`]
    : [];
}

function errorsAmong(gaps: readonly ScriptGap[], fromHere: (path: string) => string): Diagnostic[] {
  return unique(gaps).flatMap(({ error, spot }) => (error ? diagnosticFrom(error, fromHere(spot.path)) : []));
}
