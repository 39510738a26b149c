import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ApiError, VulnCheckClient } from "../../../src/sources/vulncheck/api/index.ts";
import { folder } from "../../support/folders.ts";
import { all } from "../../support/serve.ts";
import { startServer } from "../../support/server.ts";
import { API_TOKEN, apiError, startVulnCheck } from "../../support/vulncheck.ts";
import { clientOn, numbered } from "./support.ts";

const CVE = "CVE-2090-1001";
const LIST = { data: [{ name: "one", added_later: 1 }] };

test.each([
  ["indices", [], "/v3/index", {}, LIST, LIST.data],
  ["backups", [], "/v3/backup", {}, LIST, LIST.data],
  ["feedBackups", [], "/v4/backup", {}, LIST, LIST.data],
  ["feeds", [], "/v4/advisory/list", {}, { data: null }, []],
  ["indexPage", ["a/b", { asn: "AS1", page: 2 }], "/v3/index/a%2Fb", { asn: "AS1", page: "2" }, LIST, LIST],
  ["indexCursorPage", ["a", { cursor: "x+y=" }], "/v3/index/a/cursor", { cursor: "x+y=" }, LIST, LIST],
  ["searchPage", [CVE], "/v3/search/cve", { cve: CVE }, { data: [] }, { data: [] }],
  ["advisoriesPage", [{ limit: 500 }], "/v4/advisory", { limit: "100" }, { data: [] }, { data: [] }],
  ["identify", [{ product: "kit" }], "/v3/identify", { product: "kit" }, null, []],
  ["backup", ["a"], "/v3/backup/a", {}, { data: [{ url_ttl_minutes: "15" }] }, { url_ttl_minutes: "15" }],
  ["feedBackup", ["a"], "/v4/backup/a", {}, { feed: "a" }, { feed: "a" }],
  ["tagJson", ["c2"], "/v3/tags/c2", { format: "json" }, ["192.0.2.1"], ["192.0.2.1"]],
  ["openApi", ["v3"], "/v3/openapi", {}, { info: {}, basePath: "/v3" }, { info: {}, basePath: "/v3" }],
])("%s", async (method, args, path, query, reply, expected) => {
  const { client, requests } = await clientOn([reply]);
  expect(await client[method](...args)).toEqual(expected);
  const headers = { authorization: `Bearer ${API_TOKEN}`, accept: "application/json" };
  expect(requests).toMatchObject([{ method: "GET", path, headers }]);
  expect(requests[0].query).toEqual(query);
});

describe("tokens", () => {
  test("the v4 description gets none, and the NVD endpoints get apiKey", async () => {
    const { client, requests } = await clientOn([{ info: {} }, { totalResults: 0 }]);
    await client.openApi("v4");
    await client.nvdPage("cpematch", { resultsPerPage: 9000 });
    expect(requests[0].headers.authorization).toBeUndefined();
    expect(requests[1]).toMatchObject({ headers: { apikey: API_TOKEN }, query: { resultsPerPage: "500" } });
  });

  test("the environment's token goes to the environment's URL only", async ({ onTestFinished }) => {
    const api = await startVulnCheck();
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const [name, value] of Object.entries(api.env)) vi.stubEnv(name, value);
    expect(await new VulnCheckClient().indices()).toHaveLength(3);
    await expect(new VulnCheckClient({ baseUrl: api.url }).indices()).rejects.toThrow(/needs a token/);
  });

  test("plain http is refused before anything is sent", () => {
    expect(() => new VulnCheckClient({ token: API_TOKEN, baseUrl: "http://example.com" })).toThrow(/plain http/);
  });
});

test.each([
  [apiError(400, "invalid index"), "bad-request", ["invalid index"]],
  [{ status: 400, json: { message: "invalid cursor", status: 400 } }, "bad-request", ["invalid cursor"]],
  [apiError(401, "unauthorized"), "token-rejected", ["unauthorized"]],
  [apiError(402, "pay\u001b[2J"), "subscription-required", ["pay [2J"]],
  [{ status: 403, json: { message: "Forbidden" } }, "forbidden", undefined],
  [apiError(404, "gone"), "not-found", ["gone"]],
  [apiError(429, "slow down"), "rate-limited", ["slow down"]],
  [{ status: 502, body: "<html>" }, "service-error", undefined],
])("%j is the error %s", async (reply, code, reasons) => {
  const error = await (await clientOn(() => reply)).client.indices().catch((caught) => caught);
  expect(error).toBeInstanceOf(ApiError);
  expect([error.code, error.status, error.reasons]).toEqual([code, reply.status, reasons]);
});

describe("limits", () => {
  test("PURLs go in batches of 100, and CVEs in lists of 1,000", async () => {
    const api = await startVulnCheck();
    const client = new VulnCheckClient({ token: API_TOKEN, baseUrl: api.url });
    const purls = [...numbered(200, (n) => `pkg:npm/p${n}@1.0.0`), "pkg:npm/shell-runner@1.0.0", "pkg:generic/x@1"];
    expect(await client.purls(purls)).toMatchObject({ rows: [{ cves: [CVE] }], unprocessed: [{ purl: purls[201] }] });
    const cves = [...numbered(1500, (n) => `CVE-2000-${1000 + n}`), CVE];
    expect(await all(client.index("exploits", { cves }))).toMatchObject([{ id: CVE }]);
    expect(api.requestsTo("/v3/index").map(({ json }) => json.cves.length)).toEqual([1000, 501]);
  });

  test("what can't work is refused or answered without a request", async () => {
    const { client, requests } = await clientOn([]);
    await expect(client.searchPage(CVE, { page: 21 })).rejects.toMatchObject({ code: "result-window" });
    await expect(client.advisoriesPage({ page: 101, limit: 100 })).rejects.toMatchObject({ code: "result-window" });
    await expect(client.indexPage("a", { cves: Array(1001).fill(CVE) })).rejects.toThrow(/1,000 CVEs/);
    await expect(client.backup("..")).rejects.toThrow(/not a name/);
    await expect(client.nvdPage("cve")).rejects.toThrow(/Unknown resource/);
    expect([(await client.indexPage("a", { cves: [] })).data, requests]).toEqual([[], []]);
  });
});

test("a tag's text is a list of addresses, or an error", async () => {
  const tag = async (body) => (await clientOn(() => ({ body }))).client.tag("c2");
  expect(await tag("192.0.2.1\r\n2001:db8::/32\n")).toEqual(["192.0.2.1", "2001:db8::/32"]);
  await expect(tag("<html>Sign in</html>")).rejects.toMatchObject({ code: "invalid-reply" });
});

describe("download", () => {
  const sha256 = createHash("sha256").update("archive").digest("hex");

  test.each(["url", "url_mrap", "url_eu-west-2"])("follows %s without the token", async (key) => {
    const { client, url, requests } = await clientOn(() => ({ body: "archive" }));
    const file = join(folder(), "new", "a.zip");
    await client.download({ sha256, url_expires: "2090-01-01", [key]: `${url}/a.zip?signature=1` }, file);
    expect([readFileSync(file, "utf8"), requests[0].headers.authorization]).toEqual(["archive", undefined]);
  });

  test.each([
    ["checksum-mismatch", { body: "archiv" }],
    ["download-failed", { status: 403, body: "expired" }],
  ])("%s leaves the old file alone", async (code, reply) => {
    const [{ client }, store] = [await clientOn([]), await startServer(() => reply)];
    const root = folder({ "a.zip": "old" });
    await expect(client.download({ sha256, url: store.url }, join(root, "a.zip"))).rejects.toMatchObject({ code });
    expect([readdirSync(root), readFileSync(join(root, "a.zip"), "utf8")]).toEqual([["a.zip"], "old"]);
  });
});
