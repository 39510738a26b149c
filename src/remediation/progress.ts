import { loadOrdering } from "../ecosystems/package-types.ts";
import { groupBy } from "../model/collections.ts";
import type { Finding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Package } from "../model/package.ts";
import { placeKey, splitOwnPurl } from "../model/release.ts";
import type { Report } from "../model/report.ts";
import type { Violation } from "../model/violation.ts";
import { crossesMajor } from "../versions/ordering.ts";
import { fileKindOf } from "./managers.ts";

/** Whether some flaw that the fix is for is gone from its package, wherever that is listed now. */
export function isCleared({ purl, name, file, clears }: Fix, before: Report, after: Report): boolean {
  const project = before.packages.find((one) => one.purl === purl && one.file === file)?.project ?? file;
  const known = new Set(before.packages.flatMap((one) => ((one.project ?? one.file) === project ? one.purl : [])));
  const remains = ({ package: owner }: Finding): boolean =>
    (owner.project ?? owner.file) === project &&
    (owner.purl === purl || (owner.name === name && !known.has(owner.purl)));
  const left = new Set(after.findings.filter(remains).map(({ id }) => id));
  return clears.some((id) => !left.has(id));
}

/** The version that has taken the place of the fix's, which a package manager may have chosen. */
export function versionAfter(
  { name, file, from, to: planned }: Fix,
  before: Report,
  after: Report,
): Pick<Fix, "to" | "crossesMajor"> {
  const versionsIn = ({ packages }: Report): string[] =>
    packages.flatMap((one) => (one.name === name && one.file === file ? one.version : []));
  const [old, now] = [versionsIn(before), versionsIn(after)];
  const to = now.find((one) => one === planned) ?? now.find((one) => !old.includes(one)) ?? now.at(-1) ?? null;
  return { to, crossesMajor: to !== null && crossesMajor(from, to) };
}

/** What `after` has made worse. A project that is seen less may only seem to be fixed. */
export async function harmIn(before: Report, after: Report, isOffline: boolean): Promise<string | undefined> {
  const errors = new Set(before.diagnostics.map(({ code, file }) => `${code} ${file}`));
  const error = after.diagnostics.find(({ level, code, file }) => level === "error" && !errors.has(`${code} ${file}`));
  if (error) return `the scan after it failed: ${error.message}`;
  return blockerIn(before, after) ?? gapIn(before, after, isOffline) ?? downgradeIn(before, after);
}

function blockerIn(before: Report, after: Report): string | undefined {
  const keyOf = ({ id, package: { name, file, project = file } }: Finding): string => `${id} ${name} ${project}`;
  const bad = ({ findings }: Report): Finding[] =>
    findings.filter(({ status, malicious }) => status === "blocking" || malicious);
  const known = groupBy(bad(before), keyOf);
  const [added] =
    [...groupBy(bad(after), keyOf)].find(([key, all]) => all.length > (known.get(key)?.length ?? 0))?.[1] ?? [];
  if (added) return `it brings in ${added.package.name} ${added.package.version}, which ${added.id} blocks`;

  const placeOf = (one: Violation): string => `${one.rule} ${placeKey(one.package)}`;
  const broken = new Set(before.violations.map(placeOf));
  const breach = after.violations.find((one) => one.status === "blocking" && !broken.has(placeOf(one)));
  return (
    breach && `it brings in ${breach.package.name} ${breach.package.version}, which the rule ${breach.rule} blocks`
  );
}

function gapIn(before: Report, after: Report, isOffline: boolean): string | undefined {
  const lockfiles = new Set(
    after.files.filter(({ format }) => "locker" in (fileKindOf(format) ?? {})).map(({ path }) => path),
  );
  // A scan resolves what a lockfile lacks, and can pass where a frozen install would not.
  const unlocked = newPackages(before, after).find(({ project = "", replaces }) => lockfiles.has(project) && !replaces);
  if (unlocked) return `it leaves ${unlocked.project} out of step with its manifest`;

  const whole = new Set(before.projects.filter(({ coverage }) => coverage === "complete").map(({ path }) => path));
  // No cache holds the metadata of a release that was never installed.
  const lost = after.projects.find(
    ({ path, coverage }) => coverage !== "complete" && whole.has(path) && (lockfiles.has(path) || !isOffline),
  );
  return lost && `it leaves ${lost.path} seen only in part: ${lost.reasons[0]}`;
}

function newPackages(before: Report, after: Report): Package[] {
  const known = new Set(before.packages.map(placeKey));
  return after.packages.filter((one) => !known.has(placeKey(one)));
}

/** Compares what each dependent gets. One that has itself moved may ask for anything. */
async function downgradeIn(before: Report, after: Report): Promise<string | undefined> {
  for (const file of new Set(newPackages(before, after).map((one) => one.file))) {
    const given = (report: Report): Map<string, { to: string }[]> =>
      groupBy(
        report.edgesOf(file),
        ({ from, to, alias, member }) => `${from} ${member} ${alias} ${splitOwnPurl(to).name}`,
      );
    const old = given(before);
    for (const [key, edges] of given(after)) {
      for (const { to } of edges) {
        const { name, version } = splitOwnPurl(to);
        const ordering = await loadOrdering(to.slice("pkg:".length, to.indexOf("/")));
        const were = (old.get(key) ?? []).map((edge) => splitOwnPurl(edge.to).version);
        if (
          ordering?.isValid(version) &&
          were.length > 0 &&
          were.every((one) => ordering.isValid(one) && ordering.compare(version, one) < 0)
        ) {
          return `it takes ${name} down from ${were[0]} to ${version}`;
        }
      }
    }
  }
  return undefined;
}
