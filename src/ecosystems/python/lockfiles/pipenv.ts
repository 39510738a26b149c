import type { Diagnostic } from "../../../model/diagnostic.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { isTable, listOf, numberOf, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { readJson } from "../../../syntax/json.ts";
import { unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { readManifest } from "../../sibling-manifest.ts";
import { isLocalFolder } from "../addresses.ts";
import { noteExtras } from "../locked-extras.ts";
import { categoryScope, readPipfile } from "../manifests/pipfile.ts";
import { pinnedVersion } from "../requirement.ts";
import { lockGraph } from "./graph.ts";
import { type LockedPackage, traitsOf } from "./locked.ts";

const WHAT = "a Pipenv lockfile";
const LATEST_SPEC = 6;

/** Pipfile.lock. It has no edges, so the Pipfile only tells which packages are direct. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const { value: lock, lineOf } = readJson(file.text);
  if (!isTable(lock) || !(lock.default || lock.develop)) throw wrongShape(WHAT, 'it has no "default" or "develop"', 1);
  const meta = tableOf(lock._meta);
  const spec = meta["pipfile-spec"];
  if (numberOf(spec) > LATEST_SPEC) throw unsupportedVersion(spec, `1 to ${LATEST_SPEC}`, lineOf(meta, "pipfile-spec"));
  const diagnostics: Diagnostic[] = [];
  const project = await readManifest(file, "Pipfile", readPipfile, diagnostics);
  const indexes = new Map(listOf(meta.sources).map((source) => [tableOf(source).name, tableOf(source).url]));
  const locked = Object.entries(lock).flatMap(([category, packages]) => {
    if (category === "_meta" || (!isTable(packages) && category !== "default" && category !== "develop")) return [];
    if (!isTable(packages)) throw wrongShape(WHAT, `"${category}" is not an object`, lineOf(lock, category));
    return Object.entries(packages).map(([name, value]): LockedPackage => {
      const { version = value, path, file: url, hashes, git, index } = tableOf(value);
      const location = textOf(path ?? url);
      const folder = location !== undefined && isLocalFolder(location) ? location : undefined;
      const isPrivate = project?.isPrivate(normalisePep503(name));
      return {
        name,
        version: pinnedVersion(textOf(version)),
        line: lineOf(packages, name),
        folder,
        scope: categoryScope(category),
        dependencies: [],
        files: textsOf([location]),
        traits: traitsOf(listOf(hashes), url ?? indexes.get(index), { git, isPrivate }),
      };
    });
  });
  const entries = Object.values(lock).flatMap((packages) => Object.entries(tableOf(packages)));
  noteExtras(
    file,
    entries.map(([name, value]) => ({ name, extras: textsOf(tableOf(value).extras) })),
    "held",
  );
  return { ...lockGraph(locked, project?.wanted), diagnostics };
}
