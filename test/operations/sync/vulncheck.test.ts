import { createHash } from "node:crypto";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { documentsOf } from "../../../src/sources/vulncheck/backup-documents.ts";
import { zip } from "../../support/archives.ts";
import { syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { runCli } from "../../support/process.ts";
import { sbom } from "../../support/projects.ts";
import { startServer } from "../../support/server.ts";

const TOKEN = "test-token-0123456789";
const CVE = "CVE-2030-0001";
const lines = (documents) => documents.map((document) => JSON.stringify(document)).join("\n");

const BACKUPS = {
  exploits: { "exploits.json": JSON.stringify([{ id: CVE, inVCKEV: true, max_exploit_maturity: "weaponized" }]) },
  epss: { "epss.json": lines([{ cve: CVE, epss_score: 0.7, epss_percentile: 0.9 }]) },
  npm: {
    "1.json": lines([
      { purl: ["pkg:npm/%40demo/x@1.0.0"], cves: [CVE], vulnerabilities: [{ detection: CVE, fixed_version: "1.0.1" }] },
      { purl: ["pkg:npm/%40demo/x@1.0.1"], cves: [] },
    ]),
    "2.json": JSON.stringify([{ name: "thief", version: "6.6.6", research_attributes: { is_malicious: true } }]),
  },
  pypi: { "1.json": lines([{ purl: ["pkg:pypi/Demo_X@4.2"], cves: [CVE] }]) },
  "nist-nvd2": {
    "1.json.gz": gzipSync(
      lines([
        { vulnerabilities: [{ cve: { id: CVE, metrics: { cvssMetricV31: [{ cvssData: { baseScore: 8.8 } }] } } }] },
      ]),
    ),
  },
};

async function sync({ backups = BACKUPS, listing = {}, flags = [], db = folder() } = {}) {
  const archives = new Map(Object.entries(backups).flatMap(([name, files]) => (files ? [[name, zip(files)]] : [])));
  const storage = await startServer(({ path }) => ({ body: archives.get(path.slice(1)) }));
  const api = await startServer(({ path }) => {
    const name = path.replace("/v3/backup/", "");
    if (!archives.has(name)) return { status: 402, json: { error: true, errors: ["subscription required"] } };
    const sha256 = createHash("sha256").update(archives.get(name)).digest("hex");
    return { json: { data: [{ url: `${storage.url}/${name}?signature=1`, sha256, ...listing }] } };
  });
  const env = { EXPLOIT_GATE_API_URL: api.url, VULNCHECK_API_TOKEN: TOKEN };
  const result = await runCli(["db", "sync", "--source", "vulncheck", "--db", db, "--format", "json", ...flags], {
    env,
  });
  const scan = (purls, ...more) =>
    runCli(["scan", "--source", "offline", "--db", db, "--format", "json", ...more], {
      cwd: folder({ "bom.json": sbom(purls) }),
    });
  return { ...result, storage, scan };
}

test("a database of backups records its origin, and scans from it", async () => {
  const { json, storage, scan } = await sync();
  expect(json()).toMatchObject({ origin: "vulncheck", lacks: [], ecosystems: [{ type: "npm" }, { type: "pypi" }] });
  expect(JSON.stringify(storage.requests)).not.toContain(TOKEN);
  const purls = [
    "pkg:npm/%40demo/x@1.0.0",
    "pkg:npm/%40demo/x@1.0.1",
    "pkg:npm/thief@6.6.6",
    "pkg:pypi/demo-x@4.2.0%2Bcpu",
  ];
  const { findings, diagnostics } = (await scan(purls)).json();
  const about = (name) => findings.filter((finding) => finding.package.name === name);
  expect(about("@demo/x")).toMatchObject([{ id: CVE, kev: true, epss: 0.7, cvss: 8.8, fixedVersion: "1.0.1" }]);
  expect(about("thief")).toMatchObject([{ malicious: true, status: "blocking" }]);
  expect([about("demo-x").length, diagnostics]).toEqual([1, []]);
  expect((await scan(["pkg:gem/x@1.0.0"])).json().diagnostics[0].message).toContain("--source vulncheck");
});

test("a narrower sync keeps the other backups, with their scores", async () => {
  const db = folder();
  await sync({ db });
  const { scan } = await sync({
    db,
    flags: ["--ecosystem", "cocoapods"],
    backups: { ...BACKUPS, cocoapods: { "1.json": lines([{ name: "Kit" }]) } },
  });
  expect((await scan(["pkg:npm/%40demo/x@1.0.0", "pkg:cocoapods/Kit@1.0.0"])).json()).toMatchObject({
    findings: [{ id: CVE, cvss: 8.8, status: "blocking" }],
    unchecked: [{ name: "Kit", reason: expect.stringContaining("no longer updated") }],
  });
});

test("data of another origin is dropped only when told", async () => {
  const db = await syncedDatabase();
  const flags = ["--ecosystem", "npm"];
  expect(await sync({ db, flags })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holds pypi from public"),
  });
  expect((await sync({ db, flags: [...flags, "--drop-others"] })).json().ecosystems).toMatchObject([{ type: "npm" }]);
});

test("a condition on a score that the token could not sync is incomplete", async () => {
  const { json, scan } = await sync({ backups: { ...BACKUPS, epss: undefined, "nist-nvd2": undefined } });
  expect(json().lacks).toEqual(["epss", "cvss"]);
  for (const [condition, code] of [
    ["cvss>=9", 3],
    ["epss>=0.5", 3],
    ["ransomware", 0],
  ]) {
    expect((await scan(["pkg:npm/%40demo/x@1.0.0"], "--fail-on", condition)).code).toBe(code);
  }
});

test.each([
  ["does not match its SHA-256", { listing: { sha256: "0".repeat(64) } }],
  ["no checksum", { listing: { sha256: null } }],
  ["/v3/backup/exploits", { backups: { ...BACKUPS, exploits: undefined } }],
  ["/v3/backup/gem", { flags: ["--ecosystem", "npm,gem"] }],
  ["no backup of a package index", { backups: { exploits: BACKUPS.exploits } }],
  ["holds no document", { backups: { ...BACKUPS, npm: { "1.json": "[]" } } }],
  ["names no release", { backups: { ...BACKUPS, npm: { "1.json": '{"packages":[]}' } } }],
  ["1.json is cut short", { backups: { ...BACKUPS, npm: { "1.json": '[{"name":"a","version":"1"},' } } }],
])("the sync fails: %s", async (words, options) => {
  const { code, stderr } = await sync(options);
  expect([code, stderr]).toEqual([3, expect.stringContaining(words)]);
});

test("documents are split whatever their strings hold, across chunks", async () => {
  const documents = Array.from({ length: 3000 }, (_, n) => ({ text: '}{"\\]é'.repeat(n % 17), inner: [{ n }] }));
  const archive = zip({ "a.json": JSON.stringify(documents, null, 1), "b.jsonl": lines(documents), README: "hello" });
  const read = [];
  for await (const document of documentsOf(join(folder({ "a.zip": archive }), "a.zip"))) read.push(document);
  expect(read).toEqual([...documents, ...documents]);
});
