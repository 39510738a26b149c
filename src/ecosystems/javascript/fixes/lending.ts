import { joinTreePath } from "../../../files/paths.ts";
import { uniqueBy } from "../../../model/collections.ts";
import { parseJson } from "../../../model/json.ts";
import { type Table, tableOf } from "../../../syntax/document.ts";
import { applyEdits } from "../../../syntax/edits.ts";
import type { Pin } from "../../editor.ts";
import { type Files, mapFiles } from "../../locker.ts";
import { declaredIn } from "../package-json.ts";
import { exactSpec } from "../specifiers.ts";
import { jsonEdits } from "./json-edits.ts";
import { type KeyedValue, valueAt } from "./keyed-values.ts";
import { MANIFEST } from "./site.ts";

export type Lent = NonNullable<Pin["requests"]>[number] & {
  readonly parent: { readonly name: string; readonly version: string };
};

/** The manifests with each pin spelled out, for one run. The next keeps what is locked, since it is within the ranges. */
export function lent(files: Files, pins: readonly Pin[], overrideKeys: (pin: Pin, request: Lent) => string[]): Files {
  const root = tableOf(parseJson(files.get(MANIFEST) ?? ""));
  const settings = pins.flatMap((pin) =>
    (pin.requests ?? []).flatMap(({ parent, ...request }): KeyedValue[] => {
      const { as, member = "", place } = request;
      const value = exactSpec(as, pin.name, pin.to);
      if (place?.path.endsWith(MANIFEST)) return [{ ...place, value }];
      // The overrides of pnpm's workspace are lent through the manifest.
      if (place?.keys[0] === "overrides") return [{ path: MANIFEST, keys: ["pnpm", ...place.keys], value }];
      if (parent) {
        if (valueAt(root, ["overrides", as]) !== undefined) return [];
        const keys = overrideKeys(pin, { ...request, parent });
        return typeof valueAt(root, keys.slice(0, -1)) === "string" ? [] : [{ path: MANIFEST, keys, value }];
      }
      const path = joinTreePath(member, MANIFEST);
      const declared = declaredIn(tableOf(parseJson(files.get(path) ?? ""))).filter(({ name }) => name === as);
      return declared.map(({ field }) => ({ path, keys: [field, as], value }));
    }),
  );
  return withSettings(
    files,
    uniqueBy(settings, ({ path, keys }) => JSON.stringify([path, keys])),
  );
}

export function withSettings(files: Files, settings: readonly KeyedValue[]): Files {
  return mapFiles(files, (text, path) => {
    const own = settings.filter((setting) => setting.path === path);
    if (own.length === 0) return undefined;
    const edits = jsonEdits(text, own);
    return edits.every((edit) => edit !== undefined) ? applyEdits(text, edits) : text;
  });
}

/** npm keeps what is locked even against an override, and refuses to move two peers at once. */
export function withoutPinned(lock: Table, pins: readonly Pin[], text: string): string {
  const isPinned = (key: string, value: unknown): boolean => {
    const { name = key.split("node_modules/").at(-1), version } = tableOf(value);
    return pins.some((pin) => pin.name === name && pin.from === version);
  };
  const gone = Object.entries(tableOf(lock.packages)).flatMap(([key, value]) =>
    key && isPinned(key, value) ? key : [],
  );
  const kept = (key: string, value: unknown): unknown =>
    (key !== "" && isPinned(key, value)) || gone.some((folder) => key.startsWith(`${folder}/node_modules/`))
      ? undefined
      : value;
  return `${JSON.stringify(lock, kept, /^[ \t]+/m.exec(text)?.[0])}\n`;
}
