import { isTable, own, type Table, tableOf, textOf, textsOf } from "../../../../syntax/document.ts";
import { excerpt, wrongShape } from "../../../../syntax/problems.ts";
import { readToml } from "../../../../syntax/toml.ts";
import { keyFinder, type TomlPath } from "../../../../syntax/toml-places.ts";
import { type Spot, split, type Text, textAt, UNKNOWN } from "../script/values.ts";
import { accessorOf, addBundle, type Catalog } from "./catalog.ts";
import type { Notation, Wish } from "./model.ts";
import { moduleOf, notationsOf, wishOf } from "./notation.ts";

export interface Library {
  readonly alias: string;
  /** Undefined when it is not understood. */
  readonly notation: Notation | undefined;
  readonly spot: Spot;
}

interface Source {
  readonly path: string;
  readonly text: string;
  readonly value: Table;
  readonly offsetOf: (key: TomlPath) => number | undefined;
}

/** Adds what a file holds to a catalog, and gives its libraries. */
export type CatalogFile = (catalog: Catalog) => Library[];

export function readCatalog(text: string, path: string): CatalogFile {
  const { value } = readToml(text);
  const stray = Object.keys(value).find((key) => !/^(?:versions|libraries|bundles|plugins|metadata)$/.test(key));
  if (stray) throw wrongShape("a version catalog", `it has the key ${excerpt(stray)}`, 1);
  const offsetOf = keyFinder(text);
  return (catalog) => addEntries(catalog, { value, offsetOf, text, path });
}

function addEntries(catalog: Catalog, { value, offsetOf, text, path }: Source): Library[] {
  const entriesOf = (section: string): [string, unknown, Spot][] =>
    Object.entries(tableOf(own(value, section))).map(([alias, entry]) => [
      alias,
      entry,
      { path, at: offsetOf([section, alias]) ?? 0 },
    ]);
  // The TOML parser gives no positions, so a value is looked for just after its key.
  const located = (found: unknown, { at }: Spot, key = ""): Text | undefined => {
    if (typeof found !== "string") return undefined;
    const near = text.slice(at, at + 500);
    const from = Math.max(0, near.indexOf(key, near.search(/[=.\]]/)));
    const offsets = [`"${found}"`, `'${found}'`]
      .map((quoted) => near.indexOf(quoted, from))
      .filter((offset) => offset >= 0);
    return textAt(found, at > 0 && offsets.length > 0 ? { path, at: at + Math.min(...offsets) + 1 } : undefined);
  };
  const wishIn = (version: unknown, spot: Spot): Wish => {
    if (!isTable(version)) return wishOf(located(version, spot));
    const reference = textOf(version.ref);
    if (reference) return catalog.get(`versions.${accessorOf(reference)}`)?.[0]?.wish ?? wishOf(UNKNOWN);
    const [require, strictly, prefer] = ["require", "strictly", "prefer"].map((key) =>
      located(version[key], spot, key),
    );
    return { require, strictly, prefer, rejects: textsOf(version.reject).map((each) => textAt(each)) };
  };
  const libraryIn = (entry: Table, spot: Spot): Notation | undefined => {
    const [group, name] = textOf(entry.module)?.split(":") ?? [textOf(entry.group), textOf(entry.name)];
    const module = moduleOf(textAt(group ?? ""), textAt(name ?? ""));
    return module && { ...module, wish: wishIn(entry.version, spot) };
  };

  for (const [alias, entry, spot] of entriesOf("versions")) {
    catalog.set(`versions.${accessorOf(alias)}`, [{ name: "", wish: wishIn(entry, spot) }]);
  }
  const libraries = entriesOf("libraries").map(([alias, entry, spot]) => {
    const notation = isTable(entry) ? libraryIn(entry, spot) : notationsOf([located(entry, spot) ?? UNKNOWN])[0];
    catalog.set(accessorOf(alias), [notation]);
    return { alias, notation, spot };
  });
  for (const [alias, entry] of entriesOf("bundles")) addBundle(catalog, alias, textsOf(entry));
  for (const [alias, entry, spot] of entriesOf("plugins")) {
    const [id, version] = split(located(isTable(entry) ? entry.id : entry, spot) ?? textAt(""), ":");
    const wish = isTable(entry) ? wishIn(entry.version, spot) : wishOf(version);
    catalog.set(`plugins.${accessorOf(alias)}`, [{ name: id?.text ?? "", wish }]);
  }
  return libraries;
}
