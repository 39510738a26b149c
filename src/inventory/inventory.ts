import { NO_REGISTRY, type Registries } from "../ecosystems/registry.ts";
import type { WithImages } from "../files/image/image.ts";
import { foldersUpFrom, relativeTreePath } from "../files/paths.ts";
import type { Workspace } from "../files/tree.ts";
import { append, remember, unique, uniqueBy } from "../model/collections.ts";
import { mapBounded } from "../model/concurrency.ts";
import { type Diagnostic } from "../model/diagnostic.ts";
import { MAX_PACKAGES } from "../model/limits.ts";
import type { Edge, Inventory } from "../model/package.ts";
import { compareText } from "../model/text.ts";
import { tooManyPackages } from "../syntax/problems.ts";
import { kindInRepository, mayBeArtifact } from "./artifacts/kinds.ts";
import { discover } from "./discovery.ts";
import { mergeCopies } from "./graph.ts";
import { manifestReader } from "./manifests.ts";
import { projectsOf } from "./projects.ts";
import { type Candidate, emptyReading, failed, type Reading, readCandidate } from "./reading.ts";
import { isCandidate, manifestAt } from "./recognise.ts";

export interface ReadingOptions {
  /** Asked about the folders and files that a walk comes across, by their path in the tree. */
  readonly isExcluded: (treePath: string) => boolean;
  readonly registries?: Registries | undefined;
  /** Does not look into excluded folders to count their files. */
  readonly skipsExcluded?: boolean | undefined;
}

/** Finds and reads every dependency file. A file that can't be read is a diagnostic, never an exception. */
export async function readInventory(workspace: WithImages, options: ReadingOptions): Promise<Inventory> {
  const { isExcluded, registries = () => NO_REGISTRY } = options;
  const { named, found, manifests, images, excluded, diagnostics } = await discover(workspace, isExcluded);
  const readings = new Map<string, Reading>();
  const readAll = waveReader(readings, new Set(excluded));
  const walked = [...found];
  const isWorthReading = await mapBounded(walked, (path) => mayBeArtifact(workspace.tree, path));
  const paths = unique([...named, ...walked.filter((_, index) => isWorthReading[index])]).sort(compareText);
  await readAll(
    [
      ...paths.map((path) => ({ path, isNamed: named.has(path) })),
      ...workspace.piped.map(({ name, bytes }) => ({ path: name, isNamed: true, piped: bytes })),
    ],
    async (candidate) =>
      (mayBeShipped(candidate) && (await (await shipped()).readShipped(workspace, candidate, isExcluded))) ||
      readCandidate(workspace, candidate, registries),
  );
  for (const candidate of governedAmong(readings, named)) {
    readings.set(candidate.path, await readCandidate(workspace, candidate, registries));
  }
  // One at a time, since each takes much memory.
  for (const [path, form] of images) {
    readings.set(path, await (await shipped()).readImageFolder(workspace, path, form, isExcluded));
  }
  for (const source of workspace.images ?? []) {
    readings.set(`/${source.name}`, await (await shipped()).readPulled(workspace, source, isExcluded));
  }
  const readManifest = manifestReader(workspace, [...readings.values()], registries);
  await readAll(
    [...manifests].sort(compareText).map((path) => ({ path, kind: manifestAt(path) })),
    async (candidate) =>
      candidate.kind && "lockedBy" in candidate.kind
        ? readManifest(candidate, candidate.kind)
        : emptyReading(candidate),
  );
  const placeOf = ({ file, diagnostics: [first], path }: Reading): string => file?.path ?? first?.file ?? path;
  const sorted = [...readings.values()].sort((a, b) => compareText(placeOf(a), placeOf(b)));
  const leftOut = options.skipsExcluded ? [] : await dependencyFilesIn(workspace, excluded);
  return { ...inventoryFrom(sorted, diagnostics, workspace.folder), excluded: leftOut };
}

/** One that is named is meant by itself. Of files that govern one another, none gives way. */
function governedAmong(readings: ReadonlyMap<string, Reading>, named: ReadonlySet<string>): Candidate[] {
  const governed = new Set([...readings.values()].flatMap(({ governs = [] }) => governs));
  const candidates = [...readings.values()].flatMap(({ path: governor, governs = [], includes }) =>
    (governed.has(governor) ? [] : governs).flatMap((path) => {
      const { kind, file, partOf } = readings.get(path) ?? {};
      if (file?.status !== "read" || partOf !== undefined || named.has(path)) return [];
      return includes.find((one) => one.path === path) ?? { path, kind, isGoverned: true };
    }),
  );
  return uniqueBy(candidates, ({ path }) => path);
}

function mayBeShipped({ path, isNamed, kind }: Candidate): boolean {
  if (kind || isCandidate(path)) return false;
  return isNamed === true || kindInRepository(path) !== undefined;
}

let loading: Promise<typeof import("./artifacts/reading.ts")> | undefined;

function shipped(): NonNullable<typeof loading> {
  return (loading ??= import("./artifacts/reading.ts"));
}

async function dependencyFilesIn(workspace: Workspace, targets: readonly string[]): Promise<string[]> {
  const { named, found, manifests } = await discover({ ...workspace, targets }, () => false);
  return unique([...named, ...found, ...manifests])
    .filter((path) => !kindInRepository(path)?.isSpeculative)
    .map((path) => relativeTreePath(workspace.folder, path))
    .sort(compareText);
}

/** Reads candidates, then the files that they include, each once, until there are too many packages. */
function waveReader(
  readings: Map<string, Reading>,
  excluded: ReadonlySet<string>,
): (first: readonly Candidate[], read: (candidate: Candidate) => Promise<Reading>) => Promise<void> {
  let packages = 0;
  // A file that was passed over can still be included.
  const isUnread = ({ path }: Candidate): boolean => !readings.get(path)?.kind && !readings.get(path)?.file;
  // A module is a project of its own, so excluding it holds even though its root names it.
  const isWanted = ({ path, partOf }: Candidate): boolean =>
    partOf !== undefined || !foldersUpFrom(path).some((each) => excluded.has(each));
  return async (first, read) => {
    async function readCounted(candidate: Candidate): Promise<Reading> {
      const reading = packages > MAX_PACKAGES ? undefined : await read(candidate);
      if (!reading || packages > MAX_PACKAGES) return emptyReading(candidate);
      packages += reading.packages.length + reading.unchecked.length;
      return packages > MAX_PACKAGES ? failed(reading, reading.file?.path ?? reading.path, tooManyPackages()) : reading;
    }
    for (let wave = first.filter(isUnread); wave.length > 0; ) {
      const fresh = await mapBounded(wave, readCounted);
      for (const reading of fresh) readings.set(reading.path, reading);
      wave = uniqueBy(
        fresh.flatMap((reading) => reading.includes.filter(isWanted)).filter(isUnread),
        ({ path }) => path,
      );
    }
  };
}

function inventoryFrom(
  readings: readonly Reading[],
  walked: readonly Diagnostic[],
  folder: string,
): Omit<Inventory, "excluded"> {
  const files = readings.flatMap((reading) => reading.file ?? []);
  const unchecked = readings.flatMap((reading) => reading.unchecked);
  const diagnostics = [...readings.flatMap((reading) => reading.diagnostics), ...walked];
  const packages = readings.flatMap((reading) => reading.packages);
  // Every module of a build repeats what it inherits from a shared file.
  const isShared = packages.some(({ project }) => project !== undefined);
  return {
    files,
    projects: projectsOf(readings, folder),
    packages: isShared ? mergeCopies(packages) : packages,
    unchecked: uniqueBy(unchecked, ({ file, line, name, reason }) => `${line} ${name} ${file} ${reason}`),
    unversioned: readings.flatMap((reading) => reading.unversioned ?? []),
    diagnostics: uniqueBy(diagnostics, ({ file, line, message }) => `${line} ${file} ${message}`),
    sboms: new Map(readings.flatMap(({ file, sbom }) => (file && sbom ? [[file.path, sbom]] : []))),
    edgesOf: edgeFinder(readings),
  };
}

/** A file's graph is that of every reading which has a package in it. */
function edgeFinder(readings: readonly Reading[]): (file: string) => readonly Edge[] {
  const sources = new Map<string, Reading["edges"][]>();
  for (const { file, packages, edges } of readings) {
    const places = new Set(file ? [file.path] : []);
    for (const dependency of packages) if (dependency.project) places.add(dependency.file);
    for (const place of places) append(sources, place, edges);
  }
  const graphs = new Map<string, readonly Edge[]>();
  return (file) =>
    remember(graphs, file, () => {
      const [first = [], ...others] = (sources.get(file) ?? []).map((edges) => edges());
      return others.length === 0 ? first : uniqueBy([first, ...others].flat(), ({ from, to }) => `${from} ${to}`);
    });
}
