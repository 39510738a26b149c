import { escapeMarkup } from "../../../model/entities.ts";
import type { Replacement } from "../../../syntax/edits.ts";
import type { TextEdit } from "../../editor.ts";
import { soleVersionIn } from "../../intervals.ts";
import { type ModuleVersion, nameOfModule } from "../modules.ts";
import { rangeOf } from "../ranges.ts";
import { isReleasedWith, wellKnownProperty } from "../released-together.ts";
import { maven } from "../versions.ts";
import { artifactOf, type PomDependency } from "./inheritance.ts";
import type { Effective, Managed, Model } from "./model.ts";
import type { Coordinates, Pom } from "./pom.ts";
import type { Reactor } from "./reactor.ts";
import { propertyIn, settingOf, type VersionSetter } from "./version-property.ts";
import { insertUnder, replaceText } from "./xml-edits.ts";

/** A place in the repository that sets the version of `artifact`. */
export interface Lever {
  readonly artifact: ModuleVersion;
  /** Such as "the property log4j2.version". */
  readonly what: string;
  /** The edit's path is the tree's. */
  pull(version: string): Promise<TextEdit | undefined>;
}

export interface PomWorkshop {
  readonly reactor: Reactor;
  /** By a path of the tree. */
  read(path: string): Promise<string>;
}

type Context = VersionSetter["context"];

/** What sets an entry's own version, or that of the parent or BOM which is released together with it. */
export function leversOf(workshop: PomWorkshop, model: Model, entry: Effective | Managed): Lever[] {
  const artifact = { groupId: entry.groupId, artifactId: entry.artifactId, version: entry.version ?? "" };
  const setting = settingOf(model, entry);
  const own =
    setting && leverOn(workshop, setting.dependency.pom, setting.dependency.declared, setting.context, artifact);
  const gap = model.gaps.map((each) => wellKnownProperty(each.artifact, entry)).find(Boolean);
  const isTwin = ({ artifact: head }: Lever): boolean =>
    head.version === entry.version && (entry.groupId.startsWith(head.groupId) || isReleasedWith(head, entry));
  if (own) return [own];
  return gap ? [propertyLever(workshop, gap, model, artifact)] : headLevers(workshop, model, entry).filter(isTwin);
}

/** The published parent and BOMs that may have given an entry its version. */
export function headLevers(workshop: PomWorkshop, model: Model, entry: Effective | Managed): Lever[] {
  const managed = "through" in entry ? entry : entry.managedBy;
  if (managed ? managed.pom.path !== undefined : entry.declared.version && entry.pom.path !== undefined) return [];
  const imports = managed
    ? managed.through
        .toReversed()
        .map(({ bom, importer }) => ({ pom: bom.pom, written: bom.declared, context: importer }))
    : model.sections.flatMap(({ pom, section }) =>
        section.imports.map((written) => ({ pom, written, context: model })),
      );
  const heir = highestOwn(model);
  const isInherited = !managed || (managed.through[0]?.bom ?? managed).pom.path === undefined;
  const parent = heir.parent && isInherited ? [{ pom: heir, written: heir.parent, context: model }] : [];
  return [...imports, ...parent].flatMap(
    ({ pom, written, context }) =>
      (context.pom.path !== undefined &&
        leverOn(workshop, pom, written, context, artifactOf(written, context.expand))) ||
      [],
  );
}

/** An entry in the management of `pom`, which wins over whatever that POM inherits or imports. */
export function managementLever(
  workshop: PomWorkshop,
  pom: Pom,
  entry: PomDependency,
  hidden: Managed | undefined,
): Lever {
  const { groupId, artifactId, type, classifier, version = "" } = entry;
  const element = (name: string, value: string | undefined): string[] =>
    value ? [`\t<${name}>${escapeMarkup(value)}</${name}>`] : [];
  // The entry that this one hides may have set a scope and exclusions too.
  const exclusions = (hidden?.exclusions ?? []).flatMap((exclusion) => {
    const [group, artifact] = exclusion.split(":");
    return ["<exclusion>", ...element("groupId", group), ...element("artifactId", artifact), "</exclusion>"];
  });
  const linesFor = (to: string): string[] => [
    "<dependency>",
    ...Object.entries({
      groupId,
      artifactId,
      version: to,
      type: type === "jar" ? "" : type,
      classifier,
      scope: hidden?.scope,
    }).flatMap(([name, value]) => element(name, value)),
    ...(exclusions.length > 0 ? ["\t<exclusions>", ...exclusions.map((line) => `\t\t${line}`), "\t</exclusions>"] : []),
    "</dependency>",
  ];
  return {
    artifact: { groupId, artifactId, version },
    what: `the version of ${nameOfModule(entry)} in <dependencyManagement>`,
    pull: (to) =>
      edit(workshop, pom.path, (text) => insertUnder(text, ["dependencyManagement", "dependencies"], linesFor(to))),
  };
}

/** The last of a POM's line that is in the repository. What it says holds for all the modules that inherit from it. */
export function highestOwn({ pom, sections }: VersionSetter["context"]): Pom {
  return sections.findLast((each) => each.pom.path !== undefined)?.pom ?? pom;
}

function leverOn(
  workshop: PomWorkshop,
  pom: Pom,
  written: Coordinates,
  context: Context,
  artifact: ModuleVersion,
): Lever | undefined {
  const property = propertyIn(written.version, context);
  if (property) return propertyLever(workshop, property, context, artifact);
  if (pom.path === undefined || written.version === undefined || /^\$\{(?:project\.)?parent\./.test(written.version))
    return undefined;
  const role = written === pom.parent ? "the parent " : "";
  return {
    artifact,
    what: `the version of ${role}${nameOfModule(artifactOf(written, context.expand))}`,
    pull: (to) =>
      edit(workshop, pom.path, (text) => replaceText(text, written.start, ["version"], inStyleOf(written.version, to))),
  };
}

function propertyLever(workshop: PomWorkshop, name: string, context: Context, artifact: ModuleVersion): Lever {
  const { config, options } = workshop.reactor;
  const { pom, section } = context.sections.find((each) => each.section.properties.has(name)) ?? {};
  const old = context.expand(`\${${name}}`);
  function pull(to: string): Promise<TextEdit | undefined> {
    const value = inStyleOf(old, to);
    if (options.properties.has(name))
      return edit(workshop, config, (text) => replaceOption(text, name, old ?? "", value));
    if (pom?.path !== undefined && section) {
      return edit(workshop, pom.path, (text) => replaceText(text, section.start, ["properties", name], value));
    }
    return edit(workshop, highestOwn(context).path, (text) =>
      insertUnder(text, ["properties"], [`<${name}>${value}</${name}>`]),
    );
  }
  return { artifact, what: `the property ${name}`, pull };
}

function replaceOption(text: string, name: string, old: string, value: string): Replacement | undefined {
  const options = text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
  const found = [...options.matchAll(/(?:-D|\s|=|["'])([\w.-]{1,200})=["']?/g)].findLast(
    (match) => match[1]?.replace(/^-D/, "") === name,
  );
  const start = found && found.index + found[0].length;
  return start && text.startsWith(old, start) ? { start, end: start + old.length, text: value } : undefined;
}

/** A pin stays a pin, and a range a range: its upper bound is kept, or else moves to the end of the new series. */
function inStyleOf(old: string | undefined, to: string): string {
  if (!old || !rangeOf(old)) return to;
  if (soleVersionIn(old)) return `[${to}]`;
  const upper = old.slice(old.lastIndexOf(",") + 1).trim();
  const [major = "0", minor = "0"] = to.match(/\d+/g) ?? [];
  const isAbove = upper.length === 1 || maven.compare(upper.slice(0, -1), to) > 0;
  return `[${to},${isAbove ? upper : `${major}.${Number(minor) + 1})`}`;
}

async function edit(
  workshop: PomWorkshop,
  path: string | undefined,
  find: (text: string) => Replacement | undefined,
): Promise<TextEdit | undefined> {
  const splice = path === undefined ? undefined : find(await workshop.read(path));
  return splice && { path: path ?? "", ...splice };
}
