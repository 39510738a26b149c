import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { REPORT_FORMATS } from "../../src/reports/formats.ts";
import { folder } from "../support/folders.ts";
import { PROJECT_ROOT, runCli, startBundle } from "../support/process.ts";
import { packageLock, sbom } from "../support/projects.ts";
import { API_TOKEN, startVulnCheck } from "../support/vulncheck.ts";

const project = (...specs) => folder({ "package-lock.json": packageLock(specs) });
const ESCAPE = "\u001b";

test("the exit code follows the verdict, and only incompleteness can be let through", async () => {
  const { env } = await startVulnCheck();
  const broken = { "web/package-lock.json": "{" };
  const folders = [
    project("slow-regex@2.0.0"),
    project("shell-runner@1.0.0"),
    folder(broken),
    folder({ ...broken, "package-lock.json": packageLock(["shell-runner@1.0.0"]) }),
  ];
  const codes = (...args) => Promise.all(folders.map(async (cwd) => (await runCli(args, { cwd, env })).code));
  expect(await codes()).toEqual([0, 1, 3, 1]);
  expect(await codes("scan", "--on-incomplete", "warn")).toEqual([0, 1, 0, 1]);
});

test.each([
  [["--fail-no", "kev"], "Did you mean --fail-on?"],
  [["--format", "sraif"], 'Did you mean "sarif"?'],
  [["--source", "ofline"], 'Did you mean "offline"?'],
  [["--source", "auto,public"], "can't be combined"],
  [["--scope", "dev"], "all, production"],
  [["--timeout", "soon"], "number of seconds"],
  [["--max-db-age", "7"], "such as 7d"],
  [["--output", "report.json"], "FORMAT=FILE"],
  [["--output", "json=."], "it is a folder"],
  [["--output", "json=a", "--output", "sarif=a"], "twice"],
  [["lsit"], 'Did you mean "list"?'],
  [["./nowhere"], "no file or folder named ./nowhere"],
])("%j is a usage error", async (args, message) => {
  expect(await runCli(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a bad config is named with its line, and with no stack trace", async () => {
  const { code, stderr } = await runCli([], { cwd: folder({ ".exploit-gate.yml": "\nscope: dev\n" }) });
  expect([code, stderr]).toEqual([2, 'error: .exploit-gate.yml:2: scope must be "all" or "production", not "dev".\n']);
});

test("one scan writes every format, with the same bytes each time", async () => {
  const api = await startVulnCheck();
  const cwd = project("shell-runner@1.0.0", "slow-regex@2.0.0");
  const written = async (run) => {
    const args = REPORT_FORMATS.flatMap((format) => ["--output", `${format}=${run}/deep/${format}.out`]);
    await runCli(args, { cwd, env: { ...api.env, SOURCE_DATE_EPOCH: "1800000000" } });
    return REPORT_FORMATS.map((format) => readFileSync(join(cwd, run, "deep", `${format}.out`), "utf8"));
  };
  const first = await written("first");
  expect(api.requestsTo("/v3/purls")).toHaveLength(1);
  expect(first.filter((content) => !content.includes("CVE-2090-1001"))).toEqual([]);
  expect(await written("second")).toEqual(first);
});

test("standard output holds only the report; --verbose times requests and --quiet drops warnings", async () => {
  const options = { cwd: project("shell-runner@1.0.0"), env: (await startVulnCheck()).env };
  const verbose = await runCli(["--format", "json", "--fail-on", "none", "--verbose"], options);
  expect(verbose.json().verdict).toBe("pass");
  expect(verbose.stderr).toMatch(/POST \S+\/v3\/purls 200 \d+ ms[^]*warning: The conditions/);
  expect(verbose.stderr).not.toContain(API_TOKEN);
  expect((await runCli(["-q", "--format", "json", "--fail-on", "none"], options)).stderr).toBe("");
});

test("colour is off in a pipe, unless forced, and NO_COLOR wins", async () => {
  const colored = async (env) => (await runCli(["demo"], { env })).stdout.includes(ESCAPE);
  expect([
    await colored({}),
    await colored({ FORCE_COLOR: "1" }),
    await colored({ FORCE_COLOR: "1", NO_COLOR: "1" }),
  ]).toEqual([false, true, false]);
});

test("scans standard input", async () => {
  const result = await runCli(["-", "--format", "json"], {
    input: sbom(["pkg:npm/shell-runner@1.0.0"]),
    env: (await startVulnCheck()).env,
  });
  expect([result.code, result.json().findings[0].package.file]).toEqual([1, "stdin"]);
});

test("a closed pipe is quiet, and keeps the verdict's exit code", async () => {
  const child = startBundle("cli.js", ["-q"], {
    cwd: project("shell-runner@1.0.0"),
    env: (await startVulnCheck()).env,
  });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [1, null]]);
});

test("Ctrl-C is quiet, and is no verdict", async () => {
  const api = await startVulnCheck({ fault: () => "silence" });
  const child = startBundle("cli.js", ["-q"], { cwd: project("plain@1.0.0"), env: api.env });
  await vi.waitUntil(() => api.requests.length > 0, { timeout: 30_000 });
  child.kill("SIGINT");
  expect(await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])).toEqual([
    "",
    "",
    [130, null],
  ]);
});

test("Ctrl-C during offline work ends it before any report", async () => {
  const purls = Array.from({ length: 100_000 }, (_, n) => `pkg:npm/plain-${n}@1.0.0\n`).join("");
  const child = startBundle("cli.js", ["-q", "--source", "builtin", "-"], { cwd: project("plain@1.0.0") });
  // The input is larger than a pipe holds, so the command is running once all of it is taken.
  child.stdin.end(purls, () => setTimeout(() => child.kill("SIGINT"), 30));
  expect(await Promise.all([text(child.stdout), once(child, "close")])).toEqual(["", [130, null]]);
});

test("demo blocks Log4Shell, exits 0, and ignores the caller's set-up", async () => {
  const result = await runCli(["demo"], { cwd: PROJECT_ROOT, env: { EXPLOIT_GATE_API_URL: "not a URL" } });
  expect(result).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/^Blocked[^]*CVE-2021-44228/) });
  expect(result.stdout).not.toMatch(/checked in full|could not be checked/);
});

test("--version is the package's, and --help has examples", async () => {
  const { version } = JSON.parse(readFileSync(join(PROJECT_ROOT, "package.json"), "utf8"));
  expect((await runCli(["--version"])).stdout).toBe(`${version}\n`);
  for (const args of [["--help"], ["scan", "--help"]]) {
    expect(await runCli(args)).toMatchObject({ code: 0, stdout: expect.stringContaining("Examples:") });
  }
});
