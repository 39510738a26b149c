import { groupBy, uniqueBy } from "../../model/collections.ts";
import { warningDiagnostic } from "../../model/diagnostic.ts";
import { codeOf, GateError } from "../../model/errors.ts";
import type { Package, Release, Unchecked } from "../../model/package.ts";
import { parsePurl } from "../../model/purl.ts";
import { releaseOf } from "../../model/release.ts";
import { plural } from "../../model/text.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Identified } from "../source.ts";
import { clientOf } from "./api/client.ts";
import type { IdentifyQuery } from "./api/queries.ts";
import { GUESSED_BY_NAME, type Identification } from "./api/wire/identify.ts";
import { Endpoint } from "./endpoint.ts";
import { Losses } from "./losses.ts";

/** Each costs a request, and the SBOM of a firmware image can hold thousands. */
const MAX_COMPONENTS = 200;
const CONFIDENT = new Set(["exact", "high"]);

/** Finds PURLs for the SBOM components that have none. A guess would cry wolf, so only a sure, sole match is taken. */
export async function identifyComponents(runtime: Runtime, entries: readonly Unchecked[]): Promise<Identified> {
  const client = clientOf(runtime);
  const endpoint = new Endpoint();
  const losses = new Losses();
  const components = entries.filter(({ component }) => component);
  const groups = [...groupBy(components, (entry) => JSON.stringify(queryFor(entry)))];
  const found = new Map<Unchecked, Package | undefined>();
  const guessed = new Set<Unchecked>();

  async function identify([key, group]: [string, Unchecked[]]): Promise<void> {
    const [first] = group;
    const results = first ? await endpoint.ask(() => client.identify(queryFor(first)).catch(noneIfRejected)) : [];
    if (results instanceof GateError) return losses.add(results, [key]);
    const candidates = results.flatMap(({ identifiers }) => identifiers?.purl ?? []);
    for (const entry of group) {
      found.set(entry, packageFor(entry, results));
      if (candidates.some(({ confidence }) => confidence?.source === GUESSED_BY_NAME)) guessed.add(entry);
    }
  }
  await Promise.all(groups.slice(0, MAX_COMPONENTS).map(identify));

  const messages = losses.explain("component", (count) => `${count} with no PURL could not be identified.`);
  if (groups.length > MAX_COMPONENTS) {
    const message = `Only the first ${MAX_COMPONENTS} of ${plural(groups.length, "component")} with no PURL were looked up by name.`;
    messages.push({ code: "identify-limit", message });
  }
  return {
    packages: entries.flatMap((entry) => found.get(entry) ?? []),
    unchecked: entries.flatMap((entry) => {
      const purl = found.get(entry)?.purl;
      if (purl === undefined) return entry;
      // A guess can block. It can't clear, since the component may be another package of a like name.
      return guessed.has(entry) ? { ...entry, purl, reason: `no PURL, and ${purl} is only a guess from its name` } : [];
    }),
    diagnostics: messages.map(({ code, message }) => warningDiagnostic(code, message)),
  };
}

/** The endpoint takes names as a CPE writes them: in lower case, with `_` for a space. */
function queryFor({ name, component }: Unchecked): IdentifyQuery {
  const wellFormed = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, "_");
  const vendor = component?.vendor ? wellFormed(component.vendor) : undefined;
  return { vendor, product: wellFormed(name), version: component?.version };
}

/** A name that the endpoint can't take has no match, and must not stop the look-up of the others. */
function noneIfRejected(error: unknown): Identification[] {
  if (codeOf(error) === "bad-request") return [];
  throw error;
}

function packageFor({ file, line, component }: Unchecked, results: readonly Identification[]): Package | undefined {
  if (!component) return undefined;
  const sure = results
    .flatMap(({ identifiers }) => identifiers?.purl ?? [])
    .filter(({ confidence }) => CONFIDENT.has(confidence?.level?.toLowerCase() ?? ""))
    .flatMap(({ value }) => releaseIn(value, component.version) ?? []);
  const [release, rival] = uniqueBy(sure, ({ type, name }) => `${type} ${name}`);
  if (!release || rival) return undefined;
  return { ...release, file, line, scope: component.scope, relation: "unknown", inferred: true };
}

/** The version is always the SBOM's: the service's best match may be a neighbouring one. */
function releaseIn(purl: string, version: string): Release | undefined {
  const parsed = parsePurl(purl);
  if (!parsed) return undefined;
  return parsed.version === version ? { ...parsed, version } : releaseOf(parsed.type, parsed.name, version);
}
