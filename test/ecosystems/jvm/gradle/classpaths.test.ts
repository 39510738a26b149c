import { expect, test } from "vitest";
import { gradleOutcome } from "../../../support/gradle.ts";

const AGENT = "configurations { agent }\ndependencies { agent 'g:a:1' }\n";

test.each([
  "sourceSets.main.runtimeClasspath += configurations.agent",
  "sourceSets { main { runtimeClasspath = output + configurations.agent + runtimeClasspath } }",
  'sourceSets["main"].runtimeClasspath += configurations["agent"]',
  "sourceSets.main.setRuntimeClasspath(configurations.agent)",
  "bootJar { classpath configurations.agent }",
  "tasks.named('jar') { from configurations.agent }",
  "jar { from { configurations.agent.collect { zipTree(it) } } }",
  "shadowJar { configurations = [project.configurations.agent] }",
  "shadowJar.configurations = [configurations.agent]",
  "dependencies { runtimeOnly files(configurations.agent) }",
])("%s is a gap", async (line) => {
  expect(await gradleOutcome(AGENT + line)).toEqual(["gap build.gradle:3"]);
});

test.each([
  "sourceSets.main.compileClasspath += configurations.agent",
  "sourceSets { it { runtimeClasspath += main.output + configurations.testRuntimeClasspath } }",
  "jar { from configurations.runtimeClasspath }",
  "jar { from { configurations.default.collect { zipTree(it) } } }",
  "jar { from { configurations.runtimeClasspath.collect { zipTree(it) } } }",
  "shadowJar { dependencies { configurations.agent.allDependencies.each { exclude(dependency(it)) } } }",
  "dependencies { compileOnly files(configurations.agent) }",
  "buildscript { configurations.all { resolutionStrategy.force 'g:a:2' } }",
])("%s is none", async (line) => {
  expect(await gradleOutcome(AGENT + line)).toEqual([]);
});

test("a configuration that is on the classpath anyway may go into the archive", async () => {
  const script = `${AGENT}configurations.api.extendsFrom configurations.agent\njar { from configurations.agent }`;
  expect(await gradleOutcome(script)).toEqual(["a:1"]);
});

test.each([
  ["gradle.afterProject { it.dependencies.add('api', 'g:a:1') }", ["gap settings.gradle:1"]],
  ["gradle.rootProject { dependencies { api 'g:a:1' } }", ["gap settings.gradle:1"]],
  ["gradle.rootProject { buildscript { dependencies { classpath 'g:a:1' } } }", []],
])("a hook in the settings: %s", async (settings, outcome) => {
  expect(await gradleOutcome({ "settings.gradle": settings, "build.gradle": "apply plugin: 'java'" })).toEqual(outcome);
});
