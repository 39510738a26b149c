import { describe, expect, test } from "vitest";
import { gradle } from "../../../../src/ecosystems/jvm/gradle/graph/versions.ts";
import { excluding, gradleOutcome, repositoryOf } from "../../../support/gradle.ts";
import { edgesIn, inventoryOf } from "../../../support/inventory.ts";

const deps = (...lines) => `dependencies {\n${lines.join("\n")}\n}\n`;
const variant = (name, attributes, rest) => ({
  name,
  attributes: { "org.gradle.usage": "java-runtime", ...attributes },
  ...rest,
});
const needs = (module, requires) => ({ dependencies: [{ group: "g", module, version: { requires } }] });
const RELEASES = {
  "g:a:1": ["g:c:1", "g:old:1"],
  "g:a:2": ["g:c:2", "g:t:1<scope>test</scope>", "g:o:1<optional>true</optional>"],
  "g:b:1": ["g:a:2"],
  "g:c:1": [],
  "g:c:1.5": [],
  "g:c:2-rc1": [],
  "g:c:2": [],
  "g:c:3": [],
  "g:old:1": [],
  "g:ranged:1": ["g:c:[1,3)"],
  "g:picky:1": [`g:a:2${excluding("g:c")}`],
  "g:moved:1": {
    xml: "<distributionManagement><relocation><artifactId>c</artifactId></relocation></distributionManagement>",
  },
  "g:jdk:1": {
    xml: "<profiles><profile><activation><jdk>[9,)</jdk></activation><dependencies><dependency><groupId>g</groupId><artifactId>c</artifactId><version>1</version></dependency></dependencies></profile></profiles>",
  },
  "g:bom:1": {
    xml: "<properties><c.version>1.5</c.version></properties>",
    manages: ["g:a:2", "g:c:${c.version}<scope>test</scope>"],
  },
  "g:rich:1": {
    uses: ["g:old:1"],
    variants: [
      variant("api", { "org.gradle.usage": "java-api" }, needs("old", "1")),
      variant("android", { "org.gradle.jvm.environment": "android" }, needs("c", "1")),
      variant("jre", { "org.gradle.jvm.environment": "standard-jvm" }, needs("c", "3")),
    ],
  },
  "g:multi:1": { variants: [variant("jvm", {}, { "available-at": { group: "g", module: "c", version: "1" } })] },
  "g:announced:1": { uses: ["g:c:1"], variants: [] },
  "g:ping:1": ["g:pong:1"],
  "g:pong:1": ["g:ping:2"],
  "g:ping:2": [],
  "org.springframework.boot:spring-boot-dependencies:2.6.1": {
    xml: "<properties><c.version>1.5</c.version></properties>",
    manages: ["g:a:2", "g:c:${c.version}"],
  },
};
const BOOT =
  "plugins { id 'org.springframework.boot' version '2.6.1'\nid 'io.spring.dependency-management' version '1.1.0' }\n";
const all = (text) => `configurations.all { ${text} }\n`;

test.each([
  ["the highest wins, and the loser brings nothing", deps("api 'g:a:1'", "api 'g:b:1'"), "a:2 b:1 c:2"],
  ["tests resolve apart", deps("api 'g:c:1'", "testImplementation 'g:a:2'"), "a:2 (dev) c:1 c:2 (dev)"],
  [
    "a constraint raises and adds nothing",
    deps("api 'g:a:2'", "constraints { api 'g:c:3'; api 'g:old:1' }"),
    "a:2 c:3",
  ],
  ["strictly lowers", deps("api 'g:a:2'", "api 'g:c:1!!'"), "a:2 c:1"],
  ["force lowers", all("resolutionStrategy { force 'g:c:1' }") + deps("api 'g:a:2'"), "a:2 c:1"],
  ["a platform supplies and raises", deps("api platform('g:bom:1')", "api 'g:a'"), "a:2 c:2"],
  ["an enforced platform lowers", deps("api enforcedPlatform('g:bom:1')", "api 'g:a'"), "a:2 c:1.5"],
  ["an exclusion holds on its own path", deps("api('g:a:2') { exclude module: 'c' }"), "a:2"],
  ["another path brings it back", deps("api 'g:picky:1'", "api 'g:b:1'"), "a:2 b:1 c:2 picky:1"],
  [
    "a configuration excludes everywhere",
    `configurations { all*.exclude group: 'g', module: 'c' }\n${deps("api 'g:b:1'")}`,
    "a:2 b:1",
  ],
  ["not transitive", deps("api('g:b:1') { transitive = false }"), "b:1"],
  ["a prefix", deps("api 'g:c:1.+'"), "c:1.5"],
  ["an open end leaves out its prereleases", deps("api 'g:c:[1,2)'"), "c:1.5"],
  [
    "the latest, but not a rejected one",
    deps("api('g:c') { version { require 'latest.release'; reject '3' } }"),
    "c:2",
  ],
  ["a fixed version satisfies a range", deps("api 'g:ranged:1'", "api 'g:c:1'"), "c:1 ranged:1"],
  ["a preference within a range", deps("api 'g:c:[1,3)!!1.5'"), "c:1.5"],
  ["a relocation", deps("api 'g:moved:1'"), "c:1 moved:1"],
  ["a JDK's profile is not active", deps("api 'g:jdk:1'"), "jdk:1"],
  ["module metadata", deps("api 'g:rich:1'"), "c:3 rich:1"],
  ["Android's variant", `apply plugin: 'com.android.library'\n${deps("api 'g:rich:1'")}`, "c:1 rich:1"],
  ["a variant in another module", deps("api 'g:multi:1'"), "c:1 multi:1"],
  ["the POM, where the module file is missing", deps("api 'g:announced:1'"), "announced:1 c:1"],
  ["a winner that drops what asked for it", deps("api 'g:ping:1'"), "ping:2"],
  [
    "a replaced module",
    deps("api 'g:a:2'", "api 'g:old:1'", "modules { module('g:c') { replacedBy 'g:old', 'why' } }"),
    "a:2 old:1",
  ],
  [
    "a substitution",
    all("resolutionStrategy { dependencySubstitution { substitute module('g:c') using module('g:old:1') } }") +
      deps("api 'g:a:2'"),
    "a:2 old:1",
  ],
  [
    "a rule in code",
    all("resolutionStrategy.eachDependency { if (it.requested.name == 'c') it.useVersion '3' }") + deps("api 'g:a:2'"),
    "a:2 c:3 gap build.gradle:1",
  ],
  ["Spring's management lowers", BOOT + deps("api 'g:a'"), "a:2 c:1.5"],
  [
    "it beats a constraint and a force",
    BOOT + all("resolutionStrategy.force 'g:c:3'") + deps("api 'g:a'", "constraints { api 'g:c:3' }"),
    "a:2 c:1.5",
  ],
  ["it yields to a direct version", BOOT + deps("api 'g:a'", "api 'g:c:1'"), "a:2 c:1"],
  ["it takes the project's properties", `${BOOT + deps("api 'g:a'")}ext['c.version'] = '3'`, "a:2 c:3"],
  [
    "a property that is computed",
    `${BOOT + deps("api 'g:a'")}ext['c.version'] = pick()`,
    "a:2 unchecked g:c gap build.gradle:1",
  ],
  [
    "its own entries win",
    `${BOOT + deps("api 'g:a'")}dependencyManagement { dependencies { dependencySet('g:3') { entry 'c' } } }`,
    "a:2 c:3",
  ],
  [
    "its imports",
    `dependencyManagement { imports { mavenBom('g:bom:1') { bomProperty 'c.version', '1' } } }\n${deps("api 'g:a'")}`,
    "a:2 c:1",
  ],
  ["it excludes by the first path", BOOT + deps("api 'g:picky:1'", "api 'g:b:1'"), "a:2 b:1 picky:1"],
  [
    "Boot's BOM as a platform",
    `plugins { id 'org.springframework.boot' version '2.6.1' }\n${deps("api platform(org.springframework.boot.gradle.plugin.SpringBootPlugin.BOM_COORDINATES)", "api 'g:a'")}`,
    "a:2 c:2",
  ],
])("%s", async (_, script, expected) => {
  expect((await gradleOutcome(script, repositoryOf(RELEASES))).join(" ")).toBe(expected);
});

test("Gradle's order of versions", () => {
  const sorted = [
    "1.0-dev",
    "1.0-alpha",
    "1.0-beta",
    "1.0-RC1",
    "1.0-SNAPSHOT",
    "1.0-final",
    "1.0-sp",
    "1.0",
    "1.0.0",
    "1.9",
    "1.10",
  ];
  expect(sorted.toReversed().sort(gradle.compare)).toEqual(sorted);
});

test("each project has its own graph, and takes constraints from a platform project", async () => {
  const files = {
    "settings.gradle": "include 'core', 'web', 'versions'",
    "core/build.gradle": deps("implementation 'g:a:1'", "testImplementation 'g:b:1'"),
    "versions/build.gradle": deps("constraints { api 'g:c:3' }"),
    "web/build.gradle": deps("api projects.core", "api platform(project(':versions'))"),
  };
  expect(await gradleOutcome(files, repositoryOf(RELEASES))).toEqual([
    "a:1",
    "a:2 (dev)",
    "b:1 (dev)",
    "c:1",
    "c:2 (dev)",
    "c:3",
    "old:1",
  ]);
});

test("a package is placed at what brings it in, with its path and the property to set", async () => {
  const inventory = await inventoryOf(
    { "build.gradle": BOOT + deps("api 'g:old:1'", "api 'g:a'") },
    { registries: repositoryOf(RELEASES) },
  );
  expect(inventory.packages.map((p) => [p.name, p.line, p.relation, p.resolved, p.versionProperty])).toEqual([
    ["g:old", 4, "direct", undefined, undefined],
    ["g:a", 5, "direct", true, undefined],
    ["g:c", 5, "transitive", true, "c.version"],
  ]);
  expect([edgesIn(inventory), inventory.projects[0].coverage]).toEqual([
    [". > g/a@2", ". > g/old@1", "g/a@2 > g/c@1.5"],
    "complete",
  ]);
});

test("an included build stands in for its module", async () => {
  const files = {
    "settings.gradle": "includeBuild 'lib'",
    "build.gradle": deps("api 'ours:lib:1'", "api 'g:a:1'"),
    "lib/settings.gradle": "includeBuild '..'",
    "lib/build.gradle": `group = 'ours'\n${deps("api 'g:b:1'")}`,
  };
  const registries = repositoryOf(RELEASES);
  expect(await gradleOutcome(files, registries)).toEqual(["a:2", "b:1", "c:2"]);
  expect(registries.asked.join()).not.toMatch(/ours/);
});

test.each([
  ["maven { url = uri('https://repo.example.com') }", "includeGroup 'g'", true],
  ["maven { url 'https://repo.example.com' }", String.raw`includeGroupByRegex 'g\\..*'`, true],
  ["maven { url 'https://repo.example.com' }", "includeModule 'g', 'cc'", undefined],
  ["maven { url 'https://jitpack.io' }", "includeGroup 'g'", undefined],
  ["google()", "includeGroup 'g'", undefined],
])("a name that is tied to %s by %s", async (repository, filter, isOwn) => {
  const script = `repositories { exclusiveContent { forRepository { ${repository} }\nfilter { ${filter} } } }\n${deps("api 'g:c:1'")}`;
  const requests = [];
  const { first, all: every } = repositoryOf(RELEASES)();
  const fetch = { all: every, first: (request) => requests.push(request) && first(request) };
  for (const lock of [{}, { "gradle.lockfile": "g:c:1=runtimeClasspath" }]) {
    const { packages } = await inventoryOf({ "build.gradle": script, ...lock }, { registries: () => fetch });
    expect(packages.map((p) => p.ownRegistry)).toEqual([isOwn]);
  }
  expect(requests.map((request) => request.isPrivate || undefined)).toEqual([isOwn]);
});

describe("metadata that can't be had", () => {
  const outcome = async (script, registries) => {
    const { projects, diagnostics } = await inventoryOf({ "build.gradle": script }, { registries });
    return [projects[0].coverage, ...diagnostics.map(({ code }) => code)];
  };

  test("is partial when absent, an error when the registry fails, and nothing for a version that loses", async () => {
    expect(await outcome(deps("api 'g:c:9'"), repositoryOf(RELEASES))).toEqual(["partial"]);
    expect(await outcome(deps("api 'g:c:0.1'", "api 'g:a:2'"), repositoryOf(RELEASES))).toEqual(["complete"]);
    const broken = repositoryOf(RELEASES, { "g/rich/1/rich-1.module": "<html>" });
    expect(await outcome(deps("api 'g:rich:1'"), broken)).toEqual(["partial", "registry-unavailable"]);
  });

  test.each([BOOT, deps("api platform('org.springframework.boot:spring-boot-dependencies:2.6.1')")])(
    "leaves what is released with a BOM its version",
    async (start) => {
      expect(
        await gradleOutcome(start + deps("api 'org.springframework.boot:spring-boot-starter-web'", "api 'g:a'")),
      ).toEqual(["spring-boot-starter-web:2.6.1", "unchecked g:a", "unknown-versions build.gradle"]);
    },
  );
});

describe("beside a lockfile", () => {
  const LOCKING = "dependencyLocking { lockAllConfigurations() }\n";
  const LOCK = "g:a:2=runtimeClasspath\ng:c:2=runtimeClasspath\ng:old:1=testRuntimeClasspath\nempty=\n";
  const beyond = async (script) => {
    const registries = repositoryOf(RELEASES);
    const { packages, projects } = await inventoryOf(
      { "build.gradle": script, "gradle.lockfile": LOCK },
      { registries },
    );
    const added = packages.filter((p) => p.file === "build.gradle").map((p) => `${p.name}:${p.version} ${p.scope}`);
    return { added, asked: registries.asked, coverage: projects.map((each) => each.coverage) };
  };

  test.each([
    deps("api 'g:a:2'", "testImplementation 'g:old:1'", "compileOnly 'g:b:1'"),
    LOCKING + deps("api 'g:c:1'", "api 'g:a:[1,3)'"),
    BOOT + deps("api 'g:a'", "api computed()"),
    all("resolutionStrategy.force 'g:c:2', 'g:absent:1'") + deps("api 'g:c:3'", "constraints { api 'g:b:1' }"),
  ])("a script in step adds nothing and asks nothing: %s", async (script) => {
    expect(await beyond(script)).toEqual({ added: [], asked: [], coverage: ["complete"] });
  });

  test("an emptied one holds nothing that a script computes", async () => {
    const files = { "build.gradle": deps("api computed()"), "gradle.lockfile": "empty=\n" };
    expect(await gradleOutcome(files, repositoryOf(RELEASES))).toEqual(["gap build.gradle:2"]);
  });

  test.each([
    [{ "build.gradle": `apply plugin: "java"\n${deps("api 'g:old:1'")}task {` }],
    [{ "build.gradle": 'apply from: "more.gradle"', "more.gradle": `${deps("api 'g:old:1'")}task {` }],
  ])("a script that can't be parsed is an error all the same: %j", async (scripts) => {
    const files = { ...scripts, "gradle.lockfile": LOCK };
    const { diagnostics } = await inventoryOf(files, { registries: repositoryOf(RELEASES) });
    expect(diagnostics).toMatchObject([{ level: "error", file: Object.keys(scripts).at(-1) }]);
  });

  test.each([
    [deps("api 'g:ranged:1'"), ["g:ranged:1 production"]],
    [LOCKING + deps("api 'g:c:3'"), ["g:c:3 production"]],
    [deps("api 'g:c:1'"), ["g:c:1 production"]],
    [LOCKING + deps("api 'g:c:1!!'"), ["g:c:1 production"]],
    [`${LOCKING}${all("resolutionStrategy.force 'g:c:1'")}${deps("api 'g:a:2'")}`, ["g:c:1 production"]],
    [deps("api 'g:old:1'"), ["g:old:1 production"]],
    [`${BOOT + deps("api 'g:a'")}dependencyManagement { dependencies { dependency 'g:c:1' } }`, ["g:c:1 production"]],
  ])("what it doesn't hold is resolved: %s", async (script, added) => {
    expect((await beyond(script)).added).toEqual(added);
  });
});
