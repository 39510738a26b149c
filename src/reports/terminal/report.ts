import type { Report } from "../../model/report.ts";
import type { RenderOptions } from "../formats.ts";
import { countsSentence, policySentence, verdictDetail } from "../wording.ts";
import { writeCredits } from "./credits.ts";
import { writeCompleteProjects, writeDiagnostics, writeShortfalls } from "./gaps.ts";
import { Page } from "./page.ts";
import { writePlan, writeWayOut } from "./plan.ts";
import { writeRest } from "./rest.ts";
import { writeVerdict } from "./verdict.ts";
import { writeViolations } from "./violations.ts";

/** Past this the first line has scrolled away, so the verdict is said again at the end. */
const SCREEN_LINES = 40;

export function renderTerminal(report: Report, options: RenderOptions): string {
  const page = new Page(options);
  writeVerdict(page, report.verdict, verdictDetail(report));
  page.paragraph(0, [countsSentence(report)]);
  writePlan(page, report);
  writeViolations(page, report, "blocking");
  const uncheckedBlocks = report.summary.blockingUnchecked > 0;
  if (uncheckedBlocks) writeShortfalls(page, report, true);
  writeWayOut(page, report);
  writeDiagnostics(page, report.diagnostics, "error");
  writeViolations(page, report, "allowed");
  writeRest(page, report);
  writeViolations(page, report, "waived");
  if (!uncheckedBlocks) writeShortfalls(page, report, false);
  writeCompleteProjects(page, report, "Checked");
  writeDiagnostics(page, report.diagnostics, "warning");
  writeFooter(page, report);
  if (page.height > SCREEN_LINES) {
    page.gap();
    writeVerdict(page, report.verdict, verdictDetail(report));
  }
  return page.toString();
}

function writeFooter(page: Page, report: Report): void {
  page.gap();
  page.paragraph(0, [[policySentence(report), "dim"]], 2);
  writeCredits(page, report.sources, report.generatedAt);
}
