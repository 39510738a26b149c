import { beforeAll, describe, expect, test } from "vitest";
import { releaseOf } from "../../src/model/release.ts";
import { withRuntime } from "../../src/network/runtime.ts";
import { scan } from "../../src/operations/scan/scan.ts";
import { vulncheckSource } from "../../src/sources/vulncheck/source.ts";
import { osvRecord } from "../support/feeds.ts";
import { folder } from "../support/folders.ts";
import { isolatedVariables } from "../support/process.ts";
import { packageLock, sbom } from "../support/projects.ts";
import { servedDatabase, startServe } from "../support/serve.ts";

let db;
beforeAll(async () => {
  db = await servedDatabase();
});

describe("/v3/purls", () => {
  test.each([" pkg:npm/shell-out@1.0.0\n", "\u200bpkg:npm/shell-out@1.0.0"])(
    "answers the pasted PURL %j",
    async (purl) => {
      const { rows } = await (await startServe(db)).client.purls([purl]);
      expect(rows).toMatchObject([{ purl, purl_struct: { type: "npm", name: "shell-out", version: "1.0.0" } }]);
    },
  );

  test("gives a row to a vulnerable PURL, as it was sent, and none to a clean one", async () => {
    const { client } = await startServe(db);
    const purl = "pkg:maven/com.example.logging/log-core@2.14.1?type=jar#lib";
    const { rows, unprocessed, served } = await client.purls([purl, "pkg:npm/shell-out@1.0.1"]);
    expect(rows).toMatchObject([
      {
        purl,
        purl_struct: {
          type: "maven",
          namespace: "com.example.logging",
          name: "log-core",
          version: "2.14.1",
          qualifiers: [{ key: "type", value: "jar" }],
          subpath: "lib",
        },
        cves: ["CVE-2030-0005", "CVE-2030-0006"],
        vulnerabilities: [
          { detection: "CVE-2030-0005", fixed_version: "2.15.0" },
          { detection: "CVE-2030-0006", fixed_version: "2.15.0" },
        ],
        advisories: [{ id: "GHSA-eeee-eeee-eeee", cvss: 9.8 }],
      },
    ]);
    expect(unprocessed).toEqual([]);
    expect(served.datasets.map(({ name }) => name)).toContain("CISA KEV");
  });

  test("shows a flaw with no CVE in the specified fields too", async () => {
    const { client } = await startServe(db);
    const [plain, malware] = (await client.purls(["pkg:npm/no-cve@1.0.0", "pkg:npm/key-stealer@1.0.0"])).rows;
    expect(plain).toMatchObject({ cves: [], purl_struct: { namespace: "", qualifiers: null, subpath: "" } });
    expect(plain.vulnerabilities).toEqual([{ detection: "GHSA-dddd-dddd-dddd", fixed_version: "" }]);
    expect(plain.research_attributes).toBeUndefined();
    expect(malware.research_attributes).toEqual({ is_malicious: true, malicious_source: "MAL-2030-1" });
  });

  test.each([
    ["not a purl", "unparseable"],
    ["pkg:npm/%zz@1", "unparseable"],
    ["pkg:npm/shell-out", "no_version"],
    ["pkg:generic/zlib@1.0", "unsupported_type"],
    ["pkg:cargo/serde@1.0.0", "not_synced"],
    ["pkg:npm/shell-out@latest", "unordered_version"],
  ])("lists %s as %s, and answers for the rest", async (purl, reason) => {
    const { client } = await startServe(db);
    const { rows, unprocessed } = await client.purls([purl, "pkg:npm/shell-out@1.0.0"]);
    expect(unprocessed).toMatchObject([{ purl, reason }]);
    expect(rows).toHaveLength(1);
  });

  test("won't look up, and so remember, a PURL of any length", async () => {
    const { client } = await startServe(db);
    const { rows, unprocessed } = await client.purls([`pkg:npm/no-cve@1.0.0-${"a".repeat(3000)}`]);
    expect([rows, unprocessed.map(({ reason }) => reason)]).toEqual([[], ["unparseable"]]);
  });

  test("refuses a batch whose reply would be huge, and a scan still gets every answer", async () => {
    const records = [osvRecord("GHSA-long-long-long", "wordy", { details: "word ".repeat(70_000) })];
    const { call, env } = await startServe(await servedDatabase({ records }));
    const releases = Array.from({ length: 100 }, (_, n) => releaseOf("npm", "wordy", `1.0.${n}`));
    const refused = await call("/v3/purls", { json: releases.map(({ purl }) => purl) });
    expect([refused.status, refused.body.errors]).toEqual([400, [expect.stringContaining("send fewer")]]);
    const { advisories, diagnostics } = await withRuntime({ env: isolatedVariables(env) }, (runtime) =>
      vulncheckSource(runtime).match(releases),
    );
    expect([advisories.size, diagnostics]).toEqual([100, []]);
  });

  test("takes 100 PURLs and no more", async () => {
    const { call } = await startServe(db);
    const purls = Array.from({ length: 101 }, (_, index) => `pkg:npm/no-cve@1.0.${index}`);
    const full = await call("/v3/purls", { json: purls.slice(1) });
    expect(full.body).toMatchObject({ _benchmark: expect.any(Number), _meta: { total_documents: 100 } });
    expect(await call("/v3/purls", { json: purls })).toMatchObject({
      status: 400,
      body: { error: true, errors: ["101 > max size 100: too many purls"] },
    });
  });

  test.each(["", "[", "{}", "[1]", "null"])("refuses the body %j", async (body) => {
    const { call } = await startServe(db);
    expect(await call("/v3/purls", { method: "POST", body })).toMatchObject({ status: 400, body: { error: true } });
  });
});

describe("a scan through serve", () => {
  async function bothScans(files, options = {}) {
    const { env } = await startServe(db);
    const cwd = folder(files);
    return {
      served: await scan({ cwd, env: isolatedVariables(env), ...options }),
      offline: await scan({ cwd, env: isolatedVariables(), source: ["offline"], db, ...options }),
    };
  }

  test.each([[undefined], [["any", "cvss>=9", "epss>=0.2"]]])("equals an offline scan under %j", async (failOn) => {
    const files = {
      "package-lock.json": packageLock(
        ["shell-out@1.0.0", "@demo/probe@1.0.0", "no-cve@1.0.0", "fine@1.0.0"],
        ["key-stealer@0.1.0", "slow-regex@3.0.0"],
      ),
      "requirements.txt": "Pickle_Jar==0.4\nshell-out==3.0\n",
      "app.cdx.json": sbom([
        "pkg:maven/com.example.logging/log-core@1.2",
        "pkg:generic/zlib@1.0",
        "pkg:npm/shell-out@latest",
        "pkg:npm/slow-regex@nightly",
      ]),
    };
    const { served, offline } = await bothScans(files, { failOn, resolve: "off" });
    expect(offline.findings).toHaveLength(9);
    expect(offline.unchecked).toHaveLength(3);
    expect(offline.fixes.length).toBeGreaterThan(2);
    for (const part of ["verdict", "summary", "findings", "fixes", "unchecked", "diagnostics"]) {
      expect({ [part]: served[part] }).toEqual({ [part]: offline[part] });
    }
    const [{ asOf, datasets }] = offline.sources;
    const credits = datasets.map(({ name, attribution }) => ({ name, attribution }));
    expect(served.sources).toMatchObject([{ name: "vulncheck", asOf, datasets: credits }]);
  });

  test("is incomplete for an ecosystem that was not synced", async () => {
    const { served, offline } = await bothScans({
      "app.cdx.json": sbom(["pkg:cargo/serde@1.0.0", "pkg:npm/ok@1.0.0"]),
    });
    expect([served.verdict, offline.verdict]).toEqual(["incomplete", "incomplete"]);
    expect(served.diagnostics).toMatchObject([{ level: "error", code: "not-synced" }, { code: "feed-small" }]);
  });
});
