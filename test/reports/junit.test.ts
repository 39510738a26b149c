import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { render } from "../../src/reports/formats.ts";
import { blockerOf, fixOf, HOSTILE, hostileReport, mixedReport, reportOf } from "../support/reports.ts";

/** Every element in order. The parser throws on XML that is not well formed. */
async function elementsOf(report) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(await render("junit", report)).close();
  return elements;
}

const error = { level: "error", code: "lookup-failed", message: "No answer." };

test("a blocker fails, a waived or unchecked entry is skipped, and an allowed finding passes", async () => {
  const elements = await elementsOf(mixedReport());
  const outcomes = elements.flatMap(({ tag, name }, index) =>
    tag === "testcase" ? [[name, elements[index + 1].tag]] : [],
  );
  expect(outcomes).toEqual([
    ["The scan finished", "system-out"],
    ["CVE-2099-0001 in acme-log 1.0.0", "failure"],
    ["CVE-2099-0002 in acme-zip 3.0.0", "skipped"],
    ["CVE-2099-0003 in acme-xml 0.4.0", "skipped"],
    ["CVE-2099-1000 in acme-lint 1.0.0", "system-out"],
    ["RUSTSEC-2099-0001 in acme-old 0.1.0", "system-out"],
    ["com.example:core (line 30)", "skipped"],
  ]);
  expect(elements[0]).toMatchObject({ tests: "7", failures: "1", errors: "0" });
  expect(elements.flatMap(({ skipped }) => skipped ?? [])).toEqual(["0", "2", "1"]);
});

test("a failure says where, why and what to do", async () => {
  const [failure] = /<failure[^]*<\/failure>/.exec(await render("junit", mixedReport()));
  for (const fact of ["package-lock.json:12", "@acme/web 2.0.0", "EPSS 94%", "npm install acme-log@1.2.0"]) {
    expect(failure).toContain(fact);
  }
});

test("a failure gives a fix's edit as well as its command", async () => {
  const blocker = blockerOf();
  const report = reportOf({ findings: [blocker], fixes: [fixOf(blocker, { command: "mix deps.get", edit: "{:a}" })] });
  expect(await render("junit", report)).toContain("mix deps.get\n{:a}");
});

test("a base image is not among the unchecked entries that block", async () => {
  const entry = { name: "flask", file: "Dockerfile", line: 1, reason: "no exact version" };
  const unchecked = [entry, { ...entry, name: "debian", baseImage: true }];
  const xml = await render("junit", reportOf({ unchecked, summary: { blockingUnchecked: 1 } }));
  expect(/<failure[^]*<\/failure>/.exec(xml)[0].match(/flask|debian/g)).toEqual(["flask"]);
});

test.each([
  ["a clean scan has a passing test", {}, { tests: "1", failures: "0", errors: "0" }],
  ["an incomplete scan is an error", { diagnostics: [error] }, { failures: "0", errors: "1" }],
  [
    "a blocker doesn't hide an error",
    { diagnostics: [error], findings: [blockerOf()] },
    { failures: "1", errors: "1" },
  ],
  ["unchecked entries that block are a failure", { summary: { blockingUnchecked: 1 } }, { failures: "1" }],
])("%s", async (_name, fields, totals) => {
  expect((await elementsOf(reportOf(fields)))[0]).toMatchObject(totals);
});

test("outside text adds no element, and no character that XML forbids", async () => {
  const tags = async (text) => (await elementsOf(hostileReport(text))).map(({ tag }) => tag);
  expect(await tags(`${HOSTILE}\uffff\ud800`)).toEqual(await tags("plain"));
});
