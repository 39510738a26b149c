import * as v from "valibot";
import { Range } from "../../../../advisories/osv-schema.ts";
import { isWebUrl } from "../../../../model/advisory.ts";
import { ServedDetails } from "./purls.ts";

const Affected = v.object({
  type: v.string(),
  name: v.string(),
  ranges: v.array(Range),
  versions: v.array(v.string()),
  informational: v.nullable(v.string()),
});

/** Our extension to a document of the `advisories` index: beside the specified fields, it is a whole record. */
export const ServedRecord = v.object({
  ...ServedDetails.entries,
  references: v.pipe(v.array(v.string()), v.filterItems(isWebUrl)),
  id: v.string(),
  aliases: v.array(v.string()),
  upstream: v.array(v.string()),
  malicious: v.boolean(),
  published: v.nullable(v.string()),
  modified: v.nullable(v.string()),
  affected: v.array(Affected),
});
