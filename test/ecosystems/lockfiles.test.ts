import { describe, expect, test } from "vitest";
import { edgesIn, inventoryOf, json, outcomeOf, summarise } from "../support/inventory.ts";
import { sample } from "../support/samples.ts";

const SAMPLES = {
  bundler: [
    "checker@1.4.0 development direct",
    "codec@0.3.0 production transitive",
    "router@2.1.0 production direct",
    "store@1.0.1 production direct",
  ],
  cargo: [
    "checker@1.4.0 development direct",
    "codec@0.2.0 development direct",
    "codec@0.3.0 production transitive",
    "router@2.1.0 production direct",
    "store@1.0.1 production direct",
  ],
  cocoapods: ["Codec+Extras@0.3.0 unknown transitive", "Router@2.1.0 unknown direct", "Store@1.0.1 unknown transitive"],
  composer: [
    "acme/checker@1.4.0 development direct",
    "acme/codec@0.3.0 production transitive",
    "acme/router@v2.1.0 production direct",
  ],
  conan: ["builder@3.0 unknown unknown", "codec@0.3.0 production unknown", "router@2.1.0 production unknown"],
  "conan-v1": ["builder@3.0 unknown direct", "codec@0.3.0 production transitive", "router@2.1.0 production direct"],
  gomod: [
    "example.com/Acme/router/v2@v2.1.0 unknown direct",
    "example.com/acme/codec@v0.3.0 unknown transitive",
    "example.com/fork/store@v1.0.1 unknown direct",
    "stdlib@1.22.6 unknown direct",
  ],
  "gomod-old": ["example.com/acme/codec@v0.10.0 unknown transitive", "example.com/acme/router@v1.1.0 unknown direct"],
  gradle: ["com.example:checker@1.4.0 development unknown", "com.example:router@2.1.0 production unknown"],
  maven: ["com.example:checker@1.4.0 development direct", "com.example:router@2.1.0 production direct"],
  mix: ["checker@1.4.0 development direct", "fast_codec@0.3.0 production transitive", "router@2.1.0 production direct"],
  nuget: [
    "Acme.Codec@0.3.0 unknown transitive",
    "Acme.Router@2.1.0 unknown direct",
    "Acme.Store@1.0.1 unknown transitive",
  ],
  "nuget-config": ["Acme.Checker@1.4.0 development unknown", "Acme.Router@2.1.0 production unknown"],
  pub: ["checker@1.4.0 unknown direct", "codec@0.3.0+1 unknown transitive", "router@2.1.0 production direct"],
  swift: ["example.com/Acme/Router@2.1.0 unknown unknown", "example.com/acme/codec@0.3.0 unknown unknown"],
};

test.each(Object.entries(SAMPLES))("the %s sample gives its packages", async (name, expected) => {
  const inventory = await inventoryOf(sample(name));
  expect([summarise(inventory), inventory.unchecked]).toEqual([expected, []]);
});

test.each(
  [
    ["bundler", "Gemfile.lock", "    store (1.0", "truncated-file Gemfile.lock:15"],
    ["bundler", "Gemfile.lock", "  router (~> 2.1)\n\nB", "truncated-file Gemfile.lock:25", 12],
    ["cargo", "Cargo.lock", '[[package]]\nname = "store"', "truncated-file Cargo.lock:22"],
    ["cargo", "Cargo.lock", 'version = "1.0.1"', "truncated-file Cargo.lock:46"],
    ["cocoapods", "Podfile.lock", "DEPENDENCIES", "truncated-file Podfile.lock:9"],
    ["gomod", "go.mod", "\texample.com/shop/ledger", "truncated-file go.mod:9"],
    ["gomod-old", "go.sum", "EEE=", "truncated-file go.sum:5"],
    ["gradle", "gradle.lockfile", "empty=", "truncated-file gradle.lockfile:3"],
    ["maven", "pom.xml", "  <dependencyManagement>", "truncated-file pom.xml:14"],
    ["mix", "mix.lock", '  "router"', "truncated-file mix.lock:3"],
    ["mix", "mix.lock", 'e5f"', "truncated-file mix.lock:4"],
    ["pub", "pubspec.lock", "  router:", "truncated-file pubspec.lock:15"],
  ].map(([name, file, mark, error, extra = 0]) => ({ name, file, mark, error, extra })),
)("$name: $file cut at $mark is an error", async ({ name, file, mark, error, extra }) => {
  const files = sample(name);
  expect(await outcomeOf({ ...files, [file]: files[file].slice(0, files[file].indexOf(mark) + extra) })).toContain(
    error,
  );
});

test.each([
  ["Cargo.lock", 'version = 5\n[[package]]\nname = "a"\n', 1],
  ["packages.lock.json", json({ version: 4, dependencies: {} }), 2],
  ["Package.resolved", json({ pins: [], version: 4 }), 3],
  ["conan.lock", json({ version: "1.0", requires: [] }), 2],
])("%s of a later version is an error", async (file, text, line) => {
  expect(await outcomeOf({ [file]: text })).toEqual([`unsupported-version ${file}:${line}`]);
});

test.each([
  "go.mod",
  "Cargo.lock",
  "Gemfile.lock",
  "composer.lock",
  "gradle.lockfile",
  "pom.xml",
  "packages.lock.json",
  "packages.config",
  "pubspec.lock",
  "mix.lock",
  "Package.resolved",
  "Podfile.lock",
  "conan.lock",
])("%s with something else in it fails", async (file) => {
  for (const text of ['{"hello": "world"}', "<html><body>Not found</body></html>", "404: Not Found\n", "[]"]) {
    expect((await inventoryOf({ [file]: text })).files).toMatchObject([{ status: "failed" }]);
  }
});

test.each([
  ["Cargo.toml", '[package]\nname = "a"\n\n[dependencies]\nb = "1"\n', "cargo generate-lockfile"],
  ["Gemfile", 'source "https://example.com"\ngem "a"\n', "bundle lock"],
  ["composer.json", json({ require: { php: "^8", "acme/a": "^1" } }), "composer update"],
  ["build.gradle.kts", 'dependencies {\n  implementation("a:b:1")\n}\n', "dependencyLocking"],
  ["pubspec.yaml", "name: a\ndependencies:\n  b: ^1.0.0\n", "dart pub get"],
  ["mix.exs", 'defp deps, do: [{:a, "~> 1.0"}]', "mix deps.get"],
  ["mix.exs", '[deps: deps()]\ndefp deps, do: elem(Code.eval_file("deps.exs"), 0)', "mix deps.get"],
  ["mix.exs", "[deps: Shared.deps()]", "mix deps.get"],
  ["Package.swift", '.package(url: "https://example.com/a.git", from: "1.0.0")', "swift package resolve"],
  ["Podfile", "pod 'A'\n", "pod install"],
  ["conanfile.txt", "[requires]\na/1.0\n", "conan lock create"],
])("%s with no lockfile says how to make one", async (file, text, advice) => {
  const { unchecked } = await inventoryOf({ [file]: text });
  expect(unchecked).toMatchObject([{ file, missingLockfile: true, reason: expect.stringContaining(advice) }]);
});

test.each([
  ["Cargo.toml", '[package]\nname = "a"\n\n[dependencies]\n\n[features]\nb = []\n'],
  ["composer.json", json({ require: { php: "^8" }, autoload: { files: ["a/b.php"] } })],
  ["Package.swift", '.package(path: "../a")'],
  ["mix.exs", "[deps: deps()]\ndefp deps do\n  # None yet.\n  []\nend"],
  ["mix.exs", '[deps: [{:a, path: "../a"}]]'],
])("%s with nothing to lock is not reported", async (file, text) => {
  expect((await inventoryOf({ [file]: text })).unchecked).toEqual([]);
});

test("edges carry the range and the alias", async () => {
  const edgeTo = async (name, to) => {
    const inventory = await inventoryOf(sample(name));
    return inventory.edgesOf(inventory.files[0].path).filter((edge) => edge.to.includes(to));
  };
  expect(await edgeTo("cargo", "router")).toMatchObject([{ from: null, range: "2.1", alias: "web" }]);
  expect(await edgeTo("cargo", "store")).toMatchObject([{ from: null, member: "crates/ledger" }]);
  expect(await edgeTo("bundler", "codec")).toMatchObject([{ range: undefined }, { range: "~> 0.3, >= 0.3.0" }]);
  expect(await edgeTo("mix", "codec")).toMatchObject([{ range: ">= 0.0.0" }, { range: "~> 0.3" }]);
  expect(await edgeTo("nuget", "Router")).toMatchObject([{ from: null, range: "[2.1.0, )" }]);
  expect(await edgeTo("cocoapods", "Codec")).toMatchObject([{ from: "pkg:cocoapods/Router@2.1.0", range: "~> 0.3" }]);
  expect(edgesIn(await inventoryOf(sample("composer")))).toContain("acme/router@v2.1.0 > acme/codec@0.3.0");
});

describe("Go", () => {
  const goMod = (body, go = "1.22") => ({ "go.mod": `module example.com/app\ngo ${go}\n${body}\n` });

  test.each([
    ['require(\n"x.io/a" `v1.0.0`//indirect\n)\nrequire ()', ["x.io/a@v1.0.0"]],
    ["require x.io/a v1.10.0\nrequire x.io/a v1.9.0", ["x.io/a@v1.10.0"]],
    [
      "require x.io/a v1.0.0\nreplace x.io/a v0.9.0 => x.io/b v2.0.0\nreplace x.io/c => x.io/d v1.0.0",
      ["x.io/a@v1.0.0"],
    ],
    ["require x.io/a v1.0.0\nreplace x.io/a v1.0.0 => x.io/b v1.1.0\nreplace x.io/a => ..\\a", ["x.io/b@v1.1.0"]],
    ["require x.io/a v1.0.0\nexclude x.io/a v1.0.0", ["x.io/a: the required version is excluded: run `go mod tidy`"]],
    ["require x.io/a master", ["x.io/a: no exact version"]],
    ["require x.io/a", ["require x.io/a: the entry is not understood"]],
    ["retract [v1.0.0, v1.1.0]\ntool x.io/a/cmd\ngodebug (\npanicnil=1\n)\ntoolchain default", []],
    ["toolchain go1.23rc1-custom", ["stdlib@1.23rc1"]],
    [")", ["invalid-syntax go.mod:3"]],
  ])("%j", async (body, expected) => {
    expect(await outcomeOf(goMod(body))).toEqual(expected);
  });

  test("go.sum counts only below 1.17, after exclude and replace", async () => {
    const sums = ["b v1.0.0", "b v1.1.0/go.mod", "c v1.0.0", "c v2.0.0", "d v1.0.0"]
      .map((sum) => `x.io/${sum} h1:A=\n`)
      .join("");
    const body = "require x.io/a v1.0.0\nexclude x.io/b v1.1.0\nreplace x.io/c => x.io/c v1.0.0\nreplace x.io/d => ./d";
    expect(await outcomeOf({ ...goMod(body, "1.17"), "go.sum": sums })).toEqual(["x.io/a@v1.0.0"]);
    expect(await outcomeOf({ ...goMod(body, "1.9"), "go.sum": sums })).toEqual([
      "x.io/a@v1.0.0",
      "x.io/b@v1.0.0",
      "x.io/c@v1.0.0",
    ]);
  });

  test("an old go.mod says when go.sum is missing, and a broken go.sum is an error", async () => {
    const files = goMod("require x.io/a v1.0.0", "1.16");
    expect((await inventoryOf(files)).files[0].note).toContain("go.sum");
    expect(await outcomeOf({ ...files, "go.sum": "<<<<<<< HEAD\n" })).toContain("merge-conflict go.sum:1");
  });
});

describe("Cargo", () => {
  test("version 1 has a [root] and full references, and without Cargo.toml the scope is unknown", async () => {
    const text = `[root]\nname = "app"\nversion = "0.1.0"\ndependencies = ["a 1.0.0 (git+https://example.com/a)"]\n
[[package]]\nname = "a"\nversion = "1.0.0"\nsource = "git+https://example.com/a#0a1b"\n\n[metadata]\n"checksum a" = "<none>"\n
[[patch.unused]]\nname = "b"\nversion = "1.0.0"\nsource = "git+https://example.com/b#1b2c"\n`;
    expect(summarise(await inventoryOf({ "Cargo.lock": text }))).toEqual(["a@1.0.0 unknown direct"]);
  });

  test("a member whose manifest is broken makes its crates unknown, and is an error", async () => {
    const inventory = await inventoryOf({ ...sample("cargo"), "crates/ledger/Cargo.toml": "[" });
    expect(summarise(inventory)).toContain("codec@0.2.0 unknown direct");
    expect(inventory.diagnostics).toMatchObject([{ level: "warning" }, { level: "error" }]);
  });

  test("a crate outside the workspace is not locked by it", async () => {
    const files = { ...sample("cargo"), "fuzz/Cargo.toml": '[dependencies]\na = "1"\n' };
    expect((await inventoryOf(files)).unchecked).toMatchObject([{ file: "fuzz/Cargo.toml" }]);
  });
});

describe("Bundler", () => {
  const lock = "GEM\n  specs:\n    a (1.0)\n\nDEPENDENCIES\n  a\n";

  test.each([
    ['gem "a", group: :test', "development"],
    ["gem 'a', '~> 1.0',\n  :groups => [:development, :test] # why", "development"],
    ['gem("a", groups: %i[test production])', "production"],
    [
      'group "test", optional: true do\n if ENV["X"]\n  gem "b"\n end\n platforms :mri do\n  gem "a"\n end\nend',
      "development",
    ],
    ['group :test do\n gem "b" if ENV["X"]\nend\ngem "a"', "production"],
    ['group :test do; gem "b"; end\ngem "a"', "production"],
    ['group :staging do\n group :test do\n  gem "a"\n end\nend', "production"],
    ['gem "a"\ngem "a", group: :test', "production"],
    ['group :test do\n gem "a"', "unknown"],
    ["%w[a].each { |name| gem name }", "unknown"],
  ])("%j", async (gemfile, scope) => {
    expect(summarise(await inventoryOf({ "gems.locked": lock, "gems.rb": gemfile }))).toEqual([
      `a@1.0 ${scope} direct`,
    ]);
  });

  test("a gemspec's development dependencies are development", async () => {
    const files = {
      "Gemfile.lock": `PATH\n  remote: .\n  specs:\n    app (1.0)\n\n${lock}`,
      Gemfile: "gemspec\n",
      "app.gemspec": '  spec.add_development_dependency "a"\n',
    };
    expect(summarise(await inventoryOf(files))).toEqual(["a@1.0 development direct"]);
  });

  test("a line that is not understood is unchecked", async () => {
    expect(await outcomeOf({ "Gemfile.lock": lock.replace("(1.0)", "1.0") })).toEqual([
      "a 1.0: the entry is not understood",
    ]);
  });
});

test("a Composer branch is looked up, and is unchecked too", async () => {
  const text = json({ packages: [{ name: "a/b", version: "dev-main" }, { version: "1.0" }], "packages-dev": null });
  expect(await outcomeOf({ "composer.lock": text })).toEqual([
    "a/b@dev-main",
    "a/b: locked to a branch, not a release",
    "packages[1]: the entry is not understood",
  ]);
});

test("Gradle's older files take their configuration from their name, and lock the project above", async () => {
  const inventory = await inventoryOf({
    "build.gradle": "dependencies { implementation 'g:a:1' }",
    "buildscript-gradle.lockfile": "g:plugin:3=classpath\nempty=\n",
    "gradle/dependency-locks/latestRuntime.lockfile": "g:a:1\n",
    "gradle/dependency-locks/testCompile.lockfile": "g:b:2\n",
  });
  expect(summarise(inventory)).toEqual([
    "g:a@1 production unknown",
    "g:b@2 development unknown",
    "g:plugin@3 production unknown",
  ]);
  expect(inventory.unchecked).toEqual([]);
});

test("NuGet version 3 keeps its targets at the top", async () => {
  const text = json({
    version: 3,
    web: { framework: "net10.0", dependencies: { A: { type: "Direct", resolved: "1.0.0" } } },
  });
  expect(await outcomeOf({ "packages.lock.json": text })).toEqual(["A@1.0.0"]);
});

describe("Mix", () => {
  test("reads the oldest form, and leaves git dependencies unchecked", async () => {
    const text =
      '%{"a" => {:hex, :a, "1.0.0"},\n  "b": {:git, "https://example.com/b.git", "0a1b", [tag: "v1"]},\n c: {:svn}}';
    expect(await outcomeOf({ "mix.lock": text })).toEqual([
      "a@1.0.0",
      "b: no exact version",
      "c: the entry is not understood",
    ]);
  });

  test("an umbrella's applications are roots", async () => {
    const files = { ...sample("mix"), "mix.exs": 'apps_path: "apps"', "apps/web/mix.exs": sample("mix")["mix.exs"] };
    const inventory = await inventoryOf(files);
    expect([summarise(inventory), inventory.unchecked]).toEqual([SAMPLES.mix, []]);
  });

  test("nothing is development when production has a dependency whose needs are not recorded", async () => {
    const files = sample("mix");
    const inventory = await inventoryOf({ ...files, "mix.exs": `${files["mix.exs"]}{:ledger, path: "../ledger"}` });
    expect(summarise(inventory)).toContain("checker@1.4.0 unknown direct");
  });

  test("nothing is development in the oldest form, which has no graph", async () => {
    const files = {
      "mix.lock": '%{"a": {:hex, :a, "1.0.0"},\n  "b": {:hex, :b, "2.0.0"}}',
      "mix.exs": '[{:a, "~> 1.0"}, {:b, "~> 2.0", only: :test}]',
    };
    expect(summarise(await inventoryOf(files))).toEqual(["a@1.0.0 production direct", "b@2.0.0 unknown direct"]);
  });

  test("refuses deep nesting", async () => {
    expect(await outcomeOf({ "mix.lock": `%{a: ${"[".repeat(100_000)}` })).toEqual(["too-deep mix.lock:1"]);
  });
});

test("Swift version 1; credentials are dropped; branches and registries are unchecked", async () => {
  const pins = [
    { package: "A", repositoryURL: "https://user:secret@Example.com:8443/acme/A.git/", state: { version: "1.0.0" } },
    { package: "B", repositoryURL: "ssh://git@example.com/acme/b", state: { branch: "main", version: null } },
    { identity: "acme.c", kind: "registry", location: "", state: { version: "1.0.0" } },
  ];
  expect(await outcomeOf({ "Package.resolved": json({ object: { pins }, version: 1 }) })).toEqual([
    "example.com/acme/A@1.0.0",
    "example.com/acme/b: no exact version",
    expect.stringMatching(/^acme.c: from a registry/),
  ]);
});

test("a Swift pin is the project's own by its location, whatever its kind", async () => {
  const pins = ["https://example.com/acme/a.git", "/src/b", "C:\\src\\c"].map((location) => ({
    kind: "localSourceControl",
    location,
    state: { version: "1.0.0" },
  }));
  expect(await outcomeOf({ "Package.resolved": json({ pins, version: 3 }) })).toEqual(["example.com/acme/a@1.0.0"]);
});

test("Conan's oldest graph, with Python requirements", async () => {
  const nodes = {
    x: { pref: null, requires: { "a/1.0@u/c": "y" } },
    y: { pref: "a/1.0@u/c#1:2", python_requires: ["p/2.0@u/c"] },
  };
  const inventory = await inventoryOf({ "conan.lock": json({ graph_lock: { nodes } }) });
  expect(summarise(inventory)).toEqual(["a@1.0 production direct", "p@2.0 unknown unknown"]);
});
