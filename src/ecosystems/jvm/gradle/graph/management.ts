import { remember } from "../../../../model/collections.ts";
import type { RegistryFetch } from "../../../registry.ts";
import { type Module, type ModuleVersion, moduleNamed, type UnreadPom } from "../../modules.ts";
import { isReleasedWith, wellKnownProperty } from "../../released-together.ts";
import { type GradleBuild, type GradleDeclaration, type GradleProject, lineageOf, propertyOf } from "../build/model.ts";
import { versionOf } from "../build/notation.ts";
import { BOOT, KOTLIN, MANAGEMENT, pluginVersionOf } from "../build/plugins.ts";
import { HOLE, isGuess, known, type Spot, type Text, type Value } from "../script/values.ts";
import type { PublishedBom } from "./boms.ts";

/** What Spring's dependency-management plugin makes of a module. */
export interface SpringManaged {
  /** Undefined when a script computes it. */
  readonly version: string | undefined;
  readonly excludes: readonly string[];
  /** The property of the project that would change it. */
  readonly property?: string | undefined;
  /** Where a script sets it, if one does. */
  readonly source?: Value | undefined;
}

export interface Management {
  readonly isOn: boolean;
  of(name: string): SpringManaged | undefined;
  /** The BOMs that can't be had, and where each is imported. */
  readonly gaps: readonly (UnreadPom & { readonly spot: Spot })[];
  /** Where a script computes a version that was used. */
  readonly doubts: Set<Spot>;
}

interface Bom {
  readonly artifact: ModuleVersion;
  readonly spot: Spot;
  readonly properties: ReadonlyMap<string, Value>;
  readonly published: PublishedBom | undefined;
}

/** With no `fetch`, no BOM is read, and only what the scripts and the well-known BOMs manage is known. */
export async function managementOf(
  build: GradleBuild,
  project: GradleProject,
  fetch?: RegistryFetch,
): Promise<Management> {
  const boot = project.plugins.get(BOOT);
  const bootVersion = pluginVersionOf(build, project, BOOT);
  // Until 2.0, Spring Boot's plugin applied the other itself.
  const isOn =
    project.plugins.has(MANAGEMENT) ||
    project.boms.length > 0 ||
    (boot !== undefined && known(bootVersion)?.startsWith("1.") === true);
  const doubts = new Set<Spot>();
  const imports: { name: string; version: Text | undefined; spot: Spot; properties?: Map<string, Value> }[] = [
    ...(isOn && boot ? [{ name: `${BOOT}:spring-boot-dependencies`, version: bootVersion, spot: boot }] : []),
    ...project.boms.map((bom) => ({ ...bom, version: versionOf(bom.wish) })),
  ];
  const inherited = lineageOf(project)
    .toReversed()
    .flatMap(({ properties }) => [...properties]);
  const kotlin = boot && pluginVersionOf(build, project, KOTLIN);
  const loading = imports.map(async ({ name, version, spot, properties: own = [] }): Promise<Bom | []> => {
    const blindSpot = lineageOf(project).find((each) => each.blindSpot)?.blindSpot;
    if (blindSpot) doubts.add(blindSpot);
    if (!known(version) || isGuess(version)) doubts.add(spot);
    if (!known(version)) return [];
    const artifact = { ...moduleNamed(name), version: known(version) ?? "" };
    const properties = new Map([...(kotlin ? [["kotlin.version", kotlin] as const] : []), ...inherited, ...own]);
    const published = fetch && (await (await import("./boms.ts")).readBom(fetch, artifact, properties));
    return { artifact, spot, properties, published };
  });
  // The last import wins.
  const boms = (await Promise.all(loading)).flat().reverse();
  const own = new Map<string, GradleDeclaration>(project.managed.map((entry) => [entry.name, entry]));

  function lookUp(name: string): SpringManaged | undefined {
    const entry = own.get(name);
    if (entry)
      return { version: known(versionOf(entry.wish)), excludes: entry.excludes, source: versionOf(entry.wish) };
    for (const bom of boms) {
      const found = managedBy(bom, moduleNamed(name));
      if (!found) continue;
      const source =
        found.property === undefined
          ? undefined
          : (bom.properties.get(found.property) ?? propertyOf(project, found.property));
      const isComputed = found.version?.includes(HOLE);
      if (isComputed || isGuess(source)) doubts.add(bom.spot);
      return { ...found, source, version: isComputed ? undefined : found.version };
    }
    return undefined;
  }
  const answers = new Map<string, SpringManaged | false>();
  return {
    isOn,
    of: (name) => remember(answers, name, () => lookUp(name) ?? false) || undefined,
    doubts,
    gaps: boms.flatMap(({ published, spot }) => published?.gaps.map((gap) => ({ ...gap, spot })) ?? []),
  };
}

function managedBy({ artifact, published, properties }: Bom, module: Module): SpringManaged | undefined {
  const entry = published?.entryFor?.(module);
  if (entry || published?.gaps.length === 0) return entry;
  const property = wellKnownProperty(artifact, module);
  const heads = published?.gaps.map((gap) => gap.artifact) ?? [artifact];
  const version = heads.find((head) => isReleasedWith(head, module))?.version ?? known(properties.get(property ?? ""));
  return version === undefined ? undefined : { version, excludes: [], property };
}
