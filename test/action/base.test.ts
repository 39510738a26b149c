import { rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { changeOf, checkOut, runAction } from "../support/action.ts";
import { folder, writeFiles } from "../support/folders.ts";
import { clone, commit, git } from "../support/git.ts";
import { answering, FORBIDDEN, refusal } from "../support/github.ts";
import { startServer } from "../support/server.ts";
import { failing } from "../support/vulncheck.ts";
import { ALLOWED, adding, CONFIG, EXPLOITED, FAILED, INCOMPLETE, inheriting, LOCK, PASSED, SAFE } from "./samples.ts";

describe("events", () => {
  test.each([
    ["pull_request", PASSED],
    ["merge_group", PASSED],
    ["push", FAILED],
    ["schedule", FAILED],
    ["workflow_dispatch", FAILED],
  ])("on %s, an old finding gives %j", async (event, outcome) => {
    const run = await runAction(inheriting(), { event });
    expect([run.outcome, run.github.comments]).toEqual([outcome, []]);
  });

  test("a merge queue's entry is compared with the branch's tip, and uploads nothing", async () => {
    const change = adding(EXPLOITED);
    const run = await runAction(change, { event: "merge_group" });
    expect([run.outcome, run.fileOf("report-file").base]).toEqual([FAILED, change.tip]);
    expect([run.github.uploads, run.outputs["sarif-upload-file"]]).toEqual([[], undefined]);
  });

  test("a merge queue's entry never passes when that tip is unknown", async () => {
    const run = await runAction(adding(SAFE), { event: "merge_group", github: answering("GET git/ref", FORBIDDEN) });
    expect([run.outcome, run.log]).toEqual([INCOMPLETE, expect.stringContaining("contents: read")]);
  });

  test("pull_request_target is refused before any request", async () => {
    const run = await runAction(adding(SAFE), { event: "pull_request_target", inputs: { "on-incomplete": "warn" } });
    expect([run.outcome, run.github.requests, run.api.requests]).toEqual([INCOMPLETE, [], []]);
    expect(run.annotations("error")).toEqual([expect.stringMatching(/pull_request_target.*Use `on: pull_request`/)]);
  });

  test("a payload whose base is no hash is refused", async () => {
    const change = adding(SAFE);
    const payload = { pull_request: { number: 42, base: { sha: "../../x" }, head: { sha: change.head } } };
    const run = await runAction(change, { payload });
    expect([run.outcome, run.github.requests]).toEqual([INCOMPLETE, []]);
    expect(run.log).toContain("pull_request.base.sha");
  });
});

describe("which commit is the base", () => {
  const lagging = (change) => ({
    pull_request: { number: 42, base: { sha: change.fork }, head: { sha: change.head } },
  });
  const brokenByOthers = () => changeOf({ [LOCK]: SAFE }, { [`web/${LOCK}`]: SAFE }, { [LOCK]: EXPLOITED });

  test("the merge commit's first parent, when the payload lags", async () => {
    const change = brokenByOthers();
    const run = await runAction(change, { payload: lagging(change) });
    expect([run.outcome, run.fileOf("report-file").base]).toEqual([PASSED, change.tip]);
  });

  test("the same in a checkout with no git, through the API", async () => {
    const change = brokenByOthers();
    const workspace = checkOut(change);
    rmSync(join(workspace, ".git"), { recursive: true });
    const run = await runAction(change, { workspace, payload: lagging(change) });
    expect([run.outcome, run.fileOf("report-file").base]).toEqual([PASSED, change.tip]);
    expect(run.github.count("GET git/blobs")).toBe(0);
  });

  test("the same when an earlier step has committed", async () => {
    const change = brokenByOthers();
    const workspace = checkOut(change);
    commit(workspace, { "built.txt": "built" });
    expect((await runAction(change, { workspace })).fileOf("report-file").base).toBe(change.tip);
  });

  test("the merge base when the head is checked out, so a fix on main is not held against it", async () => {
    const change = changeOf({ [LOCK]: EXPLOITED }, { [`web/${LOCK}`]: SAFE }, { [LOCK]: SAFE });
    const run = await runAction(change, { workspace: checkOut(change, { branch: "topic" }) });
    expect([run.outcome, run.fileOf("report-file").base]).toEqual([PASSED, change.fork]);
    expect(run.github.uploads).toMatchObject([{ ref: "refs/pull/42/head", commit_sha: change.head }]);
  });

  test("a checkout of the base branch, which holds none of the change, never passes", async () => {
    const change = adding(EXPLOITED);
    const run = await runAction(change, { workspace: checkOut(change, { branch: "main" }) });
    expect([run.outcome, run.github.uploads]).toEqual([INCOMPLETE, []]);
    expect(run.summary).toContain("not a checkout of this change");
  });

  test.each([{ path: "source" }, {}])(
    "a checkout in a subfolder is compared from its root, given %j",
    async (inputs) => {
      const change = inheriting();
      const run = await runAction(change, { workspace: checkOut(change, { into: "source" }), inputs });
      expect([run.outcome, run.fileOf("report-file").files]).toMatchObject([PASSED, [{ path: LOCK }]]);
    },
  );
});

describe("a checkout with no git", () => {
  function unpacked(change, added = {}) {
    const workspace = checkOut(change);
    rmSync(join(workspace, ".git"), { recursive: true });
    writeFiles(workspace, added);
    return workspace;
  }
  const BUILT = { [`built/${LOCK}`]: EXPLOITED };
  const inputs = { baseline: "main.json" };
  const earlier = async () =>
    JSON.stringify((await runAction(changeOf(BUILT, {}), { event: "push" })).fileOf("report-file"));

  test("believes a baseline that was downloaded, and none that the change commits", async () => {
    const files = { ...BUILT, "main.json": await earlier() };
    const [honest, bringing] = [adding(SAFE), changeOf({}, files)];
    expect((await runAction(honest, { workspace: unpacked(honest, files), inputs })).outcome).toEqual(PASSED);
    const run = await runAction(bringing, { workspace: unpacked(bringing), inputs });
    expect([run.outcome, run.log]).toEqual([INCOMPLETE, expect.stringContaining("may have added it")]);
    const github = answering(`GET git/trees/${honest.merge}`, FORBIDDEN);
    expect((await runAction(honest, { workspace: unpacked(honest, files), inputs, github })).outcome).toEqual(FAILED);
  });

  test("believes none that the change commits when it is unpacked into a folder", async () => {
    const change = changeOf({}, { [LOCK]: SAFE, "main.json": await earlier() });
    const workspace = checkOut(change, { into: "source" });
    rmSync(join(workspace, "source/.git"), { recursive: true });
    const run = await runAction(change, { workspace, inputs: { path: "source", baseline: "source/main.json" } });
    expect([run.outcome, run.log]).toEqual([INCOMPLETE, expect.stringContaining("may have added it")]);
  });

  describe("that is unpacked into a folder", () => {
    const [LAX, STRICT] = ["fail-on: [none]\n", "fail-on: [any]\n"];
    async function outcomeOf(change, given, added = {}) {
      const workspace = checkOut(change, { into: "source" });
      rmSync(join(workspace, "source/.git"), { recursive: true });
      writeFiles(workspace, added);
      return (await runAction(change, { workspace, inputs: { path: "source", ...given } })).outcome;
    }

    test("is judged under the base's policy, or not at all", async () => {
      const policy = "source/ci/gate.yml";
      const relaxing = changeOf({ "ci/gate.yml": "" }, { [LOCK]: EXPLOITED, "ci/gate.yml": LAX, [policy]: LAX });
      expect(await outcomeOf(relaxing, { policy })).toEqual(FAILED);
      for (const path of ["", folder({ [LOCK]: EXPLOITED })])
        expect(await outcomeOf(relaxing, { policy, path })).toEqual(INCOMPLETE);
      expect(await outcomeOf(changeOf({ "ci/gate.yml": LAX }, { [LOCK]: EXPLOITED }), { policy })).toEqual(PASSED);
    });

    test("is judged under the base's config", async () => {
      const change = changeOf({ [CONFIG]: STRICT }, { [LOCK]: ALLOWED, [CONFIG]: LAX });
      for (const given of [{}, { config: `source/${CONFIG}` }]) expect(await outcomeOf(change, given)).toEqual(FAILED);
    });

    test("does not take its own config for a policy of that name beside it", async () => {
      const [change, policy] = [changeOf({ [CONFIG]: LAX }, { [LOCK]: ALLOWED }), `shared/${CONFIG}`];
      expect(await outcomeOf(change, { policy }, { [policy]: STRICT })).toEqual(FAILED);
    });
  });

  test("is told of an edit that is not scanned", async () => {
    const change = changeOf({ [LOCK]: SAFE }, { [`node_modules/a/${LOCK}`]: EXPLOITED });
    const run = await runAction(change, { workspace: unpacked(change) });
    expect(run.fileOf("report-file").diagnostics).toMatchObject([{ code: "unscanned-change" }]);
  });
});

describe("a scan of what was built outside the checkout", () => {
  const LAX = "fail-on: [none]\n";
  const run = (change, inputs, built = folder({ [LOCK]: EXPLOITED })) =>
    runAction(change, { inputs: { path: built, ...inputs } });

  test.each(["config", "policy"])("reads a %s in the checkout from the base", async (input) => {
    const inputs = { [input]: "gate.yml" };
    expect((await run(changeOf({ "gate.yml": "" }, { "gate.yml": LAX }), inputs)).outcome).toEqual(FAILED);
    expect((await run(changeOf({ "gate.yml": LAX }, { "a.md": "" }), inputs)).outcome).toEqual(PASSED);
  });

  test("believes a config or baseline beside it, and no baseline that the change commits", async () => {
    const report = JSON.stringify((await runAction(adding(EXPLOITED), { event: "push" })).fileOf("report-file"));
    const built = folder({ [LOCK]: EXPLOITED, "gate.yml": LAX, "main.json": report });
    const change = changeOf({}, { "main.json": report });
    expect((await run(change, { config: join(built, "gate.yml") }, built)).outcome).toEqual(PASSED);
    expect((await run(change, { baseline: join(built, "main.json") }, built)).outcome).toEqual(PASSED);
    expect((await run(change, { baseline: "main.json" }, built)).outcome).toEqual(INCOMPLETE);
  });
});

test("a nightly run is not warned of the rules that need a base", async () => {
  const run = await runAction(adding(SAFE), { event: "schedule", inputs: { "fail-on": "tampered" } });
  expect([run.outcome, run.fileOf("report-file").diagnostics]).toEqual([PASSED, []]);
});

describe("fetching the base", () => {
  const others = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`apps/a${index}/${LOCK}`, ALLOWED]));

  test("takes one listing and one request for each changed file", async () => {
    const { outcome, github } = await runAction(inheriting(others));
    expect([outcome, github.count("GET git/trees"), github.count("GET git/blobs")]).toEqual([PASSED, 1, 1]);
  });

  test("takes none when the clone has the history", async () => {
    const change = inheriting();
    const run = await runAction(change, { workspace: clone(change.origin) });
    expect([run.outcome, run.github.count("GET git/")]).toEqual([PASSED, 0]);
  });

  test("a truncated listing loses nothing, and unchanged folders cost no request", async () => {
    const change = changeOf({ ...others, [`z/${LOCK}`]: EXPLOITED }, { [`z/${LOCK}`]: `${EXPLOITED}\n` });
    const run = await runAction(change, { github: { treeLimit: 5 } });
    expect([run.outcome, run.fileOf("report-file").summary.existing]).toEqual([PASSED, 31]);
    expect(run.github.count("GET git/trees")).toBe(3);
  });

  test("a lockfile of 2 MB, behind a link", async () => {
    const big = EXPLOITED + " ".repeat(2_000_000);
    const change = changeOf({ "shared/lock": big, [LOCK]: { linkTo: "shared/lock" } }, { "shared/lock": EXPLOITED });
    expect((await runAction(change)).outcome).toEqual(PASSED);
  });

  test.each([
    ["the listing is forbidden", answering("GET git/trees", FORBIDDEN), /contents: read/],
    ["the listing is not one", answering("GET git/trees", { json: { tree: "none" } }), /not what its API describes/],
    ["a file is missing", answering("GET git/blobs", refusal(404, "Not Found")), /could not be fetched/],
    [
      "a file is not the one asked for",
      answering("GET git/blobs", { body: "<html>" }),
      /does not have the file's hash/,
    ],
  ])("when %s, the scan never passes, and says why", async (_, github, reason) => {
    const run = await runAction(adding(ALLOWED), { github });
    expect([run.outcome, run.github.uploads]).toEqual([INCOMPLETE, []]);
    expect(run.github.comments[0].body).toMatch(reason);
  });

  test("a config that can't be fetched is not a missing one", async () => {
    const change = changeOf(
      { [LOCK]: SAFE, [CONFIG]: "fail-on: [any]\n" },
      { [`web/${LOCK}`]: ALLOWED, [CONFIG]: null },
    );
    expect((await runAction(change, { github: answering("GET git/blobs", FORBIDDEN) })).outcome).toEqual(INCOMPLETE);
  });
});

describe("whose policy", () => {
  const waivingItself = () => changeOf({ [LOCK]: SAFE }, { [LOCK]: EXPLOITED, [CONFIG]: "fail-on: [none]\n" });

  test.each([
    [{}, FAILED],
    [{ "only-new": "false" }, FAILED],
    [{ config: CONFIG }, FAILED],
    [{ "policy-from": "head" }, PASSED],
  ])("a change that relaxes the policy for itself, given %j, gives %j", async (inputs, outcome) => {
    expect((await runAction(waivingItself(), { inputs })).outcome).toEqual(outcome);
  });

  test("a branch cut when the policy was lax is judged under today's, even with its head checked out", async () => {
    const change = changeOf({ [LOCK]: SAFE, [CONFIG]: "fail-on: [none]\n" }, { [LOCK]: EXPLOITED }, { [CONFIG]: null });
    const run = await runAction(change, { workspace: checkOut(change, { branch: "topic" }) });
    expect([run.outcome, run.fileOf("report-file").policy.edited]).toEqual([FAILED, false]);
  });

  test("only-new: false blocks an old finding, and with the head's policy needs no base", async () => {
    const run = await runAction(inheriting(), { inputs: { "only-new": "false", "policy-from": "head" } });
    expect([run.outcome, run.github.count("GET git/")]).toEqual([FAILED, 0]);
  });
});

test("a blobless clone gets the base's changed file from the API", async () => {
  const change = inheriting();
  git(change.origin, "config", "uploadpack.allowFilter", "true");
  const run = await runAction(change, { workspace: clone(change.origin, "--filter=blob:none", "--branch", "merge") });
  expect([run.outcome, run.github.count("GET git/blobs")]).toEqual([PASSED, 1]);
});

test("GitHub and the API are reached through the proxy", async () => {
  const proxy = await startServer(() => ({ status: 400, body: "" }));
  const tunnels = new Set();
  proxy.server.on("connect", (request, socket) => {
    tunnels.add(`http://${request.url}`);
    const upstream = connect(Number(request.url.split(":")[1]), "127.0.0.1").on("error", () => {});
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(upstream).pipe(socket);
  });
  const run = await runAction(adding(EXPLOITED), { env: { http_proxy: proxy.url }, inputs: { resolve: "off" } });
  expect([run.outcome, run.github.comments.length]).toEqual([FAILED, 1]);
  expect(tunnels).toEqual(new Set([run.github.url, run.api.url]));
});

test("only the new unchecked entries are annotated", async () => {
  const change = changeOf({ "requirements.txt": "a==1\nold>=1\n" }, { "requirements.txt": "a==1\nold>=1\nnew>=1\n" });
  const run = await runAction(change, { inputs: { "fail-on": "unchecked", resolve: "off" } });
  expect(run.annotations("error").filter((line) => line.includes("file="))).toEqual([
    expect.stringContaining("line=3"),
  ]);
  expect(run.summary).toContain("new (new, line 3)");
});

test("nothing is uploaded when components could not be identified, though that is only a warning", async () => {
  const components = [{ type: "library", name: "kit", version: "1.0.0" }];
  const change = changeOf(
    { [LOCK]: SAFE },
    { "bom.json": JSON.stringify({ bomFormat: "CycloneDX", specVersion: "1.6", components }) },
  );
  const api = { fault: failing("/v3/identify", { status: 200, body: "<html>" }) };
  const run = await runAction(change, { event: "push", api });
  expect([run.outcome, run.outputs["sarif-upload-file"]]).toEqual([PASSED, undefined]);
  expect(run.log).toContain("Nothing is uploaded");
});
