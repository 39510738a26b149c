import { memoryByOwner } from "../../../../model/collections.ts";
import { listOf, own, type Table, tableOf, textOf, textsOf } from "../../../../syntax/document.ts";
import { wrongShape } from "../../../../syntax/problems.ts";
import type { Missing, RegistryFetch } from "../../../registry.ts";
import { type PomDependency } from "../../maven/inheritance.ts";
import type { Model } from "../../maven/model.ts";
import { NO_OPTIONS, publishedModel, publishedPom } from "../../maven/published.ts";
import { type ModuleVersion, nameOfModule, type UnreadPom } from "../../modules.ts";
import { fetchFile } from "../../repository.ts";
import { type GradleDeclaration, type Notation, type Wish } from "../build/model.ts";

/** A dependency or a constraint, of a project or of a published module. */
export interface GradleWant extends Omit<Notation, "wish"> {
  readonly wish: Wish<string>;
  readonly isConstraint?: boolean | undefined;
  readonly isForced?: boolean | undefined;
  readonly excludes: readonly string[];
  /** Set when a script of the build declares it. */
  readonly declared?: GradleDeclaration | undefined;
}

/** The variant of a release that a runtime classpath takes. */
export interface ModuleMetadata {
  readonly wants: readonly GradleWant[];
  /** The metadata that can't be had: its own, or that of a parent or BOM. */
  readonly gaps: readonly UnreadPom[];
}

export type Usage = "platform" | "jvm" | "android";

const AS_GRADLE = { ...NO_OPTIONS, isGradle: true };
const rememberComponent = memoryByOwner<string, Promise<ModuleMetadata>>();

export function componentOf(fetch: RegistryFetch, artifact: ModuleVersion, use: Usage): Promise<ModuleMetadata> {
  return rememberComponent(fetch, `${nameOfModule(artifact)}:${artifact.version} ${use}`, async () => {
    const without = (why: Missing): ModuleMetadata => ({ wants: [], gaps: [{ artifact, why }] });
    const pom = await publishedPom(fetch, artifact);
    if (pom.missing) return without(pom);
    const module = pom.value.hasGradleModule ? await fetchFile(fetch, artifact, "module", readVariants) : undefined;
    if (module?.missing === "failed") return without(module);
    const variant = module && !module.missing ? chooseVariant(module.value, artifact, use) : undefined;
    if (variant) return { wants: wantsOfVariant(variant), gaps: [] };
    const model = await publishedModel(fetch, artifact, AS_GRADLE);
    return model.missing ? without(model) : { wants: wantsOfModel(model.value, artifact, use), gaps: model.value.gaps };
  });
}

function wantsOfModel(model: Model, artifact: ModuleVersion, use: Usage): GradleWant[] {
  const { relocation } = model;
  if (relocation && nameOfModule(relocation) !== nameOfModule(artifact)) {
    const platform = use === "platform" ? use : undefined;
    return [{ name: nameOfModule(relocation), wish: { require: relocation.version }, excludes: [], platform }];
  }
  const isAtRuntime = ({ scope = "compile" }: PomDependency): boolean => scope === "compile" || scope === "runtime";
  const wantOf = (dependency: PomDependency): GradleWant => ({
    name: nameOfModule(dependency),
    wish: {
      require: dependency.version?.replace(/^LATEST$/, "latest.integration").replace(/^RELEASE$/, "latest.release"),
    },
    excludes: dependency.exclusions,
  });
  const dependencies = model.dependencies.filter((each) => isAtRuntime(each) && !each.isOptional).map(wantOf);
  const managed = use === "platform" ? model.allManaged().filter((each) => !each.isGuess) : undefined;
  return managed?.map((each) => ({ ...wantOf(each), isConstraint: true })) ?? dependencies;
}

function readVariants(text: string): Table[] {
  const module = tableOf(JSON.parse(text));
  if (!textOf(module.formatVersion)) throw wrongShape("Gradle module metadata", "it has no formatVersion");
  return listOf(module.variants).map(tableOf);
}

function chooseVariant(variants: readonly Table[], { artifactId }: ModuleVersion, use: Usage): Table | undefined {
  const scoreOf = (variant: Table): number => {
    const attribute = (name: string): string | undefined => textOf(own(tableOf(variant.attributes), name));
    const capabilities = listOf(variant.capabilities).map((each) => tableOf(each).name);
    const target = attribute("org.jetbrains.kotlin.platform.type") ?? "jvm";
    const fits =
      (attribute("org.gradle.category") ?? "library") === (use === "platform" ? use : "library") &&
      attribute("org.gradle.usage")?.startsWith("java-runtime") &&
      (capabilities.length === 0 || capabilities.includes(artifactId)) &&
      /^(?:jvm|androidJvm)$/.test(target);
    const isForAndroid = target === "androidJvm" || attribute("org.gradle.jvm.environment") === "android";
    const isPlain = attribute("org.gradle.dependency.bundling") !== "shadowed" && !/debug/i.test(String(variant.name));
    return fits ? 1 + 2 * Number(isForAndroid === (use === "android")) + Number(isPlain) : 0;
  };
  return variants.filter(scoreOf).sort((a, b) => scoreOf(b) - scoreOf(a))[0];
}

function wantsOfVariant(variant: Table): GradleWant[] {
  const nameOf = ({ group, module }: Table): string => `${textOf(group) ?? "*"}:${textOf(module) ?? "*"}`;
  const wantOf = (entry: Table): GradleWant => {
    const { requires = entry.version, strictly, prefers, rejects } = tableOf(entry.version);
    const category = textOf(own(tableOf(entry.attributes), "org.gradle.category"));
    return {
      name: nameOf(entry),
      wish: {
        require: textOf(requires),
        strictly: textOf(strictly),
        prefer: textOf(prefers),
        rejects: textsOf(rejects),
      },
      excludes: listOf(entry.excludes).map(tableOf).map(nameOf),
      platform: category === "platform" ? category : category === "enforced-platform" ? "enforcedPlatform" : undefined,
    };
  };
  const elsewhere = variant["available-at"];
  return [
    ...(elsewhere ? [elsewhere] : listOf(variant.dependencies)).map(tableOf).map(wantOf),
    ...listOf(variant.dependencyConstraints).map((entry) => ({ ...wantOf(tableOf(entry)), isConstraint: true })),
  ];
}
