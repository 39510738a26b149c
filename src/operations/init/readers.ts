import { splitList } from "../../model/choices.ts";
import { unique } from "../../model/collections.ts";
import type { Release } from "../../model/package.ts";
import { isSystemType, purlOf } from "../../model/release.ts";
import { type Document, isTable, listOf, type Table, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { readToml } from "../../syntax/toml.ts";
import { readYaml } from "../../syntax/yaml.ts";
import { commentAbove, commentAt, commentOn, linesUnder } from "./comments.ts";
import type { IgnoreFile } from "./ignore-files.ts";

/** One entry of another scanner's file, in that scanner's terms. */
export interface Ignore {
  /** Where it has none, what to call it. */
  readonly id: string;
  readonly line: number;
  readonly reason?: string | undefined;
  readonly expires?: unknown;
  readonly purls?: readonly string[];
  /** Globs, from the file's folder. */
  readonly paths?: readonly string[];
  /** Why no waiver can say the same. One that said more would let through what the other scanner stopped. */
  readonly obstacle?: string | undefined;
}

type Reader = (text: string, packages: readonly Release[]) => Ignore[];

export const READERS: Record<IgnoreFile["format"], Reader> = {
  trivyList,
  trivyYaml,
  osvScanner,
  grype,
  snyk,
  dependencyReview,
};

const NOT_BY_ID = "A waiver is for one advisory, and this names none.";

/** Grype's package types and languages that are not spelled as their PURL types are. */
const GRYPE_TYPES = new Map([
  ["javascript", "npm"],
  ["python", "pypi"],
  ["ruby", "gem"],
  ["java", "maven"],
  ["java-archive", "maven"],
  ["go", "golang"],
  ["go-module", "golang"],
  ["rust", "cargo"],
  ["rust-crate", "cargo"],
  ["dotnet", "nuget"],
  ["php", "composer"],
  ["php-composer", "composer"],
  ["dart", "pub"],
  ["dart-pub", "pub"],
  ["elixir", "hex"],
  ["pod", "cocoapods"],
  ["github-action", "github"],
]);
const GRYPE_KEYS = [
  "vulnerability",
  "reason",
  "package",
  "include-aliases",
  "name",
  "version",
  "type",
  "language",
  "location",
];

function trivyList(text: string): Ignore[] {
  const lines = text.split("\n");
  // A comment speaks for every id below it, up to the next gap or comment.
  let heading: string | undefined;
  return lines.flatMap((line, index) => {
    const [id, ...fields] = line.replace(/#.*/, "").trim().split(/\s+/);
    heading = id ? (commentAbove(lines, index + 1) ?? heading) : undefined;
    const expires = fields.find((field) => field.startsWith("exp:"))?.slice("exp:".length);
    return id ? { id, line: index + 1, reason: commentOn(line) ?? heading, expires } : [];
  });
}

function trivyYaml(text: string): Ignore[] {
  const document = readYaml(text);
  return Object.keys(tableOf(document.value)).flatMap((section) =>
    entriesOf(document, section, text).map(({ entry, line, comment }) => ({
      id: textOf(entry.id) ?? section,
      line,
      reason: textOf(entry.statement) ?? comment,
      expires: entry.expired_at,
      purls: textsOf([entry.purls].flat()),
      paths: textsOf([entry.paths].flat()),
      obstacle: section === "vulnerabilities" ? undefined : `It is among the ${section}, which are not checked here.`,
    })),
  );
}

function osvScanner(text: string): Ignore[] {
  const document = readToml(text);
  const overrides = entriesOf(document, "PackageOverrides", text).filter(
    ({ entry }) => entry.ignore === true || tableOf(entry.vulnerability).ignore === true,
  );
  return [
    ...entriesOf(document, "IgnoredVulns", text).map(({ entry, line, comment }) => ({
      id: textOf(entry.id) ?? "IgnoredVulns",
      line,
      reason: textOf(entry.reason) ?? comment,
      expires: entry.ignoreUntil,
    })),
    ...overrides.map(({ entry, line }) => ({
      id: textOf(entry.name) ?? "PackageOverrides",
      line,
      obstacle: NOT_BY_ID,
    })),
  ];
}

function grype(text: string, packages: readonly Release[]): Ignore[] {
  const document = readYaml(text);
  const ignores = entriesOf(document, "ignore", text).map(({ entry, line, comment }): Ignore => {
    const selector = tableOf(entry.package);
    const id = textOf(entry.vulnerability);
    if (id === undefined) return { id: textOf(selector.name) ?? "A rule", line, obstacle: NOT_BY_ID };
    const [condition] = Object.entries({ ...entry, ...selector }).filter(
      ([key, value]) => value && !GRYPE_KEYS.includes(key),
    );
    if (condition) return { id, line, obstacle: `It depends on ${condition[0]}, which a waiver can't.` };
    const purls = grypePurls(selector, packages);
    if (purls?.length === 0)
      return { id, line, obstacle: "No dependency of this repository is the package that it names." };
    const paths = textsOf([textOf(selector.location)]);
    return { id, line, reason: textOf(entry.reason) ?? comment, purls: purls ?? [], paths };
  });
  return [
    ...ignores,
    ...otherSettings(document, { exclude: "paths under exclude", "vex-documents": "files under vex" }),
  ];
}

/** Undefined when the rule is for any package. Grype names a jar or an OS package without its group or vendor. */
function grypePurls(selector: Table, packages: readonly Release[]): string[] | undefined {
  const [name, version, kind] = [selector.name, selector.version, selector.type || selector.language].map(textOf);
  if (!name && !version && !kind) return undefined;
  const type = kind && (GRYPE_TYPES.get(kind) ?? kind);
  const shortName = (one: Release): string => one.name.replace(isSystemType(one.type) ? /.*\// : /.*:/, "");
  const named = packages.filter(
    (one) => (!type || one.type === type) && name && [one.name, shortName(one)].includes(name),
  );
  const isSpelledOut = type && name && /^(npm|pypi|gem|golang|cargo|nuget)$/.test(type) && /^[\w@./-]+$/.test(name);
  const owners = named.length === 0 && isSpelledOut ? [{ type, name }] : named;
  return unique(owners.map((one) => purlOf(one.type, one.name, version)));
}

function snyk(text: string): Ignore[] {
  const document = readYaml(text);
  const ignored = tableOf(tableOf(document.value).ignore);
  const lines = text.split("\n");
  const ignores = Object.entries(ignored).flatMap(([key, rules]) => {
    const line = document.lineOf(ignored, key);
    const comment = commentAt(lines, line);
    const isOwnId = /^(SNYK-|npm:)/i.test(key);
    const words = [key, comment, JSON.stringify(rules), ...linesUnder(lines, line)].join(" ").toUpperCase();
    const [id = key, ...others] = isOwnId ? unique(words.match(/\bCVE-\d{4}-\d{4,}/g) ?? []) : [];
    return [rules].flat().map((rule) => {
      const [route = "*", details] = Object.entries(tableOf(rule))[0] ?? [];
      // Snyk also reads details that are indented level with their route.
      const { reason, expires, disregardIfFixable } = { ...tableOf(rule), ...tableOf(details) };
      const obstacle = [
        isOwnId && id === key && "Only Snyk knows this id. Waive the CVE that Snyk's page gives for it.",
        others.length > 0 && `It names ${[id, ...others].join(" and ")}. Waive those that it is for.`,
        route !== "*" && `It holds only along ${route}, which a waiver can't.`,
        String(disregardIfFixable) === "true" && "It holds only while there is no fix, which a waiver can't.",
      ].find((one) => one !== false);
      return { id: obstacle ? key : id, line, reason: textOf(reason) ?? comment, expires, obstacle };
    });
  });
  return [...ignores, ...otherSettings(document, { exclude: "paths under exclude" })];
}

/** What hides findings too, and has a key of its own in the config. */
function otherSettings({ value, lineOf }: Document, homes: Readonly<Record<string, string>>): Ignore[] {
  const settings = tableOf(value);
  return Object.entries(homes)
    .filter(([key]) => Object.keys(settings[key] ?? {}).length > 0)
    .map(([key, home]) => ({ id: key, line: lineOf(settings, key), obstacle: `List its ${home} in the config.` }));
}

function dependencyReview(text: string): Ignore[] {
  const document = readYaml(text);
  return reviewOptions(tableOf(document.value), document, text);
}

/** The steps of a workflow that run dependency-review: their own ignores, and the config files that they name. */
export function reviewSteps(text: string): { ignores: Ignore[]; configs: string[] } {
  const document = readYaml(text);
  const inputs = Object.values(tableOf(tableOf(document.value).jobs))
    .flatMap((job) => listOf(tableOf(job).steps).map(tableOf))
    .filter(({ uses }) => textOf(uses)?.startsWith("actions/dependency-review-action@"))
    .map((step) => tableOf(step.with));
  return {
    ignores: inputs.flatMap((options) => reviewOptions(options, document, text)),
    configs: inputs.flatMap((options) => textOf(options["config-file"]) ?? []),
  };
}

function reviewOptions(options: Table, { lineOf }: Document, text: string): Ignore[] {
  const lines = text.split("\n");
  return Object.entries(options).flatMap(([key, value]): Ignore[] => {
    if (/^deny[-_](packages|groups)$/.test(key)) {
      return [{ id: key, line: lineOf(options, key), obstacle: "It is no ignore. List its packages under deny." }];
    }
    if (!/^allow[-_]ghsas$/.test(key)) return [];
    return textsOf([value].flat()).flatMap((item, index) => {
      const line = Array.isArray(value) ? lineOf(value, index) : lineOf(options, key);
      return splitList(item).map((id) => ({ id, line, reason: commentAt(lines, line) }));
    });
  });
}

/** The key is in any case, as osv-scanner takes it. */
function entriesOf(
  { value, lineOf }: Document,
  key: string,
  text: string,
): { entry: Table; line: number; comment: string | undefined }[] {
  const list = listOf(Object.entries(tableOf(value)).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1]);
  const lines = text.split("\n");
  return list.map((entry, index) => {
    const line = lineOf(list, index);
    return { entry: isTable(entry) ? entry : { id: entry }, line, comment: commentAt(lines, line) };
  });
}
