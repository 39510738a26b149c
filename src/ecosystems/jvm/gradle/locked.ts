import { groupBy } from "../../../model/collections.ts";
import type { Package } from "../../../model/package.ts";
import type { Lock } from "../../parser.ts";
import { type GradleBuild, type GradleProject, projectsFrom } from "./build/model.ts";
import { versionOf } from "./build/notation.ts";
import { type Classpath, classpathsOf, isExcluded } from "./graph/classpaths.ts";
import type { GradleWant } from "./graph/components.ts";
import { type Management, managementOf } from "./graph/management.ts";
import { rewriterOf } from "./graph/rules.ts";
import { allows, gradle, isDynamic } from "./graph/versions.ts";
import { is } from "./script/values.ts";

/** The parts of a project's classpaths that its lockfiles don't satisfy, with the locked versions as constraints. */
export async function beyondLocks(
  build: GradleBuild,
  project: GradleProject,
  locks: readonly Lock[],
): Promise<Classpath[]> {
  const management = await managementOf(build, project);
  const locked = groupBy(
    locks.flatMap(({ packages }) => packages),
    ({ name }) => name,
  );
  return classpathsOf(build, project).flatMap((classpath) => unlockedPart(build, management, classpath, locked) ?? []);
}

function unlockedPart(
  build: GradleBuild,
  management: Management,
  classpath: Classpath,
  locked: ReadonlyMap<string, readonly Package[]>,
): Classpath | undefined {
  const rewrite = rewriterOf(build, classpath, management);
  const isLocking = projectsFrom(build.root).some(({ turnsOnLocking }) => turnsOnLocking);

  function satisfies({ wish, isForced }: GradleWant, { version, scope }: Package): boolean {
    const wanted = wish.strictly ?? wish.require;
    if (scope === "development" && classpath.scope === "production") return false;
    if (!wanted || allows(wanted, version)) return true;
    // Where locking is on, a locked version raises a lower one like any other request.
    const least = isDynamic(wanted) ? (/\d[\w.-]*/.exec(wanted)?.[0] ?? "0") : wanted;
    return isLocking && !isForced && !wish.strictly && gradle.compare(version, least) > 0;
  }

  const strict = new Set(
    classpath.wants.filter(({ wish, isForced }) => wish.strictly ?? isForced).map(({ name }) => name),
  );
  const hasEnforced = classpath.wants.some(({ platform }) => platform === "enforcedPlatform");
  const forces = new Map(
    classpath.configurations.flatMap((each) => each.forces).map(({ name, wish }) => [name, versionOf(wish)]),
  );
  const anchor = classpath.wants.find(({ declared }) => declared)?.declared;
  // What a script forces or manages moves a package that it doesn't declare.
  const forced = [...locked.keys()].flatMap((name): GradleWant | [] => {
    const source = management.of(name)?.source ?? forces.get(name);
    if (!anchor || !is(source, "text")) return [];
    return { name, wish: {}, excludes: [], declared: { ...anchor, name, spot: source.pieces[0]?.spot ?? anchor.spot } };
  });
  const stale = [...classpath.wants, ...forced].filter((asked) => {
    const want = rewrite(asked);
    const copies = locked.get(want.name) ?? [];
    if (want.project || isExcluded(classpath.excludes, asked) || classpath.project.replacements.has(want.name))
      return false;
    if (copies.length === 0) return !want.isConstraint;
    const isOverruled = !want.wish.strictly && !want.isForced && (hasEnforced || strict.has(want.name));
    // A constraint or force says nothing of scope.
    const asks =
      want.isConstraint || forced.includes(asked)
        ? copies.map((copy) => ({ ...copy, scope: classpath.scope }))
        : copies;
    return !asks.some((copy) => satisfies(isOverruled ? { ...want, wish: {} } : want, copy));
  });
  if (stale.length === 0) return undefined;
  const changed = new Set(stale.filter(({ wish }) => versionOf(wish)).map(({ name }) => name));
  const kept = [...locked.values()].flat().filter(({ name }) => !changed.has(name));
  const platforms = classpath.wants.filter((want) => (want.platform || want.isConstraint) && !stale.includes(want));
  const constraints = kept.map(({ name, version }) => ({
    name,
    wish: { require: version },
    excludes: [],
    isConstraint: true,
  }));
  // A new platform can move any dependency.
  const asked = stale.some(({ platform }) => platform)
    ? classpath.wants
    : [...stale.map((want) => ({ ...want, isConstraint: false })), ...platforms];
  return { ...classpath, wants: [...asked, ...constraints] };
}
