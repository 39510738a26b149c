import type { FileTree } from "../../files/tree.ts";
import { remember } from "../../model/collections.ts";
import { type Diagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import { codeOf, messageOf, UsageError } from "../../model/errors.ts";
import { DEFAULT_CONDITIONS, hasCondition } from "../../policy/conditions.ts";
import type { Config } from "../../policy/config.ts";
import type { VexStatement } from "../../policy/policy.ts";
import { decodeText } from "../../syntax/decode.ts";
import type { PolicyReader } from "../options.ts";
import { namedFile, type PolicyWorkspace, readPolicyFile, siblingFile } from "./policy-files.ts";
import type { Settings, SettingsOptions } from "./settings.ts";

/** The policy that a repository's config can add to, and can't weaken. */
export interface Organisation {
  readonly file: string;
  readonly config: Config;
  readonly vex: readonly VexStatement[];
  /** Of the policy and its VEX files. */
  readonly texts: readonly string[];
}

/** A reader serves both sides of a change, and every repository of a fleet. */
const READ = new WeakMap<PolicyReader, Promise<Organisation>>();

/** A policy that can't be had is a `UsageError`, so that nothing passes without it. */
export function readOrganisation(reader: PolicyReader): Promise<Organisation> {
  return remember(READ, reader, () =>
    parse(reader.name, async (sibling) => {
      try {
        return decodeText(await reader.read(sibling));
      } catch (error) {
        const problem = codeOf(error) === "ENOENT" ? "There is no such file." : messageOf(error);
        throw new UsageError("unreadable-policy", problem, { file: sibling ?? reader.name, cause: error });
      }
    }),
  );
}

/** One that the repository holds is read from `tree`, so that a change can't edit what it is judged under. */
export async function loadOrganisation(
  workspace: PolicyWorkspace,
  tree: FileTree,
  policy: string | PolicyReader,
): Promise<Organisation> {
  if (typeof policy !== "string") return readOrganisation(policy);
  const file = namedFile(workspace, policy);
  try {
    return await parse(file.label, async (sibling) => {
      const wanted = sibling === undefined ? file : siblingFile(workspace, file, sibling);
      const text = await readPolicyFile(tree, wanted);
      if (text === undefined) throw new UsageError("missing-policy", "There is no such file.", { file: wanted.label });
      return text;
    });
  } catch (error) {
    if ((tree === workspace.tree && !workspace.checkout) || !(error instanceof UsageError)) throw error;
    // The base has none that can be used: a step put it in the workspace, or the change brings or repairs it.
    return loadOrganisation({ ...workspace, checkout: undefined }, workspace.tree, policy);
  }
}

/** `shared` is the policy's own globs and waivers, as they apply in this repository. */
export function underOrganisation(
  own: Settings,
  organisation: Organisation,
  shared: Settings,
  options: SettingsOptions,
): Settings {
  const { file, config, vex, texts } = organisation;
  const bounds = { ...config.limits, file, deny: config.deny };
  return {
    ...own,
    organisation,
    isExcluded: (path) => shared.isExcluded(path) || (bounds.mayExclude !== false && own.isExcluded(path)),
    privatePatterns: [...own.privatePatterns, ...shared.privatePatterns],
    publicPatterns: [...own.publicPatterns, ...shared.publicPatterns],
    waivers: [
      ...shared.waivers.map((waiver) => ({ ...waiver, isShared: true as const })),
      ...own.waivers.map((waiver) => ({ ...waiver, bounds })),
    ],
    vex,
    texts,
    warnings: [...(own.configFile === file ? [] : own.warnings), ...overruled(own, organisation, options)],
  };
}

/** What the repository asks for in vain. */
function overruled(
  { config: own, configFile }: Settings,
  { file, config }: Organisation,
  options: SettingsOptions,
): Diagnostic[] {
  if (configFile === file) return [];
  const floor = config.conditions ?? DEFAULT_CONDITIONS;
  const attempts = [
    [
      !hasCondition(floor, "none"),
      options.failOn?.includes("none"),
      hasCondition(own?.conditions ?? [], "none"),
      "fail-on: none",
      "its conditions can't be removed",
    ],
    [
      config.scope !== "production",
      options.scope === "production",
      own?.scope === "production",
      "scope: production",
      "its scope can't be narrowed",
    ],
    [
      config.limits?.mayExclude === false,
      options.exclude?.length,
      own?.exclude.length,
      "exclude",
      "it lets no repository exclude files",
    ],
    [
      config.limits?.mayUseVex === false,
      options.vex?.length,
      own?.vex.length,
      "vex",
      "its limits let no repository use VEX files",
    ],
  ] as const;
  return attempts
    .filter(([isBound, inOptions, inConfig]) => isBound && (inOptions || inConfig))
    .map(([, , inConfig, setting, reason]) =>
      warningDiagnostic("policy-floor", `"${setting}" has no effect under ${file}: ${reason}.`, {
        file: (inConfig && configFile) || undefined,
      }),
    );
}

async function parse(file: string, read: (sibling?: string) => Promise<string>): Promise<Organisation> {
  const text = await read();
  const config = (await import("../../policy/config.ts")).parseConfig(text, file);
  const documents = await Promise.all(
    config.vex.map(async (name) => {
      const vex = await read(name);
      return { vex, statements: (await import("../../policy/vex/parse.ts")).parseVex(vex, `${name} of ${file}`) };
    }),
  );
  return {
    file,
    config,
    vex: documents.flatMap(({ statements }) => statements),
    texts: [text, ...documents.map(({ vex }) => vex)],
  };
}
