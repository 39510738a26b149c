import { type Diagnostic, errorDiagnostic } from "../../model/diagnostic.ts";
import type { Place } from "../../model/errors.ts";
import { someOf } from "../../model/text.ts";
import { excerpt } from "../../syntax/problems.ts";
import type { Missing } from "../registry.ts";
import type { Miss } from "../resolution.ts";

export interface Module {
  readonly groupId: string;
  readonly artifactId: string;
}

export interface ModuleVersion extends Module {
  readonly version: string;
}

/** A parent or BOM that can't be had. */
export interface UnreadPom {
  readonly artifact: ModuleVersion;
  readonly why: Missing;
}

export function nameOfModule({ groupId, artifactId }: Partial<Record<keyof Module, string | undefined>>): string {
  return `${groupId}:${artifactId}`;
}

export function moduleNamed(name: string): Module {
  const [groupId = "", artifactId = ""] = name.split(":");
  return { groupId, artifactId };
}

export function labelOf(artifact: ModuleVersion): string {
  return excerpt(`${nameOfModule(artifact)}:${artifact.version}`);
}

/** Each exclusion is `group:artifact`, where either may be `*`. */
export function isExcludedBy(exclusions: readonly string[], name: string): boolean {
  if (exclusions.length === 0) return false;
  const { groupId, artifactId } = moduleNamed(name);
  return [name, `${groupId}:*`, `*:${artifactId}`, "*:*"].some((spelling) => exclusions.includes(spelling));
}

export function missesOf(gaps: readonly UnreadPom[], line: number): Miss[] {
  return gaps.map(({ artifact, why }) => ({ name: labelOf(artifact), line, answer: why }));
}

/** For a project whose versions come from parents or BOMs that can't be had. */
export function unknownVersionsError(gaps: readonly UnreadPom[], place: Place): Diagnostic {
  const remedy = gaps.some(({ why }) => why.missing === "unasked") ? "Use --resolve online, and if need be set" : "Set";
  const names = someOf(gaps.map(({ artifact }) => labelOf(artifact)));
  const message = `Its versions come from ${names}, which could not be read. ${remedy} EXPLOIT_GATE_MAVEN_URL to the repository that has it.`;
  return errorDiagnostic("unknown-versions", message, place);
}
