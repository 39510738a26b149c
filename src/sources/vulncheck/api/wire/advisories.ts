import * as v from "valibot";
import { Figure, Sentences, Text } from "./fields.ts";

/** The largest page of `/v4/advisory`. */
export const MAX_ADVISORIES = 100;

const Cvss = v.nullish(v.looseObject({ baseScore: Figure, baseSeverity: Text, vectorString: Text }));

const AffectedVersion = v.looseObject({
  version: Text,
  lessThan: Text,
  lessThanOrEqual: Text,
  status: Text,
  versionType: Text,
});

const Affected = v.looseObject({
  packageName: Text,
  packageURL: Text,
  collectionURL: Text,
  vendor: Text,
  product: Text,
  defaultStatus: Text,
  versions: v.nullish(v.array(AffectedVersion)),
});

const Container = v.looseObject({
  providerMetadata: v.nullish(v.looseObject({ orgId: Text, shortName: Text })),
  title: Text,
  descriptions: Sentences,
  affected: v.nullish(v.array(Affected)),
  metrics: v.nullish(v.array(v.looseObject({ cvssV4_0: Cvss, cvssV3_1: Cvss, cvssV3_0: Cvss, cvssV2_0: Cvss }))),
  problemTypes: v.nullish(v.array(v.looseObject({ descriptions: v.nullish(v.array(v.looseObject({ cweId: Text }))) }))),
  references: v.nullish(v.array(v.looseObject({ url: Text }))),
});
export type AdvisoryContainer = v.InferOutput<typeof Container>;

/** What one feed says of one CVE, in CVE format 5. `containers.cna.providerMetadata.shortName` names the feed. */
const AdvisoryRecord = v.looseObject({
  dataType: Text,
  dataVersion: Text,
  cveMetadata: v.nullish(v.looseObject({ cveId: Text, assignerOrgId: Text, state: Text })),
  containers: v.nullish(v.looseObject({ cna: v.nullish(Container), adp: v.nullish(v.array(Container)) })),
});
export type AdvisoryRecord = v.InferOutput<typeof AdvisoryRecord>;

export const AdvisoryReply = v.looseObject({
  _meta: v.nullish(
    v.looseObject({ total: Figure, page: Figure, pages: Figure, limit: Figure, filtered: Figure, next_cursor: Text }),
  ),
  data: v.nullish(v.array(AdvisoryRecord)),
});
export type AdvisoryReply = v.InferOutput<typeof AdvisoryReply>;
