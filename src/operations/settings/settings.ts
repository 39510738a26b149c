import { exclusionTest, globTest, type PathTest } from "../../files/globs.ts";
import { folderOf, joinTreePath, relativeTreePath } from "../../files/paths.ts";
import type { FileTree } from "../../files/tree.ts";
import { remember, uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import { someOf } from "../../model/text.ts";
import type { Config } from "../../policy/config.ts";
import type { VexStatement, Waiver } from "../../policy/policy.ts";
import type { InventoryOptions, ScanOptions } from "../options.ts";
import type { Organisation } from "./organisation.ts";
import { withOtherConfigs } from "./other-configs.ts";
import {
  configCandidates,
  namedFile,
  type PolicyFile,
  type PolicyWorkspace,
  readPolicyFile,
  siblingFile,
} from "./policy-files.ts";

/** What one commit's config and VEX files say. */
export interface Settings {
  readonly config: Config | undefined;
  readonly configFile: string | null;
  /** The folder of the tree that the config's globs start from. */
  readonly folder: string;
  readonly isExcluded: PathTest;
  /** Those of every config above and below the scanned folder. */
  readonly privatePatterns: readonly string[];
  readonly publicPatterns: readonly string[];
  readonly organisation: Organisation | undefined;
  readonly waivers: readonly Waiver[];
  readonly vex: readonly VexStatement[];
  /** The names and text of the files, to tell whether a change edits them. */
  readonly texts: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export type SettingsOptions = InventoryOptions & Pick<ScanOptions, "vex" | "policy" | "scope" | "failOn">;

interface Loaded<Content> {
  readonly file: PolicyFile;
  readonly text: string;
  readonly content: Content;
}

/** Runs a step that reads a policy file, and decides what its failure means. */
export type Guard = <Result>(step: () => Promise<Result>) => Promise<Result | undefined>;

/** The working tree's settings. A broken file is a `UsageError`. */
export function headSettings(workspace: PolicyWorkspace, options: SettingsOptions): Promise<Settings> {
  return loadSettings(workspace, workspace.tree, options, (step) => step());
}

/** A broken file in the base counts as absent, so that its repair can merge. */
export async function baseSettings(
  workspace: PolicyWorkspace,
  tree: FileTree,
  options: SettingsOptions,
): Promise<Settings> {
  const warnings: Diagnostic[] = [];
  const settings = await loadSettings(workspace, tree, options, async (step) => {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const message = `The base's copy can't be used, so it counts as absent. ${error.message}`;
      warnings.push(warningDiagnostic("base-policy-ignored", message, { file: error.file }));
      return undefined;
    }
  });
  return { ...settings, warnings: [...uniqueBy(warnings, ({ file }) => file), ...settings.warnings] };
}

/** The flags and the organisation's policy alone, for when no config can be trusted. */
export async function defaultSettings(workspace: PolicyWorkspace, options: SettingsOptions): Promise<Settings> {
  return withOrganisation(await flagSettings(workspace, options), workspace, workspace.tree, options);
}

async function flagSettings(workspace: PolicyWorkspace, options: SettingsOptions): Promise<Settings> {
  const isExcluded = await globTest(options.exclude ?? [], workspace.folder);
  return {
    config: undefined,
    configFile: null,
    folder: workspace.home,
    isExcluded,
    privatePatterns: [],
    publicPatterns: [],
    organisation: undefined,
    waivers: [],
    vex: [],
    texts: [],
    warnings: [],
  };
}

async function loadSettings(
  workspace: PolicyWorkspace,
  tree: FileTree,
  options: SettingsOptions,
  guard: Guard,
): Promise<Settings> {
  const defaults = await flagSettings(workspace, options);
  const config = await guard(() => loadConfig(workspace, tree, options.config));
  const configured = config && (await guard(() => withConfig(defaults, workspace, config)));
  const bound = await withOrganisation(configured ?? defaults, workspace, tree, options);
  const settings = await withOtherConfigs(bound, config?.file, workspace, tree, guard);
  const vexFiles = [
    ...(configured ? config.content.vex.map((name) => siblingFile(workspace, config.file, name)) : []),
    ...(options.vex ?? []).map((name) => namedFile(workspace, name)),
  ];
  const documents = (await Promise.all(vexFiles.map((file) => guard(() => loadVex(tree, file))))).filter(
    (vex) => vex !== undefined,
  );
  return {
    ...settings,
    vex: [
      ...(settings.organisation?.config.limits?.mayUseVex === false ? [] : documents.flatMap(({ content }) => content)),
      ...settings.vex,
    ],
    texts: [
      ...settings.texts,
      ...[config, ...documents].flatMap((loaded) => (loaded ? [loaded.file.label, loaded.text] : [])),
    ],
    warnings: [...settings.warnings, ...documents.flatMap(unusableStatements)],
  };
}

/** No guard covers this, since a policy that can't be read must never count as absent. */
async function withOrganisation(
  own: Settings,
  workspace: PolicyWorkspace,
  tree: FileTree,
  options: SettingsOptions,
): Promise<Settings> {
  if (options.policy === undefined) return own;
  const { loadOrganisation, underOrganisation } = await import("./organisation.ts");
  const organisation = await loadOrganisation(workspace, tree, options.policy);
  // Its globs start from each repository's root.
  const loaded = { file: { label: organisation.file, treePath: "" }, content: organisation.config };
  return underOrganisation(
    own,
    organisation,
    await withConfig(await flagSettings(workspace, {}), workspace, loaded),
    options,
  );
}

async function loadConfig(
  workspace: PolicyWorkspace,
  tree: FileTree,
  named: string | undefined,
): Promise<Loaded<Config> | undefined> {
  for (const file of named === undefined ? configCandidates(workspace) : [namedFile(workspace, named)]) {
    const text = await readPolicyFile(tree, file);
    if (text === undefined && named !== undefined) throw missing(file);
    if (text === undefined) continue;
    const { parseConfig } = await import("../../policy/config.ts");
    return { file, text, content: parseConfig(text, file.label) };
  }
  return undefined;
}

async function withConfig(
  defaults: Settings,
  workspace: PolicyWorkspace,
  { file, content }: Omit<Loaded<Config>, "text">,
): Promise<Settings> {
  const folder = "treePath" in file ? folderOf(file.treePath) : workspace.folder;
  const refuse =
    (key: string, line?: number) =>
    (error: unknown): never => {
      throw new UsageError("invalid-glob", `${key}: ${messageOf(error)}`, { file: file.label, line, cause: error });
    };
  const isExcluded = await exclusionTest(content.exclude, folder, workspace.targets).catch(refuse("exclude"));
  const waivers = content.waivers.map(async ({ path, ...waiver }): Promise<Waiver> => {
    const matches = path === undefined ? () => true : await globTest([path], folder).catch(refuse("path", waiver.line));
    const known = new Map<string, boolean>();
    const appliesIn = (reported: string): boolean =>
      remember(known, reported, () => matches(joinTreePath(workspace.folder, reported)));
    const literal = joinTreePath(folder, `./${folderOf(`${path ?? ""}/`.replace(/[*?[{(!+@|\\].*/s, ""))}`);
    const within = path === undefined ? "" : relativeTreePath(workspace.folder, literal);
    return { ...waiver, path, within: within.startsWith("..") ? "" : within, appliesIn };
  });
  return {
    ...defaults,
    config: content,
    configFile: file.label,
    folder,
    isExcluded: (path) => defaults.isExcluded(path) || isExcluded(path),
    privatePatterns: content.private,
    publicPatterns: content.public,
    waivers: await Promise.all(waivers),
    warnings: content.limits
      ? [warningDiagnostic("policy-floor", "limits counts only in the file that --policy names.", { file: file.label })]
      : [],
  };
}

async function loadVex(tree: FileTree, file: PolicyFile): Promise<Loaded<VexStatement[]>> {
  const text = await readPolicyFile(tree, file);
  if (text === undefined) throw missing(file);
  const { parseVex } = await import("../../policy/vex/parse.ts");
  return { file, text, content: parseVex(text, file.label) };
}

function unusableStatements({ file, content }: Loaded<VexStatement[]>): Diagnostic[] {
  const ids = content
    .filter(({ status, packages }) => status !== "open" && packages.length === 0)
    .flatMap(({ ids }) => ids.slice(0, 1));
  if (ids.length === 0) return [];
  const message = `A statement that names no package by PURL waives nothing: ${someOf(ids)}.`;
  return [warningDiagnostic("vex-without-purl", message, { file: file.label })];
}

function missing(file: PolicyFile): UsageError {
  return new UsageError("missing-policy", "There is no such file.", { file: file.label });
}
