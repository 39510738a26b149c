import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { danglingReference, truncated, wrongShape } from "../../syntax/problems.ts";
import { fromSbom, type Sbom } from "./components.ts";
import { checkSpdx2, fromSpdx, type Relationship, type SpdxPackage } from "./spdx.ts";
import { notAnSbom } from "./unrelated.ts";

interface Field {
  readonly tag: string;
  readonly value: string;
  readonly line: number;
}

const WHAT = "an SPDX document";
/** Each of these ends the section before it. */
const SECTION_TAGS = new Set(["PackageName", "FileName", "SnippetSPDXID", "LicenseID", "SPDXVersion"]);

export function parse(file: SourceFile): Parsed {
  const sbom = readTagValue(file.text);
  return sbom ? fromSbom(sbom) : notAnSbom(file, WHAT, "it has no SPDXVersion line");
}

/** Undefined when the text is something else altogether. */
export function readTagValue(text: string): Sbom | undefined {
  const fields = fieldsOf(text);
  const version = fields.find(({ tag }) => tag === "SPDXVersion");
  if (!version) {
    if (fields.some(({ tag }) => tag === "PackageName")) throw wrongShape(WHAT, "it has no SPDXVersion line", 1);
    return undefined;
  }
  checkSpdx2(version.value, version.line);
  const sections: Field[][] = [];
  const relationships: Relationship[] = [];
  for (const field of fields) {
    if (SECTION_TAGS.has(field.tag)) sections.push([]);
    sections.at(-1)?.push(field);
    if (field.tag !== "Relationship") continue;
    const [from = "", type = "", to = ""] = field.value.split(/\s+/);
    relationships.push({ from, type: type.toUpperCase(), to });
  }
  checkEnd(text, sections);
  checkRelationships(fields, version.value);
  return fromSpdx(sections.flatMap(packageIn), relationships);
}

/** The format has no mark for its end, so only some cuts show. */
function checkEnd(text: string, sections: readonly (readonly Field[])[]): void {
  const last = sections.at(-1) ?? [];
  const packages = sections.filter(([first]) => first?.tag === "PackageName");
  const lastLine = text.slice(text.lastIndexOf("\n") + 1).trim();
  const version = lastLine.includes("pkg:") ? (packageIn(last)[0]?.version ?? "") : "";
  const inPurl = lastLine.split("@")[1] ?? "";
  const isCut =
    /^\w+:?$|^ExternalRef: \S*(?: \S*)?$|^Relationship: \S*(?: \S*)?$/.test(lastLine) ||
    (lastLine.includes(" cpe23Type ") && lastLine.split(":").length < 14) ||
    (version !== "" && !lastLine.includes("@") && packages.slice(0, -1).some(hasVersionedPurl)) ||
    lastLine.endsWith("@") ||
    (inPurl !== "" && inPurl !== version && version.startsWith(inPurl));
  if (isCut) throw truncated("its last line is incomplete", text.split("\n").length);
  const isWhole = (section: readonly Field[]): boolean => section.some(({ tag }) => tag === "PackageDownloadLocation");
  if (packages.length > 1 && packages.at(-1) === last && !isWhole(last) && packages.slice(0, -1).every(isWhole)) {
    throw truncated("its last package has no PackageDownloadLocation", last[0]?.line);
  }
}

function hasVersionedPurl(section: readonly Field[]): boolean {
  return section.some(({ tag, value }) => tag === "ExternalRef" && value.includes("pkg:") && value.includes("@"));
}

/** A cut between two lines shows in relationships that name what is gone, or in their absence. */
function checkRelationships(fields: readonly Field[], version: string): void {
  const relationships = fields.filter(({ tag }) => tag === "Relationship");
  const endsWithThem = fields.some(({ tag, value }) => tag === "Creator" && /^Tool: (?:syft|trivy)\b/.test(value));
  if (endsWithThem && version === "SPDX-2.3" && relationships.length === 0) {
    throw truncated("it lacks the relationships that its generator ends with", fields.at(-1)?.line);
  }
  const ids = new Set(fields.filter(({ tag }) => tag.endsWith("SPDXID")).map(({ value }) => value));
  const lastPackage = fields.findLast(({ tag }) => tag === "PackageName")?.line ?? 0;
  for (const { value, line } of relationships) {
    const [from = "", type = "", to = ""] = value.split(/\s+/);
    // Generators that leave out files may still say, after the packages, where those were found.
    if (line > lastPackage && !/DEPEND|DESCRIBE/i.test(type)) continue;
    const gone = [from, to].find((id) => id.startsWith("SPDXRef-") && id !== "SPDXRef-DOCUMENT" && !ids.has(id));
    if (gone) throw danglingReference(gone, line);
  }
}

/** A value between `<text>` and `</text>` may run over many lines, and may hold what looks like tags. */
function fieldsOf(text: string): Field[] {
  const fields: Field[] = [];
  let open: Field | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const [, tag, value = ""] = (open ? undefined : /^\s*(\w+):(.*)/s.exec(content)) ?? [];
    if (tag !== undefined) {
      fields.push({ tag, value: value.replace(/<\/?text>/g, "").trim(), line: index + 1 });
      if (value.trimStart().startsWith("<text>")) open = fields.at(-1);
    }
    if (content.includes("</text>")) open = undefined;
  }
  if (open) throw truncated("a <text> is not closed", open.line);
  return fields;
}

function packageIn(section: readonly Field[]): SpdxPackage[] {
  const [first] = section;
  if (first?.tag !== "PackageName") return [];
  const valueOf = (name: string): string | undefined => section.find(({ tag }) => tag === name)?.value;
  const references = section.filter(({ tag, value }) => tag === "ExternalRef" && /\s(?:purl\s|pkg:)/.test(value));
  return [
    {
      id: valueOf("SPDXID"),
      name: first.value,
      version: valueOf("PackageVersion"),
      vendor: valueOf("PackageSupplier"),
      purpose: valueOf("PrimaryPackagePurpose"),
      origin: valueOf("PackageSourceInfo"),
      purls: references.map(({ value, line }) => ({ purl: value.replace(/^\S+\s+\S+\s+/, ""), line })),
      line: first.line,
    },
  ];
}
