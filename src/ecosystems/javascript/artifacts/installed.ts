import { parseJson } from "../../../model/json.ts";
import { releaseOf } from "../../../model/release.ts";
import { tableOf } from "../../../syntax/document.ts";
import type { ArtifactFile, Contents } from "../../artifact.ts";
import { exactVersion } from "../../listing.ts";

const ZIPPED_MANIFEST = /^node_modules\/(?:@[^/]+\/)?[^/]+\/package\.json$/;

/** Under Plug'n'Play, Yarn loads each package from a zip that holds its folder of node_modules. */
export async function readZipped(file: ArtifactFile): Promise<Contents> {
  const manifest = (await file.entries()).find(({ path }) => ZIPPED_MANIFEST.test(path));
  return manifest ? readInstalled(manifest) : {};
}

/** The package.json of a folder in node_modules. */
export async function readInstalled(file: ArtifactFile): Promise<Contents> {
  const manifest = parseJson(await file.text());
  const { name, version } = tableOf(manifest);
  if (typeof name === "string" && name !== "" && typeof version === "string" && exactVersion(version)) {
    return { packages: [{ release: releaseOf("npm", name, version) }] };
  }
  return { unchecked: [{ reason: manifest === undefined ? "it is not valid JSON" : "it gives no name and version" }] };
}
