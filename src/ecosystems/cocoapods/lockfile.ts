import { isTable, listOf, own, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { lastLineOf } from "../../syntax/lines.ts";
import { truncated, wrongShape } from "../../syntax/problems.ts";
import { readYaml } from "../../syntax/yaml.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion } from "../listing.ts";
import { originTraits } from "../origins.ts";
import type { Link, Parsed, Request, Root, SourceFile } from "../parser.ts";

const WHAT = "a Podfile.lock";
/** `Name/Subspec (detail)`, where the detail is a version, a range or a source. */
const POD = /^([^\s(/][^(]*?)(?: \((.*)\))?$/;

export const TRUNK = /^trunk$|^https:\/\/cdn\.cocoapods\.org\b|github\.com[:/]cocoapods\/specs(?:\.git)?\/?$/i;

/** Podfile.lock. Each subspec is a node of the graph, and is listed under its pod's name. */
export function parse(file: SourceFile): Parsed {
  const { value, lineOf } = readYaml(file.text);
  const lock = tableOf(value);
  if (!("COCOAPODS" in lock)) {
    if (!("PODS" in lock)) throw wrongShape(WHAT, "it has no PODS list", 1);
    throw truncated("it doesn't end with a COCOAPODS line", lastLineOf(file.text));
  }
  // A Podfile with no pods gives a lockfile with no PODS.
  if (lock.PODS && !Array.isArray(lock.PODS)) throw wrongShape(WHAT, "PODS is not a list", lineOf(lock, "PODS"));
  const pods = listOf(lock.PODS);
  const listing = emptyListing();
  const links: Link[] = [];
  const origins = new Map(
    Object.entries(tableOf(lock["SPEC REPOS"])).flatMap(([registry, names]) =>
      textsOf(names).map((name) => [name, { registry, isTied: false, isFromGit: false }] as const),
    ),
  );
  const traitsOf = originTraits([...origins.values()], TRUNK);
  for (const [index, pod] of pods.entries()) {
    const line = lineOf(pods, index);
    for (const [spelled, needs] of isTable(pod) ? Object.entries(pod) : [[String(pod), []] as const]) {
      const [, id, version] = POD.exec(spelled) ?? [];
      if (id === undefined) {
        addNotUnderstood(listing, spelled, line);
        continue;
      }
      const [name = id] = id.split("/");
      const source = tableOf(own(tableOf(lock["EXTERNAL SOURCES"]), name));
      const [origin, checksum] = [origins.get(name), textOf(own(tableOf(lock["SPEC CHECKSUMS"]), name))];
      // The checksum of a podspec that is not from a repository differs between machines.
      const checksums = origin && checksum !== undefined ? [`sha1:${checksum}`] : undefined;
      const from = { registry: origin?.registry, isTied: false, isFromGit: ":git" in source };
      // A repository of podspecs is not where the pods are.
      const { host: _host, ...traits } = traitsOf(from, checksums);
      if (":path" in source || ":local" in source) listing.entries.push({ id, release: undefined, line });
      else addListed(listing, "cocoapods", { id, name, version: exactVersion(version), line, traits });
      for (const request of requestsIn(needs)) links.push({ ...request, from: id });
    }
  }
  const roots = requestsIn(lock.DEPENDENCIES).map((request): Root => ({ ...request, scope: "unknown" }));
  return { ...listing, roots, links: () => links };
}

function requestsIn(list: unknown): Request[] {
  return textsOf(list).map((spelled) => {
    const [, to = spelled, detail] = POD.exec(spelled) ?? [];
    return { to, range: detail?.startsWith("from ") ? undefined : detail };
  });
}
