import { type Details, NO_DETAILS } from "../../model/advisory.ts";
import { GateError } from "../../model/errors.ts";
import { type Cache, openCache } from "../../network/cache.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Answers } from "../source.ts";
import type { VulnCheckClient } from "./api/client.ts";
import { invalidReply } from "./api/errors.ts";
import { type AdvisoryRecord, MAX_ADVISORIES } from "./api/wire/advisories.ts";
import { ServedDetails } from "./api/wire/purls.ts";
import { Endpoint } from "./endpoint.ts";
import { Losses } from "./losses.ts";
import { detailsOfNvd, detailsOfRecords, fillIn, isPrimary } from "./mapping/details.ts";

const FRESH_MS = 24 * 60 * 60 * 1000;

/** Titles and scores, from `/v4/advisory`, and from the NVD-compatible endpoint for a CVE that it leaves unscored. */
export class Describer {
  readonly #advisories = new Endpoint();
  readonly #nvd = new Endpoint();
  readonly #client: VulnCheckClient;
  readonly #cache: Cache<Details>;
  readonly #apiUrl: string;
  #usedNvd = false;

  constructor(client: VulnCheckClient, runtime: Runtime) {
    this.#client = client;
    this.#cache = openCache(runtime, "vulncheck", ServedDetails);
    this.#apiUrl = runtime.environment.apiUrl;
  }

  get usedNvd(): boolean {
    return this.#usedNvd;
  }

  async describe(cves: readonly string[]): Promise<Answers<Details>> {
    const unscored = new Losses();
    const scoredElsewhere = new Losses();
    const answers = new Map<string, Details>();
    const describeOne = async (cve: string): Promise<void> => {
      const { details, failure } = await this.#lookUp(cve);
      if (details) answers.set(cve, details);
      if (failure) (typeof details?.cvss === "number" ? scoredElsewhere : unscored).add(failure, [cve]);
    };
    await Promise.all(cves.map(describeOne));
    const gaps = [...unscored.gaps("CVSS score", ["cvss"]), ...scoredElsewhere.gaps("details beyond the NVD's", [])];
    return { answers, gaps };
  }

  async #lookUp(cve: string): Promise<{ details?: Details | undefined; failure?: GateError | undefined }> {
    const key = `${this.#apiUrl} ${cve}`;
    const cached = this.#cache.read(key);
    if (cached && cached.ageMs < FRESH_MS) return { details: cached.value };

    const own = await this.#advisories.ask(async () => detailsOfRecords(await this.#recordsOf(cve)));
    if (!(own instanceof GateError) && own.cvss !== null) {
      await this.#cache.write(key, own);
      return { details: own };
    }
    // What follows is not cached: a new CVE gets its score within days, and a refusal may be lifted.
    const spare = await this.#nvd.ask(() => this.#fromNvd(cve));
    if (own instanceof GateError) {
      return { details: spare instanceof GateError ? undefined : fillIn(NO_DETAILS, spare), failure: own };
    }
    if (!(spare instanceof GateError)) return { details: fillIn(own, spare) };
    // A service without the endpoint, or without the CVE, has said all that it knows.
    return { details: own, failure: spare.code === "not-found" ? undefined : spare };
  }

  /** One page is enough, unless so many vendors have written about the CVE that they crowd out the best feed. */
  async #recordsOf(cve: string, name?: string): Promise<AdvisoryRecord[]> {
    const { data, _meta } = await this.#client.advisoriesPage({ cve_id: cve, name, limit: MAX_ADVISORIES });
    const all = data ?? [];
    if (all.length === 0 && typeof _meta?.total !== "number") {
      throw invalidReply("/v4/advisory", "holds neither rows nor their count");
    }
    const records = all.filter(({ cveMetadata }) => cveMetadata?.cveId?.toUpperCase() === cve);
    if (records.length === 0 && all.length > 0) throw invalidReply("/v4/advisory", "is about another CVE");
    const crowded = name === undefined && (_meta?.total ?? 0) > all.length && !records.some(isPrimary);
    return crowded ? [...records, ...(await this.#recordsOf(cve, "ghsa"))] : records;
  }

  async #fromNvd(cve: string): Promise<Details> {
    const { vulnerabilities, totalResults } = await this.#client.nvdPage("cves", { cveId: cve, resultsPerPage: 1 });
    if (totalResults === 0) return NO_DETAILS;
    const record = vulnerabilities?.find((row) => row.cve.id === cve)?.cve;
    if (!record) throw invalidReply("/rest/json/cves/2.0", "lacks the CVE that was asked about");
    this.#usedNvd = true;
    return detailsOfNvd(record);
  }
}
