import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksAsYarnWrites, blocksInYaml } from "../../../src/ecosystems/javascript/lockfiles/yarn-berry-blocks.ts";

const LOCKFILE = `# A heading

__metadata:
  version: 8
  cacheKey: 10c0

"@example/kit@npm:^1.0.0, @example/kit@npm:^1.1.0":
  version: 1.1.0
  resolution: "@example/kit@npm:1.1.0"
  dependencies:
    "@example/part": "npm:>=1 <3"
    plain: ^2.0.0 || ^3.0.0
  peerDependencies:
    host: "*"
  peerDependenciesMeta:
    host:
      optional: true
  bin:
    kit: bin/kit.js
  checksum: 10c0/abc123
  conditions: os=linux & cpu=x64
  languageName: node
  linkType: hard

"plain@npm:^2.0.0 || ^3.0.0":
  version: 3.0.0
  resolution: "plain@npm:3.0.0"
  languageName: node
  linkType: hard

"root@workspace:.":
  version: 0.0.0-use.local
  resolution: "root@workspace:."
  dependencies:
    "@example/kit": "npm:^1.0.0"
  languageName: unknown
  linkType: soft
`;

test("what Yarn writes is read at once, and as YAML reads it", async () => {
  const quick = blocksAsYarnWrites(LOCKFILE);
  expect(quick.blocks.map(({ version, line }) => `${version}:${line}`)).toEqual([
    "1.1.0:8",
    "3.0.0:26",
    "0.0.0-use.local:32",
  ]);
  expect(quick).toEqual(await blocksInYaml(LOCKFILE));
});

test("an edited text is either left to YAML, or read as YAML reads it", async () => {
  const odd = fc.constantFrom(...`: #'"{}[],-?&*!|>%@~=<\\.\t\na1`.split(""), "", ": ", " #", "\n  ", "\n    ", "<<");
  const edit = fc.tuple(fc.nat(LOCKFILE.length), fc.nat(2), odd);
  let taken = 0;
  const property = fc.asyncProperty(edit, async ([at, removed, added]) => {
    const text = LOCKFILE.slice(0, at) + added + LOCKFILE.slice(at + removed);
    const quick = blocksAsYarnWrites(text);
    if (!quick) return;
    taken++;
    expect(quick).toEqual(await blocksInYaml(text));
  });
  await fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: Number(process.env.FUZZ_RUNS ?? 5000),
  });
  expect(taken).toBeGreaterThan(500);
});

test("an entry or a dependency that stands twice is left to YAML", () => {
  const [, , , entry] = LOCKFILE.split("\n\n");
  expect(blocksAsYarnWrites(`${LOCKFILE}\n${entry}\n`)).toBeUndefined();
  expect(blocksAsYarnWrites(LOCKFILE.replace("    plain:", "    plain: ^1.0.0\n    plain:"))).toBeUndefined();
});
