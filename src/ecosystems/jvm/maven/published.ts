import { memoryByOwner } from "../../../model/collections.ts";
import { wrongShape } from "../../../syntax/problems.ts";
import { soleVersionIn } from "../../intervals.ts";
import type { Fetched, RegistryFetch, Reply } from "../../registry.ts";
import { type ModuleVersion } from "../modules.ts";
import { type MavenRange, rangeOf } from "../ranges.ts";
import { fetchFile, fetchVersions } from "../repository.ts";
import type { Sources } from "./inheritance.ts";
import { type Model, modelOf } from "./model.ts";
import { type Pom, readPom } from "./pom.ts";
import type { Options } from "./profiles.ts";

export const NO_OPTIONS: Options = { properties: new Map(), profiles: new Map() };

const rememberSources = memoryByOwner<object, Sources>();
const rememberPom = memoryByOwner<string, Promise<Fetched<Pom>>>();

/**
 * A release's effective model. A parent or BOM that can't be had is one of its `gaps`, and a relocation is not followed.
 * The properties of `options` win over its own. Models are remembered for each such object, so pass the same one again.
 */
export async function publishedModel(
  fetch: RegistryFetch,
  artifact: ModuleVersion,
  options: Options = NO_OPTIONS,
): Promise<Fetched<Model>> {
  const pom = await publishedPom(fetch, artifact);
  if (pom.missing) return pom;
  const sources = rememberSources(fetch, options, () => ({
    options,
    find: (wanted: ModuleVersion) => publishedPom(fetch, wanted),
  }));
  return { value: await modelOf(sources, pom.value) };
}

/** As it is written. The version may be a range, as a parent's can be. */
export function publishedPom(fetch: RegistryFetch, artifact: ModuleVersion): Promise<Fetched<Pom>> {
  const { groupId, artifactId } = artifact;
  return rememberPom(fetch, `${groupId}:${artifactId}:${artifact.version}`, async () => {
    const version = await chooseVersion(fetch, artifact);
    return version.missing
      ? version
      : fetchFile(fetch, { groupId, artifactId, version: version.value }, "pom", readPublished);
  });
}

/** A plain version as it is. Otherwise the highest that it and `also` allow. */
export async function chooseVersion(
  fetch: RegistryFetch,
  wanted: ModuleVersion,
  also?: MavenRange,
): Promise<Fetched<string>> {
  const { version } = wanted;
  const pin = soleVersionIn(version);
  const isNewest = version === "LATEST" || version === "RELEASE";
  const allows = isNewest ? (each: string) => !each.endsWith("-SNAPSHOT") : rangeOf(version);
  if (!allows) return { value: version };
  const versions: Fetched<string[]> = pin ? { value: [pin] } : await fetchVersions(fetch, wanted);
  if (versions.missing) return versions;
  const value = versions.value.findLast((each) => allows(each) && (also?.(each) ?? true));
  return value
    ? { value }
    : { missing: "absent", reason: "no published version is within every range that is asked for" };
}

/** Maven reads published POMs leniently: old ones have HTML's entities anywhere, and text after the end. */
export function readPublished(text: string, { modified }: Reply): Pom & Pick<Reply, "modified"> {
  const end = text.lastIndexOf("</project>");
  const body = end === -1 ? text : text.slice(0, end + "</project>".length);
  const pom = readPom(undefined, body.replace(/&(?!(?:amp|lt|gt|quot|apos);)\w+;/g, "_"));
  if (!pom.artifactId) throw wrongShape("a Maven POM", "it has no <artifactId>");
  return { ...pom, modified };
}
