import { groupBy, memoryByOwner, remember, uniqueBy } from "../../../model/collections.ts";
import { GateError } from "../../../model/errors.ts";
import type { Fetched, Missing } from "../../registry.ts";
import { labelOf, type ModuleVersion, type UnreadPom } from "../modules.ts";
import { type Expand, expander } from "./interpolation.ts";
import type { Coordinates, Pom, PomDeclaration, PomSection } from "./pom.ts";
import { activeProfiles, type Options } from "./profiles.ts";

/** Where POMs come from. What is built from them is remembered for as long as this object lives. */
export interface Sources {
  readonly options: Options;
  /** `heir` is given when it is wanted as that POM's parent. */
  find(wanted: ModuleVersion, heir?: Pom): Promise<Fetched<Pom>>;
  /** Whether there is such a file or folder, relative to the folder of a POM in the tree. */
  exists?(pom: Pom, path: string): Promise<boolean>;
}

/** With its properties filled in. One that nothing defines is left as written, and a missing name is empty. */
export interface PomDependency {
  readonly groupId: string;
  readonly artifactId: string;
  /** What Maven tells dependencies apart by. */
  readonly key: string;
  readonly version: string | undefined;
  readonly type: string;
  readonly classifier: string;
  readonly scope: string | undefined;
  readonly isOptional: boolean;
  /** Each as `group:artifact`, where either may be `*`. */
  readonly exclusions: readonly string[];
  readonly declared: PomDeclaration;
  /** The POM that it is written in. */
  readonly pom: Pom;
}

/** A POM with what it inherits, before any BOM is imported. */
export interface InheritedPom {
  readonly pom: Pom;
  /** The POM's own and then its parents', each with its active profiles. The first to say a thing wins. */
  readonly sections: readonly { readonly pom: Pom; readonly section: PomSection }[];
  readonly missingParent: UnreadPom | undefined;
  readonly dependencies: readonly PomDependency[];
  readonly imports: readonly PomDependency[];
  readonly expand: Expand;
  managed(key: string): PomDependency | undefined;
  managedKeys(): string[];
}

const MAX_PARENTS = 64;

/** The types that stand for a jar, with the classifier that each implies. */
const JARS = new Map(
  Object.entries({
    "test-jar": "tests",
    "ejb-client": "client",
    "java-source": "sources",
    javadoc: "javadoc",
    ejb: "",
    "maven-plugin": "",
  }),
);

const rememberLayer = memoryByOwner<Pom, Promise<InheritedPom>>();
const tables = new WeakMap<PomSection, { plain: Map<string, PomDeclaration[]>; templates: PomDeclaration[] }>();

export function layerOf(sources: Sources, pom: Pom): Promise<InheritedPom> {
  return rememberLayer(sources, pom, async () => {
    const { lineage, missingParent } = await lineageOf(sources, pom);
    const sections: InheritedPom["sections"][number][] = [];
    const exists = (path: string): Promise<boolean | undefined> => fileExists(sources, pom, path);
    for (const holder of lineage) {
      const profiles = await activeProfiles(holder, sources.options, exists);
      for (const section of [...profiles.reverse(), holder]) sections.push({ pom: holder, section });
    }
    return assemble(pom, sections, sources.options, missingParent);
  });
}

/** What a POM says before its parents have arrived. */
export function layerAlone(pom: Pom, options: Options): InheritedPom {
  return assemble(pom, [{ pom, section: pom }], options, undefined);
}

export function keyOf({
  groupId,
  artifactId,
  type = "jar",
  classifier,
}: Partial<Omit<PomDeclaration, "version">>): string {
  return `${groupId}:${artifactId}:${JARS.has(type) ? "jar" : type}:${classifier || JARS.get(type) || ""}`;
}

export function artifactOf({ groupId, artifactId, version }: Coordinates, expand: Expand): ModuleVersion {
  return { groupId: expand(groupId) ?? "", artifactId: expand(artifactId) ?? "", version: expand(version) ?? "" };
}

/** The answer for POMs that go round in a circle or past a limit, which Maven refuses too. */
export function unresolvable(reason: string): Missing {
  return { missing: "failed", reason, error: new GateError("resolution-limit", `It can't be resolved: ${reason}.`) };
}

async function lineageOf(sources: Sources, pom: Pom): Promise<{ lineage: Pom[]; missingParent?: UnreadPom }> {
  const lineage = [pom];
  for (let heir = pom; heir.parent; ) {
    const artifact = artifactOf(heir.parent, expander(heir, [heir], sources.options));
    let found = await sources.find(artifact, heir);
    if (!found.missing && lineage.includes(found.value)) {
      found = unresolvable(`the parents of ${labelOf(artifact)} go round in a circle`);
    } else if (lineage.length > MAX_PARENTS) {
      found = unresolvable(`a POM has more than the limit of ${MAX_PARENTS} parents`);
    }
    if (found.missing) return { lineage, missingParent: { artifact, why: found } };
    heir = found.value;
    lineage.push(heir);
  }
  return { lineage };
}

/** A parent's profile looks in the folder of the POM that is built. A published POM has no folder. */
async function fileExists(sources: Sources, pom: Pom, written: string): Promise<boolean | undefined> {
  const path = expander(pom, [pom], sources.options)(written.replace(/^\$\{(?:project\.)?basedir\}/, ".")) ?? "";
  if (/^(?:\/|\$\{)/.test(path)) return false;
  return pom.path === undefined ? undefined : sources.exists?.(pom, path);
}

/** What is inherited is expanded with the heir's properties, which is how a module overrides a version. */
function assemble(
  pom: Pom,
  sections: InheritedPom["sections"],
  options: Options,
  missingParent: UnreadPom | undefined,
): InheritedPom {
  const expand = expander(
    pom,
    sections.map(({ section }) => section),
    options,
  );
  const expandedKey = (declared: PomDeclaration): string => dependencyOf(declared, pom, expand).key;

  // A profile's or a later declaration takes the place of the earlier one. An heir's come before its parent's.
  function inherited(list: "dependencies" | "imports"): PomDependency[] {
    const merged = [...groupBy(sections, (each) => each.pom)].flatMap(([holder, own]) => {
      const all = own
        .toReversed()
        .flatMap(({ section }) => section[list].map((each) => dependencyOf(each, holder, expand)));
      return [...new Map(all.map((each) => [each.key, each])).values()];
    });
    return uniqueBy(merged, ({ key }) => key);
  }

  const imports = inherited("imports");
  const lastManaging = sections.findLastIndex(({ section }) => section.managed.length + section.imports.length > 0);
  const management = sections.flatMap(({ pom: holder, section }, index) => {
    const { plain, templates } = remember(tables, section, () => splitManagement(section));
    // Of two entries in one list the first wins, unless Maven has had to merge that list with another.
    const place = index < lastManaging || (holder === pom && imports.length > 0) ? -1 : 0;
    return [plain, groupBy(templates, expandedKey)].flatMap((table) =>
      table.size > 0 ? { holder, table, place } : [],
    );
  });
  return {
    pom,
    sections,
    missingParent,
    dependencies: inherited("dependencies"),
    imports,
    expand,
    managed(key) {
      const found = management.find(({ table }) => table.has(key));
      const declared = found?.table.get(key)?.at(found.place);
      return found && declared && dependencyOf(declared, found.holder, expand);
    },
    managedKeys: () => management.flatMap(({ table }) => [...table.keys()]),
  };
}

/** A parent may manage thousands of artifacts for as many modules. Most have the same key in all of them. */
function splitManagement({ managed }: PomSection): {
  plain: Map<string, PomDeclaration[]>;
  templates: PomDeclaration[];
} {
  const isTemplate = (declared: PomDeclaration): boolean => keyOf(declared).includes("${");
  const plain = managed.filter((declared) => !isTemplate(declared));
  return { plain: groupBy(plain, keyOf), templates: managed.filter(isTemplate) };
}

function dependencyOf(declared: PomDeclaration, pom: Pom, expand: Expand): PomDependency {
  const [groupId, artifactId] = [expand(declared.groupId) ?? "", expand(declared.artifactId) ?? ""];
  const [type, classifier] = [expand(declared.type) ?? "jar", expand(declared.classifier) ?? ""];
  return {
    groupId,
    artifactId,
    key: keyOf({ groupId, artifactId, type, classifier }),
    version: expand(declared.version),
    type,
    classifier,
    scope: expand(declared.scope),
    isOptional: expand(declared.optional)?.toLowerCase() === "true",
    exclusions: declared.exclusions.map((exclusion) => expand(exclusion) ?? ""),
    declared,
    pom,
  };
}
