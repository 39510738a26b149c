import { waysUpFrom } from "../../files/paths.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { own, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { readGeneratedYaml } from "../../syntax/generated-yaml.ts";
import { namesIn } from "../folder-names.ts";
import type { SourceFile } from "../parser.ts";
import type { Registries } from "../registry.ts";
import { readManifest } from "../sibling-manifest.ts";
import { urlOf } from "./address.ts";
import { configDependenciesIn } from "./config-dependencies.ts";
import { type Extension, extensionsIn } from "./extensions.ts";
import { SHARED_HOSTS } from "./index.ts";
import { readNpmrc, readYarnrc } from "./npmrc.ts";
import { type Override, overridesIn } from "./overrides.ts";
import { type NodeProject, projectOf } from "./package-json.ts";
import { catalogIn, scopeIn } from "./specifiers.ts";
import type { Want } from "./wants.ts";

/** A package manager, by the id of its lockfile's format. `any` is for a project that doesn't tell. */
export type Tool = "npm" | "yarn" | "yarn-berry" | "pnpm" | "bun" | "deno" | "any";

/** What the root of a project or workspace sets for all that is installed in it. */
export interface NodeSettings {
  readonly tool: Tool;
  readonly overrides: readonly Override[];
  readonly extensions: readonly Extension[];
  /** What pnpm installs for its own use, before all else. */
  readonly configDependencies: readonly Want[];
  /** npm's `legacy-peer-deps`. */
  readonly skipsPeers: boolean;
  /** The scopes, with their `@`, that have a registry of the project's own. */
  readonly ownScopes: ReadonlySet<string>;
  /** Whether a plain range can mean a workspace member. */
  readonly linksMembers: boolean;
  /** The range behind `catalog:name`. Anything else stays as it is. */
  readonly fromCatalog: (name: string, spec: string) => string;
}

/** The address of each scope's registry, and under the empty key that of all others. */
type ScopeRegistries = readonly (readonly [scope: string, address: unknown])[];

interface Folder {
  readonly npmrc: ReadonlyMap<string, string> | undefined;
  readonly berry: NodeProject | undefined;
  readonly pnpm: NodeProject | undefined;
  /** One for each file. */
  readonly scopes: readonly ScopeRegistries[];
}

const LOSS = "Overrides, catalogs and private scopes may be missed";

/** From the files beside `file`, and for scopes from those above it too. */
export async function readSettings(
  file: SourceFile,
  registries: Registries,
  root: NodeProject | undefined,
  tool: Tool,
  diagnostics: Diagnostic[],
): Promise<NodeSettings> {
  const { npmrc, berry, pnpm, scopes } = await readFolder(file, "", tool, diagnostics);
  // Yarn reads the settings of every folder above too, and a name that they tie is private under any tool.
  const above = waysUpFrom(file.path);
  const inherited = await Promise.all(above.map((folder) => readFolder(file, folder, "any", diagnostics)));
  const manifest = root?.manifest ?? {};
  const yaml = tool === "yarn-berry" ? berry : pnpm;
  const catalogs = [yaml?.manifest, manifest.workspaces, manifest];
  const links = textOf(pnpm?.manifest.linkWorkspacePackages) ?? npmrc?.get("link-workspace-packages");
  const named = new Set<string>();
  const tied = [scopes, ...inherited.map((folder) => folder.scopes)].flatMap((files) => {
    const ties = files.flatMap(tiedScopesIn).filter(({ scope }) => !named.has(scope));
    for (const [scope, address] of files.flat()) if (address) named.add(scope.replace(/^@?/, "@"));
    return ties;
  });
  const publicHosts = tied.length > 0 ? [...SHARED_HOSTS, ...(await registries("npm").publicHosts())] : [];
  return {
    tool,
    overrides: root ? overridesOf(root, pnpm, tool) : [],
    extensions: [
      ...extensionsIn(yaml?.manifest.packageExtensions, yaml),
      ...extensionsIn(tool === "pnpm" && tableOf(manifest.pnpm).packageExtensions, root),
    ],
    configDependencies: [
      ...configDependenciesIn(pnpm?.manifest.configDependencies, pnpm),
      ...configDependenciesIn(tool === "pnpm" && tableOf(manifest.pnpm).configDependencies, root),
    ],
    skipsPeers: npmrc?.get("legacy-peer-deps") === "true",
    ownScopes: new Set(tied.filter(({ host }) => !publicHosts.includes(host)).map(({ scope }) => scope)),
    linksMembers: tool !== "pnpm" || links === "true" || links === "deep",
    fromCatalog: (name, spec) => inCatalogs(catalogs, name, spec) ?? spec,
  };
}

/** For a file that is no package manager's, such as an SBOM. */
export async function ownScopeTest(
  file: SourceFile,
  registries: Registries,
  diagnostics: Diagnostic[],
): Promise<(name: string) => boolean> {
  const settings = await readSettings(file, registries, undefined, "pnpm", diagnostics);
  return (name) => isInOwnScope(settings, name);
}

export function isInOwnScope({ ownScopes }: NodeSettings, name: string): boolean {
  return ownScopes.has(scopeIn(name));
}

/** `folder` is relative to `file`, and is empty or ends in a slash. A file is parsed only when it has something to say. */
async function readFolder(file: SourceFile, folder: string, tool: Tool, diagnostics: Diagnostic[]): Promise<Folder> {
  const present = await namesIn(file, folder);
  const read = async <Value>(
    name: string,
    sign: RegExp,
    parse: (text: string) => Value | Promise<Value>,
  ): Promise<Value | undefined> => {
    const parseIfTelling = async (text: string): Promise<Value | undefined> =>
      sign.test(text) ? parse(text) : undefined;
    return present.has(name) ? readManifest(file, folder + name, parseIfTelling, diagnostics, LOSS) : undefined;
  };
  const yaml = (name: string, sign: RegExp): Promise<NodeProject | undefined> =>
    read(name, sign, async (text) => {
      // Without its comment lines, most such files are plain enough for the quick reader.
      const [document] = await readGeneratedYaml(text.replace(/^ *#.*/gm, ""));
      return document && projectOf("", name, document);
    });
  const [npmrc, yarnrc, bunfig, berry, pnpm] = await Promise.all([
    read(".npmrc", /./, readNpmrc),
    read(".yarnrc", /:registry/, readYarnrc),
    read("bunfig.toml", /scopes/, async (text) => tableOf((await import("../../syntax/toml.ts")).readToml(text).value)),
    yaml(".yarnrc.yml", /npmScopes|Extensions|catalog|\\/),
    tool === "pnpm"
      ? yaml("pnpm-workspace.yaml", /overrides|Extensions|configDep|catalog|registries|linkWorkspace|\\/)
      : undefined,
  ]);
  const scopes = [
    npmrcScopes(npmrc),
    npmrcScopes(yarnrc),
    yarnScopes(berry?.manifest ?? {}),
    bunScopes(tableOf(bunfig?.install)),
    Object.entries(tableOf(pnpm?.manifest.registries)).map(
      ([key, url]) => [key === "default" ? "" : key, url] as const,
    ),
  ];
  return { npmrc, berry, pnpm, scopes };
}

/** Each tool reads only its own fields. Of two rules that are as specific, the first wins. */
function overridesOf(root: NodeProject, workspace: NodeProject | undefined, tool: Tool): Override[] {
  const { manifest } = root;
  const npm = (): Override[] => overridesIn("npm", manifest.overrides, root, manifest);
  const yarn = (): Override[] => overridesIn("yarn", manifest.resolutions, root, manifest);
  if (tool === "npm" || tool === "deno") return npm();
  if (tool === "yarn" || tool === "yarn-berry") return yarn();
  if (tool === "bun") return (manifest.overrides ? npm() : yarn()).filter(({ parents }) => parents.length === 0);
  if (tool === "any") return [...npm(), ...yarn()];
  if (workspace?.manifest.overrides) return overridesIn("pnpm", workspace.manifest.overrides, workspace, manifest);
  return [
    ...overridesIn("pnpm", tableOf(manifest.pnpm).overrides, root, manifest),
    ...overridesIn("pnpm", manifest.resolutions, root, manifest),
  ];
}

function inCatalogs(holders: readonly unknown[], name: string, spec: string): string | undefined {
  const id = catalogIn(spec);
  if (id === undefined) return undefined;
  const catalogs = holders
    .map(tableOf)
    .flatMap(({ catalog, catalogs }) => [id === "default" && catalog, own(tableOf(catalogs), id)]);
  return catalogs.map((catalog) => textOf(own(tableOf(catalog), name))).find(Boolean);
}

/** A scope that is sent where everything goes is not tied to a registry. */
function tiedScopesIn(registries: ScopeRegistries): { scope: string; host: string }[] {
  const spell = (address: unknown): string => (textOf(tableOf(address).url ?? address) ?? "").replace(/\/$/, "");
  const mirror = spell(registries.find(([scope]) => scope === "")?.[1]);
  return registries
    .filter(([, address]) => !["", mirror].includes(spell(address)))
    .map(([scope, address]) => ({ scope: scope.replace(/^@?/, "@"), host: urlOf(spell(address))?.host ?? "" }));
}

function npmrcScopes(settings: ReadonlyMap<string, string> | undefined): ScopeRegistries {
  const registries = [...(settings ?? [])].filter(([key]) => /^(?:@[^:]+:)?registry$/.test(key));
  return registries.map(([key, address]) => [key.replace(/:?registry$/, ""), address]);
}

function yarnScopes({ npmRegistryServer, npmScopes }: Table): ScopeRegistries {
  const scopes = Object.entries(tableOf(npmScopes));
  return [["", npmRegistryServer], ...scopes.map(([scope, set]) => [scope, tableOf(set).npmRegistryServer] as const)];
}

function bunScopes({ registry, scopes }: Table): ScopeRegistries {
  return [["", registry], ...Object.entries(tableOf(scopes))];
}
