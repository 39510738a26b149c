import type { ArtifactFile, Contents } from "../artifact.ts";
import { installedRelease } from "../listing.ts";

/** The headers come first, and a description of any length follows. */
const HEADER_BYTES = 64 * 1024;

/** An installed distribution's METADATA or PKG-INFO. */
export async function readMetadata(file: ArtifactFile): Promise<Contents> {
  const text = (await file.bytes(HEADER_BYTES)).toString();
  const [name, version] = [/^Name:[ \t]*(\S+)/im, /^Version:[ \t]*(\S+)/im].map((field) => field.exec(text)?.[1]);
  return installedRelease("pypi", name, version);
}

/** Python imports from an egg that easy_install left zipped. */
export async function readEgg(file: ArtifactFile): Promise<Contents> {
  const metadata = (await file.entries()).find(({ path }) => path === "EGG-INFO/PKG-INFO");
  return metadata ? readMetadata(metadata) : installedRelease("pypi", undefined, undefined);
}
