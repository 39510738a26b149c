import { packageKey } from "../ecosystems/package-types.ts";
import { groupBy, uniqueBy } from "../model/collections.ts";
import { formatPlace } from "../model/diagnostic.ts";
import type { Inventory, Package, Unversioned } from "../model/package.ts";
import { projectsByFile } from "../model/project.ts";
import { purlOf, releaseOf } from "../model/release.ts";
import type { Breach } from "../model/violation.ts";
import { type Denial, selects } from "./policy.ts";

/** Like malware, a denied package counts in any scope, and whether or not the base has it. */
export function denied(inventory: Inventory, denials: readonly Denial[]): Breach[] {
  if (denials.length === 0) return [];
  const byName = groupBy(denials, (denial) => packageKey(denial.package));
  return [...inventory.packages, ...withNoRelease(inventory)].flatMap((dependency): Breach[] => {
    const denial = byName.get(packageKey(dependency))?.find((each) => selects(each.package, dependency));
    if (!denial) return [];
    const remedy = denial.package.version === null ? "Remove it" : "Move to another version";
    const message = `${remedy}, since ${formatPlace(denial)} denies it: ${denial.reason}`;
    return [{ rule: "deny", package: dependency, message }];
  });
}

/** A range or a URL gives no release to look up, but its name is enough to deny it. */
function withNoRelease({ packages, unchecked, unversioned = [], projects }: Inventory): Package[] {
  const projectOf = projectsByFile(projects);
  const named = unchecked.flatMap(({ name, file, line, project, missingLockfile, baseImage }): Unversioned | [] => {
    const type = projectOf.get(project ?? file)?.ecosystem;
    return !type || missingLockfile || baseImage ? [] : { type, name, file, line, project };
  });
  const keyOf = (one: Unversioned): string => `${packageKey(one)} ${one.file}`;
  const listed = new Set(packages.map(keyOf));
  return uniqueBy([...named, ...unversioned], keyOf)
    .filter((one) => !listed.has(keyOf(one)))
    .map((one) => {
      const release = releaseOf(one.type, one.name, "");
      return { ...one, ...release, purl: purlOf(one.type, one.name), scope: "unknown", relation: "unknown" };
    });
}
