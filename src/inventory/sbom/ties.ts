import { PACKAGE_TYPES } from "../../ecosystems/package-types.ts";
import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import type { Registries } from "../../ecosystems/registry.ts";
import { waysUpFrom } from "../../files/paths.ts";

/** An SBOM knows nothing of registries, so the settings beside and above `file` tell which of its names are private. */
export async function withTies(parsed: Parsed, file: SourceFile, registries: Registries): Promise<Parsed> {
  const around = (await Promise.all(["", ...waysUpFrom(file.path)].map((folder) => file.listFolder(folder)))).flat();
  let { entries } = parsed;
  for (const { purlType, tiedBy, tiesAt } of PACKAGE_TYPES.values()) {
    if (!tiesAt || !around.some(({ name }) => tiedBy?.test(name))) continue;
    if (!entries.some(({ release }) => release?.type === purlType)) continue;
    const isOwn = await tiesAt(file, registries);
    entries = entries.map((entry) =>
      entry.release?.type === purlType && isOwn(entry.release.name)
        ? { ...entry, traits: { ...entry.traits, ownRegistry: true } }
        : entry,
    );
  }
  return { ...parsed, entries };
}
