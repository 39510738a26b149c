import * as v from "valibot";

// What decides a match must have the right shape. What only describes a flaw falls back to nothing.

const Text = v.fallback(v.optional(v.string()), undefined);
const Strings = v.nullish(v.array(v.string()), []);
const Words = v.fallback(v.array(v.string()), []);
const Severities = v.fallback(v.array(v.object({ score: v.string() })), []);
const Bound = v.optional(v.string());

export const Range = v.object({
  type: v.string(),
  events: v.array(v.object({ introduced: Bound, fixed: Bound, last_affected: Bound, limit: Bound })),
});

const Affected = v.object({
  package: v.nullish(v.object({ ecosystem: v.string(), name: v.string() })),
  ranges: v.nullish(v.array(Range), []),
  versions: Strings,
  severity: Severities,
  ecosystem_specific: v.fallback(v.optional(v.object({ urgency: Text, ubuntu_priority: Text })), undefined),
  database_specific: v.fallback(v.optional(v.object({ informational: Text, categories: Words })), undefined),
});

export const OsvRecord = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  modified: Text,
  published: Text,
  withdrawn: v.nullish(v.string()),
  aliases: Strings,
  upstream: Strings,
  related: Words,
  summary: Text,
  details: Text,
  severity: Severities,
  affected: v.nullish(v.array(Affected), []),
  references: v.fallback(v.array(v.object({ url: Text })), []),
  database_specific: v.fallback(v.optional(v.object({ severity: Text, cwe_ids: Words })), undefined),
});

export type OsvRecord = v.InferOutput<typeof OsvRecord>;
