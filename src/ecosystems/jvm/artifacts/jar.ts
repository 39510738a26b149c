import { codeOf, GateError } from "../../../model/errors.ts";
import type { Release } from "../../../model/package.ts";
import { excerpt } from "../../../syntax/problems.ts";
import type { ArtifactFile, Contents, InnerReader, Shipped, Unnamed } from "../../artifact.ts";
import { fromManifest, fromProperties, manifestFields } from "./identity.ts";
import { JAVA_ARCHIVE, POM_PROPERTIES } from "./tables.ts";

const TEST_DATA = /(?:^|\/)(?:src\/(?:test|it)|testdata|test-?resources|(?:__)?fixtures(?:__)?)\//;
/** Much-exploited libraries that shading can leave with no pom.properties, and the artifacts that hold each class. */
const TELLING_CLASSES: readonly (readonly [library: string, ending: string, holders: RegExp])[] = [
  ["log4j-core", "/log4j/core/lookup/JndiLookup.class", /^log4j-core$/],
  ["spring-beans", "/springframework/beans/CachedIntrospectionResults.class", /^spring(?:-beans)?$/],
  ["struts2-core", "/struts2/dispatcher/Dispatcher.class", /^struts2-core$/],
  ["Tomcat", "/catalina/servlets/DefaultServlet.class", /catalina$|^tomcat-embed-core$/],
];
const NO_COORDINATES = "it gives no group, artifact and version";
const UNNAMED = "it has no pom.properties, and its manifest and name don't tell its group and version";

interface Found {
  readonly packages: Shipped[];
  readonly unchecked: Unnamed[];
  readonly readInner: InnerReader;
}

/** A jar or one of its kin, with all that is shaded into it or nested in it. */
export async function readJar(file: ArtifactFile, readInner: InnerReader): Promise<Contents> {
  const found: Found = { packages: [], unchecked: [], readInner };
  await readInto(found, file, []).catch((error: unknown) => {
    // Tests of build tools keep placeholders and broken archives on purpose, and no one could repair them.
    if (codeOf(error) !== "damaged-archive" || !TEST_DATA.test(file.path)) throw error;
    found.unchecked.push({ reason: "it is test data, and no whole archive" });
  });
  return { packages: found.packages, unchecked: found.unchecked };
}

/** What an unpacked jar leaves behind. */
export async function readProperties(file: ArtifactFile): Promise<Contents> {
  const release = fromProperties(await file.text());
  return release ? { packages: [{ release }] } : { unchecked: [{ reason: NO_COORDINATES }] };
}

async function readInto(found: Found, file: ArtifactFile, within: readonly string[], isPart = false): Promise<void> {
  const entries = await file.entries().catch((error: unknown) => {
    if (!(error instanceof GateError) || within.length === 0) throw error;
    throw new GateError(error.code, `${excerpt(within.join("!/"))}, inside it, can't be read. ${error.message}`);
  });
  const hasCode = entries.some(({ path }) => path.endsWith(".class"));
  if (!hasCode && /-(?:sources|javadoc|groovydoc)\.jar$/.test(file.path)) return;

  const releases: Release[] = [];
  let manifest = manifestFields("");
  let isWrapping = false;
  for (const entry of entries) {
    const { path } = entry;
    if (path.endsWith(".class")) continue;
    if (path === "META-INF/MANIFEST.MF") manifest = manifestFields(await entry.text());
    else if (POM_PROPERTIES.test(path)) {
      const release = fromProperties(await entry.text());
      if (release) releases.push(release);
      else found.unchecked.push({ reason: `${excerpt(path)}: ${NO_COORDINATES}`, within });
    } else if (JAVA_ARCHIVE.test(path)) {
      await readInto(found, entry, [...within, path], path === "classes.jar" && file.path.endsWith(".aar"));
      // An Android library keeps its own code in classes.jar.
      isWrapping = !hasCode && !file.path.endsWith(".aar");
    } else {
      // A webjar's advisories are filed under the npm package that it holds.
      const { packages = [], unchecked = [] } = (await found.readInner(entry)) ?? {};
      for (const { release } of packages) found.packages.push({ release, within: [...within, path] });
      for (const { reason } of unchecked) found.unchecked.push({ reason, within: [...within, path] });
    }
  }
  // What has a pom.properties may only be shaded into a jar that has none.
  const own = fromManifest(file.path, manifest);
  const artifactOf = ({ name }: Release): string => name.slice(name.indexOf(":") + 1);
  if (own && !releases.some((release) => artifactOf(release) === artifactOf(own))) releases.push(own);
  for (const release of releases) found.packages.push({ release, within });

  const isJdk = manifest.get("Implementation-Title") === "Java Runtime Environment";
  const shaded = TELLING_CLASSES.filter(
    ([, ending, holders]) =>
      entries.some(({ path }) => path.endsWith(ending)) && !releases.some((one) => holders.test(artifactOf(one))),
  );
  for (const [library] of shaded) {
    found.unchecked.push({ reason: `it holds classes of ${library}, and nothing tells their version`, within });
  }
  if (shaded.length + releases.length === 0 && !isWrapping && !isJdk && !isPart) {
    found.unchecked.push({ reason: UNNAMED, within });
  }
}
