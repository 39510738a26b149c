import { joinTreePath } from "../../../../files/paths.ts";
import { remember } from "../../../../model/collections.ts";
import { MAX_NESTING } from "../../../../model/limits.ts";
import { UNKNOWN_CALL } from "../script/reader.ts";
import {
  type Call,
  flattened,
  type Handle,
  isGuess,
  known,
  listOf,
  textAt,
  UNKNOWN,
  type Value,
} from "../script/values.ts";
import { accessorOf, addBundle, type Catalog } from "./catalog.ts";
import { fileValue, treePathOf } from "./files.ts";
import { COMPUTED, childProject, type GradleBuild, type GradleProject, pathOf, projectAt, type Wish } from "./model.ts";
import { moduleOf, notationsOf, wishHandle, wishOf } from "./notation.ts";
import { readPlugins } from "./plugins.ts";
import { gradleTable } from "./project.ts";
import { callOnProperties, extraHandle, propertyValue } from "./properties.ts";
import { readExclusiveContent } from "./repositories.ts";
import { applyScript, attempt } from "./scripts.ts";

/** The trail of a change to dependencies in a hook whose turn is not followed. */
const MEDDLING_HOOK =
  /\.(?:afterProject|rootProject|projects(?:Loaded|Evaluated))\b(?!.*\.buildscript\b).*\.(?:dependencies|resolutionStrategy)\b/;

/** What a settings script can say. */
export function settingsHandle(build: GradleBuild): Handle {
  const { reader, root } = build;
  const pathIn = (value: Value | undefined): string | undefined => treePathOf(value, root.folder);

  function include(path: string, from = root.folder): void {
    let parent = root;
    for (const name of path.split(":", MAX_NESTING).filter(Boolean)) {
      reader.spend(parent.children.length);
      parent = childProject(parent, name, parent === root ? from : parent.folder);
    }
  }

  function descriptor(project: GradleProject): Handle {
    return {
      kind: "handle",
      get(name) {
        if (name === "children") return listOf(project.children.map(descriptor));
        if (name === "projectDir" || name === "dir") return fileValue(project.folder);
        return name === "name" ? textAt(project.name) : name === "path" ? textAt(pathOf(project)) : undefined;
      },
      set(name, value) {
        const text = name === "projectDir" ? pathIn(value) : known(value);
        if (text === undefined) build.isOpenEnded ||= project !== root || undefined;
        else if (name === "projectDir") project.folder = text;
        else if (name === "buildFileName") project.scriptName = text;
        else if (name === "name") project.name = text;
        return true;
      },
    };
  }

  const gradle: Handle = {
    ...gradleTable(build),
    call(name, { closure }) {
      if (!closure || !/^(?:beforeProject|allprojects)$/.test(name)) return undefined;
      build.beforeProject.push(closure);
      return null;
    },
  };
  const members: Record<string, () => Value> = {
    settings: () => handle,
    providers: () => handle,
    pluginManagement: () => handle,
    dependencyResolutionManagement: () => handle,
    versionCatalogs: () => catalogsHandle(build),
    rootProject: () => descriptor(root),
    rootDir: () => fileValue(root.folder),
    settingsDir: () => fileValue(root.folder),
    gradle: () => ({ ...gradle, get: (name, spot) => (name === "lifecycle" ? gradle : gradle.get?.(name, spot)) }),
    ext: () => extraHandle(build, root),
    extra: () => extraHandle(build, root),
  };
  const handle: Handle = {
    kind: "handle",
    get: (name) => (Object.hasOwn(members, name) ? members[name]?.() : (propertyValue(root, name) ?? undefined)),
    call(name, call) {
      const { values, spot } = call;
      const path = pathIn(values[0]);
      if (name === "include" || name === "includeFlat") {
        for (const each of flattened(values)) {
          if (known(each) === undefined || isGuess(each)) build.isOpenEnded = true;
          else include(known(each) ?? "", name === "include" ? root.folder : joinTreePath(root.folder, ".."));
        }
      } else if (name === "project" || name === "findProject") {
        const project = projectAt(build, root, known(values[0]) ?? "?");
        return project ? descriptor(project) : UNKNOWN;
      } else if (name === "includeBuild") {
        if (path !== undefined) build.included.push(path);
      } else if (name === "plugins") readPlugins(build, build.pluginVersions, call);
      else if (name === "apply" && call.named.has("from"))
        applyScript(build, root, pathIn(call.named.get("from")), spot, handle);
      else if (name === "exclusiveContent") readExclusiveContent(build, root, call);
      else if (name === "components") root.gaps.push({ spot, why: "changes the metadata of modules", isWide: true });
      else if (name === UNKNOWN_CALL && MEDDLING_HOOK.test(reader.trail()))
        root.gaps.push({ spot, why: COMPUTED, isWide: true });
      else if (name === "file" || name === "files") return path === undefined ? UNKNOWN : fileValue(path);
      else return callOnProperties(build, root, name, call);
      return null;
    },
  };
  return handle;
}

/** Loads a TOML file, if there is one, into the catalog of that name. */
export function loadCatalog(build: GradleBuild, name: string, path: string): void {
  attempt(build.root, path, () => build.files.catalog(path), undefined)?.(catalogNamed(build, name));
}

function catalogNamed(build: GradleBuild, name: string): Catalog {
  return remember(build.catalogs, name, (): Catalog => new Map());
}

function catalogsHandle(build: GradleBuild): Handle {
  return {
    kind: "handle",
    call(word, { values, closure }) {
      const name = /^(?:create|register|named|maybeCreate)$/.test(word) ? known(values[0]) : word;
      return name && closure ? build.reader.run(closure, [], builderHandle(build, name)) : undefined;
    },
  };
}

function builderHandle(build: GradleBuild, catalogName: string): Handle {
  const catalog = catalogNamed(build, catalogName);
  const wishIn = (version: Value | undefined, { closure }: Call): Wish => {
    const wish = wishOf(version);
    build.reader.run(closure, [], wishHandle(wish));
    return wish;
  };
  const awaitingVersion = (key: string, name: string | undefined): Handle => ({
    kind: "handle",
    call(word, call) {
      const shared = catalog.get(`versions.${accessorOf(known(call.values[0]) ?? "")}`)?.[0];
      if (name)
        catalog.set(key, [
          { name, wish: word === "versionRef" ? (shared?.wish ?? wishOf(UNKNOWN)) : wishIn(call.values[0], call) },
        ]);
      return null;
    },
  });
  return {
    kind: "handle",
    call(word, call) {
      const [first, second, third] = call.values;
      const alias = accessorOf(known(first) ?? "");
      if (word === "from") {
        const path = known(first)?.endsWith(".toml") ? treePathOf(first, build.root.folder) : undefined;
        if (path !== undefined) loadCatalog(build, catalogName, path);
      } else if (word === "version") {
        // It also changes the libraries of an imported file that refer to it.
        const wish = catalog.get(`versions.${alias}`)?.[0]?.wish ?? {};
        Object.assign(wish, { require: undefined, strictly: undefined, prefer: undefined }, wishIn(second, call));
        catalog.set(`versions.${alias}`, [{ name: "", wish }]);
        return first;
      } else if (word === "bundle")
        addBundle(
          catalog,
          alias,
          flattened(call.values.slice(1)).map((each) => known(each) ?? ""),
        );
      else if (word === "plugin") return awaitingVersion(`plugins.${alias}`, known(second));
      else if (word !== "library") return undefined;
      else if (third) return awaitingVersion(alias, moduleOf(second, third)?.name);
      else catalog.set(alias, notationsOf([second ?? UNKNOWN]));
      return null;
    },
  };
}
