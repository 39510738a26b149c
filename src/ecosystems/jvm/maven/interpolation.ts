import type { ModuleVersion } from "../modules.ts";
import type { Pom, PomSection } from "./pom.ts";
import { type Options, SYSTEM_PROPERTIES } from "./profiles.ts";

export type Expand = (text: string | undefined) => string | undefined;

// Properties that refer to each other can go round in a circle, or double in length at each step.
const MAX_ROUNDS = 16;
const MAX_LENGTH = 1024;

/** Fills in each `${…}` that a POM and its `sections` define. */
export function expander(pom: Pom, sections: readonly PomSection[], options: Options): Expand {
  function fieldOf(name: string): string | undefined {
    const [, ofParent, field] = /^(parent\.)?(groupId|artifactId|version)$/.exec(name) ?? [];
    return field && (ofParent ? pom.parent : pom)?.[field as keyof ModuleVersion];
  }
  function valueOf(whole: string, name: string): string {
    const value =
      (/^(?:project|pom)\./.test(name) ? fieldOf(name.slice(name.indexOf(".") + 1)) : undefined) ??
      options.properties.get(name) ??
      sections.find(({ properties }) => properties.has(name))?.properties.get(name) ??
      SYSTEM_PROPERTIES.get(name) ??
      fieldOf(name);
    return value === undefined || value.length > MAX_LENGTH ? whole : value;
  }
  return (text) => {
    let result = text;
    for (let round = 0; round < MAX_ROUNDS && result?.includes("${") && result.length <= MAX_LENGTH; round++) {
      result = result.replace(/\$\{([^${}]+)\}/g, valueOf);
    }
    return result || undefined;
  };
}
