import { packageKey } from "../../ecosystems/package-types.ts";
import { groupBy, remember, uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import { edgesBy } from "../../model/edges.ts";
import { type Exemption, idsOf, type Occurrence } from "../../model/finding.ts";
import type { Inventory, Package } from "../../model/package.ts";
import { excerpt } from "../../syntax/problems.ts";
import type { VexJudge, VexStatement, VexTarget } from "../policy.ts";
import { type Claim, type Claims, indexClaims, type Products } from "./claims.ts";
import { mayBe, namesOf, purlTarget } from "./targets.ts";

/** Which statements hold depends on what was scanned, so a package of the base is judged in the base's inventory. */
export async function vexJudge(
  statements: readonly VexStatement[],
  head: Inventory,
  base?: Inventory,
): Promise<VexJudge> {
  const claims = await indexClaims(statements);
  const [inHead, inBase] = [finderIn(head, claims), base && finderIn(base, claims)];
  const onlyInBase = new Set(base?.packages);
  for (const dependency of head.packages) onlyInBase.delete(dependency);
  return {
    exemptionOf: (occurrence) => (inBase && onlyInBase.has(occurrence.package) ? inBase : inHead)(occurrence),
    warningsOn: (blocking) => warningsOn(blocking, claims),
  };
}

function warningsOn(blocking: readonly Occurrence[], claims: Claims): Diagnostic[] {
  const warnings = blocking.flatMap(({ flaw, package: dependency }) => {
    const claim = flaw.malicious
      ? undefined
      : claims.latest(idsOf(flaw), [dependency], { names: [], admits: () => true });
    if (!claim?.statement.product || claim.statement.status === "open") return [];
    const { product, file } = claim.statement;
    const name = excerpt(product.version === null ? product.name : `${product.name} ${product.version}`);
    const message = `Its statement on ${flaw.id} covers ${dependency.name} only inside ${name}. ${dependency.file} is about another product, or may use the package outside that one.`;
    return warningDiagnostic("vex-other-product", message, { file });
  });
  return uniqueBy(warnings, ({ file }) => file);
}

function finderIn(inventory: Inventory, claims: Claims): VexJudge["exemptionOf"] {
  const dependencies = new Set(inventory.packages.map(packageKey));
  const byFile = groupBy(inventory.packages, ({ file }) => file);
  const judges = new Map<string, FileJudge>();
  return ({ flaw, package: dependency }) => {
    const [ids, { file }] = [idsOf(flaw), dependency];
    if (!claims.has(ids)) return null;
    const judge = remember(judges, file, () =>
      fileJudge(claims, inventory, file, byFile.get(file) ?? [], dependencies),
    );
    return exemptionBy(judge(ids, dependency));
  };
}

interface Build {
  readonly names: readonly VexTarget[];
  readonly within: Products;
}

type FileJudge = (ids: readonly string[], dependency: Package) => Claim | undefined;

function fileJudge(
  claims: Claims,
  inventory: Inventory,
  file: string,
  packages: readonly Package[],
  dependencies: ReadonlySet<string>,
): FileJudge {
  const { subjects = [], listed = [] } = inventory.sboms?.get(file) ?? {};
  const listings = groupBy(listed, ({ release }) => release);
  const byPurl = new Map(packages.map((dependency) => [dependency.purl, dependency]));
  const subjectsByPart = groupBy(subjects, ({ part }) => part);
  const products = new Map<number | undefined, Products>();
  const isDependency = (product: VexTarget | null): boolean =>
    product !== null && dependencies.has(packageKey(product));
  const known = new Map<Package, Build[]>();
  const walks = new Map<string, Map<string, Claim | null>>();
  let dependents: ReturnType<typeof edgesBy> | undefined;
  let isGraphWhole = false;

  /** Unless something says what is scanned, a product is taken to be the project. A dependency can't be. */
  const productsIn = (part: number | undefined): Products =>
    remember(products, part, () => {
      const own = subjectsByPart.get(part) ?? [];
      return {
        names: own.flatMap((subject) => namesOf(subject, true)),
        areAllNamed: own.some(({ purl }) => purlTarget(purl)),
        admits: (product) =>
          product === null ||
          (!isDependency(product) && (own.length === 0 || own.some((subject) => mayBe(subject, product)))),
      };
    });

  /** An SBOM may list several builds of one release, each under names of its own. */
  const buildsOf = (dependency: Package): Build[] =>
    remember(known, dependency, () =>
      (listings.get(dependency.purl) ?? [{ purl: dependency.purl, part: undefined }]).map((listing) => {
        const names = namesOf({ ...listing, name: dependency.name, version: dependency.version }, false);
        return { names: names.length > 0 ? names : [dependency], within: productsIn(listing.part) };
      }),
    );
  const allNamesOf = (dependency: Package): VexTarget[] => buildsOf(dependency).flatMap(({ names }) => names);

  /** What is said of the package itself, or of the whole product. Every build must be cleared. */
  function stated(ids: readonly string[], dependency: Package): Claim | undefined {
    const found = buildsOf(dependency).map(({ names: own, within }) => {
      const names = [...own, ...within.names];
      return claims.latest(ids, names, { ...within, names });
    });
    return (
      found.find((claim) => claim?.statement.status === "open") ?? (found.includes(undefined) ? undefined : found[0])
    );
  }

  /** The claim of a dependency on what it brings in, when every way up from the package ends at such a claim. */
  function inherited(ids: readonly string[], dependency: Package): Claim | undefined {
    if (!dependents) {
      const edges = inventory.edgesOf(file);
      dependents = edgesBy("to", edges);
      // A lockfile without its manifest doesn't tell what the project itself uses.
      isGraphWhole = listed.length > 0 || edges.some(({ from }) => from === null);
    }
    if (!isGraphWhole || dependency.relation === "direct") return undefined;
    const names = allNamesOf(dependency);
    // What was learned of the graph holds for other packages too, unless a dependency speaks of this one by name.
    const isSingledOut = claims.latest(ids, names, { names: [], admits: isDependency }) !== undefined;
    const outcomes = isSingledOut
      ? new Map<string, Claim | null>()
      : remember(walks, ids.join(), () => new Map<string, Claim | null>());
    const cameFrom = new Map<string, string | undefined>([[dependency.purl, undefined]]);
    let first: Claim | undefined;
    for (const purl of cameFrom.keys()) {
      for (const { from } of dependents.get(purl) ?? [{ from: null }]) {
        const parent = from === null ? undefined : byPurl.get(from);
        const claim =
          parent &&
          (claims.latest(ids, names, { names: allNamesOf(parent) }) ??
            stated(ids, parent) ??
            outcomes.get(parent.purl));
        if (!parent || claim === null || claim?.statement.status === "open") {
          for (let step: string | undefined = purl; step; step = cameFrom.get(step)) outcomes.set(step, null);
          return undefined;
        }
        if (claim) first ??= claim;
        else if (!cameFrom.has(parent.purl)) cameFrom.set(parent.purl, purl);
      }
    }
    for (const purl of cameFrom.keys()) outcomes.set(purl, first ?? null);
    return first;
  }

  return (ids, dependency) => stated(ids, dependency) ?? inherited(ids, dependency);
}

function exemptionBy(claim: Claim | undefined): Exemption | null {
  if (!claim || claim.statement.status === "open") return null;
  const { status, justification, detail, file } = claim.statement;
  return { kind: "vex", reason: detail ?? (justification ?? status).replaceAll("_", " "), file, status, justification };
}
