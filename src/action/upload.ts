import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { GateError } from "../model/errors.ts";
import type { Report } from "../model/report.ts";
import { MAX_SARIF_RESULTS, renderSarif, type SarifOptions } from "../reports/sarif/log.ts";
import type { CheckedOut } from "./checkout.ts";
import type { GitHubClient } from "./github/client.ts";
import { print } from "./log.ts";

export interface Uploadable {
  readonly sarif: string;
  readonly gzipped: Buffer;
}

const MAX_GZIPPED_BYTES = 10_000_000;
/** Long enough to hear of a rejected file, and short enough not to hold up a merge. */
const PROCESSING_WAITS_MS = [250, 1500, 3000];

/** What such a scan lacks may only have gone unseen, so it closes no alert and no issue. */
export function mayLackFindings({ diagnostics }: Report): boolean {
  return diagnostics.some(({ level, code }) => level === "error" || code === "identify-failed");
}

/** The log as GitHub should get it. One that is too large loses its least urgent findings. */
export function uploadableSarif(report: Report, options: SarifOptions, maxBytes = MAX_GZIPPED_BYTES): Uploadable {
  for (let maxResults = Math.min(report.findings.length + report.violations.length, MAX_SARIF_RESULTS); ; ) {
    const sarif = renderSarif(report, { ...options, maxResults });
    const gzipped = gzipSync(sarif);
    if (gzipped.length <= maxBytes || maxResults === 0) return { sarif, gzipped };
    maxResults = Math.floor(0.9 * maxResults * (maxBytes / gzipped.length));
  }
}

export async function uploadSarif(github: GitHubClient, revision: CheckedOut, { gzipped }: Uploadable): Promise<void> {
  const id = await github.uploadSarif({ ...revision, gzipped });
  for (const wait of PROCESSING_WAITS_MS) {
    await sleep(wait);
    // An upload may be unknown for a moment after it was accepted.
    const processing = await github.sarifProcessing(id).catch(() => undefined);
    if (processing?.processing_status === "complete") return print("Uploaded the results to code scanning.");
    if (processing?.processing_status === "failed") {
      throw new GateError("sarif-rejected", `GitHub could not process the file. ${processing.errors.join(" ")}`);
    }
  }
  print("Uploaded the results to code scanning. GitHub is still processing them.");
}
