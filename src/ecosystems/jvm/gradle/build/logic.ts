import { joinTreePath, nameOf } from "../../../../files/paths.ts";
import { unique } from "../../../../model/collections.ts";
import { newReader } from "../script/reader.ts";
import { known, type LexicalScope } from "../script/values.ts";
import { type GradleFiles, MAX_FOLDER_DEPTH } from "./files.ts";
import { type GradleBuild, type GradleProject, type Logic, projectsFrom, propertyOf } from "./model.ts";
import { attempt } from "./scripts.ts";

/** Reads `buildSrc` and the included builds. Without `readBuild` they are too deep, and may hold any plugin. */
export async function readLogic(
  { files, root, included }: GradleBuild,
  readBuild: ((folder: string) => Promise<GradleBuild>) | undefined,
): Promise<Logic> {
  const own = joinTreePath(root.folder, "buildSrc");
  const folders = unique([...((await files.list(own)).length > 0 ? [own] : []), ...included]);
  const projects: GradleProject[] = [];
  const modules = new Map<string, GradleProject>();
  for (const folder of folders) {
    if (!readBuild) break;
    const all = projectsFrom((await readBuild(folder)).root);
    for (const each of folder === own ? [] : all) modules.set(`${known(propertyOf(each, "group"))}:${each.name}`, each);
    projects.push(
      ...all.filter(
        ({ plugins }) => folder === own || [...plugins.keys()].some((id) => /kotlin-dsl|gradle-plugin$/.test(id)),
      ),
    );
  }
  const paths = (
    await Promise.all(projects.map(({ folder }) => sourcesIn(files, joinTreePath(folder, "src/main"), 0)))
  ).flat();
  return files.settle(() => {
    const textOf = (path: string): string => attempt(root, path, () => files.text(path), "") ?? "";
    const idOf = (path: string): string =>
      (/^package\s+([\w.]+)/m.exec(textOf(path))?.[1]?.concat(".") ?? "") +
      nameOf(path).replace(/\.gradle(?:\.kts)?$/, "");
    const scripts = paths.filter((path) => /\.gradle(?:\.kts)?$/.test(path));
    const code = paths.filter((path) => !scripts.includes(path));
    return {
      scripts: new Map(scripts.map((path) => [idOf(path), path])),
      modules,
      hasClasses: (!readBuild && folders.length > 0) || code.map(textOf).some((text) => /\bPlugin\s{0,9}</.test(text)),
      constants: constantsIn(
        files,
        root,
        code.filter((path) => path.endsWith(".kt")),
      ),
      classpath: projects.flatMap(({ declared }) => declared),
    };
  });
}

async function sourcesIn(files: GradleFiles, folder: string, depth: number): Promise<string[]> {
  const entries = depth > MAX_FOLDER_DEPTH ? [] : await files.list(folder);
  const found = entries.map(async ({ kind, name }) => {
    const path = joinTreePath(folder, name);
    return kind === "folder"
      ? sourcesIn(files, path, depth + 1)
      : /\.(?:gradle|kts?|groovy|java)$/.test(name)
        ? [path]
        : [];
  });
  return (await Promise.all(found)).flat();
}

/** Kotlin's objects, values and functions. They may refer to later ones, so all are read several times. */
function constantsIn(files: GradleFiles, root: GradleProject, paths: readonly string[]): LexicalScope {
  const reader = newReader();
  const shared: LexicalScope = { path: "", variables: new Map() };
  for (const path of [...paths, ...paths, ...paths]) {
    const body = attempt(root, path, () => files.script(path), [])?.filter(({ kind }) =>
      /^(?:object|declare|function)$/.test(kind),
    );
    const { variables } = reader.script(path, body ?? [], { kind: "handle" }, shared);
    for (const [name, value] of variables) if (name !== "libs") shared.variables.set(name, value);
  }
  return shared;
}
