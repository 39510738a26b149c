import { nameKey } from "../../ecosystems/package-types.ts";
import { isCve } from "../../model/advisory.ts";
import { splitList } from "../../model/choices.ts";
import { UsageError } from "../../model/errors.ts";
import { idsOf } from "../../model/finding.ts";
import type { FleetQuery, FleetRepository } from "../../model/fleet.ts";
import type { Package } from "../../model/package.ts";
import { parsePurl } from "../../model/purl.ts";
import { placeKey } from "../../model/release.ts";
import { RULES } from "../../model/violation.ts";
import { isRange, selects } from "../../policy/policy.ts";

export interface NarrowingQuery extends FleetQuery {
  /** Leaves the packages that were asked for. */
  readonly narrow: (repository: FleetRepository) => FleetRepository;
  /** Leaves the ids too. It takes the whole fleet, since an alias that one finding gives may be missing from another. */
  readonly answer: (repositories: readonly FleetRepository[]) => FleetRepository[];
}

export function parseQuery(writtenIds: readonly string[], purls: readonly string[]): NarrowingQuery {
  const ids = writtenIds.flatMap(splitList);
  // A mistyped question would be answered with a reassuring "nowhere".
  const odd = ids.find(
    (id) => !RULES.some((rule) => rule === id) && !/^(CVE-\d{4}-\d{4,}|(?!CVE-)[A-Z]+-[\w:.-]+)$/i.test(id),
  );
  if (odd !== undefined) throw new UsageError("invalid-option", `"${odd}" is not an id such as CVE-2021-44228.`);
  const selectors = purls.map((purl) => {
    const selector = purl.includes("*") ? undefined : parsePurl(purl);
    if (!selector || isRange(selector.version))
      throw new UsageError("invalid-option", `"${purl}" is not a PURL such as pkg:npm/lodash.`);
    return selector;
  });
  const isSelected = (one: Package): boolean => selectors.some((selector) => selects(selector, one));

  function narrow(repository: FleetRepository, wanted?: ReadonlySet<string>): FleetRepository {
    const isAsked = (names: readonly string[], owner: Package): boolean =>
      (!wanted?.size || names.some((name) => wanted.has(name.toUpperCase()))) &&
      (selectors.length === 0 || isSelected(owner));
    const findings = repository.findings.filter((finding) => isAsked(idsOf(finding), finding.package));
    const blocked = new Set(findings.filter(({ status }) => status === "blocking").map((one) => placeKey(one.package)));
    return {
      ...repository,
      findings,
      violations: repository.violations.filter((violation) => isAsked([violation.rule], violation.package)),
      fixes: repository.fixes.filter((fix) => blocked.has(placeKey(fix))),
      packages: (selectors.length > 0 && repository.packages?.filter(isSelected)) || null,
      unchecked: repository.unchecked.filter(({ name }) =>
        selectors.some((selector) => nameKey(selector.type, selector.name) === nameKey(selector.type, name)),
      ),
    };
  }

  function answer(repositories: readonly FleetRepository[]): FleetRepository[] {
    const asked = new Set(ids.map((id) => id.toUpperCase()));
    const cves = repositories
      .flatMap(({ findings }) => findings)
      .filter(({ aliases }) => aliases.some((alias) => !isCve(alias) && asked.has(alias.toUpperCase())))
      .flatMap((finding) => idsOf(finding).filter(isCve));
    const wanted = new Set([...asked, ...cves]);
    return repositories.map((repository) => narrow(repository, wanted));
  }

  return { ids, packages: purls, narrow: (repository) => narrow(repository), answer };
}
