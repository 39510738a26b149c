import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as v from "valibot";
import { GateError, UsageError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import { validate } from "../model/validation.ts";
import type { Variables } from "../network/environment.ts";
import { ObjectId, Revision } from "./github/schemas.ts";

export interface PullRequest {
  readonly number: number;
  readonly head: string;
}

/** A pull request, with the base that its payload names, or a merge queue's group. */
export type Proposal =
  { readonly pull: PullRequest; readonly base: string } | { readonly pull?: undefined; readonly branch: string };

/** What the runner says about this run. */
export interface Job {
  readonly event: string;
  /** `owner/name` */
  readonly repository: string;
  readonly commit: string;
  readonly ref: string;
  readonly proposal: Proposal | undefined;
  /** The run is for that branch itself, not for a change to it. */
  readonly isOnDefaultBranch: boolean;
  readonly apiUrl: string;
  readonly repositoryUrl: string;
  readonly runUrl: string | undefined;
  readonly workspace: string;
  readonly tempFolder: string;
}

/** These run on a pull request's merge commit. */
const PULL_EVENTS = ["pull_request", "pull_request_review", "pull_request_review_comment"];

const Url = v.pipe(
  v.string(),
  v.url(),
  v.transform((url) => url.replace(/\/$/, "")),
);

const RunnerVariables = v.object({
  GITHUB_EVENT_NAME: v.string(),
  GITHUB_REPOSITORY: v.pipe(v.string(), v.regex(/^[\w.-]+\/[\w.-]+$/)),
  GITHUB_SHA: ObjectId,
  GITHUB_REF: v.optional(v.string(), ""),
  GITHUB_API_URL: v.optional(Url, "https://api.github.com"),
  GITHUB_SERVER_URL: v.optional(Url, "https://github.com"),
});

const PullEvent = v.object({
  pull_request: v.object({ number: v.pipe(v.number(), v.safeInteger()), base: Revision, head: Revision }),
});

const MergeGroupEvent = v.object({ merge_group: v.object({ base_ref: v.string() }) });

const AnyEvent = v.object({ repository: v.nullish(v.object({ default_branch: v.nullish(v.string()) })) });

export function readJob(variables: Variables): Job {
  const runner = validate(
    RunnerVariables,
    { ...variables },
    (problem) => new GateError("not-a-workflow", `This does not look like a GitHub Actions job (${problem}).`),
  );
  const repositoryUrl = `${runner.GITHUB_SERVER_URL}/${runner.GITHUB_REPOSITORY}`;
  return {
    event: runner.GITHUB_EVENT_NAME,
    repository: runner.GITHUB_REPOSITORY,
    commit: runner.GITHUB_SHA,
    ref: runner.GITHUB_REF,
    proposal: proposalOf(runner.GITHUB_EVENT_NAME, variables.GITHUB_EVENT_PATH),
    isOnDefaultBranch: isOnDefaultBranch(runner.GITHUB_EVENT_NAME, runner.GITHUB_REF, variables.GITHUB_EVENT_PATH),
    apiUrl: runner.GITHUB_API_URL,
    repositoryUrl,
    runUrl: variables.GITHUB_RUN_ID && `${repositoryUrl}/actions/runs/${variables.GITHUB_RUN_ID}`,
    workspace: variables.GITHUB_WORKSPACE || process.cwd(),
    tempFolder: variables.RUNNER_TEMP || tmpdir(),
  };
}

function proposalOf(event: string, payloadFile: string | undefined): Proposal | undefined {
  if (event === "pull_request_target") {
    throw new UsageError(
      "unsupported-event",
      "exploit-gate refuses pull_request_target: its checkout holds none of the pull request, so the scan would pass the wrong files. Use `on: pull_request`, which needs no secrets and works for forks.",
    );
  }
  if (event === "merge_group") {
    return { branch: readPayload(MergeGroupEvent, payloadFile).merge_group.base_ref.replace(/^refs\/heads\//, "") };
  }
  if (!PULL_EVENTS.includes(event)) return undefined;
  const { number, base, head } = readPayload(PullEvent, payloadFile).pull_request;
  return { base: base.sha, pull: { number, head: head.sha } };
}

function isOnDefaultBranch(event: string, ref: string, payloadFile: string | undefined): boolean {
  if (event === "schedule") return true;
  // The ref of a merged pull request's run is the branch that it went into.
  if (PULL_EVENTS.includes(event) || !payloadFile) return false;
  return ref === `refs/heads/${readPayload(AnyEvent, payloadFile).repository?.default_branch ?? ""}`;
}

function readPayload<Schema extends v.GenericSchema>(schema: Schema, file: string | undefined): v.InferOutput<Schema> {
  const fail = (problem: string): Error =>
    new GateError("invalid-event", `The event's payload is not what GitHub sends (${problem}).`);
  return validate(schema, file && parseJson(readFileSync(file)), fail);
}
