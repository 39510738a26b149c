import { remember, unique } from "../../../model/collections.ts";
import { labelOf, type Module, type ModuleVersion, type UnreadPom } from "../modules.ts";
import { isReleasedWith, wellKnownProperty } from "../released-together.ts";
import {
  artifactOf,
  type InheritedPom,
  layerOf,
  type PomDependency,
  type Sources,
  unresolvable,
} from "./inheritance.ts";
import type { Pom } from "./pom.ts";

/** A POM with what it inherits and imports: Maven's effective model. */
export interface Model extends Pick<InheritedPom, "pom" | "sections" | "expand"> {
  /** With the version, scope and exclusions that management gives each. */
  readonly dependencies: readonly Effective[];
  /** Its parents and BOMs that can't be had. */
  readonly gaps: readonly UnreadPom[];
  readonly relocation: ModuleVersion | undefined;
  /** By a dependency's `key`. */
  managed(key: string): Managed | undefined;
  allManaged(): Managed[];
  /** Where management is not sure, the version of the well-known parent or BOM that it is released with. */
  wellKnownVersion(dependency: PomDependency): string | undefined;
}

export interface Managed extends PomDependency {
  /** The POM whose properties filled it in: the model's own, or a BOM. */
  readonly layer: InheritedPom;
  /** The imports that lead there, outermost first. */
  readonly through: readonly Import[];
  /** A parent or BOM that would win can't be had. */
  readonly isGuess: boolean;
}

export interface Import {
  readonly bom: PomDependency;
  readonly importer: InheritedPom;
}

export interface Effective extends PomDependency {
  /** The entry that gave the version, where the dependency has none of its own. */
  readonly managedBy?: Managed | undefined;
}

/** One of the places that management is looked for in. */
interface Stop {
  readonly layer?: InheritedPom;
  readonly gap?: UnreadPom | undefined;
  readonly through: readonly Import[];
}

const MAX_IMPORTS = 1000;

const models = new WeakMap<InheritedPom, Promise<Model>>();

export async function modelOf(sources: Sources, pom: Pom): Promise<Model> {
  const own = await layerOf(sources, pom);
  return remember(models, own, async () => assemble(own, await stopsOf(sources, own)));
}

/** The POM's own management wins, then each import in order, along with what that one imports. */
async function stopsOf(sources: Sources, own: InheritedPom): Promise<Stop[]> {
  const boms = new Map<PomDependency, InheritedPom | UnreadPom>();
  const loaded = new Set([own]);
  async function load(importer: InheritedPom): Promise<void> {
    await Promise.all(
      importer.imports.map(async (bom) => {
        const artifact = artifactOf(bom.declared, importer.expand);
        const found =
          loaded.size > MAX_IMPORTS || importer.imports.length > MAX_IMPORTS
            ? unresolvable(`a POM imports more than the limit of ${MAX_IMPORTS} BOMs`)
            : await sources.find(artifact);
        if (found.missing) return void boms.set(bom, { artifact, why: found });
        const layer = await layerOf(sources, found.value);
        boms.set(bom, layer);
        if (!loaded.has(layer) && loaded.add(layer)) await load(layer);
      }),
    );
  }
  await load(own);

  const stops: Stop[] = [];
  function visit(importer: InheritedPom, path: readonly Import[]): void {
    if (!loaded.delete(importer)) return;
    stops.push({ layer: importer, gap: importer.missingParent, through: path });
    for (const bom of importer.imports) {
      const found = boms.get(bom);
      const through = [...path, { bom, importer }];
      if (!found || "why" in found) stops.push({ gap: found, through });
      else if (through.some((step) => step.importer === found)) {
        const artifact = artifactOf(bom.declared, importer.expand);
        const why = unresolvable(`the imports of ${labelOf(artifact)} go round in a circle`);
        stops.push({ gap: { artifact, why }, through });
      } else visit(found, through);
    }
  }
  visit(own, []);
  return stops;
}

function assemble(own: InheritedPom, stops: readonly Stop[]): Model {
  const { pom, sections, expand } = own;
  const known = new Map<string, Managed | false>();

  function lookUp(key: string): Managed | false {
    let isGuess = false;
    for (const { layer, gap, through } of stops) {
      const entry = layer?.managed(key);
      if (layer && entry) return { ...entry, layer, through, isGuess };
      isGuess ||= gap !== undefined;
    }
    return false;
  }
  const managed = (key: string): Managed | undefined => remember(known, key, () => lookUp(key)) || undefined;

  function wellKnownVersion(dependency: PomDependency): string | undefined {
    const entry = managed(dependency.key);
    const unread = stops.map(({ layer, gap }) => gap && versionWithout(gap, dependency, layer)).find(Boolean);
    if (!entry) return unread;
    // The table stands in for a BOM only while no BOM that was read says otherwise.
    const bom = entry.through.at(-1)?.bom;
    return (unread ? unread === entry.version : bom && isReleasedWith(bom, entry)) ? entry.version : undefined;
  }

  function withManagement(dependency: PomDependency): Effective {
    const entry = managed(dependency.key);
    const sure = entry?.isGuess ? undefined : entry;
    return {
      ...dependency,
      version: dependency.version ?? sure?.version ?? wellKnownVersion(dependency),
      scope: dependency.scope ?? sure?.scope,
      exclusions: dependency.exclusions.length > 0 ? dependency.exclusions : (sure?.exclusions ?? []),
      managedBy: dependency.version === undefined ? sure : undefined,
    };
  }

  const { groupId = pom.groupId, artifactId = pom.artifactId, version = pom.version } = pom.relocation ?? {};
  return {
    pom,
    sections,
    expand,
    dependencies: own.dependencies.map(withManagement),
    gaps: stops.flatMap(({ gap }) => gap ?? []),
    relocation: pom.relocation && artifactOf({ ...pom.relocation, groupId, artifactId, version }, expand),
    managed,
    wellKnownVersion,
    allManaged: () =>
      unique(stops.flatMap(({ layer }) => layer?.managedKeys() ?? [])).flatMap((key) => managed(key) ?? []),
  };
}

function versionWithout({ artifact }: UnreadPom, member: Module, heir: InheritedPom | undefined): string | undefined {
  if (isReleasedWith(artifact, member)) return artifact.version;
  const property = wellKnownProperty(artifact, member);
  const version = property && heir?.expand(`\${${property}}`);
  return version?.includes("${") ? undefined : version;
}
