import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { GateError } from "../../model/errors.ts";
import { decodeText } from "../../syntax/decode.ts";
import { type Document, isTable, type Table, textOf } from "../../syntax/document.ts";
import { readJson } from "../../syntax/json.ts";
import { wrongShape } from "../../syntax/problems.ts";
import { checkEntryCount } from "../source-file.ts";
import { fromSbom, type Sbom } from "./components.ts";
import { fromCycloneDx } from "./cyclonedx-json.ts";
import { JSON_ENTRY } from "./formats.ts";
import { fromSpdx2 } from "./spdx-json.ts";
import { readTagValue } from "./spdx-tag-value.ts";
import { fromSpdx3 } from "./spdx3.ts";
import { fromSnapshot, fromSyft, fromTrivy } from "./tool-reports.ts";
import { notAnSbom, ONLY_VEX } from "./unrelated.ts";

/** Undefined stands for a document that holds only VEX. */
type Found = Sbom | undefined;

const SHAPES: readonly (readonly [
  keys: readonly string[],
  read: (table: Table, lineOf: Document["lineOf"]) => Found,
])[] = [
  [["bomFormat"], fromCycloneDx],
  [["specVersion", "components"], fromCycloneDx],
  [["spdxVersion"], fromSpdx2],
  [["artifacts", "descriptor"], fromSyft],
  [["artifacts", "artifactRelationships"], fromSyft],
  [["artifacts", "schema"], fromSyft],
  [["SchemaVersion", "ArtifactName"], fromTrivy],
  [["detector", "job"], fromSnapshot],
  [["detector", "manifests"], fromSnapshot],
];
const SBOM_PREDICATE = /spdx|cyclonedx|syft|sbom/i;

/** Every SBOM in JSON, told by its shape, since names such as `sbom.json` are used for all of them. */
export function parse(file: SourceFile): Parsed {
  const found = readDocuments(file.text).flatMap(({ value, lineOf }) => sbomsIn(value, lineOf));
  const sboms = found.filter((sbom) => sbom !== undefined);
  if (sboms.length > 0) return fromSbom(sboms.length === 1 && sboms[0] ? sboms[0] : joined(sboms));
  if (found.length > 0) return ONLY_VEX;
  if (/"(?:predicateType|payloadType)"/.test(file.text))
    return { entries: [], unrelated: "it attests to something other than an SBOM" };
  return notAnSbom(file, "an SBOM", 'it has no "bomFormat" or "spdxVersion"');
}

/** Attestations come one to a line. */
function readDocuments(text: string): Document[] {
  const lines = /\}[ \t]*\n\s*\{/.test(text) ? text.split("\n") : [];
  if (lines.length === 0 || !/^\{.*\}$/s.test(lines[0]?.trim() ?? "")) return [readJson(text)];
  return lines.flatMap((content, index) =>
    content.trim() ? atLine(index + 1, () => ({ ...readJson(content), lineOf: () => index + 1 })) : [],
  );
}

/** GitHub's export, in-toto statements, DSSE envelopes, Sigstore bundles and BuildKit all wrap SBOMs, in any depth. */
function sbomsIn(value: unknown, lineOf: Document["lineOf"], isUnpacked = false): Found[] {
  if (Array.isArray(value)) return value.flatMap((item) => sbomsIn(item, lineOf, isUnpacked));
  if (!isTable(value)) return [];
  const [, read] = SHAPES.find(([keys]) => keys.every((key) => key in value)) ?? [];
  if (read) return [read(value, lineOf)];
  if ("@graph" in value || /spdx/i.test(JSON.stringify(value["@context"] ?? ""))) return [fromSpdx3(value, lineOf)];
  if ("payloadType" in value && !isUnpacked) {
    return unpacked(decodeText(Buffer.from(textOf(value.payload) ?? "", "base64")), lineOf(value, "payload"));
  }
  const type = textOf(value.predicateType);
  if (type === undefined || !("predicate" in value))
    return Object.values(value).flatMap((item) => sbomsIn(item, lineOf, isUnpacked));
  // A scan's results may quote an SBOM's parts, and are not one. Cosign's custom type may hold anything.
  if (!SBOM_PREDICATE.test(type) && !type.endsWith("cosign.sigstore.dev/attestation/v1")) return [];
  const { predicate } = value;
  const line = lineOf(value, "predicate");
  const content = isTable(predicate) ? (predicate.Data ?? predicate) : predicate;
  const isPacked = typeof content === "string" && /^\s*\{|^SPDXVersion:/m.test(content);
  const found = isPacked ? unpacked(content, line) : sbomsIn(content, lineOf, isUnpacked);
  if (found.length === 0 && SBOM_PREDICATE.test(type))
    throw wrongShape("an attested SBOM", "its predicate is in no format that is read", line);
  return found;
}

/** A document inside a string has no lines of its own. */
function unpacked(text: string, line: number): Found[] {
  return atLine(line, () => {
    checkEntryCount(text, JSON_ENTRY);
    const tagValue = /^\s*\{/.test(text) ? undefined : readTagValue(text);
    if (!tagValue) return sbomsIn(readJson(text).value, () => line, true);
    return [{ ...tagValue, components: tagValue.components.map((component) => ({ ...component, line })) }];
  });
}

function atLine<Value>(line: number, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof GateError ? new GateError(error.code, error.message, { line }) : error;
  }
}

/** An id means something only in its own document. */
function joined(sboms: readonly Sbom[]): Sbom {
  const within = (index: number, id: string): string => (index === 0 ? id : `${index} ${id}`);
  return {
    components: sboms.flatMap(({ components }, index) =>
      components.map((one) => ({ ...one, part: index, id: one.id && within(index, one.id) })),
    ),
    dependencies: sboms.flatMap(({ dependencies }, index) =>
      dependencies.map(({ from, to, scope }) => ({ from: within(index, from), to: within(index, to), scope })),
    ),
  };
}
