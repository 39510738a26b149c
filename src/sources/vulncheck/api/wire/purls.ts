import * as v from "valibot";
import { SEVERITIES } from "../../../../model/advisory.ts";
import { Figure, Flag, Text, Texts } from "./fields.ts";

/** The most PURLs that one request may hold. */
export const MAX_PURLS = 100;

/** The PURL types that VulnCheck has an index for. Its silence about any other type doesn't mean "clean". */
export const INDEXED_TYPES: ReadonlySet<string> = new Set(
  "apk cargo cocoapods composer conan deb gem golang hackage hex maven npm nuget opam pub pypi rpm swift".split(" "),
);

const Id = v.pipe(v.string(), v.nonEmpty());

/** The model's `Details`. */
export const ServedDetails = v.object({
  title: v.nullable(v.string()),
  description: v.nullable(v.string()),
  cvss: v.nullable(v.pipe(v.number(), v.minValue(0), v.maxValue(10))),
  cvssVector: v.nullable(v.string()),
  severity: v.picklist(SEVERITIES),
  cwes: v.array(v.string()),
  references: v.array(v.string()),
});

/** Our extension to a row: a whole `Advisory` of the model, so that a flaw with no CVE survives the trip. */
const ServedAdvisory = v.object({
  ...ServedDetails.entries,
  id: Id,
  aliases: v.array(Id),
  upstream: v.array(Id),
  fixedVersion: v.nullable(v.string()),
  malicious: v.boolean(),
  isAboutUpload: v.optional(v.literal(true)),
  informational: v.nullable(v.string()),
});

/** Our extension to `_meta`: it marks a reply of `exploit-gate serve`, and names the data behind it. */
const ServedData = v.object({
  as_of: v.pipe(
    v.string(),
    v.check((time) => !Number.isNaN(Date.parse(time)), "Expected a time"),
  ),
  datasets: v.array(
    v.object({
      name: v.string(),
      asOf: v.nullable(v.string()),
      attribution: v.string(),
      caveat: v.optional(v.string()),
    }),
  ),
});
export type ServedData = v.InferOutput<typeof ServedData>;

export const PurlRow = v.looseObject({
  purl: v.string(),
  purl_struct: v.nullish(
    v.looseObject({
      type: Text,
      namespace: Text,
      name: Text,
      version: Text,
      qualifiers: v.optional(v.unknown()),
      subpath: Text,
    }),
  ),
  cves: Texts,
  vulnerabilities: v.nullish(v.array(v.looseObject({ detection: Id, fixed_version: Text }))),
  research_attributes: v.nullish(
    v.looseObject({
      is_malicious: Flag,
      malicious_source: Text,
      squatted_package: Text,
      abandoned: Flag,
      eol: Flag,
      repo_hijackable: Flag,
    }),
  ),
  advisories: v.nullish(v.array(ServedAdvisory)),
});
export type PurlRow = v.InferOutput<typeof PurlRow>;

/** `detail` is our extension: the reason in words. */
const UnprocessedPurl = v.looseObject({ purl: v.string(), reason: Text, detail: Text });
export type UnprocessedPurl = v.InferOutput<typeof UnprocessedPurl>;

export const PurlsReply = v.looseObject({
  _meta: v.nullish(
    v.looseObject({
      timestamp: Text,
      total_documents: Figure,
      total_submitted: Figure,
      unprocessed: v.nullish(v.array(UnprocessedPurl)),
      exploit_gate: v.nullish(ServedData),
    }),
  ),
  data: v.nullish(v.array(PurlRow)),
});
export type PurlsReply = v.InferOutput<typeof PurlsReply>;
