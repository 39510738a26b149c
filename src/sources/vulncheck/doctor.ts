import { withDataWarnings } from "../../advisories/freshness.ts";
import { attempt, type Check, checkOf, type Outcome } from "../../model/check.ts";
import type { Code } from "../../model/code.ts";
import { codeOf, GateError } from "../../model/errors.ts";
import { plural } from "../../model/text.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Diagnosis } from "../provider.ts";
import { clientOf } from "./api/client.ts";
import type { PurlResults } from "./api/purls.ts";
import { KNOWN_EXPLOITED, searchExploits } from "./evidence.ts";

interface ApiProbes {
  /** The names of the indices that the token may read. */
  readonly indices: readonly string[] | GateError;
  readonly packages: Outcome;
  readonly exploits: Outcome;
  readonly epss: Outcome;
  readonly advisories: Outcome;
  readonly nvd: Outcome;
}

// Nothing of the user's is sent: the probes ask about one well-known release and one well-known CVE.
const SAMPLE_PURL = "pkg:npm/left-pad@1.3.0";
const INDICES_SHOWN = 8;
/** Every other probe would fail for the same reason. */
const SHARED_CAUSES = new Set<Code>(["token-rejected", "network-error", "timeout"]);

const NO_API: Check = {
  id: "api",
  label: "API",
  status: "skipped",
  message: "No token is set. With VULNCHECK_API_TOKEN, scans use VulnCheck's exploit intelligence.",
};

export async function examineApi(runtime: Runtime, isChosen: boolean): Promise<Diagnosis> {
  if (!isChosen) return { checks: () => [NO_API] };
  const probes = await probeApi(runtime);
  return {
    checks: (needed) => apiChecks(probes, runtime, needed),
    failure: [probes.packages, probes.exploits].find((outcome) => outcome instanceof GateError),
    indices: probes.indices instanceof GateError ? undefined : probes.indices,
  };
}

/** Makes each kind of request that a scan makes, since the list of indices doesn't tell what else a token may do. */
async function probeApi(runtime: Runtime): Promise<ApiProbes> {
  const client = clientOf(runtime);
  const works = (request: Promise<unknown>, what: string): Promise<Outcome> => attempt(() => request.then(() => what));
  const lookUp = attempt(() => client.purls([SAMPLE_PURL]));
  const [indices, packages, exploits, epss, advisories, nvd] = await Promise.all([
    attempt(async () => (await client.indices()).map(({ name }) => name)),
    lookUp.then((reply) => packagesOutcome(reply, runtime.now())),
    lookUp.then(async (reply) => {
      const { losses } = await searchExploits(client, [KNOWN_EXPLOITED], "served" in reply && Boolean(reply.served));
      return losses.causes[0] ?? "KEV lists, exploitation and maturity can be read.";
    }),
    works(client.indexPage("epss", { cve: KNOWN_EXPLOITED }), "Scores can be read."),
    works(client.advisoriesPage({ cve_id: KNOWN_EXPLOITED, limit: 1 }), "Titles and CVSS scores can be read."),
    works(
      client.nvdPage("cves", { cveId: KNOWN_EXPLOITED, resultsPerPage: 1 }),
      "Missing CVSS scores can be filled in.",
    ),
  ]);
  return { indices, packages, exploits, epss, advisories, nvd };
}

function apiChecks(probes: ApiProbes, { environment }: Runtime, needed: boolean): Check[] {
  const { origin } = new URL(environment.apiUrl);
  const { indices, packages } = probes;
  if (packages instanceof GateError && SHARED_CAUSES.has(packages.code) && codeOf(indices) === packages.code) {
    return [checkOf("api", "API", packages, needed)];
  }
  return [
    connectionCheck(probes, origin, environment.token !== undefined),
    checkOf("api-indices", "Indices", indices instanceof GateError ? indices : summary(indices), false),
    checkOf("api-packages", "Packages", packages, needed),
    checkOf("api-exploits", "Exploits", probes.exploits, needed),
    checkOf("api-epss", "EPSS index", probes.epss, false),
    checkOf("api-advisories", "Advisories", probes.advisories, false),
    checkOf("api-nvd", "NVD", probes.nvd, false),
  ];
}

function packagesOutcome(reply: PurlResults | GateError, now: Date): Outcome {
  if (reply instanceof GateError) return reply;
  const { served } = reply;
  if (!served) return "Packages can be looked up.";
  return withDataWarnings(`Served by exploit-gate, from a database synced at ${served.as_of}.`, served.datasets, now);
}

function connectionCheck(probes: ApiProbes, origin: string, hasToken: boolean): Check {
  const outcomes: unknown[] = Object.values(probes);
  const answered = outcomes.some((one) => !(one instanceof GateError) || one.code === "subscription-required");
  const good = hasToken ? `${origin} accepts the token.` : `${origin} answers without a token.`;
  const message = answered ? good : `${origin} gave no usable answer.`;
  return { id: "api", label: "API", status: answered ? "ok" : "warning", message };
}

function summary(names: readonly string[]): string {
  const count = plural(names.length, "index", "indices");
  if (names.length > INDICES_SHOWN) return `${count} may be read; \`exploit-gate api indices\` lists them.`;
  return names.length === 0 ? "None may be read." : `${count} may be read: ${names.join(", ")}.`;
}
