import { describe, expect, test } from "vitest";
import { advisoryOf } from "../../../src/model/advisory.ts";
import { vulncheckSource } from "../../../src/sources/vulncheck/source.ts";
import { API_TOKEN, apiError, failing, startVulnCheck } from "../../support/vulncheck.ts";
import { numbered, releases, runtimeFor, sourceOn } from "./support.ts";

const RUNNER = "pkg:npm/shell-runner@1.0.0";
const TIDY = "pkg:npm/tidy@1.0.0";
const many = (count) => numbered(count, (n) => `pkg:npm/tidy-${n}@1.0.0`);
const ids = (matches, purl) => matches.advisories.get(purl)?.map(({ id }) => id);

async function matchGiven(reply, ...purls) {
  const { source } = await sourceOn({ fault: failing("/v3/purls", reply) });
  return source.match(releases(purls));
}

test("gives each CVE with its fix, and malware that has no CVE", async () => {
  const { source } = await sourceOn();
  const forms = "pkg:npm/%40shop/forms@3.1.0";
  const drainer = "pkg:npm/wallet-drainer@9.9.9";
  const matches = await source.match(releases(RUNNER, TIDY, forms, drainer));
  expect(Object.fromEntries(matches.advisories)).toEqual({
    [RUNNER]: [advisoryOf({ id: "CVE-2090-1001", fixedVersion: "1.2.0" })],
    [forms]: [advisoryOf({ id: "CVE-2090-1003" })],
    [drainer]: [advisoryOf({ id: "MALICIOUS-PACKAGE", title: "Malicious package", malicious: true })],
  });
  expect([matches.unchecked.size, matches.diagnostics, source.hasRanges]).toEqual([0, [], false]);
});

test("sends full batches, all at once", async () => {
  const gate = { open: undefined };
  const opened = new Promise((resolve) => (gate.open = resolve));
  // No batch is answered until the last has arrived.
  const { api, source } = await sourceOn({ fault: (_, count) => (count === 20 ? gate.open() : opened) });
  expect((await source.match(releases(many(1950)))).diagnostics).toEqual([]);
  expect(api.requests.map(({ json }) => json.length).sort((a, b) => a - b)).toEqual([50, ...Array(19).fill(100)]);
});

test("a CVE counts whichever of a row's two lists names it", async () => {
  const row = { purl: RUNNER, cves: ["cve-2090-0002"], vulnerabilities: [{ detection: "CVE-2090-0001" }] };
  expect(ids(await matchGiven({ json: { _meta: {}, data: [row] } }, RUNNER), RUNNER)).toEqual([
    "CVE-2090-0001",
    "CVE-2090-0002",
  ]);
});

test("a row is joined though the service echoes the PURL without its escapes", async () => {
  const reply = { json: { _meta: {}, data: [{ purl: "pkg:npm/@shop/ui@1.0.0", cves: ["CVE-2090-0001"] }] } };
  expect(ids(await matchGiven(reply, "pkg:npm/%40shop/ui@1.0.0"), "pkg:npm/%40shop/ui@1.0.0")).toHaveLength(1);
});

test.each([
  ["pkg:pypi/django@4.2.0", "pkg:pypi/django@4.2"],
  ["pkg:pypi/requests@2.20", "pkg:pypi/requests@2.20.0"],
  ["pkg:pypi/zope-interface@5.4.1", "pkg:pypi/zope.interface@5.4.1"],
  ["pkg:pypi/ruamel-yaml-clib@0.2.8", "pkg:pypi/ruamel.yaml.clib@0.2.8"],
  ["pkg:golang/example.com/mod@1.2.3", "pkg:golang/example.com/mod@v1.2.3"],
  ["pkg:golang/example.com/Big/mod@v2.0.0%2Bincompatible", "pkg:golang/example.com/big/mod@v2.0.0+incompatible"],
  ["pkg:golang/stdlib@v1.22.1", "pkg:golang/stdlib@1.22.1"],
  ["pkg:composer/acme/kit@v5.4.0", "pkg:composer/acme/kit@5.4.0"],
  ["pkg:nuget/Acme.Json@12.0", "pkg:nuget/acme.json@12.0.0"],
  ["pkg:swift/example.com/acme/nio@2.0.0", "pkg:swift/example.com/acme/nio.git@2.0.0"],
])("%s is found when the service files it as %s", async (ours, theirs) => {
  const { source } = await sourceOn({ flaws: [{ id: "CVE-2090-0001", purl: theirs }] });
  expect(ids(await source.match(releases(ours)), ours)).toEqual(["CVE-2090-0001"]);
});

describe("unchecked", () => {
  test("an unprocessed PURL has a readable reason", async () => {
    const { source } = await sourceOn();
    const { unchecked } = await source.match(releases(TIDY, "pkg:github/acme/setup@1.0.0", "pkg:generic/zip@1.0"));
    expect([...unchecked.values()]).toEqual([
      "the API does not cover GitHub Actions",
      "the API does not cover generic packages",
    ]);
  });

  test("silence about a type with no index is not clean", async () => {
    const { unchecked } = await matchGiven({ json: { _meta: { total_documents: 0 } } }, TIDY, "pkg:cran/plot@1.0");
    expect([...unchecked.keys()]).toEqual(["pkg:cran/plot@1.0"]);
  });

  test("our own service's reason is kept, beside the advisories that it could judge", async () => {
    const unprocessed = [{ purl: TIDY, reason: "unordered_version", detail: "its version can't be ordered" }];
    const _meta = { unprocessed, exploit_gate: { as_of: "2026-01-02T00:00:00Z", datasets: [] } };
    const matches = await matchGiven({ json: { _meta, data: [{ purl: TIDY, cves: ["CVE-2090-0001"] }] } }, TIDY);
    expect([ids(matches, TIDY), matches.unchecked.get(TIDY)]).toEqual([["CVE-2090-0001"], unprocessed[0].detail]);
  });

  test("not_synced is an error instead", async () => {
    const json = { _meta: { total_documents: 0, unprocessed: [{ purl: TIDY, reason: "not_synced" }] } };
    const { unchecked, diagnostics } = await matchGiven({ json }, TIDY);
    expect([unchecked.size, diagnostics]).toMatchObject([0, [{ level: "error", code: "not-synced" }]]);
  });

  test("a rejected batch is split until the bad PURL stands alone", async () => {
    const bad = "pkg:npm/tidy-37@1.0.0";
    const { api, source } = await sourceOn({ fault: ({ json }) => (json.includes(bad) ? apiError(400, "bad") : null) });
    const matches = await source.match(releases(many(99), RUNNER));
    expect([[...matches.unchecked.keys()], ids(matches, RUNNER), matches.diagnostics]).toEqual([
      [bad],
      ["CVE-2090-1001"],
      [],
    ]);
    expect(api.requests.length).toBeLessThanOrEqual(15);
  });

  test.each([2, 1000])(
    "a service that rejects all of %i PURLs is an error, found in bounded requests",
    async (count) => {
      const { api, source } = await sourceOn({ fault: () => apiError(400, "bad") });
      const { unchecked, diagnostics } = await source.match(releases(many(count)));
      expect([unchecked.size, diagnostics]).toMatchObject([0, [{ level: "error", code: "bad-request" }]]);
      expect(api.requests.length).toBeLessThanOrEqual(410);
    },
  );
});

describe("failures", () => {
  test.each([
    ["a login page", { body: "<html>Sign in</html>" }],
    ["an empty body", { body: "" }],
    ["{}", { json: {} }],
    ["[]", { json: [] }],
    ["null", { body: "null" }],
    ["another service's JSON", { json: { status: "ok" } }],
    ["an error body", { json: { _meta: { total_documents: 0 }, error: true, errors: ["failed"], data: [] } }],
    [
      "errors beside null data",
      { json: { _meta: { total_documents: 0 }, errors: [{ message: "failed" }], data: null } },
    ],
    ["rows that are no list", { json: { _meta: { total_documents: 0 }, data: {} } }],
    ["CVEs that are no list", { json: { _meta: {}, data: [{ purl: TIDY, cves: "CVE-2090-0001" }] } }],
    ["a row with no PURL", { json: { _meta: {}, data: [{ cves: ["CVE-2090-0001"] }] } }],
    ["a row that was not asked about", { json: { _meta: {}, data: [{ purl: RUNNER, cves: ["CVE-2090-0001"] }] } }],
    ["no envelope", { json: { data: null } }],
    ["no data and no count", { json: { _meta: {} } }],
    ["an unknown reason", { json: { _meta: { total_documents: 0, unprocessed: [{ purl: TIDY, reason: "busy" }] } } }],
    ["an error in a row", { json: { _meta: {}, data: [{ purl: TIDY, cves: [], error: "backend down" }] } }],
    ["a row of unknown keys", { json: { _meta: {}, data: [{ purl: TIDY, vulns: ["CVE-2090-0001"] }] } }],
    ["fewer rows than it counts", { json: { _meta: { total_documents: 1 }, data: [] } }],
    ["fewer PURLs than were sent", { json: { _meta: { total_documents: 0, total_submitted: 0 }, data: [] } }],
    ["a damaged advisory", { json: { _meta: {}, data: [{ purl: TIDY, advisories: [{ id: "GHSA-x" }] }] } }],
  ])("a 200 with %s is an error", async (_, reply) => {
    expect((await matchGiven(reply, TIDY)).diagnostics).toMatchObject([{ level: "error" }]);
  });

  test.each([[{ _meta: { total_documents: 0 }, data: null }], [{ _meta: { total_documents: 0 } }]])(
    "%j is clean",
    async (json) => {
      expect((await matchGiven({ json }, TIDY)).diagnostics).toEqual([]);
    },
  );

  test("the other batches survive a lost one", async () => {
    const { source } = await sourceOn({ fault: ({ json }) => (json.includes(TIDY) ? "drop" : undefined) });
    const matches = await source.match(releases(RUNNER, many(120), TIDY));
    expect(ids(matches, RUNNER)).toEqual(["CVE-2090-1001"]);
    expect(matches.diagnostics).toMatchObject([{ message: expect.stringMatching(/^22 packages could not be/) }]);
  });

  test.each([
    ["token-rejected", apiError(401, `unauthorized ${API_TOKEN}`)],
    ["forbidden", { status: 403, body: "<html>Blocked</html>" }],
    ["service-error", { status: 500, body: "oops" }],
  ])("%s is one diagnostic, and stops the asking", async (code, reply) => {
    const { api, source } = await sourceOn({ fault: () => reply });
    const { diagnostics } = await source.match(releases(many(10_000)));
    expect(diagnostics).toMatchObject([{ level: "error", code, message: expect.stringMatching(/^10,000 packages/) }]);
    expect(diagnostics[0].message).not.toContain(API_TOKEN);
    expect(api.requests.length).toBeLessThanOrEqual(40);
  });

  test.each([402, 403])("the API's own %i throws, so that the caller can fall back", async (status) => {
    await expect(matchGiven(apiError(status, "no"), TIDY)).rejects.toMatchObject({ code: "subscription-required" });
  });

  test("a missing token is named, and none is needed where the service asks for none", async () => {
    const [open, closed] = [await startVulnCheck({ token: null }), await startVulnCheck()];
    const match = ({ url }) => vulncheckSource(runtimeFor({ EXPLOIT_GATE_API_URL: url })).match(releases(RUNNER));
    expect(ids(await match(open), RUNNER)).toEqual(["CVE-2090-1001"]);
    expect(open.requests[0].headers.authorization).toBeUndefined();
    expect((await match(closed)).diagnostics[0].message).toMatch(/needs a token.*VULNCHECK_API_TOKEN/);
  });
});

test("our own service's advisories, ranges and credit are taken as they come", async () => {
  const advisory = advisoryOf({ id: "GHSA-2222-3333-4444", title: "No CVE", references: ["https://example.com/a"] });
  const datasets = [{ name: "OSV", asOf: null, attribution: "From OSV." }];
  const json = {
    _meta: { exploit_gate: { as_of: "2026-01-02T03:04:05Z", datasets } },
    data: [
      {
        purl: TIDY,
        cves: ["CVE-2090-0009"],
        advisories: [{ ...advisory, references: ["data:,x", ...advisory.references] }],
      },
      { purl: "pkg:nuget/other@1.0.0", cves: ["CVE-2090-0008"] },
    ],
  };
  const { source } = await sourceOn({ fault: () => ({ json }) });
  const matches = await source.match(releases(TIDY, "pkg:nuget/Other@1.0.0", "pkg:github/acme/setup@1.0.0"));
  expect([[...matches.advisories], matches.unchecked.size, source.hasRanges]).toEqual([[[TIDY, [advisory]]], 0, true]);
  expect(source.credit()).toEqual({ name: "vulncheck", asOf: "2026-01-02T03:04:05.000Z", datasets });
  expect(await source.describe(["CVE-2090-0009"])).toEqual({ answers: new Map(), gaps: [] });
});
