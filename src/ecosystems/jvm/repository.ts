import { unique } from "../../model/collections.ts";
import { wrongShape } from "../../syntax/problems.ts";
import { childOf, childrenOf, readXml, textIn, type XmlElement } from "../../syntax/xml.ts";
import type { Fetched, Machine, Missing, RegistryFetch, Reply } from "../registry.ts";
import { type Module, type ModuleVersion, nameOfModule } from "./modules.ts";
import { maven } from "./versions.ts";

const METADATA = "maven-metadata.xml";
const BAD_COORDINATES: Missing = { missing: "absent", reason: "no Maven repository can hold such coordinates" };

/** One of a release's files, such as its `pom` or `module`. `read` throws for a reply that is something else. */
export async function fetchFile<Value>(
  fetch: RegistryFetch,
  artifact: ModuleVersion,
  extension: string,
  read: (text: string, reply: Reply) => Value,
  isCopyEnough = true,
): Promise<Fetched<Value>> {
  const { groupId, artifactId, version } = artifact;
  const folder = folderOf(artifact, version);
  if (folder === undefined) return BAD_COORDINATES;
  const name = nameOfModule(artifact);
  const isSnapshot = version.endsWith("-SNAPSHOT");
  const build = isSnapshot
    ? await fetch.first({ path: `${folder}/${METADATA}`, name, isLasting: false, read: latestBuildIn })
    : undefined;
  if (build?.missing === "failed") return build;
  const stamped = build && !build.missing && build.value ? version.replace(/SNAPSHOT$/, build.value) : version;
  const file = `${artifactId}-${version}.${extension}`;
  return fetch.first({
    path: `${folder}/${artifactId}-${stamped}.${extension}`,
    name,
    isLasting: !isSnapshot,
    read,
    async stored(machine, [local, gradle]) {
      if (!isCopyEnough) return undefined;
      const text = await machine.readText(`${local}/${folder}/${file}`);
      return text ?? storedByGradle(machine, `${gradle}/${groupId}/${artifactId}/${version}`, file);
    },
  });
}

/** The versions in all repositories, oldest first. */
export async function fetchVersions(fetch: RegistryFetch, module: Module): Promise<Fetched<string[]>> {
  const folder = folderOf(module);
  if (folder === undefined) return BAD_COORDINATES;
  const lists = await fetch.all({
    path: `${folder}/${METADATA}`,
    name: nameOfModule(module),
    isLasting: false,
    read: (text) => childrenOf(versioningIn(text), "versions", "version").map((version) => version.text.trim()),
    // Maven keeps a list for each repository that it asked. `local` holds only what was built on this machine.
    async stored(machine, [local]) {
      const files = await machine.listFolder(`${local}/${folder}`);
      const lists = files.filter((file) => /^maven-metadata(?!-local\.).*\.xml$/.test(file));
      const texts = await Promise.all(lists.map((file) => machine.readText(`${local}/${folder}/${file}`)));
      const versions = texts.join("").match(/<version>[^<]*<\/version>/g);
      return versions
        ? `<metadata><versioning><versions>${versions.join("")}</versions></versioning></metadata>`
        : undefined;
    },
  });
  return lists.missing ? lists : { value: unique(lists.value.flat()).filter(isPathPart).sort(maven.compare) };
}

/** Coordinates come from the scanned project, and must not steer a request or a read out of the repository. */
function folderOf({ groupId, artifactId }: Module, ...version: string[]): string | undefined {
  const parts = [...groupId.split("."), artifactId, ...version];
  return parts.every(isPathPart) ? parts.join("/") : undefined;
}

function isPathPart(text: string): boolean {
  return /^[\w-][\w.+~-]{0,255}$/.test(text);
}

function versioningIn(text: string): XmlElement | undefined {
  const root = readXml(text);
  if (root.name !== "metadata") throw wrongShape("Maven metadata", "its root is not <metadata>");
  return childOf(root, "versioning");
}

/** What stands for `SNAPSHOT` in the names of the newest files, or the empty string. */
function latestBuildIn(text: string): string {
  const snapshot = childOf(versioningIn(text), "snapshot");
  const build = `${textIn(snapshot, "timestamp")}-${textIn(snapshot, "buildNumber")}`;
  return /^[\d.]+-\d+$/.test(build) ? build : "";
}

/** Gradle keeps each file in a folder that is named for its checksum. */
async function storedByGradle(machine: Machine, folder: string, file: string): Promise<string | undefined> {
  for (const checksum of await machine.listFolder(folder)) {
    const text = await machine.readText(`${folder}/${checksum}/${file}`);
    if (text !== undefined) return text;
  }
  return undefined;
}
