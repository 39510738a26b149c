import { withOwnRegistries } from "../../ecosystems/listing.ts";
import { PACKAGE_TYPES } from "../../ecosystems/package-types.ts";
import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import type { Registries } from "../../ecosystems/registry.ts";
import { waysUpFrom } from "../../files/paths.ts";
import type { TreeEntry } from "../../files/tree.ts";
import { memoryByOwner } from "../../model/collections.ts";

const rememberSettings = memoryByOwner<string, boolean>();

/** An SBOM knows nothing of registries, so the settings beside and above `file` tell which of its names are private. */
export async function withTies(parsed: Parsed, file: SourceFile, registries: Registries): Promise<Parsed> {
  const around = await Promise.all(["", ...waysUpFrom(file.path)].map((folder) => file.listFolder(folder)));
  let { entries } = parsed;
  const diagnostics = [...(parsed.diagnostics ?? [])];
  for (const { purlType, tiedBy, tiesAt } of PACKAGE_TYPES.values()) {
    if (!tiesAt || !entries.some(({ release }) => release?.type === purlType)) continue;
    const hasSettings = (folder: readonly TreeEntry[]): boolean =>
      rememberSettings(folder, purlType, () => folder.some(({ name }) => tiedBy?.test(name)));
    if (!around.some(hasSettings)) continue;
    const isOwn = await tiesAt(file, registries, diagnostics);
    entries = withOwnRegistries(entries, ({ type, name }) => type === purlType && isOwn(name));
  }
  return { ...parsed, entries, diagnostics };
}
