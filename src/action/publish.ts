import * as core from "@actions/core";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Report } from "../model/report.ts";
import { TOOL_NAME } from "../model/tool.ts";
import { render } from "../reports/formats.ts";
import { type MarkdownOptions, renderMarkdown, renderMarkdownFailure } from "../reports/markdown/report.ts";
import { renderSarif } from "../reports/sarif/log.ts";
import { annotationsOf } from "./annotations.ts";
import type { CheckedOut } from "./checkout.ts";
import { COMMENT_BYTES, isNews, postComment } from "./comment.ts";
import { Extras } from "./extras.ts";
import { writeInWorkspace, writeTemporary } from "./files.ts";
import { annotate, print } from "./log.ts";
import { type ActionStep, withGitHub } from "./step.ts";
import { mayLackFindings, uploadableSarif, uploadSarif } from "./upload.ts";

const QUEUE_REFS = "refs/heads/gh-readonly-queue/";
const LOG_WIDTH = 120;
/** A longer listing would only slow the log's page down. */
const MAX_LOGGED_FINDINGS = 2000;

/** Shows the report in every place that it belongs. Gives the outputs that name files. */
export async function publish(
  step: ActionStep,
  report: Report,
  { revision, fails }: { readonly revision: CheckedOut | undefined; readonly fails: boolean },
): Promise<Record<string, string | undefined>> {
  const { job, inputs } = step;
  const extras = new Extras();
  const filesUrl = revision && `${job.repositoryUrl}/blob/${revision.commit}`;
  const options = { filesUrl, runUrl: job.runUrl, category: inputs.category };

  await extras.attempt({ action: "print the report" }, () => printReport(report, fails));
  await summarize(extras, () => renderMarkdown(report, options));
  const [reportFile, sarifFile, uploadFile] = await Promise.all([
    extras.attempt({ action: "write the JSON report" }, async () =>
      writeTemporary(job, "report.json", await render("json", report)),
    ),
    saveSarif(step, extras, report),
    sendToCodeScanning(step, extras, report, revision),
    comment(step, extras, isNews(report), () => renderMarkdown(report, { ...options, maxBytes: COMMENT_BYTES })),
    raiseAlarm(step, extras, report, options),
  ]);
  extras.tellDenied();
  return { "report-file": reportFile, "sarif-file": sarifFile, "sarif-upload-file": uploadFile };
}

/** A comment from an earlier run must not go on showing a verdict that no longer holds. */
export async function publishFailure(step: ActionStep, failure: Diagnostic): Promise<void> {
  const extras = new Extras();
  const options = { runUrl: step.job.runUrl, category: step.inputs.category };
  const markdown = (): string => renderMarkdownFailure(failure, options);
  await summarize(extras, markdown);
  await comment(step, extras, false, markdown);
  extras.tellDenied();
}

async function printReport(report: Report, fails: boolean): Promise<void> {
  const table = (all: boolean): Promise<string> => render("table", report, { width: LOG_WIDTH, all });
  const { findings } = report.summary;
  for (const annotation of annotationsOf(report, fails)) annotate(annotation);
  const brief = await table(false);
  print(brief);
  // A workflow can't pass the flag that a shortened table points to.
  if (brief.includes("--all") && findings > 0 && findings <= MAX_LOGGED_FINDINGS) {
    await core.group("Every finding (--all)", async () => print(await table(true)));
  }
}

async function summarize(extras: Extras, markdown: () => string): Promise<void> {
  await extras.attempt({ action: "write the job summary" }, () => core.summary.addRaw(markdown()).write());
}

async function comment(step: ActionStep, extras: Extras, isNews: boolean, markdown: () => string): Promise<void> {
  const { category, comment: isWanted } = step.inputs;
  const pull = step.job.proposal?.pull;
  if (!pull || !isWanted) return;
  await extras.attempt({ action: "comment on the pull request", permission: "pull-requests: write" }, () =>
    withGitHub(step, (github) => postComment(github, pull, { category, isNews, markdown: markdown() })),
  );
}

async function raiseAlarm(step: ActionStep, extras: Extras, report: Report, options: MarkdownOptions): Promise<void> {
  if (!step.inputs.issues || !step.job.isOnDefaultBranch) return;
  // The scan of another branch would close the default branch's issues.
  if (options.filesUrl === undefined && !step.inputs.hasOwnCategory) {
    return print("No issues are kept: the checkout is not the commit that this run is for. Give it a `category`.");
  }
  await extras.attempt({ action: "keep the issues", permission: "issues: write" }, async () => {
    const { keepIssues } = await import("./alarm/issues.ts");
    await withGitHub(step, (github) => keepIssues(github, report, options));
  });
}

/** When the named path can't be written, a later step still gets our file, not one that the repository put there. */
async function saveSarif({ job, inputs }: ActionStep, extras: Extras, report: Report): Promise<string | undefined> {
  const extra = { action: "write the SARIF file" };
  const sarif = (): string => renderSarif(report, { category: inputs.category });
  return (
    (await extras.attempt(extra, () => writeInWorkspace(job, inputs.sarifFile, sarif()))) ??
    extras.attempt(extra, () => writeTemporary(job, `${TOOL_NAME}.sarif`, sarif()))
  );
}

/** Gives the path of the log that is fit to upload, whether or not this step uploads it. */
async function sendToCodeScanning(
  step: ActionStep,
  extras: Extras,
  report: Report,
  revision: CheckedOut | undefined,
): Promise<string | undefined> {
  const { job, inputs } = step;
  const skip = (reason: string): undefined => {
    if (inputs.uploadSarif) print(`Nothing is uploaded to code scanning: ${reason}.`);
  };
  if (job.ref.startsWith(QUEUE_REFS) || job.event === "merge_group")
    return skip("it shows no alerts for a merge queue");
  if (mayLackFindings(report)) return skip("an unfinished scan would close real alerts");
  const extra = { action: "upload to code scanning", permission: "security-events: write" };
  const upload = job.proposal ? "change" : "branch";
  const log = await extras.attempt(extra, () => uploadableSarif(report, { category: inputs.category, upload }));
  if (!log) return undefined;
  if (!revision) skip("the checkout is not the commit that this run is for");
  else if (inputs.uploadSarif) {
    await extras.attempt(extra, () => withGitHub(step, (github) => uploadSarif(github, revision, log)));
  }
  return extras.attempt({ action: "save the upload" }, () => writeTemporary(job, "upload.sarif", log.sarif));
}
