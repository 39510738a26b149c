import { describe, expect, test } from "vitest";
import { renderJson } from "../../src/reports/json.ts";
import { json } from "../support/inventory.ts";
import { changed, scanned, TODAY, waiverConfig } from "../support/scans.ts";
import { startServer } from "../support/server.ts";

const [LOCK, CONFIG] = ["package-lock.json", ".exploit-gate.yml"];
const SCRIPT = { hasInstallScript: true };
const sum = (text) => `sha512-${btoa(text.padEnd(64))}`;
const tarball = (host, name, version) => `https://${host}/${name}/-/${name}-${version}.tgz`;

/** Takes the fields that differ, by `name@version`. */
function npm(releases, host = "npm.example.com") {
  const entries = Object.entries(releases).map(([release, fields]) => {
    const [name, version] = release.split("@");
    const entry = { version, resolved: tarball(host, name, version), integrity: sum(release), ...fields };
    return [`node_modules/${name}`, entry];
  });
  return json({ lockfileVersion: 3, packages: { "": {}, ...Object.fromEntries(entries) } });
}

function pnpm(version, release, fields = "", resolution = "") {
  const key = version === "6.0" ? `/${release}` : release;
  const snapshots = version === "6.0" ? "" : `snapshots:\n  ${key}: {}\n`;
  return `lockfileVersion: '${version}'\nimporters:\n  .: {}\npackages:\n  ${key}:\n    resolution: {integrity: ${sum(release)}${resolution}}\n${fields}${snapshots}`;
}

const hashed = (...hashes) => `widget==1.0 ${hashes.map((hash) => `--hash=sha256:${hash.repeat(64)}`).join(" ")}\n`;
const crate = (hash) =>
  `version = 3\n[[package]]\nname = "widget"\nversion = "1.0.0"\nsource = "registry+https://github.com/rust-lang/crates.io-index"\nchecksum = "${hash.repeat(64)}"\n`;
const goModule = (code) => ({
  "go.mod": "module example.com/app\ngo 1.22\nrequire a.example.com/m v1.0.0 // indirect\n",
  "go.sum": `${code}a.example.com/m v1.0.0/go.mod h1:BB=\n`,
});
const told = ({ violations }) => violations.map((one) => `${one.rule} ${one.package.name} ${one.status}`);

const OLD = { [LOCK]: npm({ "widget@1.0.0": {} }) };
const SCRIPTED = npm({ "widget@1.0.0": SCRIPT });
const GAINS = { [LOCK]: npm({ "widget@1.0.1": SCRIPT }) };
const ELSEWHERE = { resolved: tarball("elsewhere.example.com", "widget", "1.0.0") };

describe("a change breaks a rule", () => {
  test.each([
    ["a release gains a script", OLD, GAINS, "install-script"],
    ["the same release gains a script", OLD, { [LOCK]: SCRIPTED }, "install-script"],
    ["a new package has one", { [LOCK]: npm({ "other@1.0.0": {} }) }, { [LOCK]: SCRIPTED }, "install-script"],
    ["it is new to another project", { [LOCK]: SCRIPTED }, { [`web/${LOCK}`]: SCRIPTED }, "install-script"],
    [
      "a switch of manager hides the gain",
      { "pnpm-lock.yaml": pnpm("6.0", "widget@1.0.0") },
      { "pnpm-lock.yaml": null, ...GAINS },
      "install-script",
    ],
    ["the checksum differs", OLD, { [LOCK]: npm({ "widget@1.0.0": { integrity: sum("x") } }) }, "tampered"],
    [
      "a second checksum is let in",
      OLD,
      { [LOCK]: npm({ "widget@1.0.0": { integrity: `${sum("widget@1.0.0")} ${sum("x")}` } }) },
      "tampered",
    ],
    [
      "it differs after a move",
      OLD,
      { [LOCK]: null, [`web/${LOCK}`]: npm({ "widget@1.0.0": { integrity: sum("x") } }) },
      "tampered",
    ],
    [
      "it differs from another project's",
      OLD,
      { [`web/${LOCK}`]: npm({ "widget@1.0.0": { integrity: sum("x") } }) },
      "tampered",
    ],
    ["the checksum is dropped", OLD, { [LOCK]: npm({ "widget@1.0.0": { integrity: undefined } }) }, "tampered"],
    ["a weaker one takes its place", OLD, { [LOCK]: npm({ "widget@1.0.0": { integrity: "sha1-AAAA" } }) }, "tampered"],
    ["every wheel's is dropped", { "requirements.txt": hashed("a") }, { "requirements.txt": hashed() }, "tampered"],
    [
      "they are dropped in a move",
      { "requirements.txt": hashed("a") },
      { "requirements.txt": null, "requirements-app.txt": hashed() },
      "tampered",
    ],
    ["a crate's differs", { "Cargo.lock": crate("a") }, { "Cargo.lock": crate("b") }, "tampered"],
    [
      "one wheel's is swapped",
      { "requirements.txt": hashed("a", "b") },
      { "requirements.txt": hashed("a", "c") },
      "tampered",
    ],
    [
      "every wheel's differs",
      { "requirements.txt": hashed("a", "b") },
      { "requirements.txt": hashed("c") },
      "tampered",
    ],
    ["the host is new", OLD, { [LOCK]: npm({ "widget@1.0.0": ELSEWHERE }) }, "tampered"],
    ["a new project has a new host", OLD, { [`web/${LOCK}`]: npm({ "widget@1.0.0": ELSEWHERE }) }, "tampered"],
    [
      "a lockfile that named no host names one",
      { "pnpm-lock.yaml": pnpm("9.0", "widget@1.0.0") },
      { "pnpm-lock.yaml": pnpm("9.0", "widget@1.0.0", "", `, tarball: ${ELSEWHERE.resolved}`) },
      "tampered",
    ],
  ])("when %s", async (_, base, changes, rule) => {
    const report = await changed(base, changes);
    expect([report.verdict, told(report)]).toEqual(["pass", [`${rule} widget allowed`]]);
  });
});

describe("a change breaks no rule", () => {
  test.each([
    ["upgrades", OLD, { [LOCK]: npm({ "widget@1.0.1": {}, "other@1.0.0": {} }) }],
    ["upgrades what had a script", { [LOCK]: SCRIPTED }, GAINS],
    ["moves", { [LOCK]: SCRIPTED }, { [LOCK]: null, [`web/${LOCK}`]: SCRIPTED }],
    [
      "leaves a format that records neither script nor host",
      { "pnpm-lock.yaml": pnpm("9.0", "widget@1.0.0") },
      { "pnpm-lock.yaml": null, ...GAINS },
    ],
    [
      "takes pnpm's word for an optional package",
      { "pnpm-lock.yaml": pnpm("6.0", "other@1.0.0") },
      { "pnpm-lock.yaml": pnpm("6.0", "widget@1.0.0", "    requiresBuild: true\n    optional: true\n") },
    ],
    [
      "switches to a manager that counts other scripts",
      OLD,
      { [LOCK]: null, "pnpm-lock.yaml": pnpm("6.0", "widget@1.0.0", "    requiresBuild: true\n") },
    ],
    ["switches algorithm", { [LOCK]: npm({ "widget@1.0.0": { integrity: "sha1-AAAA" } }) }, OLD],
    [
      "keeps only a bundled copy",
      OLD,
      { [LOCK]: npm({ "widget@1.0.0": { integrity: undefined, resolved: undefined, inBundle: true } }) },
    ],
    ["stops building a module", goModule(`a.example.com/m v1.0.0 h1:AA=\n`), goModule("")],
    ["adds wheels", { "requirements.txt": hashed("a") }, { "requirements.txt": hashed("a", "b") }],
    [
      "locks for other platforms",
      { "requirements.txt": hashed("a", "b") },
      { "requirements.txt": hashed("a", "c", "d") },
    ],
    [
      "adds a file of plain pins beside hashed ones",
      { "requirements.txt": hashed("a") },
      { "requirements-docs.txt": hashed() },
    ],
    ["respells a digest", { "requirements.txt": hashed("a") }, { "requirements.txt": hashed("A") }],
    ["adds the first lockfile", { "README.md": "" }, OLD],
  ])("when it %s", async (_, base, changes) => {
    const report = await changed(base, changes, { failOn: ["tampered", "install-script"] });
    expect([report.verdict, told(report), report.packages.length > 0]).toEqual(["pass", [], true]);
  });
});

test("a rule blocks when it is named, in any scope, and adds to the default conditions", async () => {
  const changes = { [LOCK]: npm({ "widget@1.0.1": { ...SCRIPT, dev: true } }) };
  const report = await changed(OLD, changes, { failOn: ["install-script"], scope: "production", onlyNew: false });
  expect(JSON.parse(renderJson(report))).toMatchObject({
    verdict: "fail",
    summary: { blocking: 0, blockingViolations: 1 },
    policy: { failOn: ["malicious", "exploited", "weaponized", "install-script"] },
    violations: [{ package: { purl: "pkg:npm/widget@1.0.1", file: LOCK }, message: expect.stringContaining("1.0.0") }],
  });
  expect((await changed(OLD, changes, { failOn: ["any", "tampered"] })).verdict).toBe("pass");
});

test("the base's waiver holds, and neither the change's own nor an expired one does", async () => {
  const config = (fields) => ({
    [CONFIG]: waiverConfig({ id: "install-script", package: "pkg:npm/widget", ...fields }),
  });
  const run = async (base, changes) =>
    told(await changed({ ...OLD, ...base }, { ...GAINS, ...changes }, { failOn: ["install-script"] }));
  expect(await run(config(), {})).toEqual(["install-script widget waived"]);
  expect(await run({}, config())).toEqual(["install-script widget blocking"]);
  expect(await run(config({ expires: "2027-01-01" }), {})).toEqual(["install-script widget blocking"]);
});

test("with no base the config's rules and their waivers are passed over, and a flag's are said not to apply", async () => {
  const files = { ...GAINS, [CONFIG]: waiverConfig({ id: "age" }, { "fail-on": "age<3d" }) };
  expect(await scanned(files)).toMatchObject({ verdict: "pass", codes: [] });
  expect(await scanned(files, { failOn: ["tampered"] })).toMatchObject({ verdict: "pass", codes: ["rule-needs-base"] });
});

describe("age", () => {
  const time = { "1.0.0": `${TODAY}T11:00:00Z`, "1.0.1": "2027-01-07T12:00:00Z", "1.0.2": "2027-01-07T12:01:00Z" };
  async function run(changes, { base = {}, ...options } = {}) {
    const { url, requests } = await startServer(() => ({ json: { name: "widget", versions: {}, time } }));
    const settings = { env: { EXPLOIT_GATE_NPM_URL: url }, resolve: "online", failOn: ["age<3d"], ...options };
    return { ...(await changed({ ...OLD, ...base }, changes, settings)), asked: requests.length };
  }
  const to = (version) => ({ [LOCK]: npm({ [`widget@${version}`]: {} }) });

  test("blocks until the release is old enough", async () => {
    expect(await run(to("1.0.1"))).toMatchObject({ verdict: "pass", violations: [] });
    expect(await run(to("1.0.2"))).toMatchObject({
      verdict: "fail",
      violations: [{ rule: "age", message: expect.stringContaining("old enough on 2027-01-10 at 12:01 UTC") }],
    });
    expect((await run(to("1.0.1"), { failOn: ["age<1h", "age<4d"] })).verdict).toBe("fail");
    expect((await run(to("1.0.1"), { failOn: ["age<99999999999d"] })).verdict).toBe("fail");
  });

  test("asks only under its condition, and only about what is added", async () => {
    expect(await run(to("1.0.2"), { failOn: undefined })).toMatchObject({ verdict: "pass", asked: 0 });
    expect(await run({ [`web/${LOCK}`]: OLD[LOCK] })).toMatchObject({ verdict: "pass", asked: 0 });
  });

  test("that can't be had is incomplete, unless it is waived", async () => {
    const unknown = { verdict: "incomplete", codes: ["age-unknown"] };
    expect(await run(to("1.0.3"))).toMatchObject(unknown);
    expect(await run(to("1.0.1"), { resolve: "off" })).toMatchObject(unknown);
    expect(await run({ "Cargo.lock": crate("a") })).toMatchObject(unknown);
    const base = { [CONFIG]: waiverConfig({ id: "age", path: "Cargo.lock" }) };
    expect((await run({ "Cargo.lock": crate("a") }, { base })).verdict).toBe("pass");
  });
});

describe("deny", () => {
  const deny = (purl) => [{ package: purl, reason: "Hijacked." }];
  const denying = (purl) => ({ ...OLD, [CONFIG]: JSON.stringify({ deny: deny(purl) }) });

  test.each([
    ["pkg:npm/widget", "fail"],
    ["pkg:npm/widget@1.0.0", "fail"],
    ["pkg:npm/widget@1.0.1", "pass"],
    ["pkg:pypi/widget", "pass"],
  ])("of %s gives %s", async (purl, verdict) => {
    expect((await scanned(denying(purl))).verdict).toBe(verdict);
  });

  test.each([
    ["purls.txt", "pkg:npm/widget\n", "pkg:npm/widget"],
    ["Cargo.toml", '[package]\nname = "app"\n[dependencies]\nwidget = "1"\n', "pkg:cargo/widget"],
    ["Gemfile", 'gem "widget"\n', "pkg:gem/widget"],
    ["composer.json", '{"require": {"acme/widget": "^1"}}', "pkg:composer/acme/widget"],
    [
      ".github/workflows/ci.yml",
      `jobs: {a: {steps: [{uses: acme/widget/sub@${"1".repeat(40)}}]}}`,
      "pkg:github/acme/widget",
    ],
  ])("of a name finds it with no version in %s, and of one version does not", async (file, text, purl) => {
    const found = async (denied) => (await scanned({ ...denying(denied), [file]: text }, { paths: [file] })).violations;
    expect(await found(purl)).toMatchObject([{ status: "blocking", package: { purl, file } }]);
    expect(await found(`${purl}@1.0.0`)).toEqual([]);
  });

  test("blocks what the base has too, and a change can't lift it for itself", async () => {
    const report = await changed(denying("pkg:npm/widget"), { ...GAINS, [CONFIG]: "" });
    expect(told(report)).toEqual(["deny widget blocking", "install-script widget allowed"]);
    expect(report.violations[0].message).toBe("Remove it, since .exploit-gate.yml:1 denies it: Hijacked.");
  });

  test("can be waived, and only reports under none", async () => {
    const config = waiverConfig({ id: "deny", package: "pkg:npm/widget@1.0.0" }, { deny: deny("pkg:npm/widget") });
    const waived = await scanned({ ...OLD, [CONFIG]: config });
    expect([told(waived), waived.codes]).toEqual([["deny widget waived"], []]);
    expect(told(await scanned(denying("pkg:npm/widget"), { failOn: ["none"] }))).toEqual(["deny widget allowed"]);
  });
});
