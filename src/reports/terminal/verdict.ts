import type { Verdict } from "../../model/report.ts";
import { VERDICT_LABELS } from "../wording.ts";
import type { Page, Style } from "./page.ts";

export const VERDICT_STYLES: Record<Verdict, Style> = { pass: "green", fail: "red", incomplete: "yellow" };

export function writeVerdict(page: Page, verdict: Verdict, detail: string): void {
  page.paragraph(0, [
    [`${VERDICT_LABELS[verdict]}:`, "bold", VERDICT_STYLES[verdict]],
    [detail, "bold"],
  ]);
}
