import { joinTreePath } from "../../files/paths.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { isTable, type Table, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { lastLineOf } from "../../syntax/lines.ts";
import { truncated, wrongShape } from "../../syntax/problems.ts";
import { readYaml } from "../../syntax/yaml.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion } from "../listing.ts";
import { foldersMatching } from "../member-folders.ts";
import { type Origin, originTraits } from "../origins.ts";
import type { Entry, Parsed, SourceFile } from "../parser.ts";
import { readManifest } from "../sibling-manifest.ts";

const SECTIONS = ["dependencies", "dev_dependencies", "dependency_overrides"];
const KINDS = new Map<unknown, Pick<Entry, "scope" | "relation">>([
  ["direct main", { scope: "production", relation: "direct" }],
  // The file has no graph, so it can't show that no production package needs this one too.
  ["direct dev", { scope: "unknown", relation: "direct" }],
  ["direct overridden", { scope: "unknown", relation: "direct" }],
  ["transitive", { scope: "unknown", relation: "transitive" }],
]);

/** With the mirror that Flutter's documentation names for China. */
export const PUB_DEV = /^https?:\/\/(?:pub\.dev|pub\.flutter-io\.cn|pub\.dartlang\.org)(?:\/|$)/;

/** pubspec.lock. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const { value, lineOf } = readYaml(file.text);
  const lock = tableOf(value);
  const { packages } = lock;
  const hasEnd = "sdks" in lock || "sdk" in lock;
  if (!hasEnd && file.text.includes("# See https://dart.dev/")) {
    throw truncated("it doesn't end with `sdks`", lastLineOf(file.text));
  }
  if (!isTable(packages)) throw wrongShape("a pub lockfile", "it has no `packages` map", 1);
  const listing = emptyListing();
  const diagnostics: Diagnostic[] = [];
  const workspace = await membersOf(file, "", diagnostics);
  const members = workspace.map(({ folder }) => folder);
  const wishes = workspace.flatMap(({ pubspec }) =>
    SECTIONS.flatMap((section) => Object.entries(tableOf(pubspec[section]))),
  );
  const tied = new Set(wishes.flatMap(([name, wish]) => (tableOf(wish).hosted === undefined ? [] : name)));
  const originOf = ([name, entry]: [string, unknown]): Origin => {
    const { source, description } = tableOf(entry);
    const registry = source === "hosted" ? textOf(tableOf(description).url) : undefined;
    return { registry, isTied: tied.has(name), isFromGit: source === "git" };
  };
  const traitsOf = originTraits(Object.entries(packages).map(originOf), PUB_DEV);
  for (const [key, entry] of Object.entries(packages)) {
    const line = lineOf(packages, key);
    if (!isTable(entry) || key === "") addNotUnderstood(listing, key, line);
    else if (entry.source === "path") members.push(textOf(tableOf(entry.description).path) ?? "");
    // What comes with the SDK has a placeholder for a version.
    else if (entry.source !== "sdk") {
      const { name, sha256 } = tableOf(entry.description);
      const traits = traitsOf(originOf([key, entry]), typeof sha256 === "string" ? [`sha256:${sha256}`] : undefined);
      const version = exactVersion(textOf(entry.version));
      addListed(listing, "pub", { name: textOf(name) ?? key, version, line, traits, ...KINDS.get(entry.dependency) });
    }
  }
  return { ...listing, members, diagnostics };
}

/** The package in `root` and those of its workspace, which may nest. */
export async function membersOf(
  file: SourceFile,
  root: string,
  diagnostics: Diagnostic[] = [],
): Promise<{ folder: string; pubspec: Table }[]> {
  const members = [];
  const folders = new Set([root]);
  for (const folder of folders) {
    const pubspec = tableOf(
      await readManifest(file, joinTreePath(folder, "pubspec.yaml"), (text) => readYaml(text).value, diagnostics),
    );
    members.push({ folder, pubspec });
    const patterns = textsOf(pubspec.workspace).map((pattern) => joinTreePath(folder, pattern));
    for (const member of await foldersMatching(file, patterns)) folders.add(member);
  }
  return members;
}
