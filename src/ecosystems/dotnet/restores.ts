import { remember, uniqueBy } from "../../model/collections.ts";
import { nearest } from "./frameworks.ts";
import { unreadable } from "./msbuild/evaluation.ts";
import type { MsBuildFiles } from "./msbuild/files.ts";
import type { EvaluationGap } from "./msbuild/items.ts";
import { DEFAULT_VARIANT, looksAlike, type Variant, variantsOf } from "./msbuild/variants.ts";
import { buildOf, type FrameworkTarget } from "./project.ts";

/** One graph that NuGet would work out. */
export interface Restore {
  readonly root: FrameworkTarget;
  /** The projects that flow into it, by path. */
  readonly projects: ReadonlyMap<string, FrameworkTarget>;
}

export interface RestorePlan {
  /** For each way to build the project, a restore for each of its frameworks. Restores that are alike are one object. */
  readonly variants: readonly (readonly Restore[])[];
  readonly gaps: readonly EvaluationGap[];
  /** Every file that has a say. */
  readonly inputs: ReadonlySet<string>;
}

const MAX_VARIANTS = 128;

/** What a project restores in each way that it can be built, since any of them may be what ships. */
export function planOf(files: MsBuildFiles, path: string): RestorePlan {
  const offers = uniqueBy(buildOf(files, path, DEFAULT_VARIANT).offers, String);
  const tried: { variant: Variant; asked: Set<string> }[] = [];
  const known = new Map<string, Restore>();
  const variants: Restore[][] = [];
  const gaps = new Set<EvaluationGap>();
  const inputs = new Set<string>();

  function restoreOf(root: FrameworkTarget, variant: Variant, asked: Set<string>): Restore {
    const projects = new Map<string, FrameworkTarget>();
    const pending = root.isRestored ? [root] : [];
    for (const target of pending) {
      for (const gap of target.gaps) gaps.add(gap);
      for (const reference of target.projects) {
        if (projects.has(reference.path) || (reference.isPrivate && target !== root)) continue;
        try {
          const build = buildOf(files, reference.path, variant);
          const chosen = nearest(root.framework, build.targets) ?? build.targets[0];
          for (const question of build.asked) asked.add(question);
          if (chosen) projects.set(reference.path, chosen);
          if (chosen?.isRestored) pending.push(chosen);
        } catch (error) {
          gaps.add(unreadable(reference.path, error));
          inputs.add(reference.path);
        }
      }
    }
    for (const target of [root, ...projects.values()]) for (const input of target.imported) inputs.add(input);
    if (!root.isRestored) for (const gap of root.gaps) if (!gap.isOutside) gaps.add(gap);
    const signature = pending.map((target) => target.signature).join("\n");
    return remember(known, signature, () => ({ root, projects }));
  }

  let isCut = offers.length > MAX_VARIANTS;
  for (const variant of variantsOf(offers.slice(0, MAX_VARIANTS))) {
    if (tried.some((one) => looksAlike(one.variant, variant, one.asked))) continue;
    isCut ||= tried.length === MAX_VARIANTS;
    if (tried.length === MAX_VARIANTS) break;
    const build = buildOf(files, path, variant);
    const asked = new Set(build.asked);
    variants.push(build.targets.map((root) => restoreOf(root, variant, asked)));
    tried.push({ variant, asked });
  }
  const reason = `it can be built in more ways than the limit of ${MAX_VARIANTS}`;
  if (isCut) gaps.add({ file: path, line: 1, name: "Configurations", reason });
  return { variants, inputs, gaps: uniqueBy(gaps, ({ file, line, name }) => `${file} ${line} ${name}`) };
}
