import * as v from "valibot";
import { isTable } from "../../../../syntax/document.ts";

// The service leaves out empty fields, or sends them as null, and adds new ones without notice. So nearly every field
// is optional, and every object keeps the keys that it doesn't know.

export const Text = v.nullish(v.string());
export const Texts = v.nullish(v.array(v.string()));
export const Flag = v.nullish(v.boolean());
export const Figure = v.nullish(v.number());
export const Sentences = v.nullish(v.array(v.looseObject({ lang: Text, value: Text })));

/** `v.looseObject` alone would accept an array. */
export const JsonObject = v.custom<Record<string, unknown>>(isTable, "Expected an object");
export type JsonObject = v.InferOutput<typeof JsonObject>;
