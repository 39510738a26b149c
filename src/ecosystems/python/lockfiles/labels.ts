import { uniqueBy } from "../../../model/collections.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { type DistributionFile, distributionAt } from "../addresses.ts";
import { pep440 } from "../versions.ts";
import type { LockedPackage } from "./locked.ts";

/** What an entry's files name, where that is another release than its label. */
export function byAddress(label: LockedPackage): LockedPackage[] {
  const { name = "", version = "", files = [] } = label;
  const stem = name.replaceAll("-", "_");
  const others = files
    .filter((file) => !isSpelledAs(file, stem, version))
    .flatMap((file) => distributionAt(file) ?? []);
  const isOwnName = (other: DistributionFile): boolean => normalisePep503(other.name) === normalisePep503(name);
  const foreign = others.filter((other) => !isOwnName(other) || pep440.compare(other.version, version) !== 0);
  if (foreign.length === 0) return [label];
  // A source archive can be called anything, so another name there does not disprove the label.
  const isDisproved = foreign.length === files.length && foreign.every((other) => other.tags || isOwnName(other));
  const releases = uniqueBy(foreign, (other) => `${normalisePep503(other.name)} ${other.version}`);
  const found = releases.map((other) => ({ ...label, name: other.name, version: other.version }));
  return isDisproved ? found : [label, ...found];
}

/** The quick test that nearly every file of a lockfile passes. */
function isSpelledAs(file: string, name: string, version: string): boolean {
  const start = file.lastIndexOf("/") + 1;
  const rest = file.slice(start + name.length);
  const isWheel = rest.endsWith(".whl");
  const spelled = file.slice(start, start + name.length);
  return (
    (isWheel ? rest.startsWith(`-${version}-`) && !spelled.includes("-") : rest === `-${version}.tar.gz`) &&
    (spelled === name || normalisePep503(spelled) === normalisePep503(name)) &&
    !/[#?%\\]/.test(file)
  );
}
