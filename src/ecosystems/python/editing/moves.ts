import { mapBounded } from "../../../model/concurrency.ts";
import { codeOf } from "../../../model/errors.ts";
import { normalisePep503, splitOwnPurl } from "../../../model/release.ts";
import { withoutLocalLabel } from "../../../versions/local.ts";
import type { Move } from "../../editor.ts";
import type { SourceFile } from "../../parser.ts";
import type { RegistryFetch } from "../../registry.ts";
import type { Declaration, PythonProject } from "../project.ts";
import { pinnedVersion, type Requirement } from "../requirement.ts";
import { offersOf } from "../resolving/offers.ts";
import { planOf } from "../resolving/plan.ts";
import { type Selection, solve } from "../resolving/solver.ts";
import { allows } from "../specifiers.ts";

/** Where a declared package goes. */
export interface PackageMove {
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

/**
 * The other packages that must move for the install to succeed, each to its lowest release that will do and is not
 * blocked. Undefined when none will. With no index to ask, nothing is known to be in the way.
 */
export async function companions(
  project: PythonProject,
  file: SourceFile,
  fetch: RegistryFetch,
  move: Move,
): Promise<PackageMove[] | undefined> {
  const { package: target, to, paths } = move;
  const declared = [...project.wanted, ...project.constraints];
  const names = new Set(declared.map(({ name }) => normalisePep503(name)));
  const current = new Map([
    ...declared.flatMap(({ name, range }) =>
      pinnedVersion(range) ? [[normalisePep503(name), pinnedVersion(range) ?? ""] as const] : [],
    ),
    ...paths
      .flat()
      .map(splitOwnPurl)
      .filter(({ name }) => names.has(name))
      .map(({ name, version }) => [name, version] as const),
  ]);
  const avoided: Requirement[] = [];

  async function attempt(free: ReadonlyMap<string, string>, isMoved: boolean): Promise<Selection | undefined> {
    const loosen = <One extends Declaration>(one: One): One => {
      const name = normalisePep503(one.name);
      const from = name === target.name && isMoved ? target.version : free.get(name);
      if (from === undefined || !allows(one.range, from)) return one;
      return { ...one, range: name === target.name ? `==${to}` : `>=${withoutLocalLabel(from)}` };
    };
    const own = { name: target.name, extras: [], range: `==${to}`, line: 1, scope: target.scope };
    const wanted = [...(isMoved ? [own] : []), ...project.wanted.map((one) => loosen({ ...one, isLocked: false }))];
    const loose = {
      ...project,
      wanted,
      constraints: project.constraints.map(loosen),
      overrides: project.overrides.map(loosen),
    };
    const { catalogue, rules, roots } = await planOf(
      loose,
      file,
      fetch,
      new Map([...current].map(([name, from]) => [name, [from]])),
    );
    const constraints = [...rules.constraints, ...avoided];
    const offers = offersOf(catalogue, { ...rules, constraints, lowest: new Set(free.keys()) });
    const solution = await solve(offers, roots).catch((error: unknown) => {
      if (codeOf(error) !== "resolution-limit") throw error;
    });
    return solution && solution.conflict === undefined ? solution : undefined;
  }

  // A project that didn't install before can't show what the move breaks.
  if (!(await attempt(new Map(), false))) return [];
  for (;;) {
    const solution = await attempt(current, true);
    if (!solution) return undefined;
    const moves = [...current].flatMap(([name, from]) => {
      const version = solution.choices.get(name)?.release.version ?? from;
      return name === target.name || allows(`==${withoutLocalLabel(from)}`, version)
        ? []
        : [{ name, from, to: version }];
    });
    const more = (await mapBounded(moves, (step) => avoidanceOf(step, move, project))).flat();
    if (more.length === 0) return moves;
    avoided.push(...more);
  }
}

/** For a move to a release that is blocked, a constraint that leads past it. */
async function avoidanceOf({ name, to }: PackageMove, move: Move, project: PythonProject): Promise<Requirement[]> {
  if ((await move.firstClear(name, [to])) === to) return [];
  const clear = await move.firstClear(name, await move.usable(name, to, project.isPrivate(name)));
  const blocked = withoutLocalLabel(to);
  return [{ name, extras: [], range: clear ? `!=${blocked},>=${withoutLocalLabel(clear)}` : `<${blocked}` }];
}
