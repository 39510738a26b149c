import { loadOrdering } from "../../src/ecosystems/package-types.ts";
import { publishedReleases, usableFrom } from "../../src/remediation/releases.ts";

/** What an editor may ask about releases of a PURL type. Each of `blocked` is `name@version`. */
export const releaseQuestions = (type, registries, blocked = []) => ({
  async usable(name, from) {
    const published = await publishedReleases({ type, name }, registries);
    return (usableFrom(from, from, published, await loadOrdering(type)) ?? []).filter((version) => version !== from);
  },
  firstClear: async (name, versions) => versions.find((version) => !blocked.includes(`${name}@${version}`)),
});
