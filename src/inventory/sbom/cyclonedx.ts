import { groupBy, reachable } from "../../model/collections.ts";
import type { Scope } from "../../model/package.ts";
import { unsupportedVersion } from "../../syntax/problems.ts";
import type { Component, Sbom, ScopedLink } from "./components.ts";
import { trivySource } from "./tool-reports.ts";

/** A component, as the JSON and the XML form both give it. */
export interface BomComponent extends Omit<Component, "scope" | "isSubject" | "isNoPackage" | "origin" | "upstream"> {
  readonly type: string | undefined;
  readonly group: string | undefined;
  readonly scope: string | undefined;
  readonly properties: ReadonlyMap<string | undefined, string | undefined>;
  readonly hasParts: boolean;
}

export interface Bom {
  /** `metadata.component`, then all that is nested in it. */
  readonly subject: readonly BomComponent[];
  readonly components: readonly BomComponent[];
  readonly dependencies: readonly ScopedLink[];
  readonly hasVulnerabilities: boolean;
  readonly serialNumber: string | undefined;
  readonly version: string | undefined;
}

const NO_PACKAGE_TYPES = new Set(["cryptographic-asset", "data", "device", "file", "operating-system"]);
const DEVELOPMENT_FLAGS = ["cdx:npm:package:development", "cdx:composer:package:isDevRequirement"];

/** Undefined for a document that holds only VEX. */
export function fromBom(bom: Bom): Sbom | undefined {
  const { subject, components, dependencies, hasVulnerabilities, serialNumber } = bom;
  if (hasVulnerabilities && components.length === 0 && subject.length <= 1) return undefined;
  const link = serialNumber && `${serialNumber.replace(/^urn:uuid:/i, "").toLowerCase()}/${bom.version ?? 1}`;
  const dependents = new Set(dependencies.map(({ from }) => from));
  const inProduction = neededInProduction(bom);
  // A part of the subject is its own module only when they are released together.
  const isModule = ({ group, version }: BomComponent): boolean =>
    group !== undefined && group === subject[0]?.group && version === subject[0].version;
  const described = [...subject, ...components].map((component, index): Component => {
    const { type = "", group, name, version, id = "", purl, properties } = component;
    // Trivy and others put a lockfile's packages under a component that stands for the file.
    const isGrouping = version === undefined && (component.hasParts || (type === "application" && dependents.has(id)));
    return {
      ...component,
      name: purl !== undefined && group !== undefined ? `${group}/${name}` : name,
      vendor: component.vendor ?? group,
      origin: [...properties.values()].join(" "),
      upstream: trivySource((field) => properties.get(`aquasecurity:trivy:${field}`)),
      scope: scopeOf(component, inProduction),
      bom: link,
      isSubject: index < subject.length && (index === 0 || isModule(component)),
      isNoPackage: isGrouping || NO_PACKAGE_TYPES.has(type),
    };
  });
  return { components: described, dependencies };
}

export function checkSpecVersion(version: string | undefined, line: number): void {
  if (version !== undefined && !/^1(?:\.|$)/.test(version)) throw unsupportedVersion(version, "CycloneDX 1.x", line);
}

/** Generators use `optional` both for development tools and for optional parts of the product, so it tells nothing. */
function scopeOf({ id, scope, properties }: BomComponent, inProduction: ReadonlySet<unknown>): Scope {
  if (scope === "excluded") return "development";
  if (!isFlagged(properties)) return scope === "required" ? "production" : "unknown";
  // `npm sbom` flags a package when one copy of it is for development, though production needs another.
  return inProduction.has(id) ? "production" : "development";
}

function neededInProduction({ components, dependencies }: Bom): Set<unknown> {
  const below = groupBy<ScopedLink, unknown>(dependencies, ({ from }) => from);
  const required = components.filter(({ scope, properties }) => scope === "required" && !isFlagged(properties));
  const ids = required.flatMap(({ id }) => id ?? []);
  return reachable<unknown>(ids, (id) => below.get(id)?.map(({ to }) => to) ?? []);
}

function isFlagged(properties: BomComponent["properties"]): boolean {
  return DEVELOPMENT_FLAGS.some((flag) => properties.get(flag) === "true");
}
