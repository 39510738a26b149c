import picocolors from "picocolors";
import type { FixResult, Repair, RepairStatus } from "../../model/repair.ts";
import { plainLine, plural, someOf } from "../../model/text.ts";
import type { RenderOptions } from "../formats.ts";
import { verdictDetail, waiverLead } from "../wording.ts";
import { writeDiagnostics } from "./gaps.ts";
import { Page, type Style } from "./page.ts";
import { writeVerdict } from "./verdict.ts";

const HEADINGS: readonly (readonly [RepairStatus, string, Style])[] = [
  ["applied", "Fixed", "green"],
  ["planned", "To fix", "green"],
  ["failed", "Tried, and left as it was", "red"],
  ["manual", "To fix by hand", "yellow"],
  ["unfixable", "No fix", "red"],
];

export function renderRepairs(result: FixResult, options: RenderOptions): string {
  const { repairs, changes, report, written, verdict } = result;
  const list = new Page(options);
  for (const [status, heading, style] of HEADINGS) {
    const own = repairs.filter((repair) => repair.status === status);
    if (own.length > 0) list.heading(heading, style);
    for (const repair of own) writeRepair(list, repair, result);
  }
  const end = new Page(options);
  writeDiagnostics(end, report.diagnostics, "error");
  end.gap();
  const lockfiles = changes.filter(({ isLockfile }) => isLockfile).map(({ file }) => file);
  if (written) end.paragraph(0, [`Changed ${plural(changes.length, "file")}.`]);
  else if (repairs.some(({ status }) => status === "planned")) {
    end.paragraph(0, [
      "Nothing was changed. Add --write to make these changes, rewrite their lockfiles and scan again.",
    ]);
  } else end.paragraph(0, [repairs.length > 0 ? "Nothing was changed." : "Nothing to fix."]);
  if (lockfiles.length > 0) end.paragraph(0, [`Install again, to get what is now in ${lockfiles.join(", ")}.`]);
  writeVerdict(end, verdict, verdictDetail(report));
  const diffs = changes.filter(({ isLockfile }) => !isLockfile).map(({ diff }) => painted(diff, options));
  return [list.height > 0 ? list.toString() : [], diffs, end.toString()].flat().join("\n");
}

function writeRepair(page: Page, repair: Repair, { report }: FixResult): void {
  const { name, from, to, file, line, clears, unfixed, summary, reason, advice, edit, command, waiver } = repair;
  const isDone = repair.status === "applied" || repair.status === "planned";
  page.paragraph(
    2,
    [
      [`${name} ${from}`, "bold"],
      [to ? `→ ${to}` : "", "bold", "green"],
      [`${file}:${line}`, "dim"],
    ],
    2,
  );
  page.paragraph(4, [[someOf([...clears, ...unfixed]), "dim"]]);
  if (reason) page.paragraph(4, [[`Not done: ${reason.replace(/\.$/, "")}.`, "yellow"]]);
  page.paragraph(4, [isDone ? (summary ?? "") : advice]);
  if (!isDone && edit) page.verbatim(6, edit);
  if (!isDone && command) page.verbatim(6, `$ ${command}`);
  if (!waiver) return;
  page.paragraph(4, [waiverLead(report)]);
  page.verbatim(0, waiver);
}

/** Tabs stay, so that the diff shows the file's own indentation. */
function painted(diff: string, { color = false }: RenderOptions): string {
  const { red, green, dim } = picocolors.createColors(color);
  const paints: Readonly<Record<string, (text: string) => string>> = { "-": red, "+": green, "@": dim };
  const clean = (line: string): string => line.replace(/\S+/g, plainLine).replace(/[^\S \t]/g, " ");
  return diff.replace(/[^\n]+/g, (line) => paints[line.charAt(0)]?.(clean(line)) ?? clean(line));
}
