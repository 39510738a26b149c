import * as v from "valibot";
import { KevEntry } from "../../../advisories/kev.ts";
import { timeOf } from "../../../model/time.ts";
import { checkedJson, invalidFeed } from "../../invalid-feed.ts";
import type { Feed } from "./feed.ts";

const KevCatalog = v.object({
  dateReleased: v.optional(v.string()),
  count: v.optional(v.number()),
  vulnerabilities: v.array(KevEntry),
});

export type KevCatalog = v.InferOutput<typeof KevCatalog>;

export const KEV: Feed<KevCatalog> = {
  name: "CISA KEV",
  url: "https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json",
  // CISA's site refuses some cloud networks.
  spareUrl: "https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json",
  path: "kev/known_exploited_vulnerabilities.json",
  attribution: "KEV by CISA.",
  facts: ["kev", "exploited", "ransomware"],
  schema: KevCatalog,
  parse(bytes) {
    const catalog = checkedJson(KevCatalog, bytes);
    const { length } = catalog.vulnerabilities;
    if (length === 0) throw invalidFeed("it lists no vulnerability");
    if (length < (catalog.count ?? 0)) throw invalidFeed(`it holds ${length} of its ${catalog.count} entries`);
    return catalog;
  },
  fewest: 1000,
  countOf: (catalog) => catalog.vulnerabilities.length,
  dateOf: (catalog) => timeOf(catalog.dateReleased),
};
