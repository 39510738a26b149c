import { resolve } from "node:path";
import * as core from "@actions/core";
import { toTreePath } from "../files/paths.ts";
import { splitList } from "../model/choices.ts";
import type { Variables } from "../network/environment.ts";
import type { ScanOptions } from "../operations/options.ts";
import { choiceInput, flagInput, linesInput, textInput } from "./input-values.ts";
import type { Annotation } from "./log.ts";
import { readVulnCheckInputs } from "./vulncheck-inputs.ts";

/** The step's inputs. One that was not given stays undefined in `scan`, so that the config file decides. */
export interface Inputs {
  readonly scan: ScanOptions;
  /** A path, or `owner/repo/path@ref`. */
  readonly policy: string | undefined;
  readonly githubToken: string | undefined;
  readonly failsIncomplete: boolean;
  readonly comment: boolean;
  readonly issues: boolean;
  readonly sarifFile: string;
  readonly uploadSarif: boolean;
  /** Undefined for a scan of the whole repository that names none. */
  readonly category: string | undefined;
  /** The workflow named the category. */
  readonly hasOwnCategory: boolean;
  readonly notes: readonly Annotation[];
}

/** Comes before anything that could print one. */
export function maskSecrets(variables: Variables): void {
  const secrets = [textInput("token"), textInput("github-token"), variables.VULNCHECK_API_TOKEN, variables.VC_TOKEN];
  for (const secret of new Set(secrets.map((value) => value?.trim()))) if (secret) core.setSecret(secret);
}

export function sarifFileInput(): string {
  return textInput("sarif-file") ?? "exploit-gate.sarif";
}

export function readInputs(variables: Variables, workspace: string): Inputs {
  const failOn = listInput("fail-on");
  const onlyNew = flagInput("only-new") ?? true;
  const moved = readVulnCheckInputs(failOn?.includes("any") === true && !onlyNew);
  const paths = linesInput("path") ?? moved.paths;
  const image = linesInput("image");
  const token = textInput("token");
  const timeout = textInput("timeout");
  return {
    scan: {
      paths,
      image,
      platform: textInput("platform"),
      failOn,
      onlyNew,
      baseline: textInput("baseline"),
      allowEmpty: flagInput("allow-empty"),
      alsoFailOn: moved.alsoFailOn,
      policyFrom: choiceInput("policy-from", ["base", "head"]),
      source: listInput("source"),
      db: textInput("db"),
      maxDbAge: textInput("max-db-age"),
      config: textInput("config"),
      scope: textInput("scope"),
      resolve: textInput("resolve"),
      exclude: linesInput("exclude"),
      vex: linesInput("vex"),
      timeout: timeout === undefined ? undefined : Number(timeout),
      env: token ? { ...variables, VULNCHECK_API_TOKEN: token } : variables,
    },
    policy: textInput("policy"),
    githubToken: textInput("github-token"),
    failsIncomplete: choiceInput("on-incomplete", ["fail", "warn"]) !== "warn",
    comment: flagInput("comment") ?? moved.comment,
    issues: flagInput("issues") ?? false,
    sarifFile: sarifFileInput(),
    uploadSarif: flagInput("upload-sarif") ?? true,
    category: textInput("category") ?? categoryOf(workspace, paths, image),
    hasOwnCategory: textInput("category") !== undefined,
    notes: moved.notes,
  };
}

/** Jobs that scan different paths must not overwrite each other's comment or close each other's alerts. */
function categoryOf(
  workspace: string,
  paths: readonly string[] = [],
  images: readonly string[] = [],
): string | undefined {
  const names = paths.map((path) => toTreePath(workspace, resolve(workspace, path)));
  // A tag changes with every build, and the alerts of one must carry over to the next.
  const repositories = images.map((image) => image.replace(/@.*/s, "").replace(/:[^/:]*$/, ""));
  return [...names, ...repositories].filter(Boolean).sort().join(",") || undefined;
}

/** Also takes the config file's spelling, `[a, "b"]`, which a workflow can only pass as text. */
function listInput(name: string): string[] | undefined {
  const list = textInput(name);
  return list === undefined ? undefined : splitList(list.replace(/^\[|\]$|["']/g, ""));
}
