import { type Document, isTable, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { readJson } from "../../syntax/json.ts";
import { unsupportedVersion, wrongShape } from "../../syntax/problems.ts";
import { addListed, addNotUnderstood, emptyListing, exactVersion } from "../listing.ts";
import type { Link, Parsed, Root, SourceFile } from "../parser.ts";
import { surroundingsOf } from "./surroundings.ts";

const WHAT = "a NuGet lockfile";

/** packages.lock.json. Each target, such as `net8.0` or `net8.0/linux-x64`, has a graph of its own. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const listing = emptyListing();
  const roots: Root[] = [];
  const links: Link[] = [];
  const document = readJson(file.text);
  const targets = targetsIn(document);
  const { scope, build, traitsOf } = await surroundingsOf(file);
  for (const [target, packages] of targets) {
    // A runtime's section holds only what differs from its framework's.
    const [framework = "", runtime] = target.split("/");
    const differing = new Set(runtime === undefined ? [] : Object.keys(packages).map((name) => name.toLowerCase()));
    const resolve = (name: string): string => idOf(differing.has(name.toLowerCase()) ? target : framework, name);
    for (const [name, entry] of Object.entries(packages)) {
      const [id, line] = [idOf(target, name), document.lineOf(packages, name)];
      if (!isTable(entry) || name === "") {
        addNotUnderstood(listing, name, line);
        continue;
      }
      const type = textOf(entry.type)?.toLowerCase();
      const relation = type === "direct" ? "direct" : "transitive";
      const version = exactVersion(textOf(entry.resolved));
      const hash = textOf(entry.contentHash);
      const traits = { ...traitsOf(name), ...(hash && { checksums: [`sha512:${hash}`] }) };
      if (type === "project") listing.entries.push({ id, release: undefined, line });
      else addListed(listing, "nuget", { id, name, version, line, relation, scope, traits });
      if (type === "direct" || type === "project")
        roots.push({ to: id, range: textOf(entry.requested), scope: scope ?? "unknown" });
      for (const [needed, range] of Object.entries(tableOf(entry.dependencies))) {
        links.push({ from: id, to: resolve(needed), range: textOf(range) });
      }
    }
  }
  return { ...listing, roots, build, inputs: [], links: () => links };
}

/** Version 3 moves the targets to the top level, each with its `framework` and `dependencies`. */
export function targetsIn({ value, lineOf }: Document): [string, Table][] {
  const lock = tableOf(value);
  const { version = 1 } = lock;
  if (version !== 1 && version !== 2 && version !== 3)
    throw unsupportedVersion(version, "1 to 3", lineOf(lock, "version"));
  const isAliased = version === 3 && lock.dependencies === undefined;
  const targets = isAliased ? lock : lock.dependencies;
  if (!isTable(targets)) throw wrongShape(WHAT, 'it has no "dependencies" object', 1);
  return Object.entries(targets)
    .filter(([target]) => !isAliased || target !== "version")
    .map(([target, section]) => {
      const packages = isAliased && isTable(section) ? (section.dependencies ?? {}) : section;
      if (!isTable(packages)) throw wrongShape(WHAT, "a target is not an object", lineOf(targets, target));
      return [target, packages];
    });
}

function idOf(target: string, name: string): string {
  return `${target} ${name.toLowerCase()}`;
}
