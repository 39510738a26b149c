import { formatPlace } from "../../model/diagnostic.ts";
import type { Report } from "../../model/report.ts";
import type { Violation } from "../../model/violation.ts";
import { packageLabel, violationsWith } from "../wording.ts";
import type { Page, Style, StyledText } from "./page.ts";

const STYLES: Record<Violation["status"], Style> = { blocking: "red", allowed: "yellow", waived: "bold" };

export function writeViolations(page: Page, report: Report, status: Violation["status"]): void {
  const { title, groups } = violationsWith(report.violations, status);
  page.list([title, STYLES[status]], groups, 5, ({ rule, packages, message }) => {
    page.some(2, packages, 3, (owner) => {
      const place: StyledText = [formatPlace(owner), "dim"];
      page.paragraph(2, [[packageLabel(owner), "bold"], place], 2);
    });
    page.paragraph(4, [[`${rule}:`, STYLES[status]], message]);
  });
}
