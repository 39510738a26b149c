import { crossesMajor } from "../../versions/ordering.ts";
import type { RegistryFetch } from "../registry.ts";
import { type ModuleVersion } from "./modules.ts";
import { fetchVersions } from "./repository.ts";
import { isPrerelease, maven } from "./versions.ts";

/** Looks within the current major version first, and takes it that a release never goes back on a fix. */
export async function lowestThatWorks<Edit>(
  fetch: RegistryFetch,
  artifact: ModuleVersion,
  attempt: (version: string) => Promise<Edit | undefined>,
): Promise<{ version: string; edit: Edit } | undefined> {
  const listed = await fetchVersions(fetch, artifact);
  const newer = (listed.missing ? [] : listed.value).filter(
    (each) => !isPrerelease(each) && maven.compare(each, artifact.version) > 0,
  );
  const isNear = (version: string): boolean => !crossesMajor(artifact.version, version);
  for (const versions of [newer.filter(isNear), newer.filter((each) => !isNear(each))]) {
    let best: { version: string; edit: Edit } | undefined;
    for (let [low, high] = [0, versions.length]; low < high; ) {
      const middle = (low + high) >>> 1;
      const version = versions[middle] ?? "";
      const edit = await attempt(version);
      if (edit) [best, high] = [{ version, edit }, middle];
      else low = middle + 1;
    }
    if (best) return best;
  }
  return undefined;
}
