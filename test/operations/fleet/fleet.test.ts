import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fleet } from "../../../src/operations/fleet/fleet.ts";
import { renderFleet } from "../../../src/reports/fleet/formats.ts";
import { render } from "../../../src/reports/formats.ts";
import { startMirror, startOsv } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { git, repository } from "../../support/git.ts";
import { isolatedVariables, runCli } from "../../support/process.ts";
import { packageLock, sbom } from "../../support/projects.ts";
import { changed, scanned, TODAY, waiverConfig } from "../../support/scans.ts";
import { apiError, failing, startVulnCheck } from "../../support/vulncheck.ts";

const LOCK = "package-lock.json";
const EXPLOITED = packageLock(["left-pad@1.0.0", "shell-runner@1.0.0"]);
const SAFE = packageLock(["left-pad@1.0.0"]);
const FOUR = {
  [`shop/${LOCK}`]: EXPLOITED,
  [`blog/${LOCK}`]: EXPLOITED,
  "blog/.exploit-gate.yml": waiverConfig(),
  [`docs/${LOCK}`]: SAFE,
  [`broken/${LOCK}`]: "{",
};

async function judged(files, { api = {}, env = {}, ...options } = {}) {
  const service = await startVulnCheck(api);
  const report = await fleet({
    cwd: typeof files === "string" ? files : folder(files),
    env: isolatedVariables({ ...service.env, ...env }),
    now: () => new Date(`${TODAY}T12:00:00Z`),
    ...options,
  });
  const sent = service.requests.filter(({ path }) => path === "/v3/purls").flatMap(({ json }) => json);
  return { report, sent, verdicts: report.repositories.map(({ name, verdict }) => `${name} ${verdict}`) };
}

test("each repository is judged under its own config, and a broken one stops no other", async () => {
  const files = { ...FOUR, [`odd/${LOCK}`]: SAFE, "odd/.exploit-gate.yml": "fail-on: [" };
  const { report, verdicts } = await judged(files, {
    paths: ["docs", "blog", "broken", "gone", "odd", "shop", "./shop"],
  });
  expect(verdicts).toEqual([
    "shop fail",
    "broken incomplete",
    "gone incomplete",
    "odd incomplete",
    "blog pass",
    "docs pass",
  ]);
  expect(report.verdict).toBe("fail");
});

describe("look-ups", () => {
  const many = Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [
      `r${n}/${LOCK}`,
      packageLock([`own${n}@1.0.0`, `shared${n % 3}@1.0.0`, "shell-runner@1.0.0"]),
    ]),
  );

  test("no PURL is sent twice, and every holder gets the answer", async () => {
    const { sent, report } = await judged(many);
    expect([sent.length, new Set(sent).size]).toEqual([16, 16]);
    expect(report.repositories.map(({ summary }) => summary.blocking)).toEqual(Array(12).fill(1));
  });

  test("a request that fails is charged to no repository but its own", async () => {
    const fault = ({ path, json }) =>
      path === "/v3/purls" && json.includes("pkg:npm/own1@1.0.0") ? { json: {} } : undefined;
    const { report } = await judged(many, { api: { fault } });
    const failed = report.repositories.filter(({ diagnostics }) => diagnostics.some(({ level }) => level === "error"));
    expect(failed.map(({ name }) => name)).toEqual(["r1"]);
  });

  test("a token with no subscription is refused once, and public data is asked once", async () => {
    const [osv, mirror] = [await startOsv(), await startMirror()];
    const env = { EXPLOIT_GATE_OSV_URL: osv.url, EXPLOIT_GATE_FEEDS_URL: mirror.url };
    const { sent } = await judged(many, { api: { fault: failing("/v3/purls", apiError(402, "Subscribe")) }, env });
    const asked = osv.requests.flatMap(({ json }) => json?.queries ?? []).map((query) => JSON.stringify(query));
    expect([sent.length, asked.length, new Set(asked).size]).toEqual([3, 16, 16]);
  });

  test("a private name stays private", async () => {
    const files = {
      [`a/${LOCK}`]: packageLock(["secret@1.0.0", "left-pad@1.0.0"]),
      "a/.exploit-gate.yml": "private: [pkg:npm/secret]",
    };
    expect((await judged(files)).sent).toEqual(["pkg:npm/left-pad@1.0.0"]);
  });
});

describe("what the paths stand for", () => {
  const bom = sbom(["pkg:npm/left-pad@1.0.0"]);
  test.each([
    [
      "a folder of checkouts",
      {
        [`all/a/${LOCK}`]: SAFE,
        [`all/b/x/${LOCK}`]: SAFE,
        "all/README.md": "",
        "all/repos.json": "[]",
        "all/out.json": "",
      },
      ["a pass", "b pass"],
    ],
    [
      "clones under their owners",
      { "all/o/a/.git/HEAD": "", [`all/o/a/${LOCK}`]: SAFE, "all/p/b/.git/HEAD": "", [`all/p/b/x/${LOCK}`]: SAFE },
      ["o/a pass", "p/b pass"],
    ],
    [
      "SBOMs of any name",
      { "all/a.json": bom, "all/b.cdx.json": bom, "all/cut.json": bom.slice(0, 5) },
      ["cut.json incomplete", "a.json pass", "b.cdx.json pass"],
    ],
    [
      "one repository in parts",
      { "all/.git/HEAD": "", [`all/a/${LOCK}`]: SAFE, [`all/b/${LOCK}`]: SAFE },
      ["all pass"],
    ],
    [
      "a repository with a part that has its own config",
      { [`all/a/x/${LOCK}`]: SAFE, "all/a/.git/HEAD": "", "all/a/x/.exploit-gate.yml": "" },
      ["a pass"],
    ],
    [
      "clones beside a tool's manifest",
      { "all/a/.git/HEAD": "", [`all/a/${LOCK}`]: SAFE, [`all/${LOCK}`]: SAFE },
      ["a pass", `${LOCK} pass`],
    ],
    ["nothing", { "all/README.md": "" }, ["all incomplete"]],
  ])("%s", async (_, files, verdicts) => {
    expect((await judged(files, { paths: ["all"] })).verdicts).toEqual(verdicts);
  });
});

describe("where do we have it", () => {
  const holding = (report, list) => report.repositories.filter((one) => one[list]?.length > 0).map(({ name }) => name);

  test("an id, waived or not", async () => {
    const { report } = await judged(FOUR, { id: ["cve-2090-1001"] });
    expect(holding(report, "findings")).toEqual(["shop", "blog"]);
    expect(await renderFleet("table", report, { width: 200 })).toContain(
      "is in 2 of 4 repositories. It can't be ruled out in 1",
    );
  });

  test("an alias that only one report gives, or none", async () => {
    const json = JSON.parse(await render("json", await scanned({ [LOCK]: EXPLOITED })));
    const id = ["GHSA-aaaa-bbbb-cccc"];
    const knowing = (aliases) =>
      JSON.stringify({ ...json, findings: json.findings.map((one) => ({ ...one, aliases })) });
    const { report } = await judged({ "a.json": knowing(id), "b.json": knowing([]) }, { id });
    expect(holding(report, "findings")).toEqual(["a.json", "b.json"]);
    const none = await judged({ "b.json": knowing([]) }, { id });
    expect(await renderFleet("table", none.report, { width: 200 })).toContain("ask for that too");
  });

  test("a package, flawed or not, with the verdicts unchanged", async () => {
    const { report } = await judged(FOUR, { package: ["pkg:npm/left-pad"] });
    expect([holding(report, "packages"), holding(report, "findings"), report.verdict]).toEqual([
      ["shop", "blog", "docs"],
      [],
      "fail",
    ]);
    expect(holding((await judged(FOUR, { package: ["pkg:npm/left-pad@2.0.0"] })).report, "packages")).toEqual([]);
  });

  test.each([{ id: ["CVE-2090"] }, { id: ["log4shell"] }, { package: ["lodash"] }])("%j is refused", async (query) => {
    await expect(judged(FOUR, query)).rejects.toMatchObject({ code: "invalid-option" });
  });
});

describe("reports as input", () => {
  test("shards merge into what one run gives, with no look-up", async () => {
    const cwd = folder(FOUR);
    const shard = async (...paths) => renderFleet("json", (await judged(cwd, { paths })).report);
    const reports = { "r/1/fleet.json": await shard("shop", "docs"), "r/2/fleet.json": await shard("blog", "broken") };
    const merged = await judged(reports, { paths: ["r"] });
    expect(merged.sent).toEqual([]);
    expect(JSON.parse(await renderFleet("json", merged.report))).toEqual(JSON.parse(await shard(".")));
  });

  test("a scan's report names its repository and commit, and no token", async () => {
    const root = repository({ [LOCK]: EXPLOITED });
    git(root, "remote", "add", "origin", "https://me:secret@git.example.com/example/shop.git");
    const json = await render("json", await scanned(root));
    const { report } = await judged({ "a.json": json, "b.json": json.slice(0, 900) });
    expect(report.repositories).toMatchObject([
      { name: "example/shop", verdict: "fail", commit: git(root, "rev-parse", "HEAD") },
      { name: "b.json", verdict: "incomplete" },
    ]);
    expect(json).not.toContain("secret");
  });

  test("one that passed as a change, or under a narrower scope, is no pass for the fleet", async () => {
    const change = await changed({ [LOCK]: EXPLOITED }, { "README.md": "new" });
    const narrow = await scanned({ [LOCK]: packageLock([], ["shell-runner@1.0.0"]) }, { scope: "production" });
    const files = { "a.json": await render("json", change), "b.json": await render("json", narrow) };
    expect([change.verdict, narrow.verdict]).toEqual(["pass", "pass"]);
    const { report } = await judged(files, { scope: "all" });
    expect(report.repositories.map(({ verdict }) => verdict)).toEqual(["incomplete", "incomplete"]);
  });

  test("one whose unchecked entries only its base excused is no pass either", async () => {
    const options = { failOn: ["exploited", "unchecked"], resolve: "off" };
    const root = folder({ "requirements.txt": "six==1.16.0\nflask\n" });
    writeFileSync(join(root, "old.json"), await render("json", await scanned(root, options)));
    const since = await scanned(root, { ...options, baseline: "old.json" });
    const change = await changed({ "requirements.txt": "six==1.16.0\nflask\n" }, { "README.md": "new" }, options);
    expect([change.verdict, since.verdict]).toEqual(["pass", "pass"]);
    const files = { "a.json": await render("json", change), "b.json": await render("json", since) };
    const { report } = await judged(files, options);
    expect(report.repositories.map(({ verdict }) => verdict)).toEqual(["incomplete", "incomplete"]);
  });

  test("one that can't answer is never taken for a no", async () => {
    const ofScan = { "a.json": await render("json", await scanned({ [LOCK]: SAFE })) };
    const ofQuery = {
      "a.json": await renderFleet("json", (await judged({ [`a/${LOCK}`]: SAFE }, { id: ["CVE-2090-1001"] })).report),
    };
    expect((await judged(ofScan, { failOn: ["poc"] })).verdicts).toEqual(["a.json incomplete"]);
    expect((await judged({ ...ofScan, "policy.yml": "" }, { policy: "policy.yml" })).verdicts).toEqual([
      "a.json incomplete",
    ]);
    expect((await judged(ofQuery, { id: ["CVE-2090-1002"] })).verdicts).toEqual(["a.json incomplete"]);
    expect(await renderFleet("table", (await judged(ofScan, { package: ["pkg:npm/left-pad"] })).report)).toContain(
      "ruled out in 1",
    );
  });
});

test("the command exits with the worst verdict, and never takes its own output for a repository", async () => {
  const { env } = await startVulnCheck();
  const cwd = folder(FOUR);
  mkdirSync(join(cwd, "empty"));
  writeFileSync(join(cwd, "empty/README.md"), "");
  const codes = [];
  for (const args of [["docs"], ["docs", "empty"], ["docs", "empty", "--allow-empty"], ["."], ["."]]) {
    codes.push((await runCli(["fleet", ...args, "--output", "json=out.json"], { cwd, env })).code);
  }
  expect([codes, JSON.parse(readFileSync(join(cwd, "out.json"), "utf8")).repositories.length]).toEqual([
    [0, 3, 0, 1, 1],
    5,
  ]);
});

test("a link to a checkout that is gone is a member that could not be scanned", async () => {
  const root = folder({ [`docs/${LOCK}`]: SAFE });
  symlinkSync(join(root, "nowhere"), join(root, "shop"));
  expect((await judged(root)).verdicts.sort()).toEqual(["docs pass", "shop incomplete"]);
});
