import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { scan } from "../../src/operations/scan/scan.ts";
import { REPORT_FORMATS, render } from "../../src/reports/formats.ts";
import { LIST_FORMATS, renderList } from "../../src/reports/list.ts";
import { startMirror, startOsv } from "../support/feeds.ts";
import { folder } from "../support/folders.ts";
import { isolatedVariables, PROJECT_ROOT } from "../support/process.ts";
import { packageLock } from "../support/projects.ts";
import { hostileReport, mixedReport, packageOf, reportOf } from "../support/reports.ts";

const generatedAt = "2099-01-02T03:04:05.000Z";

const withoutInternals = ({ files: _f, inputs: _i, faults: _s, isLocked: _l, ...project }) => project;

describe("the JSON report", () => {
  // The published schema lets fields be added. Closing it here shows a field that it has missed.
  const closed = (_key, value) =>
    value?.required && value.properties ? { ...value, additionalProperties: false } : value;
  const schema = JSON.parse(readFileSync(join(PROJECT_ROOT, "schema/report.schema.json"), "utf8"), closed);
  const validate = addFormats(new Ajv({ allErrors: true, allowUnionTypes: true })).compile(schema);
  const problemsOf = async (report) => (validate(JSON.parse(await render("json", report))) ? [] : validate.errors);

  test("meets its schema with every kind of entry", async () => {
    const fixed = [{ id: "CVE-2098-0001", title: null, package: packageOf(), reasons: ["kev"] }];
    expect(await problemsOf(mixedReport({ base: "abc", fixed }))).toEqual([]);
    expect(await problemsOf(reportOf({ verdict: "fine" }))).toHaveLength(1);
  });

  test("meets its schema after real scans, finished or not", async () => {
    const cwd = folder({
      "package-lock.json": packageLock(["shell-out@1.0.0", "key-stealer@1.0.0", "no-cve@1.0.0"], ["slow-regex@3.0.0"]),
      "requirements.txt": "pickle-jar==0.4\nflask\n",
      "unlocked/package.json": '{ "dependencies": { "left": "^1.0.0" } }',
    });
    const services = { ...(await startMirror()).env, ...(await startOsv()).env };
    const finished = await scan({ cwd, source: ["public"], env: isolatedVariables(services) });
    const unfinished = await scan({ cwd, source: ["builtin"], env: isolatedVariables() });
    expect([finished.summary.findings, finished.summary.unchecked, unfinished.verdict]).toEqual([5, 3, "incomplete"]);
    expect([...(await problemsOf(finished)), ...(await problemsOf(unfinished))]).toEqual([]);
  });

  test("parses back to the report, hostile text included, without what only renderers use", async () => {
    const {
      packages: _packages,
      edgesOf: _edgesOf,
      excluded: _excluded,
      lost: _lost,
      scanned: _scanned,
      baseline: _baseline,
      waiverFor: _waiverFor,
      ...expected
    } = hostileReport();
    expected.projects = expected.projects.map(withoutInternals);
    expect(JSON.parse(await render("json", hostileReport()))).toEqual(expected);
  });

  test("does not depend on the order in which fields were set", async () => {
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const shuffled = JSON.parse(JSON.stringify(mixedReport()), reversed);
    expect(await render("json", shuffled)).toBe(await render("json", mixedReport()));
  });
});

describe("list", () => {
  test("json holds the inventory, one entry a line", async () => {
    const { files, projects, packages, unchecked, diagnostics } = mixedReport();
    const text = await renderList("json", mixedReport(), { generatedAt });
    expect(JSON.parse(text)).toEqual({
      schemaVersion: 1,
      files,
      projects: projects.map(withoutInternals),
      packages,
      unchecked,
      diagnostics,
    });
    expect(text.match(/^ {4}\{"purl":.*\},?$/gm)).toHaveLength(packages.length);
    expect(JSON.parse(await renderList("json", reportOf(), { generatedAt })).packages).toEqual([]);
  });

  test("purls are distinct and sorted", async () => {
    const packages = [packageOf("b@1"), packageOf("a@1"), packageOf("b@1", { file: "web/package-lock.json" })];
    expect(await renderList("purls", reportOf({ packages }), { generatedAt })).toBe("pkg:npm/a@1\npkg:npm/b@1\n");
  });

  test("the table ends with the totals, and says when errors may hide more", async () => {
    const text = await renderList("table", mixedReport(), { generatedAt });
    expect(text).toMatch(/^ {2}acme-log +1\.0\.0 +production +transitive +12$/m);
    expect(text).toMatch(/com\.example:core \(line 30\)[^]*\n6 packages in 2 files; 1 of 2 projects read in full\.\n$/);
    expect(await renderList("table", hostileReport(), { generatedAt })).toMatch(/\n\nIncomplete: (.+\n)+$/);
  });
});

test.each([
  ...REPORT_FORMATS.map((format) => [`scan as ${format}`, (report) => render(format, report)]),
  ...LIST_FORMATS.map((format) => [`list as ${format}`, (report) => renderList(format, report, { generatedAt })]),
])("%s is safe in a CI log, and the same each time", async (_name, textOf) => {
  const text = await textOf(hostileReport());
  expect(text).not.toMatch(/^\s*::|##\[|\u202e/m);
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(await textOf(hostileReport())).toBe(text);
});
