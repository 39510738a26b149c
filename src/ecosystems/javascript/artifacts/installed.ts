import { parseJson } from "../../../model/json.ts";
import { tableOf, textOf } from "../../../syntax/document.ts";
import type { ArtifactFile, Contents } from "../../artifact.ts";
import { exactVersion, installedRelease } from "../../listing.ts";

const ZIPPED_MANIFEST = /^node_modules\/(?:@[^/]+\/)?[^/]+\/package\.json$/;

/** Under Plug'n'Play, Yarn loads each package from a zip that holds its folder of node_modules. */
export async function readZipped(file: ArtifactFile): Promise<Contents> {
  const manifest = (await file.entries()).find(({ path }) => ZIPPED_MANIFEST.test(path));
  return manifest ? readInstalled(manifest) : {};
}

/** The package.json of a folder in node_modules. */
export async function readInstalled(file: ArtifactFile): Promise<Contents> {
  const manifest = parseJson(await file.text());
  if (manifest === undefined) return { unchecked: [{ reason: "it is not valid JSON" }] };
  const { name, version } = tableOf(manifest);
  return installedRelease("npm", textOf(name), exactVersion(textOf(version)));
}
