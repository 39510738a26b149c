import { describe, expect, test } from "vitest";
import { gradleOutcome } from "../../../support/gradle.ts";
import { inventoryOf } from "../../../support/inventory.ts";

const deps = (text) => `dependencies {\n${text}\n}\n`;
const kotlin = (text) => ({ "build.gradle.kts": text });
const A = deps("implementation 'g:a:1'");
const CATALOG = `[versions]
one = "1"
rich = { strictly = "2" }
[libraries]
a = { module = "g:a", version.ref = "one" }
a-extra_bit = { group = "g", name = "b", version = { ref = "rich" } }
unused = "g:unused:1"
[libraries.long]
module = "g:long"
version = "3"
[bundles]
both = ["a", "a-extra_bit"]
[plugins]
kotlin = { id = "org.jetbrains.kotlin.jvm", version = "2.0.0" }
`;
const withCatalog = (text) => ({ ...kotlin(text), "gradle/libs.versions.toml": CATALOG });

describe("what names g:a:1", () => {
  test.each([
    deps("compile('g:a:1') { because 'x' }"),
    deps("implementation ('g:a:1:linux@jar')"),
    deps("implementation group: 'g',\n  name: 'a',\n  version: '1'"),
    deps("implementation([group: 'g', name: 'a', version: '1'])"),
    deps("implementation(\n['g:a:1'],\n)"),
    deps("implementation('g:a') { version { strictly '1' } }"),
    deps("add 'runtimeOnly', 'g:a:1'"),
    deps("def v = '1'; implementation 'g:a:' + v"),
    deps("implementation \"g:a:${findProperty('v') ?: '1'}\""),
    deps("implementation \"g:a:${project.hasProperty('v') ? v : '1'}\""),
    deps("['a', 'b'].minus('b').sort { it }.each { implementation \"g:$it:1\" }"),
    deps("[a: '1'].each { n, v -> implementation \"g:$n:$v\" }"),
    deps("for (n in ['a']) { implementation \"g:$n:1\" }"),
    deps("/* implementation 'g:b:1' */ implementation 'g:a:1' // , 'g:c:1'"),
    deps("implementation 'g:a:1'\ncompileOnly x()\nannotationProcessor 'g:b:1'\ncheckstyle 'g:c:1'\nkapt y"),
    deps("implementation fileTree(dir: 'libs', include: ['*.jar'])\nimplementation gradleApi()\napi 'g:a:1'"),
    "dependencies.add('implementation', 'g:a:1')",
    "dependencies.implementation 'g:a:1'",
    `String v = '1'\n${deps('implementation "g:a:$v"')}`,
    `Map<String, String> v = [a: '1']\n${deps("implementation \"g:a:${v['a']}\"")}`,
    `ext { set('v', '1') }\n${deps("implementation \"g:a:${property('v')}\"")}`,
    `ext.libs = [:]\nlibs += [a: 'g:a:1']\n${deps("implementation libs.a")}`,
    `buildscript { ext.v = '1'\n${deps("classpath 'g:plugin:1'")} }\n${deps('implementation "g:a:$rootProject.ext.v"')}`,
    `def lib(name) { return "g:$name:1" }\n${deps("implementation lib('a')")}`,
    `def common = { implementation 'g:a:1' }\ndependencies common`,
    `configurations { bundled\nimplementation.extendsFrom bundled }\n${deps("bundled 'g:a:1'")}`,
    `plugins.withId('java') { ${A} }\nplugins.withId('war') { ${A.replace("a:1", "b:1")} }\napply plugin: 'java-library'`,
    `afterEvaluate { ${A} }`,
    `try { x() } catch (e) { } finally { ${A} }`,
    `ext.v = '1'\nif (ci()) { def v = '2' }\n${deps('api "g:a:$v"')}`,
    `def v = [a: '2']\nv.putAll([a: '1'])\n${deps('api "g:a:$v.a"')}`,
    `def v = [:]\nv << [a: '1']\n${deps('v.each { n, version -> api "g:$n:$version" }')}`,
    `def all = []\nall.push('g:a:1')\n${deps("api all")}`,
    "dependencies.with { api 'g:a:1' }",
    kotlin('dependencies.apply { add("api", "g:a:1") }'),
    deps("earlib 'g:a:1'"),
    { "build.gradle": deps('api "g:a:$v"'), "gradle.properties": "v=\\\n  1\nnotes=a \\\n  v=2\n" },
    `${A}jar { exclude 'x'; from { configurations.runtimeClasspath.collect { zipTree(it) } } }\ndef r = ~/it's (/`,
    `${A}shadowJar { dependencies { exclude(dependency('g:b')) } }\nif (System.getenv('CI')) { version = '2' }`,
    kotlin(deps('implementation(group = "g", name = "a", version = "1")')),
    kotlin(deps('implementation("g", "a", "1")')),
    kotlin(deps('"implementation"("g:a:1") { isTransitive = false }')),
    kotlin(deps('listOf("a").forEach { name -> api("g:$name:1") }')),
    kotlin(`val v: String by extra("1")\n${deps('api("g:a:$v")')}`),
    kotlin(`extra["v"] = "1"\n${deps('api("g:a:${rootProject.extra["v"] as String}")')}`),
    kotlin(`object V { const val a = "1" }\n${deps('api("g:a:${V.a}")')}`),
    kotlin(`val v = mapOf("a" to "1")\n${deps('api("g:a:${v["a"]}")')}`),
    kotlin(
      `val extra2 by configurations.creating\nconfigurations["api"].extendsFrom(extra2)\n${deps('extra2("g:a:1")')}`,
    ),
    kotlin(
      `fun DependencyHandler.both() { api("g:a:1") }\n${deps("both()")}tasks.named<Test>("test") { when (x) { 1 -> y() } }`,
    ),
    { ...kotlin(`val v: String by project\n${deps('api("g:a:$v")')}`), "gradle.properties": "# v=2\nv : 1 \n" },
    { ...kotlin(deps('api("g:a:${providers.gradleProperty("v").get()}")')), "gradle.properties": "v=1" },
    {
      "build.gradle": `apply from: "$rootDir/gradle/v.gradle"\n${deps('api "g:a:$v"')}`,
      "gradle/v.gradle": "ext.v = '1'",
    },
    { ...kotlin('apply(from = rootProject.file("d.gradle"))'), "d.gradle": A },
    { "build.gradle": deps('api "g:a:$gradle.v"'), "settings.gradle": "gradle.ext.v = '1'" },
    withCatalog(deps("api(libs.a)")),
    withCatalog(deps('api("g:a:${libs.versions.one.get()}")')),
    withCatalog(deps('api(versionCatalogs.named("libs").findLibrary("a").get())')),
    {
      ...kotlin(deps("api(deps.x)")),
      "settings.gradle.kts":
        'dependencyResolutionManagement { versionCatalogs { create("deps") {\nversion("v", "1")\nlibrary("x", "g", "a").versionRef("v") } } }',
    },
    {
      ...kotlin(deps("api(Libs.a)")),
      "buildSrc/src/main/kotlin/Libs.kt":
        'object Libs { const val a = "g:a:${Versions.a}" }\nobject Versions { const val a = "1" }',
    },
    { ...kotlin('plugins { id("ours.common") }'), "buildSrc/src/main/groovy/ours.common.gradle": A },
  ])("%j", async (files) => {
    expect(await gradleOutcome(files)).toEqual(["a:1"]);
  });
});

describe("what can't be followed is a gap at its line, and the rest is kept", () => {
  test.each([
    ["dependencies { implementation compute() }", []],
    ["dependencies { addCommon() }", []],
    ["dependencies { common(x) }", []],
    ["dependencies { Libs.setUp(delegate) }", []],
    ["Conventions.addTo(project)", []],
    ["dependencies { names().each { implementation it } }", []],
    ["dependencies { add(which(), 'g:b:1') }", ["b:1"]],
    ["dependencies { implementation \"g:b:${System.getenv('V')}\" }", ["unchecked g:b"]],
    ["dependencies { implementation \"g:b:${System.getenv('V') ?: '1'}\" }", ["b:1"]],
    ["def v = '1'; if (ci()) v = '2'; dependencies { api \"g:b:$v\" }", ["b:2"]],
    ["if (ci()) { dependencies { api 'g:b:1' } }", ["b:1"]],
    ["dependencies { if (ci()) return; api 'g:b:1' }", ["b:1"]],
    ["dependencies { switch (os) { case 1: api 'g:b:1' } }", ["b:1"]],
    ["def l = []; if (ci()) l << 'g:b:1'; dependencies { api l }", ["b:1"]],
    ["def l = []; l[0] = 'g:b:1'; dependencies { api l }", ["b:1"]],
    ["def m = [:]; m.putAll(more()); dependencies { m.each { k, v -> api v } }", []],
    ["def m = [:]; m[key()] = 'g:b:1'; dependencies { api m.values() }", []],
    ["def m = [:]; if (ci()) m = [:]; dependencies { api m.values() }", []],
    ["def m = [b: '1']; m.merge('b', x, y); dependencies { api \"g:b:$m.b\" }", ["b:1"]],
    ["somePlugin { dependencies { api 'g:b:1' } }", ["b:1"]],
    ["others().each { it.dependencies.add('api', x) }", []],
    ["dependencies { components { all(Rule) } }", []],
    ["dependencies { api('g:a:1') { exclude group: which() } }", []],
    ["if (ci()) configurations.all { exclude module: 'a' }", []],
    ["configurations.all { resolutionStrategy.force pinned() }", []],
    ["configurations.all { resolutionStrategy.componentSelection { all { } } }", []],
    ["apply from: 'https://example.com/x.gradle'", []],
    ["apply from: 'missing.gradle'", []],
    ["apply plugin: OurPlugin", []],
    ["plugins { id 'io.micronaut.application' version '4.0.0' }", []],
    ["evaluate(new File('more.gradle'))", []],
  ])("%s", async (line, kept) => {
    expect(await gradleOutcome(`${A}${line}`)).toEqual(["a:1", ...kept, "gap build.gradle:4"]);
  });

  test("a plugin that is a class of the build's own, but not a published one", async () => {
    const files = {
      "settings.gradle": "pluginManagement { includeBuild 'logic' }",
      "logic/settings.gradle": "",
      "logic/build.gradle": "plugins { id 'java-gradle-plugin' }",
      "logic/src/main/java/Ours.java": "class Ours implements Plugin<Project> {}",
      "build.gradle": `plugins {\nid 'java'\nid 'com.example.lint' version '1'\nid 'ours'\n}\n${A}`,
    };
    expect(await gradleOutcome(files)).toEqual(["a:1", "gap build.gradle:4"]);
  });

  test("a jar in the repository", async () => {
    const files = { "build.gradle": deps("api fileTree('libs')"), "libs/x.jar": "" };
    expect(await gradleOutcome(files)).toContain("gap build.gradle:2");
  });
});

test("configurations decide scope", async () => {
  const names = [
    "debugImplementation",
    "testImplementation",
    "androidTestImplementation",
    "testFixturesApi",
    "latestRuntimeOnly",
    "testCompileOnly",
  ];
  const script = `${deps(names.map((name, index) => `${name} 'g:m${index}:1'`).join("\n"))}testing { suites { it2 { ${A} } } }`;
  expect(await gradleOutcome(script)).toEqual(["a:1 (dev)", "m0:1", "m1:1 (dev)", "m2:1 (dev)", "m3:1 (dev)", "m4:1"]);
});

test("a catalog gives bundles, rich versions and plugins, and its unused entries only when it is alone", async () => {
  const script = `plugins { alias(libs.plugins.kotlin) }\n${deps('api(libs.bundles.both)\ntestApi(libs.long)\napi(kotlin("reflect"))')}`;
  expect(await gradleOutcome(withCatalog(script))).toEqual([
    "a:1",
    "b:2",
    "kotlin-reflect:2.0.0",
    "kotlin-stdlib:2.0.0",
    "long:3 (dev)",
  ]);
  const alone = await inventoryOf({ "gradle/libs.versions.toml": CATALOG });
  expect(alone.packages.map((p) => `${p.name}:${p.version} ${p.line}`)).toEqual([
    "g:a:1 5",
    "g:b:2 6",
    "g:unused:1 7",
    "g:long:3 8",
  ]);
  expect(alone.projects).toMatchObject([{ coverage: "partial" }]);
});

describe("a build of several projects", () => {
  const places = async (files) =>
    (await inventoryOf(files)).packages.map((p) => `${p.name} ${p.file}:${p.line}`).sort();

  test("blocks for other projects reach them, at their own line", async () => {
    const files = {
      "settings.gradle": "include 'x', ':y:z', 'bare'\nproject(':x').projectDir = file('elsewhere')",
      "build.gradle": `allprojects { ext.v = '1' }\nconfigure(subprojects.findAll { it.name != 'x' }) { ${A} }\nproject(':bare') { dependencies { api 'g:c:1' } }`,
      "elsewhere/build.gradle": deps('api "g:b:$v"'),
      "y/z/build.gradle": deps("api project(':x')"),
    };
    expect(await places(files)).toEqual(["g:a build.gradle:3", "g:b elsewhere/build.gradle:2", "g:c build.gradle:6"]);
  });

  test("scripts with other names, and projects that the settings compute, are found", async () => {
    const renamed = {
      "settings.gradle": "include 'x'\nrootProject.children.each { it.buildFileName = \"${it.name}.gradle\" }",
      "x/x.gradle": A,
    };
    expect(await places(renamed)).toEqual(["g:a x/x.gradle:2"]);
    const computed = {
      "settings.gradle": "rootDir.eachDir { include it.name }",
      "build.gradle": "ext.v = '1'",
      "x/build.gradle": deps('api "g:a:$v"'),
    };
    expect(await gradleOutcome(computed)).toEqual(["a:1"]);
    expect(
      await gradleOutcome({ "settings.gradle": "include names()", "build.gradle": `project(':x') { ${A} }` }),
    ).toEqual(["a:1"]);
  });

  test("a broken script is an error of its own project, and of those that it configures", async () => {
    const files = { "settings.gradle": "include 'x', 'y'", "x/build.gradle": A.replace("}", ""), "y/build.gradle": A };
    expect(await gradleOutcome(files)).toEqual(["a:1", "invalid-syntax x/build.gradle"]);
    const { projects } = await inventoryOf({
      ...files,
      "x/build.gradle": A,
      "settings.gradle": "include 'x', 'y'",
      "build.gradle": "subprojects {",
    });
    expect(projects.find(({ path }) => path === "y/build.gradle").reasons.join()).toMatch(/not valid Groovy/);
  });

  test("a broken script that only applies another is not passed over", async () => {
    expect(await gradleOutcome({ "build.gradle": "apply from: 'd.gradle'\n}", "d.gradle": A })).toEqual([
      "invalid-syntax build.gradle",
    ]);
  });

  test("a project rests on the files that it shares, and not on its siblings", async () => {
    const files = {
      "settings.gradle": "include 'x', 'y'",
      "gradle.properties": "",
      "build.gradle": "//",
      "x/build.gradle": A,
      "y/build.gradle": A,
    };
    const { inputs } = (await inventoryOf(files)).projects.find(({ path }) => path === "y/build.gradle");
    expect(inputs.sort()).toEqual(["build.gradle", "gradle.properties", "settings.gradle", "y/build.gradle"]);
  });
});

describe("a script that would never end is refused or cut short", () => {
  const doubling = (first, next) => Array.from({ length: 60 }, (_, at) => (at ? next(at) : first)).join("\n");
  test.each([
    [
      doubling("def f0() { 1 }", (at) => `def f${at}() { f${at - 1}(); f${at - 1}() }`) + "\nf59()",
      "too-complex build.gradle",
    ],
    [`def x = ${"(".repeat(5000)}${")".repeat(5000)}`, "too-deep build.gradle"],
    [`def x = y${".z".repeat(100_000)}`, "too-deep build.gradle"],
    [doubling("def s = 'ab'", () => "s = s + s"), "a:1"],
    [doubling("def l = [1]", () => "l = [l, l + l]"), "a:1"],
    ["def f() { f() }\nf()\napply from: 'build.gradle'", "gap build.gradle:6"],
  ])("%#", async (script, outcome) => {
    expect(await gradleOutcome(A + script)).toContain(outcome);
  });
});
