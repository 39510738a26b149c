import { uniqueBy } from "../../model/collections.ts";
import type { Unversioned } from "../../model/package.ts";
import { type Document, isTable, listOf, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { excerpt, wrongShape } from "../../syntax/problems.ts";
import { readLenientYaml } from "../../syntax/yaml.ts";
import type { Entry, Parsed, SourceFile, UncheckedEntry } from "../parser.ts";
import { readUse } from "./uses.ts";

const WHAT = "a GitHub workflow";

export function parse(file: SourceFile): Parsed {
  const all = usesIn(file.text);
  if (!all) return { entries: [], unrelated: "it has no jobs and no steps" };
  const lines = file.text.split("\n");
  const entries: Entry[] = [];
  const unchecked: UncheckedEntry[] = [];
  const unversioned: Omit<Unversioned, "file">[] = [];
  for (const { uses, line } of all) {
    const { name, release, traits, reason } = readUse(uses, lines[line - 1] ?? "");
    if (release) entries.push({ release, line, traits });
    else if (name) unversioned.push({ type: "github", name, line });
    if (reason) unchecked.push({ name: excerpt(uses) || "uses", line, reason });
  }
  const roots = entries.map((entry) => ({ to: entry.release?.purl ?? "", scope: "unknown" as const }));
  return { entries, roots, unversioned, unchecked: uniqueBy(unchecked, ({ name }) => name) };
}

/** The `uses:` of a workflow's jobs and steps, and of a composite action's steps. Undefined for any other YAML. */
export function usesIn(text: string): { readonly uses: string; readonly line: number }[] | undefined {
  const { value, lineOf } = readLenientYaml(text);
  if (value === undefined) return [];
  const root = tableOf(value);
  if (root.jobs === undefined && root.runs === undefined && root.on === undefined) return undefined;
  return holdersIn(root, lineOf)
    .filter((holder) => holder.uses !== undefined)
    .map((holder) => ({ uses: textOf(holder.uses)?.trim() ?? "", line: lineOf(holder, "uses") }));
}

/** The jobs and steps: all that may have a `uses`. */
function holdersIn(root: Table, lineOf: Document["lineOf"]): Table[] {
  const table = (container: object, key: string | number, value: unknown): Table => {
    if (isTable(value)) return value;
    throw wrongShape(WHAT, "a job or a step is empty or is not a table", lineOf(container, key));
  };
  const stepsOf = (holder: Table): Table[] => {
    if (holder.steps !== undefined && !Array.isArray(holder.steps)) {
      throw wrongShape(WHAT, '"steps" is not a list', lineOf(holder, "steps"));
    }
    const steps = listOf(holder.steps);
    return steps.map((step, index) => table(steps, index, step));
  };
  if (root.runs !== undefined) return stepsOf(table(root, "runs", root.runs));
  const { jobs } = root;
  if (jobs === "") return [];
  if (!isTable(jobs)) throw wrongShape(WHAT, "it has no jobs", lineOf(root, "jobs"));
  return Object.entries(jobs)
    .map(([id, job]) => table(jobs, id, job))
    .flatMap((job) => [job, ...stepsOf(job)]);
}
