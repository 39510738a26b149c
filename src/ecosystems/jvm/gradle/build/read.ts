import { folderOf, foldersUpFrom, joinTreePath, nameOf, relativeTreePath } from "../../../../files/paths.ts";
import { memoryByOwner, unique } from "../../../../model/collections.ts";
import type { SourceFile } from "../../../parser.ts";
import { propertiesIn } from "../../properties-file.ts";
import { newReader } from "../script/reader.ts";
import { tableOf, textAt } from "../script/values.ts";
import { filesAround, type GradleFiles, MAX_FOLDER_DEPTH } from "./files.ts";
import { readLogic } from "./logic.ts";
import { childProject, type GradleBuild, type GradleProject, newProject, projectsFrom } from "./model.ts";
import { noteClasspath } from "./plugins.ts";
import { projectHandle } from "./project.ts";
import { applyScript, attempt } from "./scripts.ts";
import { loadCatalog, settingsHandle } from "./settings.ts";

interface Membership {
  readonly build: GradleBuild;
  readonly project: GradleProject;
}

const SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const SCRIPTS = ["build.gradle", "build.gradle.kts"];
/** Builds may include one another in a circle. */
const MAX_INCLUDE_DEPTH = 2;

const rememberBuild = memoryByOwner<string, Promise<GradleBuild>>();

/** The build that a script is part of, read once for all its projects. */
export async function buildAround(file: SourceFile): Promise<Membership> {
  const folder = folderOf(file.path);
  const files = filesAround(file);
  const buildAt = (root: string, adoptsAll = false): Promise<GradleBuild> =>
    rememberBuild(file.scan, `${adoptsAll} ${root}`, () => readBuild(files, root, { adoptsAll }));
  const within = async (root: string, adoptsAll = false): Promise<Membership | undefined> => {
    const build = await buildAt(root, adoptsAll);
    const project = projectsFrom(build.root).find((each) => each.folder === folder);
    return project && { build, project };
  };
  let root = folder;
  for (const above of foldersUpFrom(folder)) {
    if (nameOf(above) !== "buildSrc" && !(await holds(files, above, SETTINGS))) continue;
    root = above;
    break;
  }
  const member = await within(root);
  if (member) return member;
  const build = await buildAt(folder);
  // A script that the settings include only on request makes sense only inside their build.
  return (build.root.gaps.length > 0 ? await within(root, true) : undefined) ?? { build, project: build.root };
}

/** The root's script stands for the projects that no walk would find, and with no such script the settings do. */
export function projectsOf(file: SourceFile, build: GradleBuild, project: GradleProject): GradleProject[] {
  const isFound = ({ script }: GradleProject): boolean => /^build\.gradle(?:\.kts)?$/.test(nameOf(script ?? ""));
  const others = project === build.root ? projectsFrom(project).filter((each) => !isFound(each)) : [];
  if (nameOf(file.path).startsWith("settings")) return isFound(project) ? [] : others;
  return project.script === file.path ? [project, ...others] : [];
}

async function holds(files: GradleFiles, folder: string, names: readonly string[]): Promise<boolean> {
  return (await files.list(folder)).some(({ name }) => names.includes(name));
}

async function readBuild(files: GradleFiles, root: string, { depth = 0, adoptsAll = false }): Promise<GradleBuild> {
  const outline = await files.settle(() => readSettings(files, root));
  const folders = outline.isOpenEnded || adoptsAll ? await scriptFolders(files, root, 0) : [];
  const readIncluded = (folder: string): Promise<GradleBuild> => readBuild(files, folder, { depth: depth + 1 });
  const logic = await readLogic(outline, depth < MAX_INCLUDE_DEPTH ? readIncluded : undefined);
  const layOut = (): GradleBuild => {
    const build = readSettings(files, root);
    build.logic = logic;
    for (const module of logic.classpath) noteClasspath(build.pluginVersions, module);
    for (const folder of folders) adopt(build, folder);
    findScripts(build);
    return build;
  };
  // Following the scripts is the costly part, so it waits until every project's own has been loaded.
  const read = (): Promise<GradleBuild> => files.settle(layOut).then(() => files.settle(() => readProjects(layOut())));
  const build = await read();
  if (!outline.isOpenEnded || build.unknownFolders.size === 0) return build;
  // A project need have no script of its own.
  for (const folder of build.unknownFolders) folders.push(folder);
  return read();
}

function readSettings(files: GradleFiles, folder: string): GradleBuild {
  const root = newProject(undefined, nameOf(folder), folder);
  const maps = { catalogs: new Map(), pluginVersions: new Map(), handles: new Map(), gradleProperties: tableOf() };
  const build: GradleBuild = {
    files,
    reader: newReader(),
    root,
    included: [],
    beforeProject: [],
    unknownFolders: new Set(),
    ...maps,
  };
  loadProperties(build, root, folder);
  loadCatalog(build, "libs", joinTreePath(folder, "gradle/libs.versions.toml"));
  const path = firstOf(build, root, SETTINGS);
  build.settings = path;
  if (path) applyScript(build, root, path, { path, at: 0 }, settingsHandle(build));
  return build;
}

function findScripts(build: GradleBuild): void {
  for (const project of projectsFrom(build.root)) {
    for (const folder of unique([build.root.folder, project.folder])) loadProperties(build, project, folder);
    project.script = firstOf(build, project, project.scriptName ? [project.scriptName] : SCRIPTS);
  }
}

function readProjects(build: GradleBuild): GradleBuild {
  const projects = projectsFrom(build.root);
  for (const project of projects) build.handles.set(project, projectHandle(build, project));
  for (const project of projects) {
    const [handle, path] = [build.handles.get(project), project.script];
    for (const closure of build.beforeProject) build.reader.run(closure, [handle ?? null], handle);
    if (path) applyScript(build, project, path, { path, at: 0 });
    for (const read of project.afterwards) read();
  }
  return build;
}

function loadProperties({ files }: GradleBuild, project: GradleProject, folder: string): void {
  const path = joinTreePath(folder, "gradle.properties");
  const text = attempt(project, path, () => files.text(path), "") ?? "";
  for (const { key, value, at } of propertiesIn(text))
    project.properties.set(key, textAt(value, at === undefined ? undefined : { path, at }));
}

function firstOf({ files }: GradleBuild, project: GradleProject, names: readonly string[]): string | undefined {
  const paths = names.map((name) => joinTreePath(project.folder, name));
  // Each is asked for, so that all are loaded at once. One that can't be read is there all the same.
  return paths.filter((path) => attempt(project, path, () => files.text(path) !== undefined, true))[0];
}

/** Where the settings compute their projects, every script below them is taken to be one. */
async function scriptFolders(files: GradleFiles, folder: string, depth: number): Promise<string[]> {
  if (depth > MAX_FOLDER_DEPTH || (depth > 0 && (await holds(files, folder, SETTINGS)))) return [];
  const entries = await files.list(folder);
  const below = entries.filter(
    ({ kind, name }) => kind === "folder" && !/^(?:\.|(?:src|build|buildSrc|node_modules)$)/.test(name),
  );
  const found = await Promise.all(below.map(({ name }) => scriptFolders(files, joinTreePath(folder, name), depth + 1)));
  return [...(entries.some(({ name }) => SCRIPTS.includes(name)) ? [folder] : []), ...found.flat()];
}

function adopt({ root }: GradleBuild, folder: string): void {
  if (projectsFrom(root).some((project) => project.folder === folder)) return;
  let parent = root;
  for (const name of relativeTreePath(root.folder, folder).split("/")) parent = childProject(parent, name);
}
