import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { uploadableSarif } from "../../src/action/upload.ts";
import { changeOf, checkOut, runAction } from "../support/action.ts";
import { folder } from "../support/folders.ts";
import { answering, FORBIDDEN, GITHUB_TOKEN, refusal } from "../support/github.ts";
import { CLOSED_URL } from "../support/process.ts";
import { packageLock, sbom } from "../support/projects.ts";
import { blockerOf, findingOf, HOSTILE, packageOf, reportOf, violationOf } from "../support/reports.ts";
import { API_TOKEN, FLAWS } from "../support/vulncheck.ts";
import { ALLOWED, adding, CONFIG, EXPLOITED, FAILED, INCOMPLETE, LOCK, PASSED, SAFE } from "./samples.ts";

const BOTH = packageLock(["shell-runner@1.0.0", "slow-regex@2.0.0"]);

describe("the step", () => {
  test("a blocker fails it, and shows in the outputs, files, log, summary and annotations", async () => {
    const run = await runAction(changeOf({}, { [`web/${LOCK}`]: BOTH }), { inputs: { path: "web" } });
    expect(run.outcome).toEqual(FAILED);
    expect(run.outputs).toMatchObject({
      "blocking-count": "1",
      "finding-count": "2",
      "sarif-file": "exploit-gate.sarif",
    });
    expect(run.fileOf("sarif-file").runs[0].results).toHaveLength(2);
    const { line } = run.fileOf("report-file").findings[0].package;
    expect(run.annotations("error")).toEqual([
      expect.stringMatching(new RegExp(`file=web/${LOCK},line=${line}::CVE-2090-1001: Exploited.*1\\.2\\.0`)),
      expect.stringContaining("::Blocked: 1 new blocking finding"),
    ]);
    expect(run.log).toMatch(/^Blocked: /m);
    expect(run.summary).toMatch(/^## ❌ Blocked/);
  });

  test("on-incomplete: warn keeps it green, and the verdict honest", async () => {
    const run = await runAction(adding("{"), { inputs: { "on-incomplete": "warn" } });
    expect([run.outcome, run.annotations("error")]).toEqual([[0, "incomplete"], []]);
    expect(run.annotations("warning").join()).toContain(`file=${LOCK}`);
  });

  test.each([
    [{ "only-new": "yes" }, "only-new"],
    [{ "on-incomplete": "ignore" }, "on-incomplete"],
    [{ "fail-on": "exploted", "on-incomplete": "warn" }, "exploted"],
    [{ timeout: "soon" }, "timeout"],
    [{ path: "nowhere" }, "nowhere"],
    [{ command: "index" }, "The only command is"],
    [{ "scan-cvss-base-threshold": "high" }, "from 0 to 10"],
  ])("the inputs %j fail it with one clear message", async (inputs, word) => {
    const run = await runAction(adding(SAFE), { inputs });
    expect([run.outcome, run.annotations("error")]).toEqual([INCOMPLETE, [expect.stringContaining(word)]]);
    expect(run.log).not.toMatch(/^\s+at /m);
  });

  test("an unexpected failure is red, and no pass", async () => {
    const run = await runAction(adding(SAFE), { env: { GITHUB_EVENT_PATH: folder() } });
    expect(run.outcome).toEqual(INCOMPLETE);
  });

  test("an input wins over the config, and its absence doesn't", async () => {
    const change = changeOf({ [LOCK]: SAFE, [CONFIG]: "fail-on: [any]\n" }, { [LOCK]: ALLOWED });
    expect((await runAction(change)).outcome).toEqual(FAILED);
    expect((await runAction(change, { inputs: { "fail-on": '[kev, "cvss>=9"]' } })).outcome).toEqual(PASSED);
  });

  test("each token is masked, and goes only to its own service", async () => {
    const { log, github, api } = await runAction(adding(EXPLOITED));
    expect(log.split("\n").filter((line) => line.includes(API_TOKEN) || line.includes(GITHUB_TOKEN))).toEqual([
      `::add-mask::${API_TOKEN}`,
      `::add-mask::${GITHUB_TOKEN}`,
    ]);
    expect(JSON.stringify(github.requests)).not.toContain(API_TOKEN);
    expect(JSON.stringify(api.requests)).not.toContain(GITHUB_TOKEN);
  });

  test("the log lists every finding, even when all of them block", async () => {
    const locks = Array.from({ length: 20 }, (_, n) => [`app-${n}/${LOCK}`, EXPLOITED]);
    const { log } = await runAction(changeOf({}, Object.fromEntries(locks)));
    expect(log.split("::group::Every finding")[1].match(/app-\d+\/package-lock\.json:/g)).toHaveLength(20);
  });

  test("outside text gives the runner no command", async () => {
    const forged = `${"word ".repeat(15)}${"::error::forged ".repeat(20)}${HOSTILE}`;
    const change = changeOf({}, { [`a\n::error::forged,line=1::##[error]/${LOCK}`]: EXPLOITED });
    const github = answering("POST", refusal(400, forged));
    const { log, outcome } = await runAction(change, { api: { flaws: [{ ...FLAWS[0], title: forged }] }, github });
    const commands = log.split("\n").filter((line) => /^\s*::/.test(line));
    expect(commands.filter((line) => !/^::(add-mask::|(error|warning) title=)/.test(line))).toEqual([]);
    expect([outcome, log.match(/##\[|[^\P{Cc}\n]/gu)]).toEqual([FAILED, null]);
  });
});

describe("the SARIF file", () => {
  test.each([
    ["at its path", "exploit-gate.sarif", (outside) => ({ "exploit-gate.sarif": { linkTo: join(outside, "kept") } })],
    ["on the way to it", "out/kept", (outside) => ({ out: { linkTo: outside } })],
  ])("a link planted %s writes nothing elsewhere", async (_, path, plant) => {
    const outside = folder({ kept: "as it was" });
    const run = await runAction(changeOf({ [LOCK]: SAFE }, plant(outside)), { inputs: { "sarif-file": path } });
    expect([readdirSync(outside), readFileSync(join(outside, "kept"), "utf8")]).toEqual([["kept"], "as it was"]);
    expect([run.outcome, run.fileOf("sarif-file").version]).toEqual([PASSED, "2.1.0"]);
  });
});

test.each([{ "only-new": "yes" }, { path: "nowhere" }])(
  "a run that fails on %j leaves no earlier SARIF",
  async (inputs) => {
    const run = await runAction(changeOf({ [LOCK]: SAFE }, { "exploit-gate.sarif": "{}" }), { inputs });
    expect([run.outcome, readdirSync(run.workspace).includes("exploit-gate.sarif")]).toEqual([INCOMPLETE, false]);
  },
);

describe("the upload", () => {
  test("has the event's ref and commit, and leaves out what is waived", async () => {
    const config = "waivers:\n  - id: CVE-2090-1001\n    reason: Unused.\n    expires: 2098-01-01\n";
    const change = changeOf({ [LOCK]: SAFE, [CONFIG]: config }, { [LOCK]: BOTH });
    const ratings = ({ tool }) => tool.driver.rules.map(({ id, properties }) => [id, properties["security-severity"]]);
    const [pull, push] = [await runAction(change), await runAction(change, { event: "push" })];
    expect(pull.github.uploads).toMatchObject([{ ref: "refs/pull/42/merge", commit_sha: change.merge }]);
    expect(push.github.uploads).toMatchObject([{ ref: "refs/heads/main", commit_sha: change.merge }]);
    expect(ratings(pull.github.uploads[0].run)).toEqual([["CVE-2090-1002", undefined]]);
    expect(ratings(push.github.uploads[0].run)).toEqual([["CVE-2090-1002", "7.5"]]);
    expect(pull.fileOf("sarif-upload-file").runs).toEqual([pull.github.uploads[0].run]);
    expect(pull.fileOf("sarif-file").runs[0].results).toHaveLength(2);
  });

  test("is an empty run when all is clean, and is not made when a file failed", async () => {
    expect((await runAction(adding(SAFE))).github.uploads).toMatchObject([{ run: { results: [] } }]);
    const run = await runAction(changeOf({}, { [LOCK]: "{", [`web/${LOCK}`]: EXPLOITED }));
    expect([run.outcome, run.github.uploads, run.outputs["sarif-upload-file"]]).toEqual([FAILED, [], undefined]);
  });

  test("is not made for a checkout of another branch", async () => {
    const change = adding(EXPLOITED);
    const run = await runAction(change, { event: "schedule", workspace: checkOut(change, { branch: "main" }) });
    expect([run.outcome, run.github.uploads]).toEqual([PASSED, []]);
  });

  test("that is too large keeps the worst findings", () => {
    const rest = Array.from({ length: 300 }, (_, index) => findingOf({ package: packageOf(`p${index}@1.0.0`) }));
    const { sarif, gzipped } = uploadableSarif(reportOf({ findings: [blockerOf(), ...rest] }), {}, 5000);
    const { results } = JSON.parse(sarif).runs[0];
    expect([gzipped.length <= 5000, results.length > 20, results[0].level]).toEqual([true, true, "error"]);
  });

  test("holds the violations, however few findings there are", () => {
    const { sarif } = uploadableSarif(reportOf({ findings: [findingOf()], violations: [violationOf()] }), {});
    expect(JSON.parse(sarif).runs[0].results.map(({ ruleId }) => ruleId)).toEqual(["install-script", "CVE-2099-1000"]);
  });

  test("and the comment can be turned off", async () => {
    const run = await runAction(adding(EXPLOITED), { inputs: { "upload-sarif": "false", comment: "false" } });
    expect([run.outcome, run.github.count("POST")]).toEqual([FAILED, 0]);
  });
});

describe("no trouble after the scan changes its verdict", () => {
  test("a read-only token gets one notice that names what it lacks", async () => {
    const run = await runAction(adding(ALLOWED), { github: answering("POST", FORBIDDEN) });
    expect([run.outcome, run.annotations("warning")]).toEqual([PASSED, []]);
    expect(run.annotations("notice")).toEqual([expect.stringMatching(/pull-requests: write.*security-events: write/)]);
  });

  test("code scanning that is off is not blamed on a permission", async () => {
    const off = refusal(403, "Code Security must be enabled for this repository to use code scanning.");
    const run = await runAction(adding(SAFE), { github: answering("POST code", off) });
    expect([run.outcome, run.annotations("notice")]).toEqual([PASSED, [expect.stringMatching(/upload-sarif: false/)]]);
    expect(run.log).not.toContain("security-events");
  });

  test.each([
    ["GitHub can't be reached", { event: "push", env: { GITHUB_API_URL: CLOSED_URL } }, /Could not upload/],
    ["the summary can't be written", { env: { GITHUB_STEP_SUMMARY: undefined } }, /Could not write the job summary/],
    [
      "the upload is rejected later",
      { github: answering("GET code", { json: { processing_status: "failed", errors: ["Bad rule."] } }) },
      /could not process the file. Bad rule/,
    ],
  ])("%s", async (_, options, warning) => {
    const run = await runAction(adding(SAFE), options);
    expect([run.outcome, run.annotations("warning")]).toEqual([PASSED, [expect.stringMatching(warning)]]);
  });
});

describe("a workflow written for VulnCheck's Action", () => {
  test("keeps its path, threshold, switches and output, and is told once what differs", async () => {
    const inputs = {
      command: "scan",
      "scan-path": "./web",
      "scan-cvss-base-threshold": "7.0",
      "scan-cvss-temporal-threshold": "7",
      "scan-cve-details": "true",
      "disable-pr-comment": "true",
    };
    const run = await runAction(changeOf({}, { [LOCK]: "{", [`web/${LOCK}`]: BOTH }), { inputs });
    expect([run.outcome, run.outputs["scan-count"], run.github.comments]).toEqual([FAILED, "2", []]);
    expect(run.fileOf("report-file").policy.failOn).toEqual(["malicious", "exploited", "weaponized", "cvss>=7"]);
    expect(run.annotations("notice")).toEqual([expect.stringMatching(/fail-on: any.*only-new: false/)]);
    expect(run.annotations("warning")).toEqual([expect.stringContaining("scan-cvss-temporal-threshold is ignored")]);
  });

  test("fail-on-unprocessed blocks what could not be looked up", async () => {
    const change = changeOf({ [LOCK]: SAFE }, { "bom.json": sbom(["pkg:generic/blob@1.0.0"]) });
    const inputs = { "fail-on-unprocessed": "true", "fail-on": "any", "only-new": "false" };
    const run = await runAction(change, { inputs });
    expect([run.outcome, run.annotations("notice")]).toEqual([FAILED, []]);
    expect(run.annotations("error")[0]).toMatch(/file=bom.json.*blob was not checked/);
  });
});
