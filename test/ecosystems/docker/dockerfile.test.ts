import { expect, test } from "vitest";
import { listed } from "../../support/images.ts";
import { packageLock } from "../../support/projects.ts";
import { scanned } from "../../support/scans.ts";

test.each([
  ["from os import path\n", []],
  [
    "FROM example.com/a:1 AS Build\nFROM build\nfrom --platform=$X example.com/b\nFROM scratch",
    ["example.com/a:1 1", "example.com/b 3"],
  ],
  ['ARG V=3\nARG BASE="example.com/a:${V}"\nFROM $BASE-${KIND:-slim}', ["example.com/a:3-slim 3"]],
  ["ARG BASE\r\n# FROM not\r\nFROM \\\r\n  ${BASE}\r\n", ["${BASE} 3"]],
  [
    "FROM example.com/a\nRUN python <<EOF\nfrom os import path\nEOF\nRUN echo \\\n from here\nFROM example.com/b",
    ["example.com/a 1", "example.com/b 7"],
  ],
])("%j", async (text, expected) => {
  const { unchecked } = await listed({ "ci/Dockerfile.prod": text });
  expect(unchecked.map(({ name, line }) => `${name} ${line}`)).toEqual(expected);
});

test("a base image is named with its command, and lowers no coverage or verdict", async () => {
  const files = {
    "package-lock.json": packageLock(["a@1.0.0"]),
    Dockerfile: "FROM example.com/base:1\n",
    "b/Dockerfile": "",
  };
  const { verdict, projects, unchecked } = await scanned(files, { failOn: ["unchecked"] });
  expect([verdict, projects.map(({ coverage }) => coverage)]).toEqual(["pass", ["complete"]]);
  expect(unchecked).toMatchObject([
    { reason: expect.stringContaining("exploit-gate scan --image example.com/base:1") },
  ]);
});

test("a Dockerfile alone is no dependency file", async () => {
  expect((await listed({ Dockerfile: "FROM example.com/base:1\n" })).codes).toEqual(["no-dependency-files"]);
});
