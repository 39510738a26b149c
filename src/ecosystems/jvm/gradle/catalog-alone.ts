import { lineCounter } from "../../../syntax/lines.ts";
import type { Move, Revision } from "../../editor.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion } from "../../listing.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { readCatalog } from "./build/catalog-file.ts";
import { versionOf } from "./build/notation.ts";
import { rewritten } from "./edits.ts";
import { isDynamic } from "./graph/versions.ts";
import { known } from "./script/values.ts";

/** A version catalog. Beside a build, the scripts say which of its entries are used. */
export async function resolve(file: SourceFile): Promise<Parsed> {
  const around = await Promise.all([".", ".."].map((folder) => file.listFolder(folder)));
  if (around.flat().some(({ name }) => /^(?:build|settings)\.gradle(?:\.kts)?$/.test(name))) return { entries: [] };
  const lineAt = lineCounter(file.text);
  const listing = emptyListing();
  for (const { alias, notation, spot } of readCatalog(file.text, file.path)(new Map())) {
    const line = lineAt(spot.at);
    if (!notation) addNotUnderstood(listing, alias, line);
    else {
      const versions = [versionOf(notation.wish), notation.wish.prefer].flatMap((each) => known(each) ?? []);
      const version = exactVersion(versions.find((each) => !isDynamic(each)));
      addListed(listing, "maven", { name: notation.name, version, line, relation: "direct" });
    }
  }
  const unseen = ["a catalog with no build script tells only direct dependencies: scan the build that uses it"];
  return { ...listing, unseen: listing.entries.length > 0 ? unseen : [] };
}

export async function edit(file: SourceFile, { package: { name, version }, to }: Move): Promise<Revision | undefined> {
  const libraries = readCatalog(file.text, file.path)(new Map()).filter(({ notation }) => notation?.name === name);
  const versions = libraries.flatMap(({ notation }) => [versionOf(notation?.wish ?? {}), notation?.wish.prefer]);
  return rewritten(
    file,
    versions.flatMap((each) => (each?.text === version ? each : [])),
    to,
    name,
  );
}
