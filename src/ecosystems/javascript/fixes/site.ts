import { joinTreePath } from "../../../files/paths.ts";
import { remember } from "../../../model/collections.ts";
import { isTable, type Table, tableOf, textOf } from "../../../syntax/document.ts";
import { readJson } from "../../../syntax/json.ts";
import type { SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { type Override, overridesIn } from "../overrides.ts";
import { declaredIn, type NodeProject, projectOf } from "../package-json.ts";
import { isInOwnScope, readSettings, type Tool } from "../settings.ts";
import { catalogIn, folderIn, isLocalFolder } from "../specifiers.ts";
import { type KeyedValue, nested, valueAt } from "./keyed-values.ts";

export const MANIFEST = "package.json";
export const PNPM_SETTINGS = "pnpm-workspace.yaml";
export const BERRY_SETTINGS = ".yarnrc.yml";

/** The places where a project sets versions. */
export interface FixSite {
  readonly tool: Tool;
  readonly manifest: Table;
  readonly overrides: readonly { readonly rule: Override; readonly place: KeyedValue }[];
  /** Each table that the tool would read a new override from. The one in use comes first. */
  readonly overrideTables: readonly Omit<KeyedValue, "value">[];
  isPrivate(name: string): boolean;
  /** Where a member's requests for a name get their ranges: its manifest, or a catalog. */
  declarations(member: string | undefined, name: string): Promise<KeyedValue[]>;
}

export async function openSite(file: SourceFile, registries: Registries, locker: Tool | undefined): Promise<FixSite> {
  const projects = new Map<string, Promise<NodeProject>>();
  const read = (path: string): Promise<NodeProject> =>
    remember(projects, path, async () => {
      const text = await file.readSibling(path);
      if (path.endsWith(".json")) return projectOf("", path, readJson(text ?? "{}"));
      return projectOf("", path, (await import("../../../syntax/yaml.ts")).readYaml(text ?? ""));
    });
  const root = await read(MANIFEST);
  const named = textOf(root.manifest.packageManager) ?? "";
  const tool = locker ?? (named.startsWith("pnpm@") ? "pnpm" : named.startsWith("yarn@") ? "yarn" : "npm");
  const shared =
    tool === "pnpm" ? await read(PNPM_SETTINGS) : tool === "yarn-berry" ? await read(BERRY_SETTINGS) : root;
  const settings = await readSettings(file, registries, root, tool, []);

  function inCatalog(place: KeyedValue, name: string): KeyedValue {
    const id = catalogIn(place.value);
    const tables = id ? [...(id === "default" ? [["catalog"]] : []), ["catalogs", id]] : [];
    const entries = tables.flatMap((keys) => leavesOf(shared, [...keys, name]));
    return entries[0] ?? place;
  }

  const syntax = tool === "npm" || tool === "pnpm" ? tool : "yarn";
  const pnpmTables = [[root, ["pnpm", "overrides"]] as const, [shared, ["overrides"]] as const];
  // From version 11, pnpm reads no settings from package.json.
  if (shared.manifest.overrides || /^pnpm@(?:1[1-9]|[2-9]\d)\./.test(named)) pnpmTables.reverse();
  const tables = syntax === "pnpm" ? pnpmTables : [[root, [syntax === "npm" ? "overrides" : "resolutions"]] as const];
  const all = syntax === "pnpm" ? [...tables, [root, ["resolutions"]] as const] : tables;
  return {
    tool,
    manifest: root.manifest,
    overrideTables: tables.map(([{ path }, keys]) => ({ path, keys })),
    overrides: all.flatMap(([source, keys]) =>
      leavesOf(source, keys).flatMap((place) =>
        overridesIn(syntax, nested([place], keys.length), source, root.manifest).map((rule) => ({
          rule,
          place: inCatalog(place, rule.name),
        })),
      ),
    ),
    isPrivate: (name) => isInOwnScope(settings, name),
    async declarations(member, name) {
      const json = await read(joinTreePath(member ?? "", MANIFEST));
      const isInYaml = tool === "pnpm" && Object.keys(json.manifest).length === 0;
      const own = isInYaml ? await read(joinTreePath(member ?? "", "package.yaml")) : json;
      // Only npm's lockfile tells a `file:` folder's requests from those of the project that asks for it.
      const folders = declaredIn(tool === "npm" ? {} : own.manifest).flatMap(({ range = "" }) =>
        range.startsWith("file:") && isLocalFolder(range) ? joinTreePath(member ?? "", folderIn(range), MANIFEST) : [],
      );
      return [own, ...(await Promise.all(folders.map(read)))].flatMap(({ path, manifest }) =>
        declaredIn(manifest)
          .filter((declared) => declared.name === name)
          .map(({ field, range = "" }) => inCatalog({ path, keys: [field, name], value: range }, name)),
      );
    },
  };
}

function leavesOf(source: NodeProject, keys: readonly string[]): KeyedValue[] {
  const value = valueAt(source.manifest, keys);
  if (typeof value === "string") return [{ path: source.path, keys, value }];
  return isTable(value) ? Object.keys(tableOf(value)).flatMap((key) => leavesOf(source, [...keys, key])) : [];
}
