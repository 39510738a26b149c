import { isFromKernel, systemFacts } from "../ecosystems/system-release.ts";
import type { Advisory } from "../model/advisory.ts";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, errorDiagnostic } from "../model/diagnostic.ts";
import type { Flaw } from "../model/finding.ts";
import type { Release } from "../model/package.ts";
import { isSystemType } from "../model/release.ts";
import { plural, truncate } from "../model/text.ts";

/** Why a flaw of an OS package is nothing that a rebuild could or should fix. */
export function sparingOf(release: Release, advisory: Advisory): Pick<Flaw, "spared"> {
  if (!isSystemType(release.type) || advisory.malicious) return {};
  if (isFromKernel(release)) return { spared: "kernel" };
  if (advisory.informational === "unimportant") return { spared: "unimportant" };
  return advisory.fixedVersion === null && !advisory.isFixUnknown ? { spared: "unfixed" } : {};
}

/** A whole operating system that went unchecked is no gap that a pass could carry. */
export function uncoveredSystems(releases: readonly Release[], unchecked: ReadonlyMap<string, string>): Diagnostic[] {
  const packages = releases.filter(({ type }) => isSystemType(type));
  return [...groupBy(packages, (release) => systemFacts(release).distro)].flatMap(([distro, own]) => {
    if (distro === undefined || !own.every(({ purl }) => unchecked.has(purl))) return [];
    const reason = unchecked.get(own[0]?.purl ?? "");
    const message = `No source covers ${truncate(distro, 60)}, so ${plural(own.length, "OS package")} went unchecked: ${reason}.`;
    return errorDiagnostic("unsupported-distribution", message);
  });
}
