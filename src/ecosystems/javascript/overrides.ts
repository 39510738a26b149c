import { isTable, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { type NodeProject, rangesIn } from "./package-json.ts";
import { splitSpecifier, withoutProtocol } from "./specifiers.ts";

/** A package's name, and a range that is empty for any. */
export type Selector = readonly [name: string, range: string];

/** One of npm's or pnpm's overrides, or of Yarn's resolutions. */
export interface Override {
  /** As it is written. */
  readonly key: string;
  readonly name: string;
  /** It replaces only requests that overlap this range, or for Yarn that are spelled so. Empty for all. */
  readonly only: string;
  readonly syntax: "npm" | "yarn" | "pnpm";
  /** What must lie above the request, from the top down. */
  readonly parents: readonly Selector[];
  /** Other packages may lie between the parents and the request. */
  readonly reachesDown: boolean;
  readonly spec: string;
  readonly file: string;
  readonly line: () => number;
}

/** The rules in `table`, which is a part of `source`. `$name` stands for what `root` asks of that name. */
export function overridesIn(syntax: Override["syntax"], table: unknown, source: NodeProject, root: Table): Override[] {
  let ranges: ReturnType<typeof rangesIn> | undefined;
  const specOf = (value: string): string => {
    if (!value.startsWith("$")) return value;
    ranges ??= rangesIn(root);
    return ranges.get(value.slice(1)) ?? "";
  };
  const rulesIn = (holder: Table, above: readonly Selector[]): Override[] =>
    Object.entries(holder).flatMap(([key, value]) => {
      const path = [...above, ...selectorsIn(syntax, key)];
      if (isTable(value)) return syntax === "npm" ? rulesIn(value, path) : [];
      const [[name, only] = ["", ""], spec] = [path.pop(), specOf(textOf(value) ?? "")];
      // To npm, `*` leaves a request as it is.
      if (spec === "" || (spec === "*" && syntax === "npm")) return [];
      const reachesDown = syntax === "npm" || key.includes("/**/");
      const line = (): number => source.lineOf(holder, key);
      return [{ key, name, only, syntax, parents: path, reachesDown, spec, file: source.path, line }];
    });
  return rulesIn(tableOf(table), []);
}

export function isUnconditional({ parents, only }: Override): boolean {
  return parents.length === 0 && only === "";
}

function selectorsIn(syntax: Override["syntax"], key: string): Selector[] {
  if (syntax === "npm") return key === "." ? [] : [splitSpecifier(key)];
  // In `a@>1>b`, only the second `>` divides.
  if (syntax === "pnpm") return key.split(/(?<![ |@])>/).map((part) => splitSpecifier(part.trim()));
  const parts = (key.match(/@[^/]*\/[^/]*|[^/]+/g) ?? []).filter((part) => part !== "**");
  return parts.map(splitSpecifier).map(([name, range]) => [name, withoutProtocol(range)]);
}
