import { namesIn } from "../../ecosystems/folder-names.ts";
import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { nameOf } from "../../files/paths.ts";

const REASON =
  "an SBOM in SPDX's XML or RDF, or in CycloneDX's protobuf, can't be read: save it as JSON beside this file";

/** An SBOM that is recognised and not read. It has no coverage until its twin in JSON lies beside it. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const name = nameOf(file.path);
  const twin = `${name.replace(/(?:\.(?:xml|rdf|ttl|bin|pb|protobuf)){1,2}$/, "")}.json`;
  const hasTwin = /[./_-](?:s?bom|spdx|cdx|cyclonedx)\.json$/.test(`/${twin}`) && (await namesIn(file, "")).has(twin);
  if (hasTwin) return { entries: [], unrelated: "only its twin in JSON can be read" };
  return { entries: [], unchecked: [{ name, line: 1, reason: REASON }] };
}
