import { createHash } from "node:crypto";
import * as v from "valibot";
import { PACKAGE_TYPES, packageKey } from "../../ecosystems/package-types.ts";
import { folderOf } from "../../files/paths.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import { parseJson } from "../../model/json.ts";
import type { Report } from "../../model/report.ts";
import { TOOL_NAME } from "../../model/tool.ts";
import type { Violation } from "../../model/violation.ts";
import { wouldBlock } from "../../reports/groups.ts";

/** One blocked package, at whichever versions and in whichever files. */
export interface Alarm {
  readonly findings: readonly Finding[];
  readonly violations: readonly Violation[];
  readonly memo: Memo;
}

/** What an issue remembers, in a comment on its first line. */
const MemoSchema = v.object({
  category: v.string(),
  type: v.string(),
  name: v.string(),
  folders: v.array(v.string()),
  /** A hash for each flaw and each piece of evidence that has been told. */
  signs: v.array(v.string()),
  /** Changes when the text should. */
  digest: v.string(),
});
export type Memo = v.InferOutput<typeof MemoSchema>;

const MARKER = new RegExp(`^<!-- ${TOOL_NAME}-alarm ([\\w+/=]+) -->`);
/** These keep the marker within a third of what an issue can hold. The worst come first. */
const MAX_SIGNS = 1000;
const MAX_FOLDER_BYTES = 4000;

/** Worst first. What only a baseline excuses is still there, so it keeps its issue and opens none. */
export function alarmsOf(report: Report, category: string): { blocked: Alarm[]; lingering: Set<string> } {
  const findings = blockingByPackage(report.findings);
  const violations = blockingByPackage(report.violations);
  const advice = groupBy(report.fixes, ({ name }) => name);
  const blocked = unique([...findings.keys(), ...violations.keys()]).flatMap((key): Alarm | [] => {
    const own = { findings: findings.get(key) ?? [], violations: violations.get(key) ?? [] };
    const all = [...own.findings, ...own.violations];
    if (!all[0]) return [];
    const { type, name } = all[0].package;
    const folders = unique(all.map((one) => folderOf(one.package.project ?? one.package.file)));
    const signs = unique(all.flatMap(signsOf)).slice(0, MAX_SIGNS);
    const places = all.map(({ package: { purl, file } }) => [purl, file]);
    const digest = hashOf([signs, places, advice.get(name)?.map((fix) => fix.advice)]);
    const fits = Buffer.byteLength(JSON.stringify(folders)) <= MAX_FOLDER_BYTES;
    return { ...own, memo: { category, type, name, folders: fits ? folders : [], signs, digest } };
  });
  const excused = report.findings.filter(wouldBlock);
  return { blocked, lingering: new Set(excused.map((one) => packageKey(one.package))) };
}

function blockingByPackage<One extends Finding | Violation>(all: readonly One[]): Map<string, One[]> {
  const blocking = all.filter(({ status }) => status === "blocking");
  return groupBy(blocking, (one) => packageKey(one.package));
}

export function signsOf(one: Finding | Violation): string[] {
  if ("rule" in one) return [hashOf(one.rule)];
  const facts = (["malicious", "kev", "exploited", "ransomware"] as const).filter((fact) => one[fact]);
  const code = { weaponized: ["weaponized", "poc"], poc: ["poc"], none: [], unknown: [] }[one.maturity];
  return ["", ...facts, ...code].map((fact) => hashOf([one.id, fact]));
}

/** Nothing that was told is forgotten, so that a feed's outage and return is no news. */
export function markerOf(memo: Memo, earlier?: Memo): string {
  const signs = unique([...memo.signs, ...(earlier?.signs ?? [])]).slice(0, MAX_SIGNS);
  return `<!-- ${TOOL_NAME}-alarm ${Buffer.from(JSON.stringify({ ...memo, signs })).toString("base64")} -->`;
}

export function memoIn(body: string): Memo | undefined {
  const result = v.safeParse(MemoSchema, parseJson(Buffer.from(MARKER.exec(body)?.[1] ?? "", "base64")));
  return result.success ? result.output : undefined;
}

/** The package may only have gone out of sight: it is unchecked, or gone from a project that was seen in part. */
export function mayBeUnseen(memo: Memo, { unchecked, projects, packages }: Report): boolean {
  const isIt = (name: string): boolean => packageKey({ type: memo.type, name }) === packageKey(memo);
  if (unchecked.some(({ name }) => isIt(name))) return true;
  const listedIn = new Set(
    packages.filter((one) => packageKey(one) === packageKey(memo)).map((one) => one.project ?? one.file),
  );
  return projects.some(
    ({ coverage, ecosystem, files }) =>
      coverage !== "complete" &&
      (ecosystem === memo.type || !PACKAGE_TYPES.has(ecosystem)) &&
      (memo.folders.length === 0 || files.some((file) => memo.folders.includes(folderOf(file)))) &&
      (coverage === "none" || !files.some((file) => listedIn.has(file))),
  );
}

function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 8);
}
