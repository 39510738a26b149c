import { folderOf, foldersUpFrom, joinTreePath, nameOf, relativeToFile, relativeTreePath } from "../../files/paths.ts";
import { memoryByOwner, remember } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { type Document, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { readGeneratedYaml } from "../../syntax/generated-yaml.ts";
import { readJson, readJsonc } from "../../syntax/json.ts";
import { namesIn } from "../folder-names.ts";
import { foldersMatching } from "../member-folders.ts";
import type { Lock, Parsed, SourceFile } from "../parser.ts";
import { NO_REGISTRY, type Registries, type RegistryFetch } from "../registry.ts";
import { readManifest } from "../sibling-manifest.ts";
import { importsOf, readDenoProjects } from "./deno-json.ts";
import { type Hoisted, type InstallSite, install } from "./install.ts";
import { overrideContexts } from "./override-context.ts";
import { NODE_LOCKFILES, type NodeProject, projectOf, readProjects, workspacePatterns } from "./package-json.ts";
import { type NodeSettings, readSettings, type Tool } from "./settings.ts";
import { memberVersions, type Want, wantsOf } from "./wants.ts";

/** A folder as the root of an install. Its paths are relative to that folder. */
interface Workspace {
  readonly settings: NodeSettings;
  /** With the root itself. */
  readonly projects: ReadonlyMap<string, NodeProject>;
  readonly denoProjects: readonly NodeProject[];
  readonly diagnostics: readonly Diagnostic[];
  /** It has a lockfile, which some members are not in yet. */
  readonly isLocked: boolean;
  readonly hoisted: Map<RegistryFetch, Promise<Hoisted>>;
}

const ROOT_FILES = ["package.json", "deno.json", "deno.jsonc", "pnpm-workspace.yaml", ".yarnrc.yml", ".npmrc"];

/** By scan, and then by the folder's path in the tree. */
const rememberWorkspace = memoryByOwner<string, Promise<Workspace>>();

/** What an install would fetch today for a package.json that nothing locks. */
export async function resolvePackageJson(
  file: SourceFile,
  registries: Registries,
  locks: readonly Lock[],
): Promise<Parsed> {
  const wantsIn = (project: NodeProject, { settings }: Workspace): Want[] => [
    ...wantsOf(project, settings.tool),
    ...(project.folder === "" ? settings.configDependencies : []),
  ];
  if (locks.length === 0) return resolve(file, registries, readJson, wantsIn);
  // Beside a binary lockfile, only the exact versions are known to be what it holds.
  return { ...(await resolve(file, () => NO_REGISTRY, readJson, wantsIn)), unchecked: [], unseen: [] };
}

export function resolveDenoJson(file: SourceFile, registries: Registries): Promise<Parsed> {
  return resolve(file, registries, readJsonc, (project, { denoProjects }) =>
    importsOf(denoProjects.find(({ path }) => path === project.path) ?? project, denoProjects),
  );
}

async function resolve(
  file: SourceFile,
  registries: Registries,
  read: (text: string) => Document,
  wantsIn: (project: NodeProject, workspace: Workspace) => Want[],
): Promise<Parsed> {
  // Many only mark a folder or are broken on purpose, for a test. An escape could spell any of these.
  if (!/ependencies"|"(?:npm:|jsr:|importMap")|\\u/.test(file.text)) return { entries: [] };
  const document = read(file.text);
  const { root, workspace } = await workspaceOf(file, registries);
  const { settings, projects } = workspace;
  const project = projectOf(relativeTreePath(root, folderOf(file.path)), nameOf(file.path), document);
  const wants = wantsIn(project, workspace).map((want) => ({
    ...want,
    file: want.file === project.path ? undefined : relativeTreePath(project.folder, want.file ?? ""),
  }));
  const contextBelow = overrideContexts(settings.overrides);
  const site: InstallSite = {
    fetch: registries("npm"),
    settings,
    members: memberVersions(projects.values(), settings.tool),
    contextOf: ({ member = "" }) => contextBelow(projects.get(member)?.manifest),
  };
  const installed = await install(wants, { ...site, hoisted: await hoistedIn(workspace, site) });
  return {
    ...installed,
    // These are relative to this file, whose own requests they all are.
    roots: installed.roots.map((request) => ({ ...request, member: undefined })),
    diagnostics: [...workspace.diagnostics, ...installed.diagnostics],
    // The first member to be read opens the files of all others, and of every folder above.
    inputs: [...ROOT_FILES, ...workspace.denoProjects.flatMap(({ importMap }) => importMap?.path ?? [])].map((name) =>
      joinTreePath(relativeToFile(file, root), name),
    ),
    build: projects.size > 1 ? joinTreePath(relativeToFile(file, root), "package.json") : undefined,
  };
}

/** A workspace is installed as one, so each member first learns which copies they all share. */
async function hoistedIn({ projects, isLocked, hoisted }: Workspace, site: InstallSite): Promise<Hoisted | undefined> {
  if (projects.size < 2 || isLocked) return undefined;
  const wants = (): Want[] => [...projects.values()].flatMap((project) => wantsOf(project, site.settings.tool));
  return remember(hoisted, site.fetch, async () => (await install(wants(), site)).hoisted);
}

/** The nearest workspace that the file is a member of, or else its own folder. */
async function workspaceOf(file: SourceFile, registries: Registries): Promise<{ root: string; workspace: Workspace }> {
  const at = (root: string): Promise<Workspace> =>
    rememberWorkspace(file.scan, root, () => readWorkspace(seenFrom(file, root), registries));
  const folder = folderOf(file.path);
  for (const root of foldersUpFrom(folder).slice(1)) {
    const [workspace, member] = [await at(root), relativeTreePath(root, folder)];
    const isMember = workspace.projects.has(member) || workspace.denoProjects.some((one) => one.folder === member);
    if (isMember) return { root, workspace };
  }
  return { root: folder, workspace: await at(folder) };
}

async function readWorkspace(file: SourceFile, registries: Registries): Promise<Workspace> {
  const diagnostics: Diagnostic[] = [];
  const root = (await readProjects(file, [""], diagnostics)).get("");
  const [deno] = await readDenoProjects(file, [""], diagnostics);
  const names = await namesIn(file, "");
  const pnpm = await readManifest(file, "pnpm-workspace.yaml", readGeneratedYaml, diagnostics);
  const denoMembers = deno?.manifest.workspace;
  const patterns = [
    ...(pnpm ? textsOf(tableOf(pnpm[0]?.value).packages) : workspacePatterns(root?.manifest)),
    ...textsOf(tableOf(denoMembers).members ?? denoMembers),
  ];
  const folders = await foldersMatching(file, patterns);
  const members = await readProjects(file, folders, diagnostics);
  return {
    settings: await readSettings(file, registries, root, toolOf(root, names), diagnostics),
    projects: new Map(root ? [["", root], ...members] : members),
    denoProjects: deno ? [deno, ...(await readDenoProjects(file, folders, diagnostics))] : [],
    diagnostics,
    isLocked: NODE_LOCKFILES.some((name) => names.has(name)),
    hoisted: new Map(),
  };
}

function toolOf(root: NodeProject | undefined, files: ReadonlySet<string>): Tool {
  const [, name, major] = /^\^?(npm|pnpm|yarn|bun)@(\d*)/.exec(textOf(root?.manifest.packageManager) ?? "") ?? [];
  if (name === "yarn") return major === "1" ? "yarn" : "yarn-berry";
  if (name === "npm" || name === "pnpm" || name === "bun") return name;
  if (files.has("pnpm-workspace.yaml") || root?.manifest.pnpm) return "pnpm";
  return files.has(".yarnrc.yml") ? "yarn-berry" : "any";
}

function seenFrom(file: SourceFile, folder: string): SourceFile {
  const way = relativeToFile(file, folder);
  return {
    ...file,
    path: joinTreePath(folder, nameOf(file.path)),
    readSibling: (path) => file.readSibling(joinTreePath(way, path)),
    listFolder: (path) => file.listFolder(joinTreePath(way, path)),
  };
}
