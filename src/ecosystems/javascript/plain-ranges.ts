import { isTag, targetOf, withoutProtocol } from "./specifiers.ts";

/** Nearly every clause that npm projects write. */
const PLAIN_CLAUSE =
  /^(\^|~|>=|<|=|)(0|[1-9]\d{0,8})(?:\.(0|[1-9]\d{0,8})(?:\.(0|[1-9]\d{0,8})(-(?:\d|[a-z]+\d*)(?:\.\d)*)?)?)?$/;
const PLAIN_VERSION = /^(\d+)\.(\d+)\.(\d+)$/;

/** Undefined for a range that needs the library, which is slow to warm up. */
export function admitsPlainly(range: string, version: string): boolean | undefined {
  if (range === version || range === `^${version}`) return true;
  const numbers = PLAIN_VERSION.exec(version);
  if (!numbers) return undefined;
  if (!/[ |x*]/.test(range)) return meetsPlainly(range, numbers);
  const alternatives = range
    .replace(/(?<=[=<]) +|(?<=\d)(?:\.[x*])+(?= |$)/g, "")
    .split("||")
    .map((one) =>
      one
        .trim()
        .split(" ")
        .map((clause) => clause === "*" || meetsPlainly(clause, numbers)),
    );
  return alternatives.flat().includes(undefined) ? undefined : alternatives.some((clauses) => clauses.every(Boolean));
}

function meetsPlainly(clause: string, version: RegExpExecArray): boolean | undefined {
  const bound = PLAIN_CLAUSE.exec(clause);
  if (!bound) return undefined;
  const operator = bound[1];
  for (let place = 1, isZeroSoFar = true; place <= 3 && bound[place + 1] !== undefined; place++) {
    const difference = Number(version[place]) - Number(bound[place + 1]);
    const isFree = operator === ">=" || (operator === "^" && !isZeroSoFar) || (operator === "~" && place === 3);
    if (difference !== 0) return operator === "<" ? difference < 0 : isFree && difference > 0;
    isZeroSoFar &&= bound[place + 1] === "0";
  }
  // A release is just past its own prereleases.
  return operator !== "<" && !(bound[5] && (operator === "" || operator === "="));
}

/** Tells quickly that a locked version needs no closer look. Only a range of the registry can be held against one. */
export function isPlainlyHeld(name: string, spec: string, version: string | undefined): boolean {
  if (!version || admitsPlainly(withoutProtocol(spec), version)) return true;
  const { source, range } = targetOf(name, spec);
  return source !== "npm" || isTag(range) || admitsPlainly(range, version) === true;
}
