import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { childOf, childrenOf, readXml, textIn, type XmlElement } from "../../syntax/xml.ts";
import { fromSbom, type ScopedLink } from "./components.ts";
import { type BomComponent, checkSpecVersion, fromBom } from "./cyclonedx.ts";
import { notAnSbom, ONLY_VEX } from "./unrelated.ts";

const BULK = new Set(["description", "evidence", "externalReferences", "hashes", "licenses", "pedigree"]);

export function parse(file: SourceFile): Parsed {
  const bom = readXml(file.text, BULK);
  const version = /cyclonedx\.org\/schema\/bom\/(\S+)/.exec(Object.values(bom.attributes).join(" "))?.[1];
  if (bom.name !== "bom" || (version === undefined && !childOf(bom, "components"))) {
    return notAnSbom(file, "a CycloneDX BOM", "its root is not CycloneDX's <bom>");
  }
  checkSpecVersion(version, bom.line);
  const sbom = fromBom({
    subject: flatten(childrenOf(bom, "metadata", "component")),
    components: flatten(partsOf(bom)),
    dependencies: dependenciesIn(bom),
    hasVulnerabilities: childrenOf(bom, "vulnerabilities", "vulnerability").length > 0,
    serialNumber: bom.attributes.serialNumber,
    version: bom.attributes.version,
  });
  return sbom ? fromSbom(sbom) : ONLY_VEX;
}

function flatten(elements: XmlElement[]): BomComponent[] {
  for (const element of elements) for (const part of partsOf(element)) elements.push(part);
  return elements.map((element) => {
    const purl = textIn(element, "purl");
    const properties = childrenOf(element, "properties", "property");
    return {
      id: element.attributes["bom-ref"],
      type: element.attributes.type,
      group: textIn(element, "group"),
      name: textIn(element, "name"),
      version: textIn(element, "version"),
      vendor:
        textIn(childOf(element, "supplier") ?? childOf(element, "manufacturer"), "name") ??
        textIn(element, "publisher"),
      purl,
      scope: textIn(element, "scope"),
      properties: new Map(properties.map(({ attributes, text }) => [attributes.name, text.trim()])),
      line: (childOf(element, purl === undefined ? "name" : "purl") ?? element).line,
      hasParts: partsOf(element).length > 0,
    };
  });
}

function partsOf(parent: XmlElement): XmlElement[] {
  return childrenOf(parent, "components", "component");
}

/** Unlike in JSON, these may nest to any depth. */
function dependenciesIn(bom: XmlElement): ScopedLink[] {
  const dependencies: ScopedLink[] = [];
  const dependents = childrenOf(bom, "dependencies", "dependency");
  for (const dependent of dependents) {
    for (const needed of childrenOf(dependent, "dependency")) {
      dependencies.push({ from: dependent.attributes.ref ?? "", to: needed.attributes.ref ?? "" });
      dependents.push(needed);
    }
  }
  return dependencies;
}
