import { describe, expect, test } from "vitest";
import { releaseOf } from "../../../src/model/release.ts";
import { withRuntime } from "../../../src/network/runtime.ts";
import { publicRecords } from "../../../src/sources/public/explain.ts";
import { publicSource } from "../../../src/sources/public/source.ts";
import { osvRecord, RECORDS, startMirror, startOsv } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { isolatedVariables } from "../../support/process.ts";

const npm = (name, version = "1.0.0") => releaseOf("npm", name, version);
const GONE = { status: 404, body: "" };

function run(server, work, { cacheFolder = folder(), minutes = 0, cache = true } = {}) {
  const env = isolatedVariables({ ...server.env, EXPLOIT_GATE_CACHE_DIR: cacheFolder });
  return withRuntime({ env, cache, now: () => new Date(minutes * 60_000) }, work);
}

const match = (osv, releases, options) => run(osv, (runtime) => publicSource(runtime).match(releases), options);
const evidence = (mirror, cves, options) => run(mirror, (runtime) => publicSource(runtime).evidence(cves), options);
const queriesTo = (osv) => osv.requests.flatMap(({ json }) => json?.queries ?? []);

describe("matching", () => {
  test("a local build is judged here, since OSV would place it after its release", async () => {
    const affected = [{ package: { ecosystem: "PyPI", name: "tensors" }, ranges: [], versions: ["2.0.0"] }];
    const osv = await startOsv({ records: [osvRecord("PYSEC-2030-9", "tensors", { affected })] });
    const { advisories } = await match(
      osv,
      ["2.0.0+cpu", "2.0.1+cpu"].map((version) => releaseOf("pypi", "tensors", version)),
    );
    expect([...advisories.keys()]).toEqual(["pkg:pypi/tensors@2.0.0%2Bcpu"]);
  });

  test("asks in batches of 1,000, and gives each release its own advisories", async () => {
    const osv = await startOsv();
    const clean = Array.from({ length: 1500 }, (_, n) => npm(`clean-${n}`));
    const { advisories, diagnostics } = await match(osv, [...clean, npm("shell-out"), npm("shell-out", "1.0.1")]);
    expect([[...advisories.keys()], diagnostics]).toEqual([["pkg:npm/shell-out@1.0.0"], []]);
    expect([...advisories.values()]).toMatchObject([
      [{ aliases: ["CVE-2030-0001"], cvss: 9.8, fixedVersion: "1.0.1" }],
    ]);
    expect(osv.requests).toHaveLength(3);
  });

  test("follows each result's own pages, and drops a withdrawn record", async () => {
    const records = [1, 2, 3, 4, 5].map((n) => osvRecord(`X-${n}`, "many", n === 3 ? { withdrawn: "2030" } : {}));
    const osv = await startOsv({ records });
    const { advisories } = await match(osv, [npm("clean"), npm("many")]);
    expect(advisories.get("pkg:npm/many@1.0.0").map(({ id }) => id)).toEqual(["X-1", "X-2", "X-4", "X-5"]);
    expect(queriesTo(osv).map((query) => query.package.name)).toEqual(["clean", "many", "many", "many"]);
  });

  test("one bad query is unchecked, and the rest of its batch is answered", async () => {
    const result = await match(await startOsv(), [npm("a"), npm("invalid"), npm("b"), npm("shell-out")]);
    expect([[...result.unchecked.keys()], result.advisories.size, result.diagnostics]).toEqual([
      ["pkg:npm/invalid@1.0.0"],
      1,
      [],
    ]);
  });

  test("a type that OSV lacks is unchecked, and is not sent", async () => {
    const osv = await startOsv();
    expect([(await match(osv, [releaseOf("cocoapods", "a", "1")])).unchecked.size, osv.requests]).toEqual([1, []]);
  });

  test("what OSV can't order is judged here", async () => {
    const records = [...RECORDS, osvRecord("X-1", "demo/act", { ecosystem: "GitHub Actions", fixed: "2.0.0" })];
    const osv = await startOsv({ records });
    const actions = ["v1.9.0", "v2.0.0"].map((version) => releaseOf("github", "demo/act", version));
    const { advisories, unchecked } = await match(osv, [...actions, npm("shell-out", "next")]);
    expect([...advisories.keys(), ...unchecked.keys()]).toEqual([
      "pkg:github/demo/act@v1.9.0",
      "pkg:npm/shell-out@next",
    ]);
    expect(queriesTo(osv).filter(({ version }) => version)).toEqual([]);
  });

  test.each([
    ["nuget", "NuGet", "Demo.Imaging"],
    ["golang", "Go", "example.com/Demo/kit"],
    ["swift", "SwiftURL", "example.com/Demo/Kit"],
    ["github", "GitHub Actions", "Demo/Act"],
  ])("a %s name is asked for in lower case too", async (type, ecosystem, name) => {
    const record = osvRecord("X-1", name.toLowerCase(), { ecosystem });
    const rowOf = (query) => (query.package.name === name.toLowerCase() ? { vulns: [{ id: "X-1" }] } : {});
    const osv = await startOsv({
      records: [record],
      fault: ({ json }) => json && { json: { results: json.queries.map(rowOf) } },
    });
    expect((await match(osv, [releaseOf(type, name, "1.0.0"), npm("JSONStream")])).advisories.size).toBe(1);
    expect(queriesTo(osv).map((query) => query.package.name)).toEqual([name, name.toLowerCase(), "JSONStream"]);
  });

  test("a name is asked for as the records of its exploited flaws spell it", async () => {
    const osv = await startOsv();
    await match(osv, [releaseOf("nuget", "dotnetnuke.core", "9.0.0"), releaseOf("nuget", "JQUERY", "3.0.0")]);
    const names = queriesTo(osv).map((query) => query.package.name);
    expect(names).toEqual(["dotnetnuke.core", "DotNetNuke.Core", "JQUERY", "jquery", "jQuery"]);
  });

  test("a page token that comes again is followed", async () => {
    const stalled = { json: { results: [{ next_page_token: "0" }] } };
    const osv = await startOsv({ fault: () => (osv.requests.length <= 3 ? stalled : undefined) });
    const { advisories, diagnostics } = await match(osv, [npm("shell-out")]);
    expect([advisories.size, diagnostics]).toEqual([1, []]);
  });

  test.each([
    { json: { code: 9, message: "No matching index for this query." } },
    { json: { code: 3, message: "Backend failed." } },
    { body: "<html>" },
  ])("a 400 that is not the query's fault is an error, though other queries are answered (%#)", async (reply) => {
    const fault = ({ json }) => (JSON.stringify(json).includes("unlucky") ? { status: 400, ...reply } : undefined);
    const { unchecked, diagnostics } = await match(await startOsv({ fault }), [npm("a"), npm("unlucky")]);
    expect([unchecked.size, diagnostics]).toMatchObject([0, [{ level: "error" }]]);
  });

  test("a record with nothing but an id is not kept", async () => {
    const stubs = [{ json: { id: "GHSA-aaaa-aaaa-aaaa" } }];
    const [osv, cacheFolder] = [await startOsv({ fault: ({ json }) => (json ? undefined : stubs.pop()) }), folder()];
    expect((await match(osv, [npm("shell-out")], { cacheFolder })).diagnostics).toMatchObject([{ level: "error" }]);
    const { advisories } = await match(osv, [npm("shell-out")], { cacheFolder });
    expect([...advisories.values()]).toMatchObject([[{ aliases: ["CVE-2030-0001"] }]]);
  });

  test("Go versions are sent without their prefix", async () => {
    const osv = await startOsv();
    await match(osv, [releaseOf("golang", "example.com/x", "v1.2.3"), releaseOf("golang", "stdlib", "go1.21.7")]);
    expect(queriesTo(osv).map(({ version }) => version)).toEqual(["1.2.3", "1.21.7"]);
  });

  test.each([
    ["refused", { status: 400, json: { message: "No." } }],
    ["gone", GONE],
    ["not JSON", { body: "<html>" }],
    ["without results", { json: {} }],
    ["short", { json: { results: [] } }],
    ["of lists", { json: { results: [[]] } }],
    ["an error in a row", { json: { results: [{ error: "backend down", code: 13, vulns: [] }] } }],
    ["an error beside its rows", { json: { results: [{}], error: { code: 13 } } }],
    ["a row of unknown keys", { json: { results: [{ vulnerabilities: [{ id: "X-1" }] }] } }],
    ["endless", { json: { results: [{ next_page_token: "again" }] } }],
  ])("a reply that is %s is an error", async (_, reply) => {
    const { diagnostics } = await match(await startOsv({ fault: () => reply }), [npm("clean")]);
    expect(diagnostics).toMatchObject([{ level: "error", message: expect.stringContaining("1 package could not") }]);
  });

  test.each([GONE, { json: {} }, { json: RECORDS[0] }, { json: { id: "MAL-2030-1" } }])(
    "a lost record is an error, and malware is still told by its id (%#)",
    async (reply) => {
      const osv = await startOsv({ fault: ({ path }) => (path.includes("MAL-") && reply) || undefined });
      const { advisories, diagnostics } = await match(osv, [npm("key-stealer")]);
      expect([...advisories.values()]).toMatchObject([[{ id: "MAL-2030-1", malicious: true }]]);
      expect(diagnostics).toMatchObject([{ level: "error" }]);
    },
  );

  test("a record is cached until it is modified, and a match never is", async () => {
    const records = [osvRecord("X-1", "a")];
    const [osv, cacheFolder] = [await startOsv({ records }), folder()];
    const requestsOf = async (cache = true) => {
      await match(osv, [npm("a")], { cacheFolder, cache });
      return osv.requests.splice(0).length;
    };
    expect([await requestsOf(), await requestsOf(), await requestsOf(false)]).toEqual([2, 1, 2]);
    records[0].modified = "2031-01-01T00:00:00Z";
    expect(await requestsOf()).toBe(2);
  });
});

describe("evidence", () => {
  const CVES = ["CVE-2030-0001", "CVE-2030-0002", "CVE-2030-0003", "CVE-2030-0004"];

  test("joins the four feeds", async () => {
    const { answers, gaps } = await evidence(await startMirror(), CVES);
    expect([...answers.values(), gaps]).toMatchObject([
      { kev: true, exploited: true, ransomware: true, maturity: "weaponized", epss: 0.94, epssPercentile: 0.999 },
      { kev: false, maturity: "poc", exploits: [{ source: "metasploit" }, { source: "nuclei" }] },
      { kev: false, maturity: "none", epss: 0.00005 },
      { kev: false, maturity: "weaponized", epss: null },
      [],
    ]);
  });

  test("downloads nothing when there is no CVE", async () => {
    const mirror = await startMirror();
    await evidence(mirror, []);
    expect(mirror.requests).toEqual([]);
  });

  test.each([
    ["kev", ["kev", "exploited", "ransomware"], { kev: null, exploited: null, ransomware: null, maturity: "none" }],
    ["epss", ["epss"], { kev: false, epss: null }],
    ["metasploit", ["weaponized", "poc"], { kev: false, maturity: "unknown" }],
    ["nuclei", ["poc"], { kev: false, maturity: "unknown" }],
  ])("without %s, the facts %j are unknown", async (name, facts, expected) => {
    for (const reply of [GONE, { body: "" }, { body: "<html>" }, { json: {} }, { status: 304, body: "" }]) {
      const mirror = await startMirror({ fault: ({ path }) => (path.startsWith(`/${name}`) ? reply : undefined) });
      const { answers, gaps } = await evidence(mirror, CVES);
      expect([gaps, answers.get("CVE-2030-0003")]).toMatchObject([[{ facts }], expected]);
    }
  });

  test("is reused for an hour, then only if the server says that it is unchanged", async () => {
    let down = false;
    const [mirror, cacheFolder] = [await startMirror({ fault: () => (down ? GONE : undefined) }), folder()];
    const at = async (minutes) => {
      const { answers } = await evidence(mirror, CVES, { cacheFolder, minutes });
      const kinds = mirror.requests
        .splice(0)
        .map(({ headers }) => (headers["if-none-match"] ? "conditional" : "plain"));
      return [answers.get(CVES[0]).kev, ...new Set(kinds)];
    };
    expect([await at(0), await at(59), await at(60), await at(119)]).toEqual([
      [true, "plain"],
      [true],
      [true, "conditional"],
      [true],
    ]);
    down = true;
    expect(await at(120)).toEqual([null, "conditional"]);
  });

  test("credits only the data that it used", async () => {
    const mirror = await startMirror({ fault: ({ path }) => (path.startsWith("/nuclei") ? GONE : undefined) });
    const credit = await run(mirror, async (runtime) => {
      const source = publicSource(runtime);
      await source.evidence(CVES);
      return source.credit();
    });
    expect(credit.datasets.map(({ name }) => name)).toEqual(["CISA KEV", "EPSS", "Metasploit"]);
  });
});

test("a record is found by an alias that OSV only hints at", async () => {
  const osv = await startOsv();
  const idsOf = async (id) => (await run(osv, (runtime) => publicRecords(runtime, id))).map((record) => record.id);
  expect([await idsOf("CVE-2030-0001"), await idsOf("MAL-2030-1"), await idsOf("CVE-2030-9999")]).toEqual([
    ["GHSA-aaaa-aaaa-aaaa"],
    ["MAL-2030-1"],
    [],
  ]);
});
