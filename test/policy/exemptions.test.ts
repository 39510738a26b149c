import { describe, expect, test } from "vitest";
import { packageLock } from "../support/projects.ts";
import { scanned, TODAY, waiverConfig } from "../support/scans.ts";

const PURL = "pkg:npm/shell-runner@1.0.0";
const LOCK = { "web/package-lock.json": packageLock(["shell-runner@1.0.0"]) };
const MALWARE = { "package-lock.json": packageLock(["wallet-drainer@9.9.9"]) };

describe("a waiver", () => {
  test.each([
    [{}, "waived", []],
    [{ id: "cve-2090-1001" }, "waived", []],
    [{ package: "pkg:npm/shell-runner" }, "waived", []],
    [{ package: PURL, path: "web/**" }, "waived", []],
    [{ path: "web" }, "waived", []],
    [{ expires: TODAY }, "waived", ["waiver-expiring"]],
    [{ expires: "2027-01-24" }, "waived", ["waiver-expiring"]],
    [{ expires: "2027-01-25" }, "waived", []],
    [{ granted: "2026-03-10" }, "waived", []],
    [{ granted: "2026-03-09" }, "blocking", ["waiver-lapsed"]],
    [{ expires: "2027-01-09" }, "blocking", ["waiver-expired"]],
    [{ id: "CVE-2090-9999" }, "blocking", ["waiver-unused"]],
    [{ package: "pkg:npm/shell-runner@1.0.1" }, "blocking", ["waiver-unused"]],
    [{ package: "pkg:pypi/shell-runner" }, "blocking", ["waiver-unused"]],
    [{ package: "pkg:npm/shell-runner@^1.0.0" }, "blocking", ["waiver-range"]],
    [{ path: "api/**" }, "blocking", ["waiver-unused"]],
  ])("with %j leaves the finding %s and says %j", async (fields, status, codes) => {
    const report = await scanned({ ...LOCK, ".exploit-gate.yml": waiverConfig(fields) });
    expect([report.findings[0].status, report.codes]).toEqual([status, codes]);
  });

  test("matches an alias, and keeps its reason in the report", async () => {
    const files = {
      "package-lock.json": packageLock(["jquery@3.4.1"]),
      ".exploit-gate.yml": waiverConfig({ id: "GHSA-jpcq-cgw6-v4j6" }),
    };
    expect((await scanned(files, { source: ["builtin"] })).findings).toMatchObject([
      { id: "CVE-2020-11023", status: "waived", reasons: ["exploited"], exemption: { reason: "No input reaches it." } },
    ]);
  });

  test("for malware must name the package", async () => {
    const run = (fields) =>
      scanned({ ...MALWARE, ".exploit-gate.yml": waiverConfig({ id: "MALICIOUS-PACKAGE", ...fields }) });
    expect(await run({})).toMatchObject({ verdict: "fail", codes: ["waiver-needs-package"] });
    expect((await run({ package: "pkg:npm/wallet-drainer" })).verdict).toBe("pass");
  });

  test("is not called unused by a scan of only a part of the repository", async () => {
    const files = { ...LOCK, ".git/HEAD": "", ".exploit-gate.yml": waiverConfig({ path: "api/**" }) };
    expect((await scanned(files, { paths: ["web"] })).codes).toEqual([]);
  });
});

const statusUnder = async (document, files = LOCK) =>
  (await scanned({ ...files, "statement.json": JSON.stringify(document) }, { vex: ["statement.json"] })).findings[0]
    .status;

describe("OpenVEX", () => {
  const statement = (fields) => ({
    vulnerability: { name: "CVE-2090-1001" },
    products: [{ "@id": PURL }],
    status: "not_affected",
    ...fields,
  });

  test.each([
    [{}, "waived"],
    [{ status: "fixed" }, "waived"],
    [{ vulnerability: { name: "GHSA-xxxx", aliases: ["CVE-2090-1001"] } }, "waived"],
    [{ vulnerability: "CVE-2090-1001", products: ["pkg:npm/shell-runner"] }, "waived"],
    [{ products: [{ "@id": "https://example.com/lib", identifiers: { purl: PURL } }] }, "waived"],
    [{ products: [{ "@id": "pkg:oci/shop", subcomponents: [{ "@id": PURL }] }] }, "waived"],
    [{ products: [{ "@id": PURL, subcomponents: [{ "@id": "pkg:npm/other" }] }] }, "blocking"],
    [{ products: [{ "@id": "pkg:npm/shell-runner@2.0.0" }] }, "blocking"],
    [{ products: [] }, "blocking"],
    [{ status: "affected" }, "blocking"],
    [{ status: "under_investigation" }, "blocking"],
  ])("%j: %s", async (fields, status) => {
    expect(await statusUnder({ statements: [statement(fields)] })).toBe(status);
  });

  test("the latest statement holds, wherever it stands", async () => {
    const statements = [statement({ status: "affected", timestamp: "2027-01-02T00:00:00Z" }), statement({})];
    expect(await statusUnder({ timestamp: "2027-01-01T00:00:00Z", statements })).toBe("blocking");
  });

  test("a statement that is set aside for its product gets a warning", async () => {
    const bom = {
      bomFormat: "CycloneDX",
      metadata: { component: { purl: "pkg:oci/blog" } },
      components: [{ purl: PURL }],
    };
    const statements = [statement({ products: [{ "@id": "pkg:oci/shop", subcomponents: [PURL] }] })];
    const files = { "bom.json": JSON.stringify(bom), "vex.json": JSON.stringify({ statements }) };
    expect(await scanned(files, { vex: ["vex.json"] })).toMatchObject({
      verdict: "fail",
      codes: ["vex-other-product"],
    });
  });

  test("never waives malware", async () => {
    const statements = [statement({ vulnerability: "MALICIOUS-PACKAGE", products: ["pkg:npm/wallet-drainer"] })];
    expect(await statusUnder({ statements }, MALWARE)).toBe("blocking");
  });

  test("a document that is not valid is a usage error", async () => {
    await expect(statusUnder({ statements: [statement({ status: "fine" })] })).rejects.toThrow("statements.0.status");
    await expect(statusUnder({ hello: 1 })).rejects.toThrow("neither OpenVEX nor CycloneDX");
  });
});

test.each([
  ["not_affected", { ref: "runner" }, "waived"],
  ["false_positive", { ref: PURL }, "waived"],
  ["resolved", { ref: `urn:cdx:0b1e/1#${encodeURIComponent(PURL)}` }, "waived"],
  ["not_affected", { ref: "pkg:npm/shell-runner", versions: [{ version: "1.0.0" }] }, "waived"],
  ["not_affected", { ref: "pkg:npm/shell-runner", versions: [{ range: "vers:npm/>=2" }] }, "blocking"],
  ["not_affected", { ref: "elsewhere" }, "blocking"],
  ["in_triage", { ref: "runner" }, "blocking"],
])("CycloneDX VEX %s of %j: %s", async (state, target, status) => {
  const document = {
    bomFormat: "CycloneDX",
    components: [{ name: "outer", components: [{ "bom-ref": "runner", purl: PURL }] }],
    vulnerabilities: [{ id: "CVE-2090-1001", analysis: { state }, affects: [target] }],
  };
  expect(await statusUnder(document)).toBe(status);
});
