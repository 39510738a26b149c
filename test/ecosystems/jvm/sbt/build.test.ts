import { expect, test } from "vitest";
import { gradleOutcome } from "../../../support/gradle.ts";
import { inventoryOf } from "../../../support/inventory.ts";

test.each([
  ['libraryDependencies += "g" % "a" % "1" // + "g" % "b" % "1"', ["a:1"]],
  ['ThisBuild / scalaVersion := "2.13.8"\nlibraryDependencies += "g" %% "a" % "1" % Test', ["a_2.13:1 (dev)"]],
  ['val s = "3.3.1"\nscalaVersion := s\nlibraryDependencies += "g" %% "a" % "1" % "provided"', ["a_3:1"]],
  [
    'lazy val v: String = "1"\nlibraryDependencies ++= Seq("g" % "a" % v, "g" % "b" % s"$v.2").map(_ % "test")',
    ["a:1 (dev)", "b:1.2 (dev)"],
  ],
  ['libraryDependencies += ("g" % "a" % "1").exclude("g", "b")\naddSbtPlugin("g" % "p" % "1")', ["a:1"]],
  [
    'libraryDependencies ++= Seq("g" %% "a" % "1", "g" % "b" % "1.+", "g" % "c" % pick())',
    ["unchecked g:a", "unchecked g:b", "unchecked g:c"],
  ],
  ['dependencyOverrides += "g" % "a" % "2"\nlibraryDependencies += "g" % "a" % "1"', ["a:2"]],
  [
    'lazy val root = (project in file(".")).settings(dependencyOverrides += "g" % "a" % "2", libraryDependencies += "g" % "a" % "1")',
    ["a:2"],
  ],
  [
    'lazy val b = project.settings(dependencyOverrides += "g" % "a" % "2")\nlibraryDependencies += "g" % "a" % "1"',
    ["a:1", "a:2"],
  ],
  [
    'lazy val b = project.settings(libraryDependencies += "g" % "a" % "1")\nThisBuild / dependencyOverrides += "g" % "a" % "2"',
    ["a:2"],
  ],
  [
    'excludeDependencies += "g" % "b"\nlibraryDependencySchemes += "g" % "b" % "always"\nlibraryDependencies += "g" % "a" % "1"',
    ["a:1"],
  ],
])("%s", async (script, outcome) => {
  expect(await gradleOutcome({ "build.sbt": script })).toEqual(outcome);
});

test("the Scala files of the build are read, and the project is never complete", async () => {
  const { packages, projects } = await inventoryOf({
    "build.sbt": "libraryDependencies += Deps.a",
    "project/Deps.scala": 'object V { val a = "1" }\nobject Deps { val a = "g" % "a" % V.a }',
  });
  expect([packages, projects]).toMatchObject([
    [{ name: "g:a", version: "1", file: "project/Deps.scala", line: 2 }],
    [{ coverage: "partial" }],
  ]);
});
