import * as v from "valibot";
/** The most PURLs that one request may hold. */
export declare const MAX_PURLS = 100;
/** The PURL types that VulnCheck has an index for. Its silence about any other type doesn't mean "clean". */
export declare const INDEXED_TYPES: ReadonlySet<string>;
/** The model's `Details`. */
export declare const ServedDetails: v.ObjectSchema<{
    readonly title: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    readonly description: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    readonly cvss: v.NullableSchema<v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.MinValueAction<number, 0, undefined>, v.MaxValueAction<number, 10, undefined>]>, undefined>;
    readonly cvssVector: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    readonly severity: v.PicklistSchema<readonly ["unknown", "none", "low", "medium", "high", "critical"], undefined>;
    readonly cwes: v.ArraySchema<v.StringSchema<undefined>, undefined>;
    readonly references: v.ArraySchema<v.StringSchema<undefined>, undefined>;
}, undefined>;
/** Our extension to `_meta`: it marks a reply of `exploit-gate serve`, and names the data behind it. */
declare const ServedData: v.ObjectSchema<{
    readonly as_of: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.CheckAction<string, "Expected a time">]>;
    readonly datasets: v.ArraySchema<v.ObjectSchema<{
        readonly name: v.StringSchema<undefined>;
        readonly asOf: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        readonly attribution: v.StringSchema<undefined>;
        readonly caveat: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    }, undefined>, undefined>;
}, undefined>;
export type ServedData = v.InferOutput<typeof ServedData>;
export declare const PurlRow: v.LooseObjectSchema<{
    readonly purl: v.StringSchema<undefined>;
    readonly purl_struct: v.NullishSchema<v.LooseObjectSchema<{
        readonly type: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly namespace: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly name: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly version: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly qualifiers: v.OptionalSchema<v.UnknownSchema, undefined>;
        readonly subpath: v.NullishSchema<v.StringSchema<undefined>, undefined>;
    }, undefined>, undefined>;
    readonly cves: v.NullishSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
    readonly vulnerabilities: v.NullishSchema<v.ArraySchema<v.LooseObjectSchema<{
        readonly detection: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>;
        readonly fixed_version: v.NullishSchema<v.StringSchema<undefined>, undefined>;
    }, undefined>, undefined>, undefined>;
    readonly research_attributes: v.NullishSchema<v.LooseObjectSchema<{
        readonly is_malicious: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
        readonly malicious_source: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly squatted_package: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly abandoned: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
        readonly eol: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
        readonly repo_hijackable: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
    }, undefined>, undefined>;
    readonly advisories: v.NullishSchema<v.ArraySchema<v.ObjectSchema<{
        readonly title: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        readonly description: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        readonly cvss: v.NullableSchema<v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.MinValueAction<number, 0, undefined>, v.MaxValueAction<number, 10, undefined>]>, undefined>;
        readonly cvssVector: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        readonly severity: v.PicklistSchema<readonly ["unknown", "none", "low", "medium", "high", "critical"], undefined>;
        readonly cwes: v.ArraySchema<v.StringSchema<undefined>, undefined>;
        readonly references: v.ArraySchema<v.StringSchema<undefined>, undefined>;
        readonly id: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>;
        readonly aliases: v.ArraySchema<v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>, undefined>;
        readonly upstream: v.ArraySchema<v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>, undefined>;
        readonly fixedVersion: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        readonly malicious: v.BooleanSchema<undefined>;
        readonly isAboutUpload: v.OptionalSchema<v.LiteralSchema<true, undefined>, undefined>;
        readonly informational: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    }, undefined>, undefined>, undefined>;
}, undefined>;
export type PurlRow = v.InferOutput<typeof PurlRow>;
/** `detail` is our extension: the reason in words. */
declare const UnprocessedPurl: v.LooseObjectSchema<{
    readonly purl: v.StringSchema<undefined>;
    readonly reason: v.NullishSchema<v.StringSchema<undefined>, undefined>;
    readonly detail: v.NullishSchema<v.StringSchema<undefined>, undefined>;
}, undefined>;
export type UnprocessedPurl = v.InferOutput<typeof UnprocessedPurl>;
export declare const PurlsReply: v.LooseObjectSchema<{
    readonly _meta: v.NullishSchema<v.LooseObjectSchema<{
        readonly timestamp: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        readonly total_documents: v.NullishSchema<v.NumberSchema<undefined>, undefined>;
        readonly total_submitted: v.NullishSchema<v.NumberSchema<undefined>, undefined>;
        readonly unprocessed: v.NullishSchema<v.ArraySchema<v.LooseObjectSchema<{
            readonly purl: v.StringSchema<undefined>;
            readonly reason: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly detail: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        }, undefined>, undefined>, undefined>;
        readonly exploit_gate: v.NullishSchema<v.ObjectSchema<{
            readonly as_of: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.CheckAction<string, "Expected a time">]>;
            readonly datasets: v.ArraySchema<v.ObjectSchema<{
                readonly name: v.StringSchema<undefined>;
                readonly asOf: v.NullableSchema<v.StringSchema<undefined>, undefined>;
                readonly attribution: v.StringSchema<undefined>;
                readonly caveat: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
            }, undefined>, undefined>;
        }, undefined>, undefined>;
    }, undefined>, undefined>;
    readonly data: v.NullishSchema<v.ArraySchema<v.LooseObjectSchema<{
        readonly purl: v.StringSchema<undefined>;
        readonly purl_struct: v.NullishSchema<v.LooseObjectSchema<{
            readonly type: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly namespace: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly name: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly version: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly qualifiers: v.OptionalSchema<v.UnknownSchema, undefined>;
            readonly subpath: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        }, undefined>, undefined>;
        readonly cves: v.NullishSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
        readonly vulnerabilities: v.NullishSchema<v.ArraySchema<v.LooseObjectSchema<{
            readonly detection: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>;
            readonly fixed_version: v.NullishSchema<v.StringSchema<undefined>, undefined>;
        }, undefined>, undefined>, undefined>;
        readonly research_attributes: v.NullishSchema<v.LooseObjectSchema<{
            readonly is_malicious: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
            readonly malicious_source: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly squatted_package: v.NullishSchema<v.StringSchema<undefined>, undefined>;
            readonly abandoned: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
            readonly eol: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
            readonly repo_hijackable: v.NullishSchema<v.BooleanSchema<undefined>, undefined>;
        }, undefined>, undefined>;
        readonly advisories: v.NullishSchema<v.ArraySchema<v.ObjectSchema<{
            readonly title: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly description: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly cvss: v.NullableSchema<v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.MinValueAction<number, 0, undefined>, v.MaxValueAction<number, 10, undefined>]>, undefined>;
            readonly cvssVector: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly severity: v.PicklistSchema<readonly ["unknown", "none", "low", "medium", "high", "critical"], undefined>;
            readonly cwes: v.ArraySchema<v.StringSchema<undefined>, undefined>;
            readonly references: v.ArraySchema<v.StringSchema<undefined>, undefined>;
            readonly id: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>;
            readonly aliases: v.ArraySchema<v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>, undefined>;
            readonly upstream: v.ArraySchema<v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>, undefined>;
            readonly fixedVersion: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly malicious: v.BooleanSchema<undefined>;
            readonly isAboutUpload: v.OptionalSchema<v.LiteralSchema<true, undefined>, undefined>;
            readonly informational: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        }, undefined>, undefined>, undefined>;
    }, undefined>, undefined>, undefined>;
}, undefined>;
export type PurlsReply = v.InferOutput<typeof PurlsReply>;
export {};
