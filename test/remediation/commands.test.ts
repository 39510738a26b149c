import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadOrdering } from "../../src/ecosystems/package-types.ts";
import { releaseOf } from "../../src/model/release.ts";
import { scan } from "../../src/operations/scan/scan.ts";
import { admits } from "../../src/versions/constraints.ts";
import { planOf } from "../support/fixes.ts";
import { folder } from "../support/folders.ts";
import { isolatedVariables } from "../support/process.ts";
import { blockerOf, packageOf } from "../support/reports.ts";

const own = (range, fields = {}) => ({ from: null, range, ...fields });
const web = (range) => ({ from: "pkg:generic/web@2.0.0", range });
const DEV = { scope: "development" };

/** The fix that takes `x` from 1.0.0 to 1.2.0. `where` is `format` or `format/type`. */
async function fixIn(where, edges, { name = "x", ...fields } = {}) {
  const [format, type = "npm"] = where.split("/");
  const relation = edges.some(({ from }) => from === null) ? "direct" : "transitive";
  const owner = packageOf("x@1.0.0", { ...releaseOf(type, name, "1.0.0"), relation, ...fields });
  const graph = edges.map((edge) => ({ ...edge, to: owner.purl }));
  return (await planOf([blockerOf({ package: owner })], { format, edges: graph }))[0];
}

// biome-ignore format: a table
test.each([
  ["npm", [own("^1.0.0")], {}, "upgrade", "npm install x@1.2.0"],
  ["npm", [own("1.0.0")], DEV, "upgrade", "npm install --save-dev --save-exact x@1.2.0"],
  ["npm", [own("^1.0.0", { alias: "y" })], {}, "upgrade", "npm install y@npm:x@1.2.0"],
  ["npm", [own("^1"), own("^1", { member: "apps/a" })], {}, "upgrade", "npm install x@1.2.0 && npm install x@1.2.0 --workspace=apps/a"],
  ["npm", [own("^1"), web("^1")], {}, "upgrade", "npm install x@1.2.0"],
  ["npm", [own("^1"), web("1.0.0")], {}, "upgrade", "npm pkg set 'overrides[web][x]=1.2.0' && npm install x@1.2.0 && npm update x"],
  ["npm", [web("^1.0.0")], { file: "my app/package-lock.json" }, "refresh", "(cd 'my app' && npm update x)"],
  ["npm", [web("^1.0.0"), web("~1.0.0")], {}, "override", "npm pkg set 'overrides[x@1.0.0]=1.2.0' && npm update x"],
  ["yarn", [own("~1.0.0")], DEV, "upgrade", "yarn add -W --dev 'x@~1.2.0'"],
  ["yarn", [web("1.0.0")], {}, "override", "npm pkg set 'resolutions[**/web/x]=1.2.0' && yarn install"],
  ["yarn-berry", [own("^1", { member: "a" }), web("^1")], {}, "upgrade", "yarn --cwd=a add 'x@^1.2.0' && yarn up --recursive x"],
  ["pnpm", [web()], {}, "refresh", "pnpm update x"],
  ["pnpm", [own("^1", { member: "a" }), web()], {}, "upgrade", "pnpm add 'x@^1.2.0' --dir=a && pnpm update --recursive x"],
  ["pnpm", [own("1.0.0")], { scope: "unknown" }, "upgrade", "pnpm add --config x@1.2.0"],
  ["pnpm", [own("1.0.0")], { scope: "unknown", name: "pnpm" }, "upgrade", "pnpm self-update 1.2.0"],
  ["bun", [own("1.0.0")], {}, "upgrade", "bun add --exact x@1.2.0"],
  ["deno/jsr", [own("1")], {}, "upgrade", "deno add jsr:x@1.2.0"],
  ["poetry/pypi", [own("^1.0")], {}, "upgrade", "poetry update x"],
  ["poetry/pypi", [own("==1.0.0")], {}, "upgrade", "poetry add 'x>=1.2.0'"],
  ["poetry/pypi", [web(">=1,<1.1")], {}, "override", "poetry update web x"],
  ["uv/pypi", [own("==1.0.0", { member: "a" })], {}, "upgrade", "uv add 'x>=1.2.0' --directory=a"],
  ["uv/pypi", [web()], {}, "refresh", "uv lock --upgrade-package x==1.2.0"],
  ["pipenv/pypi", [own()], DEV, "upgrade", "pipenv install --dev 'x>=1.2.0'"],
  ["pdm/pypi", [web("~=1.0")], {}, "refresh", "pdm update x"],
  ["gomod/golang", [web()], {}, "upgrade", "go get x@v1.2.0 && go mod tidy"],
  ["gomod/golang", [own()], { name: "stdlib" }, "upgrade", "go get toolchain@go1.2.0"],
  ["gomod/golang", [own()], { replaces: "old@v0.1.0" }, "upgrade", "go mod edit -replace=old@v0.1.0=x@v1.2.0 && go mod tidy"],
  ["cargo/cargo", [own("1.0")], {}, "upgrade", "cargo update --package=x@1.0.0 --precise=1.2.0"],
  ["cargo/cargo", [own("=1.0.0", { alias: "y" })], {}, "upgrade", "cargo add x@1.2.0 --rename=y && cargo update --workspace"],
  ["bundler/gem", [web("~> 1.0")], {}, "refresh", "bundle update --conservative x"],
  ["bundler/gem", [web("= 1.0.0")], {}, "override", "bundle update web x"],
  ["composer/composer", [own("^1.0")], DEV, "upgrade", "composer require --dev --with-all-dependencies 'x:^1.2.0'"],
  ["nuget/nuget", [web("1.0.0")], {}, "upgrade", "dotnet add package x --version=1.2.0"],
  ["pub/pub", [own()], DEV, "upgrade", "dart pub add 'dev:x:^1.2.0'"],
  ["mix/hex", [web("~> 1.0")], {}, "refresh", "mix deps.update x"],
])("%s %j %j", async (where, edges, fields, action, command) => {
  expect(await fixIn(where, edges, fields)).toMatchObject({ action, command });
});

test.each([
  ["requirements/pypi", [own()], "x==1.2.0"],
  ["package-json", [own("1.0.0")], '"x": "^1.2.0"'],
  ["package-json", [web("1.0.0")], '"overrides": { "x@1.0.0": "1.2.0" }'],
  ["maven/maven", [own("1.0.0")], "<version>1.2.0</version>"],
  ["bundler/gem", [own("~> 1.0.0")], 'gem "x", ">= 1.2.0"'],
  ["mix/hex", [web("~> 1.0.0")], '{:x, "~> 1.2.0", override: true}'],
  ["github-actions/github", [own()], "uses: x@1.2.0"],
  ["cyclonedx-json/npm", [own()], null],
])("%s takes an edit, not a command", async (where, edges, edit) => {
  expect(await fixIn(where, edges)).toMatchObject({ command: null, edit });
});

test.each(["poetry", "pdm", "uv"])("%s is not told to guess a development dependency's group", async (format) => {
  expect(await fixIn(`${format}/pypi`, [own("==1.0.0")], DEV)).toMatchObject({ command: null, edit: '"x>=1.2.0"' });
});

test("a Go module that a replace line brings in is moved on that line", async () => {
  const lines = ["module example.com/app", "go 1.22", "require example.com/net v0.1.0"];
  const cwd = folder({ "go.mod": [...lines, "replace example.com/net => golang.org/x/net v0.7.0\n"].join("\n") });
  const { fixes } = await scan({ cwd, source: ["builtin"], env: isolatedVariables() });
  expect(fixes[0].command).toBe("go mod edit -replace=example.com/net=golang.org/x/net@v0.17.0 && go mod tidy");
});

test("an override names who holds the package back", async () => {
  expect((await fixIn("npm", [web("~1.0.0")])).advice).toContain("held back by web (~1.0.0)");
});

test("no override is offered where there is none", async () => {
  expect((await fixIn("bundler/gem", [web("= 1.0.0")])).advice).toMatch(/web \(= 1.0.0\), which must move too\. 1/);
});

test.each([
  ["cargo", "override"],
  ["pypi", "refresh"],
])("with no ranges, %s takes 0.1 to 0.2 as a case for %s", async (type, action) => {
  const owner = packageOf("x@1", { ...releaseOf(type, "x", "0.1.0"), relation: "transitive" });
  const findings = [blockerOf({ package: owner, fixedVersion: "0.2.0" })];
  expect(await planOf(findings, { format: type === "pypi" ? "uv" : type })).toMatchObject([{ action }]);
});

test.each([
  ["4.1.54.Final", "4.1.118", "4.1.118.Final", true],
  ["29.0-jre", "32.0.0-android", "32.0.0-jre", true],
  ["2.0-beta9", "2.3.1", "2.3.1", true],
  ["2.0.0-RC1", "2.0.1", "2.0.1", true],
  ["9.4.18.v20190429", "9.4.33.v20201020", "9.4.33.v20201020", true],
  ["9.4.18.v20190429", "9.4.53", "9.4.53", false],
  ["5.2.5.RELEASE", "5.3.18", "5.3.18", false],
])("Maven's %s, fixed in %s, moves to %s; ready to paste: %s", async (from, fixedVersion, to, isReady) => {
  const owner = packageOf("x@1", releaseOf("maven", "com.example:x", from));
  const edges = [{ from: null, to: owner.purl, range: from }];
  const [fix] = await planOf([blockerOf({ package: owner, fixedVersion })], { format: "maven", edges });
  expect(fix).toMatchObject({ to, edit: isReady ? `<version>${to}</version>` : null });
  expect(fix.advice.includes("full version")).toBe(!isReady);
});

test("a range that the file lacks is not said to allow the fix", async () => {
  expect((await fixIn("pnpm", [web()])).advice).toContain("doesn't say whether");
});

test.skipIf(process.platform === "win32").each(["a;touch b", "$(touch b)", "`touch b`", "it's", "a b *", "~"])(
  "the name %s reaches the program as one word",
  async (name) => {
    const cwd = folder({ "-it's/package-lock.json": "" });
    const { command } = await fixIn("npm", [web("^1")], { name, file: "-it's/package-lock.json" });
    const printed = execFileSync("sh", ["-c", `npm() { printf '%s\\n' "$@"; }; ${command}`], { cwd, encoding: "utf8" });
    expect([printed, readdirSync(`${cwd}/-it's`)]).toEqual([`update\n${name}\n`, ["package-lock.json"]]);
  },
);

test.each(["--global", "a\nb", "a\u001b[2J"])("the name %j gets no command", async (name) => {
  expect(await fixIn("npm", [own("^1")], { name })).toMatchObject({ to: "1.2.0", command: null });
});

test("a name that is code in a manifest gets no edit", async () => {
  expect((await fixIn("bundler/gem", [own("= 1.0.0")], { name: "#{exit}" })).edit).toBeNull();
});

test.each([
  ["npm", "^0.2.0 || 1.x", "1.2.0", true],
  ["npm", "^0.2.0", "0.3.0", false],
  ["npm", "github:example/x", "1.2.0", undefined],
  ["gem", "~> 1.1, >= 1.1.4", "1.9.0", true],
  ["gem", "~> 1.1.4", "1.2.0", false],
  ["gem", "!= 1.2.0", "1.2.0", false],
  ["hex", "~> 0.9 or ~> 1.0 and < 1.5.0", "1.2.0", true],
  ["pypi", "(>=1.0,<2)", "2.0", false],
  ["pypi", "==1.*", "1.2", true],
  ["pypi", "~=1.1.0", "1.2", false],
  ["pypi", "*", "1.2", true],
  ["cargo", "0.4", "0.4.9", true],
  ["cargo", "0.4", "0.5.0", false],
  ["cargo", "~1.1", "1.2.0", false],
  ["composer", "~1.1", "1.2.0", true],
  ["composer", "^0.9|^1.0", "1.2.0", true],
  ["composer", "1.1.*", "1.2.0", false],
  ["composer", "1.0 - 2.0", "1.2.0", undefined],
  ["composer", "self.version", "1.2.0", undefined],
  ["nuget", "1.0.0", "1.2.0", true],
  ["nuget", "[1.0.0]", "1.2.0", false],
  ["nuget", "[1.0.0, 1.2.0)", "1.2.0", false],
  ["nuget", "[1.0.0, )", "1.2.0", true],
])("in %s, %s and %s: %s", async (type, range, version, expected) => {
  expect(admits(range, version, await loadOrdering(type))).toBe(expected);
});
