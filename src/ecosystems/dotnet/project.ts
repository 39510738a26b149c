import { posix } from "node:path";
import { memoryByOwner, unique, uniqueBy } from "../../model/collections.ts";
import { excerpt } from "../../syntax/problems.ts";
import { type Framework, parseFramework, versionNumber } from "./frameworks.ts";
import { truthOf } from "./msbuild/conditions.ts";
import { type Evaluation, evaluate } from "./msbuild/evaluation.ts";
import { type MsBuildFiles, resolvePath } from "./msbuild/files.ts";
import { UNKNOWN } from "./msbuild/functions.ts";
import type { Assignment, EvaluationGap, Item } from "./msbuild/items.ts";
import { solutionOf } from "./msbuild/solution.ts";
import { looksAlike, type Offer, type Variant } from "./msbuild/variants.ts";
import { type Need, needOf } from "./needs.ts";
import { formatRange, parseRange } from "./ranges.ts";

export interface Reference extends Need {
  readonly item: Item;
  /** Where its version is set. */
  readonly version: Assignment;
  /** It doesn't flow on to the projects that refer to this one. */
  readonly isPrivate: boolean;
}

/** A project as it is built for one framework. */
export interface FrameworkTarget {
  readonly path: string;
  /** The name, in lower case, under which it stands in for a package. */
  readonly key: string;
  /** As the project spells it. */
  readonly alias: string;
  readonly framework: Framework;
  readonly packages: readonly Reference[];
  /** Fetched on their own, without their dependencies. */
  readonly downloads: readonly Reference[];
  readonly projects: readonly { readonly path: string; readonly item: Item; readonly isPrivate: boolean }[];
  /** The central versions that hold for transitive packages too. */
  readonly pins: ReadonlyMap<string, Reference>;
  /** Its `PackageVersion` items by key. Empty unless versions are managed centrally. */
  readonly central: ReadonlyMap<string, Item>;
  readonly isPinning: boolean;
  readonly isTest: boolean;
  /** False for a project that is restored from packages.config, or not at all. */
  readonly isRestored: boolean;
  /** The shared frameworks whose own packages the SDK leaves out. */
  readonly prunedBy: readonly ("runtime" | "web")[];
  readonly lockPath: string;
  readonly gaps: readonly EvaluationGap[];
  readonly imported: ReadonlySet<string>;
  /** The same text for targets that restore alike. */
  readonly signature: string;
}

export interface ProjectBuild {
  readonly variant: Variant;
  readonly targets: readonly FrameworkTarget[];
  readonly asked: ReadonlySet<string>;
  readonly offers: readonly Offer[];
}

const MAX_FRAMEWORKS = 64;
const TEST_PACKAGE = /^(?:microsoft\.net\.test\.sdk|xunit(?:\.v3(?:\.mtp-v\d)?)?|mstest|tunit)$/;
/** The SDK gives these their version. */
const VERSIONLESS = /^microsoft\.(?:aspnetcore\.(?:app|all)|netcore\.app)$/;

const rememberBuilds = memoryByOwner<string, ProjectBuild[]>();

/** A project's targets in one variant. It is evaluated again only for a variant that it can tell apart. */
export function buildOf(files: MsBuildFiles, path: string, variant: Variant): ProjectBuild {
  const known = rememberBuilds(files, path, () => []);
  const same = known.find((build) => looksAlike(build.variant, variant, build.asked));
  if (same) return same;
  const solution = solutionOf(files, path);
  const outer = evaluate(files, path, variant, solution);
  const frameworks = listIn(outer, "targetframeworks").slice(0, MAX_FRAMEWORKS);
  const inner = frameworks.map((framework) => evaluate(files, path, variant, solution, framework));
  const targets = (inner.length > 0 ? inner : [outer]).map((one, index) =>
    targetOf(files, path, one, frameworks[index], frameworkGaps(path, outer)),
  );
  const asked = new Set([outer, ...inner].flatMap((one) => [...one.asked]));
  const build = { variant, targets, asked, offers: [outer, ...inner].flatMap((one) => one.offers) };
  known.push(build);
  return build;
}

function targetOf(
  files: MsBuildFiles,
  path: string,
  evaluation: Evaluation,
  given: string | undefined,
  more: EvaluationGap[],
): FrameworkTarget {
  const { properties, items, sdks } = evaluation;
  const value = (name: string): string => properties.get(name)?.value ?? "";
  const ofType = (type: string): Item[] => items.filter((item) => item.type === type);
  const hasSdk = (pattern: RegExp): boolean => sdks.some((sdk) => pattern.test(sdk.trim()));
  const gaps = [...evaluation.gaps];
  const central = new Map(uniqueBy(ofType("packageversion"), keyOf).map((item) => [keyOf(item), item]));
  const isCentral = central.size > 0 && truthOf(value("managepackageversionscentrally")) !== false;

  function referenceOf(item: Item, problems: EvaluationGap[]): Reference | [] {
    const { name, file, element, metadata } = item;
    const shared = isCentral ? central.get(keyOf(item))?.metadata.get("version") : undefined;
    const version = [metadata.get("versionoverride"), metadata.get("version"), shared].find((one) => one?.value);
    const need = needOf(name, version && parseRange(version.value));
    const isPrivate = item.type === "globalpackagereference" || isPrivateItem(item);
    if (need && version) return { ...need, item, version, isPrivate };
    const reason = version?.value.includes(UNKNOWN) ? "its version is computed" : "no version that NuGet would accept";
    if (!VERSIONLESS.test(keyOf(item))) problems.push({ file, line: element.line, name: excerpt(name), reason });
    return [];
  }

  const declared = [...ofType("packagereference"), ...ofType("globalpackagereference")];
  const packages = declared.flatMap((item) => referenceOf(item, gaps));
  const downloads = ofType("packagedownload").flatMap((item) =>
    eachVersion(item).flatMap((one) => referenceOf(one, gaps)),
  );
  const isPinning = isCentral && truthOf(value("centralpackagetransitivepinningenabled")) === true;
  const pins = isPinning ? [...central.values()].flatMap((item) => referenceOf(item, [])) : [];
  const projects = ofType("projectreference")
    .filter(({ metadata }) => truthOf(metadata.get("referenceoutputassembly")?.value ?? "") !== false)
    // An Aspire host starts the projects that it refers to, and takes in none of their packages.
    .filter(
      ({ metadata }) =>
        !hasSdk(/^Aspire\.AppHost/i) || truthOf(metadata.get("isaspireprojectresource")?.value ?? "") === false,
    )
    .flatMap((item) => {
      const found = files.matching(resolvePath(posix.dirname(path), item.name));
      const reason = "this project is not in the repository";
      if (found.length === 0 && !item.name.includes("*"))
        gaps.push({ file: item.file, line: item.element.line, name: excerpt(item.name), reason, isOutside: true });
      return found.map((one) => ({ path: one, item, isPrivate: isPrivateItem(item) }));
    });
  const legacy = value("targetframeworkversion").replace(/^v/i, ".NETFramework");
  const alias = given ?? listIn(evaluation, "targetframework")[0] ?? (sdks.length === 0 ? legacy : "");
  // With no framework to go by, the newest is the likeliest.
  const framework = parseFramework(alias || "net999.0");
  const isRestored = sdks.length > 0 || declared.length > 0 || /^packagereference$/i.test(value("restoreprojectstyle"));
  if (declared.length > 0) gaps.push(...more);

  const isWeb = hasSdk(/^Microsoft\.NET\.Sdk\.Web\b/i);
  const { name } = posix.parse(path);
  // A service that refers to a test framework is still shipped.
  const usesTests =
    (!isWeb || /test|spec/i.test(name)) &&
    (hasSdk(/^MSTest\.Sdk\b/i) ||
      /3AC096D0-A1C2-E12C-1390-A8335801FDAB/i.test(value("projecttypeguids")) ||
      declared.some((item) => item.isSure && TEST_PACKAGE.test(keyOf(item))));
  const prunes =
    alias !== "" &&
    framework.family === "netcoreapp" &&
    framework.version >= versionNumber("10") &&
    truthOf(value("restoreenablepackagepruning") || "true");
  const usesWeb = isWeb || ofType("frameworkreference").some((item) => /^Microsoft\.AspNetCore\.App$/i.test(item.name));
  const asks = [...packages, ...downloads, ...pins].map((one) => `${one.key}${formatRange(one.range)}${one.isPrivate}`);
  return {
    path,
    key: (value("packageid") || value("assemblyname") || name).toLowerCase(),
    alias,
    framework,
    packages,
    downloads,
    projects,
    pins: new Map(pins.map((pin) => [pin.key, pin])),
    central: isCentral ? central : new Map(),
    isPinning,
    isTest: truthOf(value("istestproject")) ?? usesTests,
    isRestored,
    prunedBy: prunes ? (usesWeb ? ["runtime", "web"] : ["runtime"]) : [],
    lockPath: value("nugetlockfilepath"),
    gaps,
    imported: evaluation.imported,
    signature: [path, alias, value("nugetlockfilepath"), ...asks, ...projects.map((project) => project.path)].join(" "),
  };
}

function frameworkGaps(path: string, outer: Evaluation): EvaluationGap[] {
  const setting = ["targetframeworks", "targetframework", "targetframeworkversion"]
    .map((name) => outer.properties.get(name))
    .find((one) => one?.value);
  const count = listIn(outer, "targetframeworks").length;
  if (setting && !setting.value.includes(UNKNOWN) && count <= MAX_FRAMEWORKS) return [];
  const place = { file: setting?.file ?? path, line: setting?.element.line ?? 1 };
  return [{ ...place, name: "TargetFramework", reason: "it takes a real build to tell which frameworks are targeted" }];
}

/** The parts of a list, as far as they are known. */
function listIn({ properties }: Evaluation, name: string): string[] {
  const parts = (properties.get(name)?.value ?? "").replaceAll(UNKNOWN, "").split(";");
  return unique(parts.map((part) => part.trim()).filter(Boolean));
}

function keyOf({ name }: Item): string {
  return name.toLowerCase();
}

function isPrivateItem({ metadata }: Item): boolean {
  return /\ball\b/i.test(metadata.get("privateassets")?.value ?? "");
}

/** A download may list several versions. */
function eachVersion(item: Item): Item[] {
  const version = item.metadata.get("version");
  if (!version) return [item];
  return version.value
    .split(";")
    .map((value) => ({ ...item, metadata: new Map([["version", { ...version, value }]]) }));
}
