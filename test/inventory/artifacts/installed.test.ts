import { describe, expect, test } from "vitest";
import { mavenJar, zip } from "../../support/archives.ts";
import { listedImage } from "../../support/images.ts";
import { dpkgStatus, goBinary, nodeModule, osRelease } from "../../support/installed.ts";
import { packageLock } from "../../support/projects.ts";

const json = JSON.stringify;

test.each([
  ["a/node_modules/@s/b/package.json", json({ name: "@s/real", version: "1.0.0" }), ["@s/real@1.0.0"]],
  ["v/site-packages/A_b-1.dist-info/METADATA", "Name: A_b\r\nVersion: 1.0\r\n\r\nVersion: 9\r\n", ["a-b@1.0"]],
  ["v/site-packages/c.egg-info", "Name: c\nVersion: 2\n", ["c@2"]],
  ["v/site-packages/d-3-py3.8.egg", zip({ "EGG-INFO/PKG-INFO": "Name: d\nVersion: 3\n" }), ["d@3"]],
  ["g/specifications/r-1.gemspec", '  s.name = "rack".freeze\n  s.version = "2.2.3".freeze\n', ["rack@2.2.3"]],
  ["vendor/composer/installed.json", json([{ name: "a/b", version: "v1.0.0" }]), ["a/b@v1.0.0"]],
  [
    "vendor/composer/installed.json",
    json({
      packages: [
        { name: "a/b", version: "2.0" },
        { name: "a/own", version: "1", dist: { type: "path" } },
      ],
    }),
    ["a/b@2.0"],
  ],
  [
    "app/App.deps.json",
    json({
      targets: { net8: { "Lib/1.0.0": { runtime: {} }, "System.Old/4.3.0": {} } },
      libraries: {
        "App/1.0.0": { type: "project" },
        "Lib/1.0.0": { type: "package" },
        "System.Old/4.3.0": { type: "package" },
        "runtimepack.Runtime.linux-x64/8.0.1": { type: "runtimepack" },
      },
    }),
    ["Lib@1.0.0", "Runtime.linux-x64@8.0.1"],
  ],
  [
    "a/.yarn/cache/b-npm-1.0.0-1f.zip",
    zip({ "node_modules/b/package.json": json({ name: "b", version: "1.0.0" }) }),
    ["b@1.0.0"],
  ],
  ["root/.cache/uv/a-1.dist-info/METADATA", "Name: a\nVersion: 1\n", []],
  ["a/node_modules/b/package-lock.json", packageLock(["c@1.0.0"]), []],
  ["a/node_modules/b/test/package.json", json({ name: "c", version: "1.0.0" }), []],
])("%s", async (path, content, releases) => {
  expect(await listedImage({ [path]: content })).toMatchObject({ releases, unchecked: [], codes: [] });
});

test("a package that gives no version is unchecked", async () => {
  const { unchecked } = await listedImage({ ...nodeModule("a@1.0.0"), "app/node_modules/b/package.json": "{" });
  expect(unchecked.map(({ name }) => name)).toEqual(["/app/node_modules/b/package.json"]);
});

describe("Go binaries", () => {
  const LINES = [
    "path example.com/app",
    "mod example.com/app (devel)",
    "dep example.com/a v1.0.0 h1:x",
    "dep example.com/b v1.0.0",
    "=> example.com/fork v1.1.0",
    "dep example.com/c v1.0.0",
    "=> ../c (devel)",
  ];
  const MODULES = ["example.com/a@v1.0.0", "example.com/fork@v1.1.0"];

  test.each([
    ["go1.22.1 X:boringcrypto", {}, "1.22.1"],
    ["go1.22.1", { dataAt: (3 << 20) - 512 }, "1.22.1"],
    ["go1.16.7", { isOld: true }, "1.16.7"],
    ["go1.16.7", { isOld: true, dataAt: 3 << 20 }, "1.16.7"],
  ])("%s %j", async (release, form, version) => {
    const { releases } = await listedImage({ "bin/app": { executable: goBinary(release, LINES, form) } });
    expect(releases).toEqual([...MODULES, `stdlib@${version}`]);
  });

  test.each([
    ["v2.1.0+dirty", ["example.com/app@v2.1.0"]],
    ["v0.0.0-20240101000000-abcdefabcdef", []],
  ])("the program's own version %s", async (version, own) => {
    const { releases } = await listedImage({
      app: { executable: goBinary("go1.24.0", [`mod example.com/app ${version}`]) },
    });
    expect(releases).toEqual([...own, "stdlib@1.24.0"]);
  });

  test("an old one whose pointers lead nowhere is unchecked", async () => {
    const executable = goBinary("go1.16.7", LINES, { isOld: true }).fill(0, 4096 + 16, 4096 + 32);
    const reason = expect.stringContaining("its modules can't be reached");
    expect((await listedImage({ app: { executable } })).unchecked).toMatchObject([{ reason }]);
  });

  test("one that is cut short is an error", async () => {
    const cut = goBinary("go1.22.1", LINES).subarray(0, 4096 + 60);
    expect((await listedImage({ app: { executable: cut } })).codes).toEqual(["wrong-shape"]);
  });
});

test("a library that the distribution installed is its to patch, unlike a vendor's or one written over it", async () => {
  const jars = ["usr/share/java/own.jar", "usr/share/java/later.jar", "usr/share/vendor/lib/theirs.jar"];
  const jarAt = (path) => ({ [path]: mavenJar(`com.example:${/(\w+)\.jar/.exec(path)[1]}:1`) });
  const system = {
    ...osRelease("debian", 12),
    ...dpkgStatus("a 1"),
    "var/lib/dpkg/info/a.list": `/${jars.join("\n/")}\n`,
  };
  const { releases } = await listedImage(Object.assign(system, ...jars.map(jarAt)), jarAt(jars[1]));
  expect(releases).toEqual(["com.example:later@1", "com.example:theirs@1", "debian/a@1"]);
});
