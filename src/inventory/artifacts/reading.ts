import type { ArtifactFile } from "../../ecosystems/artifact.ts";
import { bytesInMemory, openIn } from "../../files/bytes.ts";
import type { Image, ImageSource } from "../../files/image/image.ts";
import { mayBeTar } from "../../files/image/magic.ts";
import { joinTreePath, nameOf, relativeTreePath } from "../../files/paths.ts";
import type { FileTree, Workspace } from "../../files/tree.ts";
import { groupBy, remember, unique } from "../../model/collections.ts";
import { codeOf, GateError } from "../../model/errors.ts";
import type { Package } from "../../model/package.ts";
import { placeKey } from "../../model/release.ts";
import { excerpt } from "../../syntax/problems.ts";
import { type Candidate, emptyReading, failed, type Reading } from "../reading.ts";
import { SharedBudget } from "./budget.ts";
import { SeekableFile } from "./file.ts";
import type { ImageContents } from "./image.ts";
import {
  type ImageFolder,
  type Kind,
  kindByStart,
  kindInImage,
  kindInRepository,
  readAs,
  TELLING_BYTES,
} from "./kinds.ts";

type IsExcluded = (treePath: string) => boolean;

const IMAGE = { id: "image", ecosystem: "image" };
/** Both sides of a change may be read twice, and an image is pulled once. */
const pulled = new WeakMap<ImageSource, Promise<Reading>>();
const budgets = new WeakMap<FileTree, SharedBudget>();

/** A jar, a vendored file, a binary or an image's archive. Undefined for a file that is none of these. */
export async function readShipped(
  workspace: Workspace,
  candidate: Candidate,
  isExcluded: IsExcluded,
): Promise<Reading | undefined> {
  const { path, piped, isNamed } = candidate;
  const shown = piped ? path : relativeTreePath(workspace.folder, path);
  let kind = kindInRepository(path);
  let close: (() => void) | undefined;
  try {
    const file = piped ? undefined : await openIn(workspace.tree, path);
    close = file?.close;
    const bytes = piped ? bytesInMemory(piped) : file;
    if (!bytes) return kind && emptyReading(candidate);
    const start = bytes.read(0, kind ? 0 : TELLING_BYTES);
    if (mayBeTar(start)) {
      const open = async (): Promise<Image[]> =>
        (await import("../../files/image/archive.ts")).imagesInArchive(bytes, workspace.platform);
      return await readImages({ name: shown, use: async (read) => read(await open()) }, path, isExcluded);
    }
    kind ??= start.toString("latin1", 0, 4) === "PK\x03\x04" ? kindInImage("any.jar") : kindByStart(start);
    if (!kind) return undefined;
    const budget = remember(budgets, workspace.tree, () => new SharedBudget());
    budget.earn(bytes.size);
    return await readArtifact(candidate, shown, kind, new SeekableFile(path, bytes, budget));
  } catch (error) {
    if (!kind) return undefined;
    // A link out of the repository, as a build leaves behind, is no file of it.
    const isElsewhere = !isNamed && codeOf(error) === "outside-repository";
    return kind.isAuxiliary || isElsewhere ? emptyReading(candidate) : failedAs(kind, candidate, shown, error);
  } finally {
    close?.();
  }
}

export function readImageFolder(
  { tree, folder, platform }: Workspace,
  path: string,
  form: ImageFolder,
  isExcluded: IsExcluded,
): Promise<Reading> {
  const open = async (): Promise<Image[]> => {
    const { imageOfRoot, imagesInLayout } = await import("../../files/image/folder.ts");
    return form === "root" ? [imageOfRoot(tree, path)] : imagesInLayout(tree, path, platform);
  };
  const name = relativeTreePath(folder, form === "layout" ? joinTreePath(path, "index.json") : path) || ".";
  return readImages({ name, use: async (read) => read(await open()) }, path, isExcluded);
}

export function readPulled({ folder }: Workspace, source: ImageSource, isExcluded: IsExcluded): Promise<Reading> {
  return remember(pulled, source, () => readImages(source, joinTreePath(folder, source.name), isExcluded));
}

async function readArtifact(candidate: Candidate, shown: string, kind: Kind, shipped: ArtifactFile): Promise<Reading> {
  const { path } = candidate;
  const contents = await readAs(kind, shipped);
  const found = (contents.packages ?? []).map(
    ({ release, line = 1, within = [] }): Package => ({
      ...release,
      file: shown,
      line,
      scope: "unknown",
      // A file that is one library and nothing else was put there by the project itself.
      relation: within.length === 0 && contents.packages?.length === 1 ? "direct" : "unknown",
      ...(within.length > 0 && { locations: [within.join("!/")] }),
    }),
  );
  const unchecked = (contents.unchecked ?? []).map(({ name, line = 1, reason, within = [] }) => ({
    name: name ?? excerpt([nameOf(path), ...within.map(nameOf)].join("!/")),
    file: shown,
    line,
    reason,
    ...(kind.isAuxiliary && ({ baseImage: true } as const)),
  }));
  const blank = emptyReading(candidate);
  if (kind.isAuxiliary) return { ...blank, unchecked };
  if (found.length + unchecked.length === 0) {
    if (!candidate.isNamed) return blank;
    throw new GateError("unknown-format", "It shows no package that it is made of.");
  }
  const file = { path: shown, format: kind.id, status: "read" } as const;
  return { ...blank, file, shipped: kind.ecosystem, packages: mergeLocations(found), unchecked };
}

/** The images of one source are one project. Where there are several, each place starts with its image's tag. */
async function readImages(source: ImageSource, path: string, isExcluded: IsExcluded): Promise<Reading> {
  const { name } = source;
  try {
    const { readImage } = await import("./image.ts");
    const parts: ImageContents[] = [];
    await source.use(async (images) => {
      for (const [index, image] of images.entries()) {
        const prefix = images.length > 1 ? `${excerpt(image.tag ?? `image ${index + 1}`)} ` : "";
        parts.push(await readImage(image, { file: name, prefix }, (inside) => isExcluded(joinTreePath(path, inside))));
      }
    });
    return {
      ...emptyReading({ path }),
      file: { path: name, format: IMAGE.id, status: "read" },
      shipped: IMAGE.ecosystem,
      packages: mergeLocations(parts.flatMap(({ packages }) => packages)),
      unchecked: parts.flatMap(({ unchecked }) => unchecked),
      diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
    };
  } catch (error) {
    return failedAs(IMAGE, { path }, name, error);
  }
}

function failedAs(kind: Pick<Kind, "id" | "ecosystem">, candidate: Candidate, shown: string, error: unknown): Reading {
  const file = { path: shown, format: kind.id, status: "failed" } as const;
  return { ...failed(emptyReading(candidate), shown, error), file, shipped: kind.ecosystem };
}

/** One package for each release in each file, with every place that holds it. */
function mergeLocations(packages: readonly Package[]): Package[] {
  return [...groupBy(packages, placeKey).values()].flatMap((copies) => {
    const locations = unique(copies.flatMap((copy) => copy.locations ?? []));
    return copies.slice(0, 1).map((first) => (locations.length > 0 ? { ...first, locations } : first));
  });
}
