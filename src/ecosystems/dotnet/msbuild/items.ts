import type { GateError } from "../../../model/errors.ts";
import { unescapeAscii } from "../../../model/text.ts";
import { excerpt } from "../../../syntax/problems.ts";
import type { XmlElement } from "../../../syntax/xml.ts";
import { both, holds, type Truth } from "./conditions.ts";
import { expand } from "./expansion.ts";
import { matches } from "./files.ts";
import { type EvaluationContext, UNKNOWN } from "./functions.ts";

/** A value, and where it is written. */
export interface Assignment {
  readonly value: string;
  readonly file: string;
  readonly element: XmlElement;
  /** Set when it is an attribute of `element`, and not its text. */
  readonly attribute?: string | undefined;
  /** The property that it only repeats. */
  readonly source?: Assignment | undefined;
}

export interface Item {
  /** In lower case, as are the names of its metadata. */
  readonly type: string;
  readonly name: string;
  readonly file: string;
  readonly element: XmlElement;
  readonly metadata: Map<string, Assignment>;
  /** Whether a real build has it for certain. */
  readonly isSure: boolean;
  /** It or its group has a condition. */
  readonly isConditional: boolean;
}

/** Something that may decide what is restored, and that could not be followed. */
export interface EvaluationGap {
  readonly file: string;
  readonly line: number;
  readonly name: string;
  readonly reason: string;
  readonly error?: GateError;
  /** Only whether an item applies is open. */
  readonly isCondition?: boolean;
  /** A lockfile holds what it stands for. */
  readonly isSdk?: boolean;
  /** It is about a file that the repository doesn't hold. */
  readonly isOutside?: boolean;
}

export interface ItemGroup {
  readonly element: XmlElement;
  readonly file: string;
  readonly here: EvaluationContext;
  /** Whether the conditions around it hold. */
  readonly outer: Truth;
}

const TYPES = /^(?:(?:global)?packagereference|packageversion|packagedownload|projectreference|frameworkreference)$/i;
const METADATA = /^(?:version|versionoverride|privateassets|referenceoutputassembly|isaspireprojectresource)$/i;

/** Whether a restore looks at such items. */
export function isItemType(name: string): boolean {
  return TYPES.test(name);
}

/** For text that is nothing but `$(Name)`. */
export function propertyRepeatedBy(text: string, properties: ReadonlyMap<string, Assignment>): Assignment | undefined {
  return properties.get(/^\$\(([\w-]+)\)$/.exec(text.trim())?.[1]?.toLowerCase() ?? "");
}

/** The items that a restore looks at, after every `Include`, `Update` and `Remove`. */
export function evaluateItems(
  groups: readonly ItemGroup[],
  properties: ReadonlyMap<string, Assignment>,
  projectFolder: string,
  gaps: EvaluationGap[],
): Item[] {
  let items: Item[] = [];
  const definitions = new Map<string, [string, Assignment][]>();

  function metadataOf(element: XmlElement, { file, here }: ItemGroup): [string, Assignment][] {
    const setting = (raw: string, holder: XmlElement, truth: Truth, attribute?: string): Assignment => {
      const source = propertyRepeatedBy(raw, properties);
      return { value: truth ? expand(raw, here).trim() : UNKNOWN, file, element: holder, attribute, source };
    };
    const found: [string, Assignment][] = [];
    for (const [name, raw] of Object.entries(element.attributes))
      if (METADATA.test(name)) found.push([name.toLowerCase(), setting(raw, element, true, name)]);
    for (const child of element.children) {
      const truth = METADATA.test(child.name) && holds(child.attributes.Condition, here, projectFolder);
      if (truth !== false) found.push([child.name.toLowerCase(), setting(child.text, child, truth)]);
    }
    return found;
  }

  function namesIn(list: string | undefined, here: EvaluationContext): string[] {
    return expand(list ?? "", here)
      .split(";")
      .flatMap((part) => {
        const type = /^@\((\w+)\)$/.exec(part.trim())?.[1]?.toLowerCase() ?? "";
        if (isItemType(type)) return items.filter((item) => item.type === type).map(({ name }) => name);
        return /[@%]\(/.test(part) ? UNKNOWN : unescapeAscii(part.trim()) || [];
      });
  }

  function apply(element: XmlElement, group: ItemGroup, truth: Truth): void {
    const { Include, Update, Remove, Exclude } = element.attributes;
    const { file, here } = group;
    const type = element.name.toLowerCase();
    const metadata = metadataOf(element, group);
    const names = namesIn(Include ?? Update ?? Remove, here);
    const isNamed = (item: Item): boolean => item.type === type && names.some((name) => matches(name, item.name));
    const isComputed = names.some((name) => name.includes(UNKNOWN));
    const matters = Update === undefined || metadata.some(([key]) => key.startsWith("version"));
    if (matters && (isComputed || (!truth && (Include !== undefined || items.some(isNamed))))) {
      const reason = isComputed ? "its name is computed" : "its condition takes a real build to decide";
      gaps.push({
        file,
        line: element.line,
        name: excerpt(Include ?? Update ?? Remove ?? ""),
        reason,
        isCondition: !isComputed && Include !== undefined,
      });
    }
    if (Include !== undefined) {
      const isConditional = [element, group.element].some(({ attributes }) => attributes.Condition);
      const excluded = namesIn(Exclude, here);
      for (const name of new Set(names)) {
        if (name.includes(UNKNOWN) || excluded.some((pattern) => matches(pattern, name))) continue;
        const all = new Map([...(definitions.get(type) ?? []), ...metadata]);
        items.push({ type, name, file, element, metadata: all, isSure: truth === true, isConditional });
      }
    } else if (Update !== undefined) {
      for (const item of truth ? items.filter(isNamed) : []) for (const pair of metadata) item.metadata.set(...pair);
    } else if (truth) items = items.filter((item) => !isNamed(item));
  }

  const isDefinition = ({ element }: ItemGroup): boolean => element.name === "ItemDefinitionGroup";
  for (const group of [...groups.filter(isDefinition), ...groups.filter((one) => !isDefinition(one))]) {
    const elements = group.element.children.filter(({ name }) => isItemType(name));
    const truthOf = ({ attributes }: XmlElement): Truth => holds(attributes.Condition, group.here, projectFolder);
    const outer = elements.length > 0 && both(group.outer, truthOf(group.element));
    for (const element of outer === false ? [] : elements) {
      const [truth, type] = [both(outer, truthOf(element)), element.name.toLowerCase()];
      if (truth !== false && !isDefinition(group)) apply(element, group, truth);
      else if (truth) definitions.set(type, [...(definitions.get(type) ?? []), ...metadataOf(element, group)]);
    }
  }
  return items;
}
