import { nameOf } from "../../../files/paths.ts";
import type { Release } from "../../../model/package.ts";
import { releaseOf } from "../../../model/release.ts";
import { propertiesIn } from "../properties-file.ts";
import { wellKnownGroup } from "./groups.ts";

type Fields = ReadonlyMap<string, string>;

const WORD = /^\w[\w.+-]{0,199}$/;
const CLASSIFIER = /(?<=\d\w{0,12})-(?:all|classes|indy|jar-with-dependencies|linux-\w+|no_aop|shaded|tests|uber)$/;
/** Maven's and Gradle's caches spell the coordinates out in their folders. */
const CACHED =
  /(?:\.m2\/repository\/(.{1,200})|files-2\.1\/([^/]+))\/([^/]+)\/([^/]+)\/(?:[\da-f]{38,40}\/)?\3-\4[^/]*$/;

export function fromProperties(text: string): Release | undefined {
  const fields = new Map(propertiesIn(text).map(({ key, value }) => [key, value]));
  return coordinates(fields.get("groupId"), fields.get("artifactId"), fields.get("version"));
}

/** The main section. A line that starts with a space goes on from the one before. */
export function manifestFields(text: string): Fields {
  const lines = (text.split("\n\n", 1)[0] ?? "").replaceAll("\n ", "").matchAll(/^([\w-]+):(.*)$/gm);
  return new Map(Array.from(lines, ([, key = "", value = ""]) => [key, value.replaceAll('"', "").trim()]));
}

/** A wrong group would match no advisory and look clean, so none is guessed. */
export function fromManifest(path: string, manifest: Fields): Release | undefined {
  const cached = CACHED.exec(path);
  if (cached) return coordinates(cached[1]?.replaceAll("/", ".") ?? cached[2], cached[3], cached[4]);
  const field = (key: string): string | undefined => manifest.get(key);
  const plugin = coordinates(field("Group-Id"), field("Short-Name"), field("Plugin-Version"));
  if (plugin) return plugin;

  const stem = nameOf(path)
    .replace(/\.\w+$/, "")
    .replace(CLASSIFIER, "");
  const [, fileArtifact = stem, fileVersion] = /^(.+?)-(\d+(?:\.\w.*)?)$/.exec(stem) ?? [];
  const stated = field("Implementation-Version")?.split(" ")[0];
  // A file's name may add a classifier to the version, and a manifest a build number.
  const isStated = stated?.match(/^\d/) && !stated.startsWith(`${fileVersion}-release`);
  const version = isStated ? stated : (fileVersion ?? field("Bundle-Version"));
  if (version === undefined) return undefined;
  // Tomcat's own distribution shortens names, such as catalina.jar. Its bundle names do not.
  const bundle = field("Bundle-SymbolicName")?.replace(/^org\.apache\.(?=tomcat-)|;.*/g, "");
  const names = [
    fileArtifact,
    field("Implementation-Title"),
    bundle,
    field("Automatic-Module-Name")?.replaceAll(".", "-"),
  ];
  if (field("Implementation-Title") === "Apache Tomcat") names.push(`tomcat-${fileArtifact}`);
  for (const artifact of names.filter((name) => name !== undefined).filter((name) => WORD.test(name))) {
    const group = wellKnownGroup(artifact, version);
    if (group) return coordinates(group, artifact, version);
  }
  // Maven's archiver puts the group there. Others put a company's name, or `org.apache`.
  const vendor = field("Implementation-Vendor-Id");
  return fileVersion && vendor?.includes(".") && vendor !== "org.apache" && vendor !== "com.sun"
    ? coordinates(vendor, fileArtifact, version)
    : undefined;
}

function coordinates(...parts: [group?: string, artifact?: string, version?: string]): Release | undefined {
  const [group, artifact, version = ""] = parts;
  return parts.every((part) => WORD.test(part ?? "")) ? releaseOf("maven", `${group}:${artifact}`, version) : undefined;
}
