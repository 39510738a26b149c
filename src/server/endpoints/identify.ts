import type { Database } from "../../database/database.ts";
import { append, unique } from "../../model/collections.ts";
import { purlOf } from "../../model/release.ts";
import { GUESSED_BY_NAME, type Identification, IdentifyReply } from "../../sources/vulncheck/api/wire/identify.ts";
import { vendorAndProduct } from "../documents/records.ts";
import { invalidParameters } from "../refusal.ts";
import type { AdmittedRequest, Route } from "../route.ts";
import { forEachInTurns, sharedWork } from "../work.ts";

interface KnownPackage {
  readonly type: string;
  readonly key: string;
}

const LEVELS = ["high", "medium", "low"] as const;
const MAX_CANDIDATES = 20;
const ATTRIBUTES = ["update", "edition", "language", "sw_edition", "target_sw", "target_hw", "other"];
/** Parts of a namespace that say where a package lives, not who made it. */
const HOSTING = new Set(["com", "org", "net", "io", "dev", "in", "github", "gitlab", "bitbucket", "gopkg"]);

const productIndex = sharedWork<ReadonlyMap<string, readonly KnownPackage[]>>(1);

export const IDENTIFY_ROUTE: Route = {
  method: "GET",
  path: "/v3/identify",
  summary: "The PURLs that a product's name may stand for, among the packages that have advisories",
  credentials: ["bearer"],
  parameters: [
    { name: "vendor", description: "Who makes it. Compared with a package's namespace" },
    { name: "product", required: true, description: "Its name" },
    { name: "version", description: "Goes into each PURL as it is" },
  ],
  reply: ["IdentifyReply", IdentifyReply],
  answer: identify,
};

async function identify(call: AdmittedRequest): Promise<Identification[]> {
  const [vendor, product, version] = ["vendor", "product", "version"].map((name) => call.query.raw(name)?.trim());
  if (!product) throw invalidParameters("product is required");
  const [database] = call.databases();
  const packages = await productIndex(database, "", () => packagesByProduct(database));
  const candidates = (packages.get(plain(vendorAndProduct(product).product)) ?? [])
    .map((known) => ({ ...known, level: confidenceIn(known.key, vendor, product) }))
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .slice(0, MAX_CANDIDATES)
    .map(({ type, key, level }) => ({
      value: purlOf(type, database.packageRows(type, key)[0]?.entries[0]?.name ?? key, version),
      confidence: { level, source: GUESSED_BY_NAME },
      aliases: [],
    }));
  const best = candidates.filter(({ confidence }) => confidence.level === candidates[0]?.confidence.level);
  if (best.length === 0) return [];
  return [
    {
      identity: { part: "a", vendor: vendor ?? "", product, version: version ?? "", year: "" },
      attributes: Object.fromEntries(ATTRIBUTES.map((name) => [name, "*"])),
      normalized: { title: unique([vendor, product, version].filter(Boolean)).join(" "), version: version ?? "" },
      identifiers: { cpe: [], purl: best },
      suggestions: { cpe: [], purl: candidates.slice(best.length) },
      lifecycle: { created_at: database.info.syncedAt.replace("Z", "") },
    },
  ];
}

/** A bare name is never `high`: the C library `openssl` is not the crate, and `zlib` may be a typosquat's name. */
function confidenceIn(name: string, vendor: string | undefined, product: string): (typeof LEVELS)[number] {
  const namespace = vendorAndProduct(name).vendor;
  const claimed = vendorAndProduct(product).vendor ?? vendor;
  if (!claimed) return "medium";
  if (namespace === undefined) return plain(claimed) === plain(product) ? "medium" : "low";
  const owners = [namespace, ...namespace.split(/[./]/).filter((part) => !HOSTING.has(part))];
  return owners.some((owner) => plain(owner) === plain(claimed)) ? "high" : "low";
}

async function packagesByProduct(database: Database): Promise<Map<string, KnownPackage[]>> {
  const packages = new Map<string, KnownPackage[]>();
  for (const { type } of database.info.ecosystems.filter(({ releases }) => !releases)) {
    await forEachInTurns(database.keys(`packages/${type}`), (slice) => {
      // A copy, since a slice would keep its whole block of the table in memory.
      const key = Buffer.from(slice).toString();
      append(packages, plain(vendorAndProduct(key).product), { type, key });
    });
  }
  return packages;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_.]/g, "-");
}
