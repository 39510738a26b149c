import { satisfies, valid, validRange } from "@renovatebot/pep440";
import { recentCache } from "../../model/collections.ts";
import { withoutLocalLabel } from "../../versions/local.ts";
import { pep440 } from "./versions.ts";

const PLAIN_RELEASE = /^\d+(?:\.\d+)*$/;
const ORDERS = new Map(Object.entries({ "<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1] }));
const answers = recentCache<string, boolean>(100_000);

/** Whether PEP 440 specifiers allow a version, be it a prerelease or not. Poetry's `||` may join several. */
export function allows(range: string | undefined, version: string): boolean {
  return (
    range === undefined ||
    range
      .split("||")
      .some((clauses) =>
        clauses.split(",").every((clause) => answers(`${clause} ${version}`, () => meets(clause.trim(), version))),
      )
  );
}

/** Installers pass over any other. */
export function isStandardVersion(version: string): boolean {
  return pep440.isValid(version) && valid(version) !== null;
}

export function isPrerelease(text: string): boolean {
  return /\d[-_.]?(?:a|b|c|rc|pre|dev)/i.test(withoutLocalLabel(text));
}

function meets(clause: string, version: string): boolean {
  const [, operator = "", written = ""] = /^([<>=!~]*)\s*(.*)/.exec(clause) ?? [];
  const isEquality = operator === "==" || operator === "!=";
  // Old metadata has `>=3.6.*`, which installers read without the star.
  const bound = isEquality ? written : written.replace(/\.\*$/, "");
  if (operator === "===") return bound.toLowerCase() === version.toLowerCase();
  // Nearly every clause, and the library is slow.
  const orders = PLAIN_RELEASE.test(bound) && PLAIN_RELEASE.test(version) && ORDERS.get(operator);
  if (orders) return orders.includes(Math.sign(pep440.compare(version, bound)));
  if (!pep440.isValid(bound.replace(/\.\*$/, ""))) return true;
  // The library drops a bound's local label, and takes `>1.0rc1` to exclude 1.0.
  if (isEquality && (bound.includes("+") || !isStandardVersion(version)))
    return (pep440.compare(version, bound) === 0) === (operator === "==");
  if ((operator === "<" || operator === ">") && !PLAIN_RELEASE.test(bound))
    return pep440.compare(withoutLocalLabel(version), bound) * (operator === "<" ? -1 : 1) > 0;
  if (!isStandardVersion(version) || !validRange(operator + bound)) return true;
  return satisfies(PLAIN_RELEASE.test(version) ? `${version}.0.0` : version, operator + bound, { prereleases: true });
}
