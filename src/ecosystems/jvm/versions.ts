import { compareText } from "../../model/text.ts";
import {
  compareLists,
  compareParts,
  dropTrailing,
  type Ordering,
  orderingOf,
  type Part,
  partOf,
  seriesOf,
} from "../../versions/ordering.ts";

interface Token {
  /** It follows a hyphen, or a change between digits and letters, and not a dot. */
  readonly nested: boolean;
  /** `ga`, `final` and `release` are the empty word. */
  readonly value: Part;
}

// Any other qualifier comes after these, in alphabetical order.
const QUALIFIERS = ["alpha", "beta", "milestone", "rc", "snapshot", "", "sp"];
const SYNONYMS = new Map(Object.entries({ cr: "rc", ga: "", final: "", release: "" }));
const BEFORE_A_NUMBER = new Map(Object.entries({ a: "alpha", b: "beta", m: "milestone" }));
const PADDING: Token = { nested: true, value: "" };
const NUMBERS_AND_SUFFIX = /^(\d[\d.]*?)([.-][a-z].*)?$/i;
const PRERELEASE = /^[.-](?:alpha|beta|milestone|snapshot|[cr]{2}|[abm]\d)/i;
const FLAVOUR = /^-(?:jre|android)$/;

/** The version order specification of Maven's POM reference. `LATEST`, `1.+` and `[1,2)` are not versions. */
export const maven: Ordering = {
  ...orderingOf({
    valid: /^(?=\D*\d)[\w.+~-]*[\w.-]$/,
    keyOf: tokensOf,
    compare: (a, b) => compareLists(a, b, compareTokens, PADDING),
  }),
  spelledLike,
  // Jetty's 9.4.53 is published as 9.4.53.v20231009, and Maven finds it under no other name.
  mayLackSuffix: (current, fix) => releaseSuffixOf(current) !== "" && /^[\d.]+$/.test(fix),
};

/** A series keeps its `.Final` or `.RELEASE`, and a project keeps its flavour of Guava. */
function spelledLike(current: string, fix: string): string {
  const own = releaseSuffixOf(current);
  const [, numbers, suffix] = NUMBERS_AND_SUFFIX.exec(fix) ?? [];
  if (numbers === undefined) return fix;
  if (suffix !== undefined) return FLAVOUR.test(own) && FLAVOUR.test(suffix) ? numbers + own : fix;
  return !/\d/.test(own) && seriesOf(current) === seriesOf(fix) ? fix + own : fix;
}

function releaseSuffixOf(version: string): string {
  const suffix = NUMBERS_AND_SUFFIX.exec(version)?.[2] ?? "";
  return PRERELEASE.test(suffix) ? "" : suffix;
}

function tokensOf(version: string): Token[] {
  const tokens: Token[] = [];
  const trim = (): void => dropTrailing(tokens, ({ value }) => value === 0n || value === "");
  for (const match of version.toLowerCase().matchAll(/([.-]?)(\d+|[^\d.-]+|(?=[.-]))/g)) {
    const [whole, separator, text = ""] = match;
    const nested = match.index > 0 && separator !== ".";
    const beforeNumber = /\d/.test(version.charAt(match.index + whole.length));
    const word = (beforeNumber ? BEFORE_A_NUMBER.get(text) : undefined) ?? SYNONYMS.get(text);
    if (nested) trim();
    tokens.push({ nested, value: word ?? partOf(text || "0") });
  }
  trim();
  return tokens;
}

function compareTokens(a: Token, b: Token): number {
  if (a === PADDING && b.value === 0n) return 0;
  if (b === PADDING && a.value === 0n) return 0;
  if (typeof a.value === "string" && typeof b.value === "string") {
    const [left, right] = [rankOf(a.value), rankOf(b.value)];
    // On one side of the release, the separator counts first: `1.RC2` is older than `1-RC1`.
    const separators = Math.sign(left) === Math.sign(right) && left !== 0 ? Number(a.nested) - Number(b.nested) : 0;
    return separators || left - right || compareText(a.value, b.value);
  }
  if (typeof a.value !== typeof b.value || a.nested === b.nested) return compareParts(a.value, b.value, "words");
  return a.nested ? -1 : 1;
}

/** Negative for a prerelease. */
function rankOf(qualifier: string): number {
  const rank = QUALIFIERS.indexOf(qualifier);
  return (rank < 0 ? QUALIFIERS.length : rank) - QUALIFIERS.indexOf("");
}
