import { join } from "node:path";
import { unique } from "../../model/collections.ts";
import { GateError } from "../../model/errors.ts";
import { tableOf, textsOf } from "../../syntax/document.ts";
import { wrongShape } from "../../syntax/problems.ts";
import { childOf, childrenOf, readXml, textIn, type XmlElement } from "../../syntax/xml.ts";
import type { Fetched, Missing, RegistryFetch, RegistryRequest } from "../registry.ts";
import { type Framework, parseFramework } from "./frameworks.ts";
import { type Need, needOf } from "./needs.ts";
import { normalise, parseRange } from "./ranges.ts";
import { INDEX, type Service } from "./service-index.ts";

export interface Nuspec {
  /** As its author spells it. */
  readonly name: string;
  readonly version: string;
  readonly groups: readonly { readonly framework: Framework; readonly needs: readonly Need[] }[];
}

/** A package to ask about. */
export interface Subject {
  readonly name: string;
  readonly isPrivate?: boolean;
}

const ANY_VERSION = { hasMin: false, hasMax: false };
const BULKY = new Set(["description", "releaseNotes", "files"]);

/** The feeds that may be asked about a package. */
export async function servicesFor(fetch: RegistryFetch, subject: Subject): Promise<Fetched<Service[]>> {
  const found = await fetch.all({ ...INDEX, ...subject });
  if (found.missing !== "absent") return found;
  const reason = "no NuGet feed at that address: set EXPLOIT_GATE_NUGET_URL to a feed's index.json";
  return { missing: "failed", reason, error: new GateError("registry-unavailable", `There is ${reason}.`) };
}

export async function fetchNuspec(fetch: RegistryFetch, subject: Subject, version: string): Promise<Fetched<Nuspec>> {
  const [id, lower] = [subject.name.toLowerCase(), version.toLowerCase()];
  const path = `${encodeURIComponent(id)}/${lower}/${encodeURIComponent(id)}.nuspec`;
  const stored: RegistryRequest<Nuspec>["stored"] = (machine, [folder = ""]) =>
    machine.readText(join(folder, id, lower, `${id}.nuspec`));
  const request = { ...subject, path, isLasting: true, stored, read: (text: string) => readNuspec(text, id, version) };
  const services = await servicesFor(fetch, subject);
  // Where no feed may be asked, this reaches only NuGet's own folder.
  if (services.missing === "unasked") return fetch.first(request);
  if (services.missing) return services;
  const misses: Missing[] = [];
  for (const { packages } of services.value) {
    const found = await fetch.first({ ...request, path: packages + path, isLink: true });
    if (!found.missing) return found;
    misses.push(found);
  }
  return gravest(misses);
}

/** Unlisted versions too, which a restore takes like any other. */
export async function fetchVersions(fetch: RegistryFetch, subject: Subject): Promise<Fetched<string[]>> {
  const services = await servicesFor(fetch, subject);
  if (services.missing) return services;
  const path = `${encodeURIComponent(subject.name.toLowerCase())}/index.json`;
  const lists = await Promise.all(
    services.value.map(({ packages }) =>
      fetch.first({ ...subject, path: packages + path, isLink: true, isLasting: false, read: readVersions }),
    ),
  );
  const misses = lists.filter((list) => list.missing !== undefined);
  if (misses.length === lists.length || misses.some(({ missing }) => missing !== "absent")) return gravest(misses);
  return { value: unique(lists.flatMap((list) => (list.missing ? [] : list.value))) };
}

export function gravest(misses: readonly Missing[]): Missing {
  const worst =
    misses.find(({ missing }) => missing === "failed") ?? misses.find(({ missing }) => missing === "unasked");
  return worst ?? misses[0] ?? { missing: "absent", reason: "the feed doesn't tell" };
}

function readVersions(text: string): string[] {
  const { versions } = tableOf(JSON.parse(text));
  if (!Array.isArray(versions)) throw wrongShape("a list of NuGet versions", 'it has no "versions"');
  return textsOf(versions).flatMap((version) => normalise(version) ?? []);
}

function readNuspec(text: string, id: string, version: string): Nuspec {
  const metadata = childOf(readXml(text, BULKY), "metadata");
  const name = textIn(metadata, "id");
  const stated = normalise(textIn(metadata, "version") ?? "");
  if (name?.toLowerCase() !== id || stated?.toLowerCase() !== version.toLowerCase())
    throw wrongShape("the nuspec that was asked for", "it doesn't name that package and version");
  const grouped = childrenOf(metadata, "dependencies", "group");
  const groups = (grouped.length > 0 ? grouped : childrenOf(metadata, "dependencies")).map((group) => ({
    framework: parseFramework(group.attributes.targetFramework ?? ""),
    needs: childrenOf(group, "dependency").map(readDependency),
  }));
  return { name, version: stated, groups };
}

function readDependency({ attributes }: XmlElement): Need {
  const need = needOf(attributes.id?.trim() ?? "", parseRange(attributes.version ?? "") ?? ANY_VERSION);
  if (!need) throw wrongShape("a nuspec", "a dependency has no valid name");
  return need;
}
