import * as core from "@actions/core";
import { diagnosticFrom } from "../model/diagnostic.ts";
import type { Report } from "../model/report.ts";
import type { Variables } from "../network/environment.ts";
import { scan } from "../operations/scan/scan.ts";
import { verdictSentence } from "../reports/wording.ts";
import { openBase } from "./base.ts";
import { type Checkout, findCheckout } from "./checkout.ts";
import { removeStale } from "./files.ts";
import { maskSecrets, readInputs, sarifFileInput } from "./inputs.ts";
import { readJob } from "./job.ts";
import { actionLogger, annotate } from "./log.ts";
import { policyOf } from "./policy.ts";
import { publish, publishFailure } from "./publish.ts";
import { type ActionStep, withGitHub } from "./step.ts";

/** Scans, publishes and sets the outputs. Resolves to whether the step fails; throws when there is no verdict. */
export async function runAction(variables: Variables): Promise<boolean> {
  maskSecrets(variables);
  const job = readJob(variables);
  await removeStale(job, sarifFileInput());
  const step = { job, inputs: readInputs(variables, job.workspace), variables, log: actionLogger() };
  for (const note of step.inputs.notes) annotate(note);
  try {
    const checkout = await findCheckout(job, step.inputs.scan.paths);
    const report = await scanCheckout(step, checkout);
    // A checkout may have no remote, or no git at all.
    const origin = checkout.revision && { repository: job.repository, commit: checkout.revision.commit };
    // One step serves pull requests and nightly runs, and the event decides whether there is a base.
    const diagnostics = report.diagnostics.filter(({ code }) => code !== "rule-needs-base");
    return await conclude(step, { ...report, ...origin, diagnostics }, checkout);
  } catch (error) {
    await publishFailure(step, diagnosticFrom(error));
    throw error;
  }
}

function scanCheckout(step: ActionStep, checkout: Checkout): Promise<Report> {
  const { job, inputs, log } = step;
  const options = {
    ...inputs.scan,
    paths: inputs.scan.image ? inputs.scan.paths : checkout.paths,
    policy: policyOf(step),
    cwd: job.workspace,
    pathsFromRoot: true,
    log,
  };
  const { proposal } = job;
  if (!proposal || (!options.onlyNew && options.policyFrom === "head")) return scan(options);
  return withGitHub(step, (github) => scan({ ...options, base: () => openBase(github, job, proposal, checkout) }));
}

async function conclude(step: ActionStep, report: Report, { revision }: Checkout): Promise<boolean> {
  const { verdict, summary } = report;
  const fails = verdict === "fail" || (verdict === "incomplete" && step.inputs.failsIncomplete);
  const outputs = {
    ...(await publish(step, report, { revision, fails })),
    "blocking-count": summary.blocking,
    "finding-count": summary.findings,
    "scan-count": summary.findings,
    verdict,
  };
  for (const [name, value] of Object.entries(outputs)) if (value !== undefined) core.setOutput(name, value);
  if (verdict !== "pass") annotate({ level: fails ? "error" : "warning", message: verdictSentence(report) });
  return fails;
}
