import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/model/limits.ts";
import { inventoryOf, memoryTree } from "../support/inventory.ts";
import { sample } from "../support/samples.ts";

const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
const errorOf = async (files, options = {}) =>
  (await inventoryOf(files, options)).diagnostics.map((d) => `${d.code}: ${d.message}`).join();

test.each([
  ["package-lock.json", (value) => `{"lockfileVersion": 3, "packages": {}, "x": ${value}}`],
  ["pnpm-lock.yaml", (value) => `lockfileVersion: '9.0'\nx: ${value}\n`],
  ["uv.lock", (value) => `version = 1\nx = ${value}\n`],
])("%s may nest 250 levels, and not 260", async (path, wrap) => {
  expect(await errorOf({ [path]: wrap(nested(250)) })).toBe("");
  expect(await errorOf({ [path]: wrap(nested(260)) })).toMatch(/^too-deep: .*256 levels/);
  expect(await errorOf({ [path]: wrap(nested(100_000)) })).toMatch(/^too-deep/);
});

test("an install path is nesting too", async () => {
  const packages = { [`${"node_modules/a/".repeat(1000)}node_modules/a`]: { version: "1.0.0" } };
  expect(await errorOf({ "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }) })).toMatch(/^too-deep/);
});

test("YAML aliases may not multiply, or hold themselves", async () => {
  const doubling = Array.from({ length: 30 }, (_, n) => `x${n + 1}: &x${n + 1} [*x${n}, *x${n}]\n`).join("");
  for (const text of [`x0: &x0 a\n${doubling}`, "x: &x [*x]\n"]) {
    expect(await errorOf({ "pnpm-lock.yaml": `lockfileVersion: '9.0'\n${text}` })).toMatch(/^alias-expansion/);
  }
});

test("piped content has the size limit of a file", async () => {
  const piped = [{ name: "-", bytes: new Uint8Array(MAX_FILE_BYTES + 1) }];
  expect(await errorOf({}, { targets: [], piped })).toMatch(/^file-too-large: .*128 MiB/);
});

test("reading stops at the file that passes the package limit", async () => {
  const text = Array.from({ length: 125_001 }, (_, n) => `p${n}==1`).join("\n");
  const inventory = await inventoryOf(
    Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}/requirements.txt`, text])),
  );
  expect(inventory.diagnostics).toMatchObject([
    { code: "too-many-packages", message: expect.stringContaining("500,000") },
  ]);
  expect(inventory.packages.length).toBe(375_003);
});

test.each(["purls", "cyclonedx-json", "npm", "nuget", "requirements"])(
  "the folder above many %s projects is listed no more often than above one",
  async (format) => {
    async function listingsAmong(count) {
      const copies = Array.from({ length: count }, (_, number) =>
        Object.entries(sample(format)).map(([path, text]) => [`apps/p${number}/${path}`, text]),
      );
      const tree = memoryTree(Object.fromEntries(copies.flat()));
      const listed = [];
      await inventoryOf({}, { tree: { ...tree, list: (folder) => (listed.push(folder), tree.list(folder)) } });
      return listed.filter((folder) => folder === "apps").length;
    }
    expect(await listingsAmong(20)).toBe(await listingsAmong(1));
  },
);
