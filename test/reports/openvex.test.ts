import { expect, test } from "vitest";
import { render } from "../../src/reports/formats.ts";
import { renderOpenVex } from "../../src/reports/openvex.ts";
import { findingOf, hostileReport, mixedReport, packageOf, reportOf } from "../support/reports.ts";

const vexOf = async (report) => JSON.parse(await render("openvex", report));
const excused = (fields) =>
  findingOf({
    status: "waived",
    exemption: { kind: "vex", reason: "", file: "vex.json", status: "not_affected", justification: null, ...fields },
  });

test("only a statement that was read in is not_affected; a waiver is affected, with its reason", async () => {
  const document = await vexOf(mixedReport());
  expect(document).toMatchObject({
    "@context": "https://openvex.dev/ns/v0.2.0",
    "@id": expect.stringMatching(/^urn:uuid:[\da-f]{8}-[\da-f]{4}-8[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/),
    author: "exploit-gate",
    timestamp: "2099-01-02T03:04:05.000Z",
    version: 1,
  });
  expect(document.statements).toMatchObject([
    {
      vulnerability: { name: "CVE-2099-0001", aliases: ["GHSA-2222-3333-4444"] },
      products: [{ "@id": "pkg:npm/acme-log@1.0.0" }],
      status: "affected",
      action_statement: "Upgrade acme-log to 1.2.0.",
    },
    { status: "affected", action_statement: expect.stringContaining("The host has no egress.") },
    { status: "not_affected", justification: "vulnerable_code_not_in_execute_path" },
    { status: "affected" },
    { status: "affected" },
  ]);
});

test.each([
  ["code_not_reachable", "vulnerable_code_not_in_execute_path"],
  ["component_not_present", "component_not_present"],
  ["requires_configuration", undefined],
  [null, undefined],
])("the justification %s is written as %s, and there is always an impact statement", async (justification, written) => {
  const [statement] = (await vexOf(reportOf({ findings: [excused({ justification })] }))).statements;
  expect([statement.justification, statement.impact_statement]).toEqual([
    written,
    "Not affected, according to vex.json",
  ]);
});

test("a fixed statement stays fixed", async () => {
  expect((await vexOf(reportOf({ findings: [excused({ status: "fixed" })] }))).statements[0].status).toBe("fixed");
});

test("a release that is excused in one file and not in another is affected", async () => {
  const elsewhere = findingOf({ package: packageOf("acme-log@1.0.0", { file: "web/package-lock.json" }) });
  const { statements } = await vexOf(reportOf({ findings: [excused({}), elsewhere] }));
  expect(statements).toMatchObject([{ status: "affected" }]);
});

test("says when the scan did not finish", async () => {
  expect((await vexOf(hostileReport())).tooling).toContain("incomplete scan");
  expect((await vexOf(mixedReport())).tooling).toBe(
    "exploit-gate 0.1.0 (scanned shop; 1 of 2 projects checked in full). Data: public as of 2099-01-02 (Example feed 2099-01-01).",
  );
});

test("a scan with no findings makes up no statement", () => {
  expect(JSON.parse(renderOpenVex(reportOf({}))).statements).toEqual([]);
});
