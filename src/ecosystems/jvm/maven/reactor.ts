import { folderOf, foldersUpFrom, joinTreePath, nameOf, relativeToFile } from "../../../files/paths.ts";
import { groupBy, remember } from "../../../model/collections.ts";
import { namesIn } from "../../folder-names.ts";
import type { SourceFile } from "../../parser.ts";
import type { RegistryFetch } from "../../registry.ts";
import { type ModuleVersion, nameOfModule } from "../modules.ts";
import { rangeOf } from "../ranges.ts";
import { artifactOf, layerOf, type Sources } from "./inheritance.ts";
import { readOptions } from "./options.ts";
import { type Coordinates, type Pom, readPom } from "./pom.ts";
import { publishedPom } from "./published.ts";

/** The POMs of the repository that are built together. Any other is asked of the registry. */
export interface Reactor extends Sources {
  readonly fetch: RegistryFetch;
  /** The tree path of the POM that starts the build. */
  readonly root: string;
  /** The tree path of its `.mvn/maven.config`. */
  readonly config: string | undefined;
  readonly modules: ReadonlySet<Pom>;
  /** The module that stands for a release. With an empty version, any of that name. */
  moduleFor(wanted: ModuleVersion): Promise<Pom | undefined>;
}

interface Cache {
  readonly poms: Map<string, Promise<Pom | undefined>>;
  readonly modules: Map<Pom, Promise<Set<Pom>>>;
  readonly reactors: Map<Pom, Promise<Reactor>>;
}

// Every module of a build asks for all the others, so each is parsed once a scan.
const caches = new WeakMap<object, Cache>();

export async function openReactor(file: SourceFile, fetch: RegistryFetch): Promise<{ pom: Pom; reactor: Reactor }> {
  const cache = remember(
    caches,
    file.scan,
    (): Cache => ({ poms: new Map(), modules: new Map(), reactors: new Map() }),
  );
  const fromHere = (path: string): string => relativeToFile(file, path);

  /** One that can't be read is reported when the walk comes to it. Here it only leaves versions unknown. */
  async function read(path: string): Promise<Pom | undefined> {
    try {
      const text = path === file.path ? file.text : await file.readSibling(fromHere(path));
      return text === undefined ? undefined : readPom(path, text);
    } catch {
      return undefined;
    }
  }

  async function load(folder: string, location: string): Promise<Pom | undefined> {
    const path = joinTreePath(folder, pomAt(location));
    return /^(?:\.\.)?\//.test(path) ? undefined : remember(cache.poms, path, () => read(path));
  }

  function modulesUnder(top: Pom): Promise<Set<Pom>> {
    return remember(cache.modules, top, async () => {
      const found = new Set([top]);
      for (const pom of found) {
        const modules = [pom, ...pom.profiles].flatMap((section) => section.modules);
        for (const { path } of modules) found.add((await load(folderOf(pom.path ?? ""), path)) ?? top);
      }
      return found;
    });
  }

  async function parentNearby({ parent, path }: Pom): Promise<Pom | undefined> {
    const found = parent?.relativePath && path !== undefined && (await load(folderOf(path), parent.relativePath));
    // Maven 4 lets a parent be named by its path alone.
    return found && (!parent.artifactId || isParent(parent, found)) ? found : undefined;
  }

  /** The POMs that may list `pom` as a module, nearest first. */
  async function around(pom: Pom): Promise<Pom[]> {
    const above = foldersUpFrom(folderOf(pom.path ?? "")).map((folder) => load(folder, ""));
    return (await Promise.all([parentNearby(pom), ...above])).flatMap((found) => found ?? []);
  }

  async function open(top: Pom): Promise<Reactor> {
    const root = top.path ?? "";
    const poms = new Set(
      (await Promise.all([top, ...(await around(top))].map(modulesUnder))).flatMap((all) => [...all]),
    );
    const asWritten = groupBy(poms, nameOfModule);
    const config = await findConfig(root);
    let expanded: Promise<Map<string, { pom: Pom; artifact: ModuleVersion }[]>> | undefined;

    async function expandAll(): Promise<Map<string, { pom: Pom; artifact: ModuleVersion }[]>> {
      const modules = [...poms].map(async (pom) => {
        const hasProperty = `${nameOfModule(pom)}:${pom.version}`.includes("${");
        return { pom, artifact: artifactOf(pom, hasProperty ? (await layerOf(reactor, pom)).expand : (text) => text) };
      });
      return groupBy(await Promise.all(modules), ({ artifact }) => nameOfModule(artifact));
    }

    const reactor: Reactor = {
      fetch,
      root,
      modules: await modulesUnder(top),
      config: config?.path,
      options: readOptions(config?.text ?? ""),
      async moduleFor(wanted) {
        const named = (await (expanded ??= expandAll())).get(nameOfModule(wanted));
        return named?.find(({ artifact }) => !wanted.version || isVersion(wanted.version, artifact.version))?.pom;
      },
      async find(wanted, heir) {
        const parent = heir?.path === undefined ? undefined : heir.parent;
        const value = heir
          ? parent &&
            ((await parentNearby(heir)) ?? asWritten.get(nameOfModule(parent))?.find((pom) => isParent(parent, pom)))
          : await reactor.moduleFor(wanted);
        return value ? { value } : publishedPom(fetch, wanted);
      },
      async exists(pom, location) {
        const path = joinTreePath(folderOf(pom.path ?? ""), location.replaceAll("\\", "/"));
        return path === "" || (await namesIn(file, fromHere(folderOf(path)))).has(nameOf(path));
      },
    };
    return reactor;
  }

  async function findConfig(root: string): Promise<{ path: string; text: string } | undefined> {
    for (const folder of foldersUpFrom(folderOf(root))) {
      // Maven stops at the first such folder, even when it holds only the wrapper.
      if ((await file.listFolder(fromHere(joinTreePath(folder, ".mvn")))).length === 0) continue;
      const path = joinTreePath(folder, ".mvn/maven.config");
      return { path, text: (await file.readSibling(fromHere(path))) ?? "" };
    }
    return undefined;
  }

  // When it can't be read, reading it again throws the reason.
  const pom = (await remember(cache.poms, file.path, () => read(file.path))) ?? readPom(file.path, file.text);
  let top = pom;
  for (const other of await around(pom)) if ((await modulesUnder(other)).has(top)) top = other;
  return { pom, reactor: await remember(cache.reactors, top, () => open(top)) };
}

/** A module or a parent is named by its POM, or by its folder. */
export function pomAt(location: string): string {
  return joinTreePath(location.replaceAll("\\", "/"), /\.(?:xml|pom)$/.test(location) ? "" : "pom.xml");
}

/** Another version of a parent is another POM, which Maven downloads. */
function isParent(wanted: Coordinates, pom: Pom): boolean {
  const [version, actual] = [wanted.version ?? "${", pom.version ?? ""];
  return (
    nameOfModule(wanted) === nameOfModule(pom) && (`${version}${actual}`.includes("${") || isVersion(version, actual))
  );
}

function isVersion(wanted: string, actual: string): boolean {
  return rangeOf(wanted)?.(actual) ?? wanted === actual;
}
