import * as v from "valibot";
import { parseJson } from "../../model/json.ts";
import { releaseOf } from "../../model/release.ts";
import { validate } from "../../model/validation.ts";
import { excerpt, NO_EXACT_VERSION, wrongShape } from "../../syntax/problems.ts";
import type { ArtifactFile, Contents } from "../artifact.ts";
import { isBranch } from "./versions.ts";

const Packages = v.array(
  v.object({ name: v.string(), version: v.string(), dist: v.nullish(v.object({ type: v.nullish(v.string()) })) }),
);
/** Composer 1 wrote the bare list. */
const Installed = v.union([Packages, v.object({ packages: Packages })]);

export async function readInstalled(file: ArtifactFile): Promise<Contents> {
  const installed = validate(Installed, parseJson(await file.text()), (problem) =>
    wrongShape("Composer's list of installed packages", problem),
  );
  const all = (Array.isArray(installed) ? installed : installed.packages).filter(({ dist }) => dist?.type !== "path");
  return {
    packages: all
      .filter(({ version }) => !isBranch(version))
      .map(({ name, version }) => ({ release: releaseOf("composer", name, version) })),
    unchecked: all
      .filter(({ version }) => isBranch(version))
      .map(({ name }) => ({ reason: `${excerpt(name)} has ${NO_EXACT_VERSION}` })),
  };
}
