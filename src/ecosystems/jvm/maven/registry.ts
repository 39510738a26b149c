import type { Registry, RegistryFetch } from "../../registry.ts";
import { moduleNamed } from "../modules.ts";
import { fetchFile, fetchVersions } from "../repository.ts";
import { readPublished } from "./published.ts";

export function registry(fetch: RegistryFetch): Registry {
  return {
    async releases(name) {
      const versions = await fetchVersions(fetch, moduleNamed(name));
      return versions.missing
        ? versions
        : { value: versions.value.map((version) => ({ version, isWithdrawn: false })) };
    },
    // A repository keeps no date for a release but that of its files.
    async publishedAt(name, version) {
      const pom = await fetchFile(fetch, { ...moduleNamed(name), version }, "pom", readPublished, false);
      if (pom.missing) return pom;
      const time = Date.parse(pom.value.modified ?? "");
      return time > 0
        ? { value: new Date(time).toISOString() }
        : { missing: "absent", reason: "the registry gives no date" };
    },
  };
}
