import { loadOrdering } from "../../src/ecosystems/package-types.ts";
import { folderOf, joinTreePath } from "../../src/files/paths.ts";
import { groupBy } from "../../src/model/collections.ts";
import { publishedReleases, usableFrom } from "../../src/remediation/releases.ts";
import { applyEdits } from "../../src/syntax/edits.ts";

/** What an editor may ask about releases of a PURL type. Each of `blocked` is `name@version`. */
export const releaseQuestions = (type, registries, blocked = []) => ({
  async usable(name, from) {
    const published = await publishedReleases({ type, name }, registries);
    return (usableFrom(from, from, published, await loadOrdering(type)) ?? []).filter((version) => version !== from);
  },
  firstClear: async (name, versions) => versions.find((version) => !blocked.includes(`${name}@${version}`)),
});

/** The files that `edits` change, as they are afterwards. An edit's path starts from the folder of `path`. */
export function editedFiles(files, path, edits = []) {
  const byFile = groupBy(edits, (edit) => joinTreePath(folderOf(path), edit.path));
  return Object.fromEntries([...byFile].map(([name, own]) => [name, applyEdits(files[name], own)]));
}
