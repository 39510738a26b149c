import * as v from "valibot";
import { Figure, JsonObject, Sentences, Text } from "./fields.ts";

export const NVD_RESOURCE_NAMES = ["cves", "cvehistory", "cpes", "cpematch", "source"] as const;
export type NvdResource = (typeof NVD_RESOURCE_NAMES)[number];

/** Each resource under `/rest/json`: the key of its rows, and its largest page. */
export const NVD_RESOURCES = {
  cves: { rows: "vulnerabilities", maxResults: 2000 },
  cvehistory: { rows: "cveChanges", maxResults: 5000 },
  cpes: { rows: "products", maxResults: 10_000 },
  cpematch: { rows: "matchStrings", maxResults: 500 },
  source: { rows: "sources", maxResults: 1000 },
} as const;

const Metrics = v.nullish(
  v.array(
    v.looseObject({
      source: Text,
      type: Text,
      cvssData: v.nullish(v.looseObject({ baseScore: Figure, vectorString: Text })),
    }),
  ),
);

export const NvdCve = v.looseObject({
  id: v.string(),
  descriptions: Sentences,
  metrics: v.nullish(
    v.looseObject({ cvssMetricV40: Metrics, cvssMetricV31: Metrics, cvssMetricV30: Metrics, cvssMetricV2: Metrics }),
  ),
  weaknesses: v.nullish(v.array(v.looseObject({ description: Sentences }))),
  references: v.nullish(v.array(v.looseObject({ url: Text }))),
});
export type NvdCve = v.InferOutput<typeof NvdCve>;

const Rows = v.nullish(v.array(JsonObject));

export const NvdReply = v.looseObject({
  resultsPerPage: Figure,
  startIndex: Figure,
  totalResults: v.number(),
  format: Text,
  version: Text,
  timestamp: Text,
  nextCursor: Text,
  vulnerabilities: v.nullish(v.array(v.looseObject({ cve: NvdCve }))),
  cveChanges: Rows,
  products: Rows,
  matchStrings: Rows,
  sources: Rows,
});
export type NvdReply = v.InferOutput<typeof NvdReply>;

export type NvdRow<Resource extends NvdResource> = NonNullable<
  NvdReply[(typeof NVD_RESOURCES)[Resource]["rows"]]
>[number];
