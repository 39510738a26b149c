import * as v from "valibot";
import { parseJson } from "../../model/json.ts";
import { releaseOf } from "../../model/release.ts";
import { validate } from "../../model/validation.ts";
import { wrongShape } from "../../syntax/problems.ts";
import type { ArtifactFile, Contents } from "../artifact.ts";

const Deps = v.object({
  targets: v.optional(v.record(v.string(), v.record(v.string(), v.record(v.string(), v.unknown()))), {}),
  libraries: v.optional(v.record(v.string(), v.object({ type: v.string() })), {}),
});
const ASSETS = ["runtime", "runtimeTargets", "native", "resources"];

/** What a published .NET application loads. */
export async function readDeps(file: ArtifactFile): Promise<Contents> {
  const deps = parseJson(await file.text());
  // Other tools use this ending too.
  if (deps !== undefined && !("libraries" in Object(deps))) return {};
  const { targets, libraries } = validate(Deps, deps, (problem) => wrongShape("a .NET deps.json", problem));
  const packages = Object.entries(libraries).flatMap(([id, { type }]) => {
    const [name = "", version] = id.replace(/^runtimepack\./, "").split("/");
    const uses = Object.values(targets)
      .map((target) => target[id])
      .filter((use) => use !== undefined);
    // A package that the runtime has superseded stays in the list, and none of its files is shipped.
    const isEmpty = uses.length > 0 && !uses.some((use) => ASSETS.some((kind) => kind in use));
    const isSuperseded = isEmpty && /^(?:System|Microsoft|runtime)\./.test(name);
    const isPackage = type === "package" || type === "runtimepack";
    return isPackage && version && !isSuperseded ? [{ release: releaseOf("nuget", name, version) }] : [];
  });
  return { packages };
}
