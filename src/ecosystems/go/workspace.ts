import { folderOf, foldersUpFrom, joinTreePath, relativeToFile } from "../../files/paths.ts";
import { memoryByOwner } from "../../model/collections.ts";
import { mapBounded } from "../../model/concurrency.ts";
import { GateError, messageOf } from "../../model/errors.ts";
import type { SourceFile } from "../parser.ts";
import { type GoModule, type ModuleRequirement, type Replacements, readGoModule } from "./module.ts";

/** What a go.work file changes for a module that it uses. Paths are relative to that module. */
export interface GoWorkspace {
  readonly path: string;
  readonly toolchain: ModuleRequirement | undefined;
  /** The one that wins comes first. */
  readonly replacements: readonly Replacements[];
}

/** By scan, then by path in the tree. */
const rememberModule = memoryByOwner<string, Promise<GoModule | undefined>>();

/** Go takes the nearest go.work. Undefined when there is none, or when it doesn't use this module. */
export async function readWorkspace(file: SourceFile, own: GoModule): Promise<GoWorkspace | undefined> {
  const here = folderOf(file.path);
  for (const folder of foldersUpFrom(here)) {
    const path = relativeToFile(file, joinTreePath(folder, "go.work"));
    const work = await readWorkFile(file, path);
    if (!work) continue;
    const used = work.used.map((spelled) => joinTreePath(folder, spelled.replaceAll("\\", "/")));
    if (!used.includes(here)) return undefined;
    const others = used.filter((other) => other !== here && !other.startsWith(".."));
    const members = await mapBounded(others, async (other) => {
      const goMod = relativeToFile(file, joinTreePath(other, "go.mod"));
      return { goMod, module: await readMember(file, goMod) };
    });
    const firstParty: Replacements = new Map(members.map(({ module }) => [module?.name ?? "", null]));
    const theirs = members.flatMap(({ goMod, module }) => (module ? placedIn(goMod, module) : []));
    const toolchain = work.toolchain && { ...work.toolchain, file: path };
    return { path, toolchain, replacements: [firstParty, placedIn(path, work), own.replaced, ...theirs] };
  }
  return undefined;
}

async function readWorkFile(file: SourceFile, path: string): Promise<GoModule | undefined> {
  try {
    const text = await file.readSibling(path);
    const work = text === undefined ? undefined : readGoModule(text, "go.work");
    const [odd] = work?.listing.unchecked ?? [];
    if (odd) throw new GateError("invalid-syntax", `Its line ${odd.line} is not understood.`);
    return work;
  } catch (error) {
    const message = `${path} may replace its modules, and can't be read. ${messageOf(error)}`;
    throw new GateError(error instanceof GateError ? error.code : "invalid-syntax", message, { line: 1 });
  }
}

/** One that is broken is reported under its own name. */
function readMember(file: SourceFile, path: string): Promise<GoModule | undefined> {
  return rememberModule(file.scan, joinTreePath(folderOf(file.path), path), () =>
    file
      .readSibling(path)
      .then((text) => readGoModule(text ?? ""))
      .catch(() => undefined),
  );
}

function placedIn(file: string, { replaced }: GoModule): Replacements {
  return new Map([...replaced].map(([key, built]) => [key, built && { ...built, file }]));
}
