import type { ArtifactFile, Contents } from "../artifact.ts";
import { installedRelease } from "../listing.ts";

/** RubyGems writes an installed gem's specification itself, with plain strings. */
export async function readSpecification(file: ArtifactFile): Promise<Contents> {
  const text = await file.text();
  const [name, version] = ["name", "version"].map(
    (field) => new RegExp(String.raw`^[ \t]*\w+\.${field} *= *(?:["']|%q[{<])([\w.-]+)`, "m").exec(text)?.[1],
  );
  return installedRelease("gem", name, version);
}
