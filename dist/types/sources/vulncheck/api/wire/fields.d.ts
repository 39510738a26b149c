import * as v from "valibot";
export declare const Text: v.NullishSchema<v.StringSchema<undefined>, undefined>;
export declare const Texts: v.NullishSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
export declare const Flag: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
export declare const Figure: v.NullishSchema<v.NumberSchema<undefined>, undefined>;
export declare const Sentences: v.NullishSchema<v.ArraySchema<v.LooseObjectSchema<{
    readonly lang: v.NullishSchema<v.StringSchema<undefined>, undefined>;
    readonly value: v.NullishSchema<v.StringSchema<undefined>, undefined>;
}, undefined>, undefined>, undefined>;
/** `v.looseObject` alone would accept an array. */
export declare const JsonObject: v.CustomSchema<Record<string, unknown>, v.ErrorMessage<v.CustomIssue> | undefined>;
export type JsonObject = v.InferOutput<typeof JsonObject>;
