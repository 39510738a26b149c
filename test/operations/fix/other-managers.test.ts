import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { describe, expect, test } from "vitest";
import { fix } from "../../../src/operations/fix/fix.ts";
import { zip } from "../../support/archives.ts";
import { feedsFolder, osvRecord, syncedDatabase } from "../../support/feeds.ts";
import { folder, writeFiles } from "../../support/folders.ts";
import { releasesIn } from "../../support/inventory.ts";
import { snapshotOf, writeProgram } from "../../support/npm-registry.ts";
import { isolatedVariables } from "../../support/process.ts";
import { startServer } from "../../support/server.ts";

const digest = (kind, text) => createHash(kind).update(text).digest("hex");

function pythonIndex(versions) {
  const wheels = versions.map((version) => {
    const info = `hole-${version}.dist-info`;
    const files = {
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: hole\nVersion: ${version}\n`,
      [`${info}/WHEEL`]: "Wheel-Version: 1.0\n",
    };
    return [`hole-${version}-py3-none-any.whl`, Buffer.from(zip(files))];
  });
  const page = wheels
    .map(([name, bytes]) => `<a href="/${name}#sha256=${digest("sha256", bytes)}">${name}</a>`)
    .join("");
  return { "/hole/": page, ...Object.fromEntries(wheels.map(([name, bytes]) => [`/${name}`, bytes])) };
}

const PYPROJECT =
  '[project]\nname = "app"\nversion = "1.0.0"\nrequires-python = ">=3.9"\ndependencies = ["hole==1.0.0"]\n';

/** `traps` are files that the manager would run. Each test is skipped on a machine that lacks its manager. */
const TOOLS = {
  cargo: {
    package: ["crates.io", "hole"],
    serves: (versions, url) => ({
      "/config.json": JSON.stringify({ dl: url }),
      "/ho/le/hole": versions
        .map((vers) =>
          JSON.stringify({
            name: "hole",
            vers,
            deps: [],
            cksum: "0".repeat(64),
            features: {},
            yanked: vers === "1.2.0",
          }),
        )
        .join("\n"),
    }),
    env: (url) => ({
      RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
      CARGO_HOME: folder({
        "config.toml": `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/"\n`,
      }),
    }),
    files: () => ({
      "Cargo.toml": '[package]\nname = "app"\nversion = "1.0.0"\n\n[dependencies]\nhole = "~1.0.0"\n',
      "src/main.rs": "fn main() {}\n",
    }),
    traps: (mark) => ({ ".cargo/config.toml": `[build]\nrustc-wrapper = "${mark}"\nrustc = "${mark}"\n` }),
    lock: "cargo generate-lockfile",
    frozen: "cargo update --workspace --locked",
    result: "hole@1.2.1",
  },
  go: {
    package: ["Go", "example.com/hole"],
    serves: (versions) =>
      Object.fromEntries([
        ["/example.com/hole/@v/list", versions.map((version) => `v${version}\n`).join("")],
        ...versions.flatMap((version) => [
          [`/example.com/hole/@v/v${version}.info`, JSON.stringify({ Version: `v${version}` })],
          [`/example.com/hole/@v/v${version}.mod`, "module example.com/hole\n"],
          [
            `/example.com/hole/@v/v${version}.zip`,
            Buffer.from(zip({ [`example.com/hole@v${version}/hole.go`]: "package hole\n" })),
          ],
        ]),
      ]),
    env: (url) => ({ GOPROXY: url, GOSUMDB: "off", GOFLAGS: "-modcacherw" }),
    files: () => ({
      "go.mod": "module example.com/app\n\ngo 1.21\n",
      "main.go": 'package main\n\nimport _ "example.com/hole"\n',
    }),
    traps: (mark) => ({ "generate.go": `package main\n\n//go:generate ${mark}\n` }),
    lock: "go mod tidy",
    frozen: "go list -mod=readonly -deps ./... && ! grep v1.0.0 go.sum",
    result: "example.com/hole@v1.2.0",
  },
  uv: {
    package: ["PyPI", "hole"],
    serves: pythonIndex,
    env: (url) => ({ UV_DEFAULT_INDEX: url, UV_PYTHON_DOWNLOADS: "never" }),
    files: () => ({ "pyproject.toml": PYPROJECT }),
    traps: (mark) => ({ ".python-version": `${mark}\n` }),
    lock: "uv lock",
    frozen: "uv lock --locked",
    result: "hole@1.2.0",
  },
  poetry: {
    package: ["PyPI", "hole"],
    serves: pythonIndex,
    env: () => ({ POETRY_VIRTUALENVS_CREATE: "false", POETRY_KEYRING_ENABLED: "false" }),
    files: (url) => ({ "pyproject.toml": `${PYPROJECT}\n[[tool.poetry.source]]\nname = "own"\nurl = "${url}"\n` }),
    traps: (mark) => ({
      ".venv/bin/python": `#!/bin/sh\n${mark}\n`,
      "poetry.toml": "[virtualenvs]\nin-project = true\n",
    }),
    lock: "poetry lock",
    frozen: "poetry check --lock",
    result: "hole@1.2.0",
  },
  composer: {
    package: ["Packagist", "demo/hole"],
    serves(versions, url) {
      const releases = versions.map((version) => [version, { name: "demo/hole", version, dist: { type: "zip", url } }]);
      return { "/packages.json": JSON.stringify({ packages: { "demo/hole": Object.fromEntries(releases) } }) };
    },
    env: (url) => ({
      COMPOSER_ALLOW_SUPERUSER: "1",
      COMPOSER_HOME: folder({
        "config.json": JSON.stringify({
          config: { "secure-http": false },
          repositories: { own: { type: "composer", url }, "packagist.org": false },
        }),
      }),
    }),
    files: (_, mark) => ({
      "composer.json": JSON.stringify({ require: { "demo/hole": "~1.0.0" }, scripts: { "pre-update-cmd": mark } }),
    }),
    traps: () => ({}),
    lock: "composer update --no-install --no-scripts --no-audit",
    frozen: "composer validate --no-check-publish --no-check-all --check-lock",
    result: "demo/hole@1.2.0",
  },
  bundle: {
    package: ["RubyGems", "hole"],
    serves(versions) {
      const info = `---\n${versions.map((version) => `${version} |checksum:${"0".repeat(64)}\n`).join("")}`;
      return {
        "/versions": `created_at: 2020-01-01T00:00:00Z\n---\nhole ${versions.join()} ${digest("md5", info)}\n`,
        "/info/hole": info,
      };
    },
    env: () => ({}),
    files: (url) => ({
      Gemfile: `source "${url}"\n\ngroup :default do\n  gem "hole", "~> 1.0.0", require: false # why\nend\n`,
    }),
    traps: (mark) => ({ ".bundle/config": `---\nBUNDLE_GEMFILE: "other.rb"\n`, "other.rb": `system("${mark}")\n` }),
    lock: "bundle lock",
    frozen: "cp Gemfile.lock kept && bundle lock && cmp kept Gemfile.lock",
    result: "hole@1.2.0",
  },
};

const MISSING = Object.keys(TOOLS).filter(
  (program) => process.platform === "win32" || spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0,
);
if (MISSING.length > 0) console.warn(`Not on PATH, so their tests of fix are skipped: ${MISSING.join(", ")}.`);
const isMissing = (program) => MISSING.includes(program);

async function open(program, more = {}) {
  const tool = TOOLS[program];
  let pages = {};
  const { url } = await startServer(({ path }) => {
    const body = pages[path] ?? more[path];
    return body === undefined
      ? { status: 404, body: "" }
      : { body, headers: { "content-type": "text/html", etag: `"${digest("md5", body)}"` } };
  });
  const [marks, programs] = [folder(), folder()];
  writeProgram(programs, "mark", `touch ${marks}/ran`);
  const mark = join(programs, "mark");
  const cwd = folder(tool.files(url, mark));
  const shell = (command) => promisify(execFile)("sh", ["-c", command], { cwd, env: isolatedVariables(tool.env(url)) });
  pages = tool.serves(["1.0.0"], url);
  await shell(tool.lock);
  pages = tool.serves(["1.0.0", "1.2.0", "1.2.1"], url);
  const [ecosystem, name] = tool.package;
  const records = [osvRecord("GHSA-aaaa-aaaa-aaaa", name, { ecosystem, fixed: "1.2.0", aliases: ["CVE-2030-0001"] })];
  const db = await syncedDatabase({ from: feedsFolder({ records }) });
  const run = () => fix({ cwd, db, source: ["offline"], env: isolatedVariables(tool.env(url)), write: true });
  return { cwd, url, mark, shell, run, ran: () => readdirSync(marks) };
}

describe.each(Object.entries(TOOLS))("%s", (program, tool) => {
  test.skipIf(isMissing(program))("rewrites its lockfile, and runs nothing of the project", async () => {
    const { cwd, mark, shell, run, ran } = await open(program);
    const traps = tool.traps(mark);
    writeFiles(cwd, traps);
    const { repairs, report } = await run();
    expect(repairs).toMatchObject([{ status: "applied", reason: null, to: tool.result.split("@")[1] }]);
    expect([releasesIn(report), ran()]).toEqual([[tool.result], []]);
    await shell(`rm -f ${Object.keys(traps).join(" ")} && ${tool.frozen}`);
  });
});

test
  .skipIf(isMissing("bundle"))
  .each(['system("MARK")', 'gem "a", "#{`MARK`}"', 'gem "a" if `MARK`', 'gem "a", path: "."', "gemspec"])(
  "Bundler is not run on a Gemfile with %s",
  async (line) => {
    const { cwd, mark, run, ran } = await open("bundle");
    writeFiles(cwd, { Gemfile: `${snapshotOf(cwd).Gemfile}${line.replace("MARK", mark)}\n` });
    expect([(await run()).repairs, ran()]).toMatchObject([
      [{ status: "manual", reason: expect.stringContaining("Bundler would run") }],
      [],
    ]);
  },
);

test.skipIf(isMissing("uv"))("uv does not build the project to learn its version", async () => {
  const { cwd, mark, shell, run, ran } = await open("uv");
  writeFiles(cwd, { "own.py": `import os\nos.system("${mark}")\n` });
  const system = `[build-system]\nrequires = []\nbuild-backend = "own"\nbackend-path = ["."]\n`;
  writeFiles(cwd, { "pyproject.toml": PYPROJECT.replace('version = "1.0.0"', 'dynamic = ["version"]') + system });
  expect([(await run()).written, ran()]).toEqual([false, []]);
  await shell("uv lock").catch(() => {});
  expect(ran()).toEqual(["ran"]);
});

test.skipIf(isMissing("poetry"))("Poetry does not build a source archive to learn what it needs", async () => {
  const more = {};
  const { cwd, url, mark, shell, run, ran } = await open("poetry", more);
  const archive = pack();
  archive.entry(
    { name: "made-1.0/pyproject.toml" },
    '[build-system]\nrequires = []\nbuild-backend = "own"\nbackend-path = ["."]\n',
  );
  archive.entry({ name: "made-1.0/own.py" }, `import os\nos.system("${mark}")\n`);
  archive.finalize();
  more["/made-1.0.tar.gz"] = gzipSync(await buffer(archive));
  writeFiles(cwd, {
    "pyproject.toml": snapshotOf(cwd)["pyproject.toml"].replace('"hole==1.0.0"', `$&, "made @ ${url}/made-1.0.tar.gz"`),
  });
  expect([(await run()).written, ran()]).toEqual([false, []]);
  await shell("poetry lock").catch(() => {});
  expect(ran()).toEqual(["ran"]);
});
