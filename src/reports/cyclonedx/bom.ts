import { ComponentType } from "@cyclonedx/cyclonedx-library/Enums";
import { Bom, Component, type Vulnerability } from "@cyclonedx/cyclonedx-library/Models";
import { JSON as Json } from "@cyclonedx/cyclonedx-library/Serialize";
import { Spec1dot6 } from "@cyclonedx/cyclonedx-library/Spec";
import { diagnosticSentence, formatPlace, hasErrors } from "../../model/diagnostic.ts";
import type { Inventory } from "../../model/package.ts";
import type { Report } from "../../model/report.ts";
import { TOOL_NAME, TOOL_VERSION } from "../../model/tool.ts";
import { jsonText } from "../json-text.ts";
import { uuidOfAll } from "../uuid.ts";
import * as words from "../wording.ts";
import { componentsOf, propertiesOf } from "./components.ts";
import { dependenciesOf, PROJECT } from "./graph.ts";
import { vulnerabilitiesOf } from "./vulnerabilities.ts";

/** The SBOM with its vulnerabilities. */
export function renderCycloneDx(report: Report): string {
  const bom = emptyBom(report);
  const { gaps, complete } = words.coverageLines(report);
  const violations = report.violations.map(
    (one) =>
      `${formatPlace(one.package)}: ${words.violationTitle(one)} (${one.status}): ${words.violationMessage(one)}`,
  );
  const lines = {
    verdict: [report.verdict],
    summary: words.summaryLines(report),
    project: [...gaps, ...complete],
    violation: violations,
    attribution: words.attributions(report.sources),
  };
  const entries = Object.entries(lines).flatMap(([name, texts]) => texts.map((text) => [name, text] as const));
  for (const property of propertiesOf(entries)) bom.metadata.properties.add(property);
  return serialize(bom, report, report.generatedAt, vulnerabilitiesOf(report));
}

export function renderSbom(inventory: Inventory, { generatedAt }: { readonly generatedAt: string }): string {
  return serialize(emptyBom(inventory), inventory, generatedAt);
}

function emptyBom({ diagnostics, unchecked }: Inventory): Bom {
  const bom = new Bom();
  bom.metadata.component = new Component(ComponentType.Application, PROJECT, { bomRef: PROJECT });
  bom.metadata.tools.components.add(new Component(ComponentType.Application, TOOL_NAME, { version: TOOL_VERSION }));
  bom.metadata.properties = propertiesOf([
    ...diagnostics.map((diagnostic) => [diagnostic.level, diagnosticSentence(diagnostic)] as const),
    ...unchecked.map(({ file, name, reason }) => ["unchecked", `${file}: ${name}: ${reason}`] as const),
  ]);
  return bom;
}

function serialize(
  bom: Bom,
  inventory: Inventory,
  timestamp: string,
  flaws: Iterable<Vulnerability.Vulnerability> = [],
): string {
  const factory = new Json.Normalize.Factory(Spec1dot6);
  const incomplete =
    hasErrors(inventory.diagnostics) || inventory.projects.some(({ coverage }) => coverage !== "complete");
  const vulnerabilities = Array.from(flaws, (flaw) => factory.makeForVulnerability().normalize(flaw, {}));
  const content = {
    ...factory.makeForBom().normalize(bom, {}),
    components: Array.from(componentsOf(inventory), (component) => factory.makeForComponent().normalize(component, {})),
    vulnerabilities: vulnerabilities.length > 0 ? vulnerabilities : undefined,
    dependencies: dependenciesOf(inventory),
    compositions: incomplete ? [{ aggregate: "incomplete", assemblies: [PROJECT] }] : undefined,
  };
  const serialNumber = `urn:uuid:${uuidOfAll(Object.values(content).flat())}`;
  return jsonText({ ...content, serialNumber, metadata: { ...content.metadata, timestamp } });
}
