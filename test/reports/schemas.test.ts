import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { render } from "../../src/reports/formats.ts";
import { GitLabReport, junitProblems, OpenVexDocument } from "../support/report-schemas.ts";
import { changeReport, hostileReport, mixedReport, reportOf } from "../support/reports.ts";

const problemsIn = (schema, json) =>
  v.safeParse(schema, JSON.parse(json)).issues?.map((issue) => v.getDotPath(issue)) ?? [];

describe.each([
  ["a full scan", mixedReport()],
  ["a change", changeReport()],
  ["hostile text", hostileReport()],
  ["no findings", reportOf()],
  ["hostile text and no findings", { ...hostileReport(), findings: [] }],
])("%s", (_name, report) => {
  test("is valid JUnit", async () => expect(junitProblems(await render("junit", report))).toEqual([]));
  test("is a valid GitLab report", async () =>
    expect(problemsIn(GitLabReport, await render("gitlab", report))).toEqual([]));
  test("is valid OpenVEX, but for the statement that a clean scan lacks", async () => {
    const expected = report.findings.length > 0 ? [] : ["statements"];
    expect(problemsIn(OpenVexDocument, await render("openvex", report))).toEqual(expected);
  });
});

test("the checks refuse what the schemas refuse", async () => {
  const spoiled = async (format, good, bad) => (await render(format, mixedReport())).replace(good, bad);
  expect(junitProblems(await spoiled("junit", "<testsuites", '$& skipped="1"'))).toEqual(["testsuites has skipped"]);
  expect(problemsIn(GitLabReport, await spoiled("gitlab", '"Critical"', '"critical"'))).toEqual([
    "vulnerabilities.0.severity",
  ]);
  expect(problemsIn(OpenVexDocument, await spoiled("openvex", "action_statement", "action"))).toContain(
    "statements.0.action_statement",
  );
});
