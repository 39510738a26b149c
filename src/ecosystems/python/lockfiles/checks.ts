// What shows that a lockfile is misshapen or cut short.
import { normalisePep503 } from "../../../model/release.ts";
import { type Document, isTable, type Table } from "../../../syntax/document.ts";
import { danglingReference, truncated, wrongShape } from "../../../syntax/problems.ts";
import type { LockedDependency, LockedPackage } from "./locked.ts";

type TomlDocument = Document & { readonly value: Table };

/** The tables of a TOML array such as `[[package]]`. */
export function tablesIn({ value, lineOf }: TomlDocument, key: string, what: string): Table[] {
  const tables = value[key] ?? [];
  if (Array.isArray(tables) && tables.every(isTable)) return tables;
  throw wrongShape(what, `"${key}" is not an array of tables`, lineOf(value, key));
}

/** The `[metadata]` of Poetry's or PDM's file. Where there are `packages`, it was lost. */
export function metadataIn({ value, lineOf }: TomlDocument, packages: readonly Table[], what: string): Table {
  if (isTable(value.metadata)) return value.metadata;
  const last = packages.at(-1);
  throw last ? truncated("its [metadata] is missing", lineOf(last)) : wrongShape(what, "it has no [metadata]", 1);
}

/** Throws for a dependency that `needsEntry` and has none, which shows that the file is cut short. */
export function checkReferences(
  locked: readonly LockedPackage[],
  needsEntry: (dependency: LockedDependency) => boolean = () => true,
): void {
  const names = new Set(locked.map(({ name = "" }) => normalisePep503(name)));
  for (const { dependencies, line } of locked) {
    const missing = dependencies.find(
      (dependency) => !names.has(normalisePep503(dependency.name)) && needsEntry(dependency),
    );
    if (missing) throw danglingReference(missing.name, line);
  }
}

/**
 * The same for a file that may leave packages out on purpose. It is sorted, so only a name past its end shows a cut.
 * `omitted` holds the normalised names that are known to be left out.
 */
export function checkEnd(locked: readonly LockedPackage[], omitted?: ReadonlySet<string>): void {
  const last = normalisePep503(locked.at(-1)?.name ?? "");
  checkReferences(
    locked,
    ({ name, marker }) => marker === undefined && normalisePep503(name) > last && !omitted?.has(normalisePep503(name)),
  );
}
