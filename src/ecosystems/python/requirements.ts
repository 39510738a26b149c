import { folderOf, joinTreePath, nameOf } from "../../files/paths.ts";
import { NOT_UNDERSTOOD, wrongShape } from "../../syntax/problems.ts";
import type { Parsed, SourceFile } from "../parser.ts";
import type { Registries } from "../registry.ts";
import { readRequirements, scopeByName } from "./manifests/pip-run.ts";
import type { PythonProject } from "./project.ts";
import { readInstructions } from "./requirements-syntax.ts";
import { installOf } from "./resolving/install.ts";

/** pip's requirements files. One gives all that its run installs, so a file that is only included adds nothing. */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  if (file.isIncluded) return includedPart(file);
  if (await isConstraints(file)) return { entries: [] };
  const project = await readRequirements(file);
  checkShape(file, project);
  // The files of a `requirements` folder lock the project around it.
  const members = nameOf(folderOf(file.path)) === "requirements" ? [".."] : [];
  const governs = governedBy(file, project);
  return { ...(await installOf(project, file, registries, { isRequirementsFile: true })), members, governs };
}

/** Without its includer's constraints a file resolves to other versions. A name may show that it is installed so. */
function governedBy(file: SourceFile, { constraints, includes }: PythonProject): string[] {
  if (constraints.length === 0) return [];
  const scope = scopeByName(file.path);
  return includes
    .map(({ path }) => path)
    .filter((path) => !/^requirements\.txt$|prod/i.test(nameOf(path)))
    .filter((path) => scope !== "development" || scopeByName(path) === scope);
}

/** Throws for one that is cut short, which its includer passed over. */
export function includedPart(file: SourceFile): Parsed {
  readInstructions(file.text);
  return { entries: [] };
}

/** A file such as requirements/constraints.txt installs nothing when a neighbour names it with `-c`. */
async function isConstraints(file: SourceFile): Promise<boolean> {
  if (!/constraint/i.test(nameOf(file.path))) return false;
  for (const folder of ["", "../"]) {
    for (const { name } of await file.listFolder(folder)) {
      const neighbour = joinTreePath(folderOf(file.path), folder, name);
      const text =
        neighbour !== file.path && /requirements.*\.(?:txt|in)$/.test(neighbour)
          ? await file.readSibling(folder + name).catch(() => undefined)
          : undefined;
      const paths = text?.match(/(?<=^(?:-c|--constraint)[ =]{0,9})[^\s=]+/gm) ?? [];
      if (paths.some((path) => joinTreePath(folderOf(file.path), folder, path) === file.path)) return true;
    }
  }
  return false;
}

function checkShape(file: SourceFile, { unchecked }: PythonProject): void {
  const foreign = unchecked.filter(
    ({ name, reason, file: other }) => !other && reason === NOT_UNDERSTOOD && !/^[\w.-]+ ?[=<>~]/.test(name),
  );
  if (foreign.length === 0 || foreign.length < readInstructions(file.text).length) return;
  const cause = "no line of it is a requirement. Exclude it if it is something else";
  throw wrongShape("a requirements file", cause, foreign[0]?.line);
}
