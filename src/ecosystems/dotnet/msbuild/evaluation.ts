import { posix } from "node:path";
import { GateError } from "../../../model/errors.ts";
import { excerpt, wrongShape } from "../../../syntax/problems.ts";
import type { XmlElement } from "../../../syntax/xml.ts";
import { both, holds, not, type Truth } from "./conditions.ts";
import { expand } from "./expansion.ts";
import { findAbove, type MsBuildFiles, resolvePath } from "./files.ts";
import { type EvaluationContext, UNKNOWN } from "./functions.ts";
import {
  type Assignment,
  type EvaluationGap,
  evaluateItems,
  type Item,
  type ItemGroup,
  isItemType,
  propertyRepeatedBy,
} from "./items.ts";
import { earlyDefaults, isPlainSdk, lateDefaults } from "./sdks.ts";
import { isSwitch, type Offer, offersIn, type Variant } from "./variants.ts";

export interface Evaluation {
  /** By name, in lower case. */
  readonly properties: ReadonlyMap<string, Assignment>;
  readonly items: readonly Item[];
  readonly sdks: readonly string[];
  readonly gaps: readonly EvaluationGap[];
  /** The project and all that it imports. */
  readonly imported: ReadonlySet<string>;
  readonly offers: readonly Offer[];
  /** Each switch and each system that the project asked about. */
  readonly asked: ReadonlySet<string>;
}

const MAX_IMPORTS = 256;
/** Where MSBuild's own files seem to lie. They add only the SDK's implicit packages. */
const TOOLS = "/msbuild/";
const TOOL_FOLDER = /^(?:msbuild(?:extensions|tools|bin|sdks|frameworktools)path(?:32|64)?|msbuildprogramfiles32)$/;
const TOOL_VERSION = /^(?:msbuild(?:assembly)?version|netcoresdk\w+|bundlednet\w+|netcoreappmaximumversion)$/;
const LANGUAGES: Readonly<Record<string, string>> = { ".csproj": "C#", ".fsproj": "F#", ".vbproj": "VB" };

/**
 * What MSBuild knows of a project before any target runs: first the properties and imports in order, then the items.
 * `framework` is given for each of those of a project that has several.
 */
export function evaluate(
  files: MsBuildFiles,
  project: string,
  variant: Variant,
  solution: string | undefined,
  framework?: string,
): Evaluation {
  const projectFolder = posix.dirname(project);
  const properties = new Map<string, Assignment>();
  const groups: ItemGroup[] = [];
  const sdks: string[] = [];
  const gaps: EvaluationGap[] = [];
  const offers: Offer[] = [];
  const asked = new Set<string>();
  const imported = new Set([project]);
  const responses = findAbove(files, projectFolder, "Directory.Build.rsp");
  const fixed = new Map(responses ? propertySwitches(files.text(responses)) : []);
  if (responses) imported.add(responses);
  if (framework !== undefined) fixed.set("targetframework", framework);
  const defaults = new Map([
    ["platform", "AnyCPU"],
    ["language", LANGUAGES[posix.extname(project)] ?? ""],
    ["visualstudioversion", "18.0"],
    ["msbuildruntimetype", "Core"],
    ["solutiondir", solution ? `${posix.dirname(solution)}/` : ""],
  ]);

  function runsOn(system: string): boolean {
    asked.add(system);
    return system === variant.system;
  }

  function lookUp(name: string, file: string): string {
    const switched = isSwitch(name) && asked.add(name) ? variant[name] : undefined;
    if (switched !== undefined) return switched;
    if (name === "os") return runsOn("windows") ? "Windows_NT" : "Unix";
    const value = fixed.get(name) ?? properties.get(name)?.value ?? defaults.get(name);
    if (value !== undefined) return value;
    return TOOL_FOLDER.test(name) ? TOOLS : TOOL_VERSION.test(name) ? UNKNOWN : pathProperty(name, file, project);
  }

  function around(file: string): EvaluationContext {
    return { files, folder: posix.dirname(file), runsOn, property: (name) => lookUp(name, file) };
  }

  function visit(parent: XmlElement, file: string, outer: Truth): void {
    const here = around(file);
    let isUntaken: Truth = true;
    for (const element of parent.children) {
      const { name, attributes } = element;
      if (name === "Sdk") addSdk(attributes.Name ?? "", file, element.line);
      else if (name === "Target") noteTarget(element, file);
      else if (name === "ItemGroup" || name === "ItemDefinitionGroup") groups.push({ element, file, here, outer });
      else if (/^(?:PropertyGroup|Import|ImportGroup|Choose|When|Otherwise)$/.test(name)) {
        const own = holds(attributes.Condition, here, name.startsWith("Import") ? here.folder : projectFolder);
        const truth = both(outer, both(own, isUntaken));
        if (name === "When") isUntaken = both(isUntaken, not(own));
        if (truth === false) continue;
        if (name === "PropertyGroup") for (const child of element.children) setProperty(child, file, here, truth);
        else if (name === "Import") followImport(element, file, truth);
        else visit(element, file, truth);
      }
    }
  }

  function addSdk(sdk: string, file: string, line: number): void {
    sdks.push(sdk);
    for (const [name, value] of earlyDefaults(sdk)) defaults.set(name, value);
    if (isPlainSdk(sdk)) return;
    gaps.push({ file, line, name: sdk.trim(), reason: "this SDK may add packages, and is not read", isSdk: true });
  }

  function setProperty(element: XmlElement, file: string, here: EvaluationContext, outer: Truth): void {
    const truth = both(outer, holds(element.attributes.Condition, here, projectFolder));
    const [name, raw] = [element.name.toLowerCase(), element.text.trim()];
    // A project's own default for a switch has a condition that our default makes false.
    if (truth === false && isSwitch(name)) offers.push(...offersIn(name, raw));
    if (truth === false || fixed.has(name)) return;
    const value = expand(raw, here);
    for (const offer of offersIn(name, value.replaceAll(UNKNOWN, ""))) offers.push(offer);
    const source = propertyRepeatedBy(raw, properties);
    const isSure = truth || value === lookUp(name, file);
    properties.set(name, { value: isSure ? value : UNKNOWN + value, file, element, source });
  }

  function noteTarget({ children }: XmlElement, file: string): void {
    for (const { name, attributes, line } of children.flatMap((group) => group.children)) {
      if (isItemType(name) && /^package/i.test(name) && (attributes.Include || attributes.Version))
        gaps.push({ file, line, name, reason: "a target changes the packages, and targets are not run" });
    }
  }

  function followImport({ attributes, line }: XmlElement, file: string, truth: Truth): void {
    const spelling = attributes.Project ?? "";
    const skip = (reason: string): void => void gaps.push({ file, line, name: excerpt(spelling), reason });
    if (attributes.Sdk) addSdk(attributes.Sdk, file, line);
    if (isFirstImport(attributes)) importProps();
    if (attributes.Sdk) return;
    for (const path of expand(spelling, around(file)).split(";")) {
      if (path.trim() === "" || path.startsWith(TOOLS) || /^\$\(VSToolsPath\)/i.test(spelling)) continue;
      if (path.includes(UNKNOWN)) return skip("the path of this import is computed");
      if (/paket[.\w]*\.targets$/i.test(path))
        return skip("Paket chooses its packages, and Paket's files are not read");
      const found = files.matching(resolvePath(posix.dirname(file), path));
      const reason = "this import is not in the repository";
      if (found.length === 0 && !path.includes("*"))
        gaps.push({ file, line, name: excerpt(spelling), reason, isOutside: true });
      for (const one of found) importFile(one, truth);
    }
  }

  function importFile(path: string | undefined, truth: Truth): void {
    if (path === undefined || imported.has(path)) return;
    if (imported.add(path).size > MAX_IMPORTS)
      throw new GateError("too-deep", `It imports more than the limit of ${MAX_IMPORTS} files.`);
    let root: XmlElement;
    try {
      root = projectIn(files, path);
    } catch (error) {
      gaps.push(unreadable(path, error));
      return;
    }
    visit(root, path, truth);
  }

  /** Imports the files that a property names, and tells whether it is set. */
  function importNamedBy(property: string): boolean {
    const paths = lookUp(property.toLowerCase(), project);
    const { file = project, element } = properties.get(property.toLowerCase()) ?? {};
    if (paths.includes(UNKNOWN))
      gaps.push({ file, line: element?.line ?? 1, name: property, reason: "it is computed" });
    for (const path of paths.split(";").filter((one) => one.trim() !== ""))
      importFile(files.find(resolvePath(projectFolder, path)), true);
    return paths !== "";
  }

  /** Such as Directory.Build.props, which `ImportDirectoryBuildProps` turns off and `DirectoryBuildPropsPath` moves. */
  function importByConvention(name: string): void {
    const key = name.replace(/\.(.)/g, (_, initial: string) => initial.toUpperCase());
    importNamedBy(`CustomBefore${key}`);
    const isOn = lookUp(`import${key.toLowerCase()}`, project).toLowerCase() !== "false";
    if (isOn && !importNamedBy(`${key}Path`)) importFile(findAbove(files, projectFolder, name), true);
    importNamedBy(`CustomAfter${key}`);
  }

  function importProps(): void {
    importByConvention("Directory.Build.props");
    for (const side of ["Before", "After"]) importNamedBy(`Custom${side}MicrosoftCommonProps`);
    importByConvention("Directory.Packages.props");
  }

  const root = projectIn(files, project);
  for (const sdk of root.attributes.Sdk?.split(";") ?? []) addSdk(sdk, project, root.line);
  const hasSdk = sdks.length > 0 || root.children.some(({ name, attributes }) => name === "Sdk" || attributes.Sdk);
  if (hasSdk) defaults.set("usingmicrosoftnetsdk", "true");
  if (sdks.length > 0 || !root.children.some(({ attributes }) => isFirstImport(attributes))) importProps();
  visit(root, project, true);
  importFile(files.find(`${project}.user`), true);
  for (const [name, value] of lateDefaults(project, around(project).property))
    if (!defaults.has(name)) defaults.set(name, value);
  for (const side of ["Before", "After"])
    for (const kind of ["Common", "CSharp"]) importNamedBy(`Custom${side}Microsoft${kind}Targets`);
  importByConvention("Directory.Build.targets");
  if (sdks.some((sdk) => /^Microsoft\.Build\.CentralPackageVersions\b/i.test(sdk)))
    importFile(findAbove(files, projectFolder, "Packages.props"), true);
  const items = evaluateItems(groups, properties, projectFolder, gaps);
  // Not before the items, or a fix would look for these values in the project file.
  for (const [name, value] of fixed) properties.set(name, { value, file: project, element: root });
  return { properties, items, sdks, gaps, imported, offers, asked };
}

/** The gap that a broken file leaves in each project that needs it. */
export function unreadable(file: string, error: unknown): EvaluationGap {
  if (!(error instanceof GateError)) throw error;
  return { file, line: error.line ?? 1, name: posix.basename(file), reason: error.message, error };
}

function projectIn(files: MsBuildFiles, path: string): XmlElement {
  const root = files.xml(path);
  if (root.name !== "Project") throw wrongShape("an MSBuild file", "its root is not <Project>", root.line);
  return root;
}

/** The import that brings in Directory.Build.props, in a project that spells it out. */
function isFirstImport({ Project: path = "" }: XmlElement["attributes"]): boolean {
  return /\b(?:Sdk|Microsoft\.Common)\.props$/i.test(path);
}

/** The `-p:Name=value` switches of a response file, which no project can change. */
function propertySwitches(text: string): [string, string][] {
  const words = text.split("\n").flatMap((line) => (line.trim().startsWith("#") ? [] : line.split(/\s+/)));
  return words
    .flatMap((word) => /^(?:--?|\/)p(?:roperty)?:(.*)/i.exec(word.replaceAll('"', ""))?.[1]?.split(/[;,]/) ?? [])
    .map((pair) => [pair.split("=")[0]?.toLowerCase() ?? "", pair.slice(pair.indexOf("=") + 1)]);
}

/** Such as `MSBuildThisFileDirectory` and `MSBuildProjectName`. */
function pathProperty(property: string, file: string, project: string): string {
  const [, subject, part] = /^msbuild(thisfile|project)(\w*)$/.exec(property) ?? [];
  if (!subject) return "";
  const path = subject === "project" ? project : file;
  const { dir, base, name, ext } = posix.parse(path);
  if (part === "directory") return subject === "project" ? dir : `${dir}/`;
  if (part === "" || part === "file") return base;
  return part === "name" ? name : part === "extension" ? ext : part === "fullpath" ? path : UNKNOWN;
}
