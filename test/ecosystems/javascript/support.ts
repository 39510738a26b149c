import { memoryRegistries } from "../../support/registries.ts";

/** Registries for `{ name: { version: fields } }`. `latest` is the last version, unless `tags` beside them says otherwise. */
export function npmRegistries(packages) {
  const documents = Object.entries(packages).map(([name, { tags, time, ...versions }]) => [
    name.replace("/", "%2f"),
    JSON.stringify({ name, "dist-tags": { latest: Object.keys(versions).at(-1), ...tags }, versions, time }),
  ]);
  return memoryRegistries(Object.fromEntries(documents));
}
