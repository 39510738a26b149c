import { groupBy } from "../../../model/collections.ts";
import { own, tableOf } from "../../../syntax/document.ts";

/** A text in a package.json or a YAML file of settings. */
export interface KeyedValue {
  readonly path: string;
  readonly keys: readonly string[];
  readonly value: string;
}

export function nested(settings: readonly Pick<KeyedValue, "keys" | "value">[], depth = 0): Record<string, unknown> {
  return Object.fromEntries(
    Array.from(
      groupBy(settings, ({ keys }) => keys[depth] ?? ""),
      ([key, below]) => [key, below.find(({ keys }) => keys.length === depth + 1)?.value ?? nested(below, depth + 1)],
    ),
  );
}

export function valueAt(table: unknown, keys: readonly string[]): unknown {
  return keys.reduce((holder, key) => own(tableOf(holder), key), table);
}
