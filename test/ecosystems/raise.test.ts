import { expect, test } from "vitest";
import { MANIFESTS } from "../../src/ecosystems/all.ts";
import { recognise } from "../../src/inventory/recognise.ts";
import { sourceFile } from "../../src/inventory/source-file.ts";
import { inventoryOf, memoryTree } from "../support/inventory.ts";
import { editedFiles } from "../support/moves.ts";
import { sample } from "../support/samples.ts";

/** The files that change when the project in `path` moves a package. */
async function moved(files, path, name, to) {
  const kind = recognise(path, files[path], false) ?? MANIFESTS.find(({ paths }) => paths.test(`/${path}`));
  const subject = (await inventoryOf(files)).packages.find((one) => one.name === name);
  const file = sourceFile({ path }, files[path], memoryTree(files), []);
  const revision = await (await kind.editor())(file, { package: subject, to, paths: [] });
  return editedFiles(files, path, revision?.edits);
}

const GEM = ["bundler", "Gemfile.lock", "Gemfile", "router"];
const CRATE = ["cargo", "Cargo.lock", "Cargo.toml", "router"];
const PHP = ["composer", "composer.lock", "composer.json", "acme/router"];

test.each([
  [GEM, "# gem 'router', '2.1'\ngem 'router', '«~> 2.1»' # 2.1\n", "~> 3.0"],
  [GEM, 'gem "router", ">= 2", "«~> 2.1.0»", require: "2.1.0"\n', "~> 3.0.4"],
  [GEM, 'V = "«2.1.0»"\ngem "router", V\n', "3.0.4"],
  [
    CRATE,
    '[package]\nname = "shop"\n[dependencies]\nother = "2.1"\nrouter = "«2.1»"\nold = { package = "router", version = "1" }\n',
    "3.0.4",
  ],
  [
    CRATE,
    "[package]\nname = \"shop\"\n[target.'cfg(unix)'.dependencies.web]\npackage = \"router\"\nversion = '«~2.1»'\n",
    "~3.0",
  ],
  [
    CRATE,
    '[package]\nname = "shop"\n[dependencies]\nweb.workspace = true\n[workspace.dependencies]\nweb = { package = "router", version = "«=2.1.0»" }\n',
    "=3.0.4",
  ],
  [PHP, '{"conflict": {"acme/router": "^2.1"},\n\t"require": {"Acme/Router" : "«^2.1»"}}', "^3.0.4"],
  [PHP, '{"require-dev": {"acme/router": "«1.* || 2.1.*@dev»"}}', "1.* || 3.0.*@dev"],
])("%j: %j becomes %s", async ([format, lock, manifest, name], marked, raised) => {
  const files = { ...sample(format), [manifest]: marked.replace(/[«»]/g, "") };
  expect(await moved(files, lock, name, "3.0.4")).toEqual({ [manifest]: marked.replace(/«.*»/, raised) });
});

test.each(['gem "router", "~> 2.1", "< 2.5"', 'gem "router", ">= 2"', 'gem "router"'])(
  "%j is left alone",
  async (text) => {
    expect(await moved({ ...sample("bundler"), Gemfile: text }, "Gemfile.lock", "router", "3.0.4")).toEqual({});
  },
);

test.each([
  ["Gemfile", 'gem "a", "1.0.0"\n', "a"],
  ["a.gemspec", 's.add_dependency "a", "= 1.0.0"\n', "a"],
  ["Cargo.toml", '[dependencies]\na = "=1.0.0"\n', "a"],
  ["composer.json", '{"require": {"x/a": "v1.0.0"}}', "x/a"],
  [
    ".github/workflows/ci.yml",
    "jobs:\n  a:\n    steps:\n      - uses: 'x/a/sub@v1.0.0' # why\n      - uses: x/a@refs/tags/v1.0.0\n",
    "x/a",
  ],
])("the pin in %s moves", async (path, text, name) => {
  expect(await moved({ [path]: text }, path, name, "1.2.0")).toEqual({ [path]: text.replaceAll("1.0.0", "1.2.0") });
});

test("an Action that is pinned to a commit is not given a tag", async () => {
  const path = ".github/workflows/ci.yml";
  const text = `jobs:\n  a:\n    uses: x/a@${"0a".repeat(20)} # v1.0.0\n`;
  expect(await moved({ [path]: text }, path, "x/a", "1.2.0")).toEqual({});
});
