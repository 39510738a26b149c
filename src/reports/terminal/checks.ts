import type { Check, CheckStatus } from "../../model/check.ts";
import type { RenderOptions } from "../formats.ts";
import { Page, type Style } from "./page.ts";

const GROUPS: readonly (readonly [status: CheckStatus, heading: string, style: Style])[] = [
  ["error", "In the way of a scan", "red"],
  ["warning", "Worth knowing", "yellow"],
  ["ok", "In order", "green"],
  ["skipped", "Not set up", "dim"],
];

/** What `doctor` found. */
export function renderChecks(
  { ready, sources, checks }: { ready: boolean; sources: readonly string[]; checks: readonly Check[] },
  options: RenderOptions,
): string {
  const page = new Page(options);
  page.paragraph(0, [
    ready ? ["READY", "bold", "green"] : ["NOT READY", "bold", "red"],
    `A scan with the ${sources.join(" and ")} source ${ready ? "would work" : "would be incomplete"}.`,
  ]);
  for (const [status, heading, style] of GROUPS) {
    const group = checks.filter((check) => check.status === status);
    if (group.length > 0) page.heading(heading, style);
    for (const { label, message } of group) page.paragraph(2, [[`${label}:`, "bold"], message], 2);
  }
  return page.toString();
}
