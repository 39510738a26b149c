import { basename } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { relativeTreePath } from "../../files/paths.ts";
import { type DiskWorkspace, openWorkspace } from "../../files/workspace.ts";
import { append } from "../../model/collections.ts";
import { GateError } from "../../model/errors.ts";
import { silentLogger } from "../../model/logger.ts";
import type { FileChange, FixResult, Repair, RepairStatus } from "../../model/repair.ts";
import type { Report } from "../../model/report.ts";
import { fileKindOf } from "../../remediation/managers.ts";
import type { Plan } from "../../remediation/plan.ts";
import { harmIn, isCleared, versionAfter } from "../../remediation/progress.ts";
import { decodeText } from "../../syntax/decode.ts";
import type { ScanOptions } from "../options.ts";
import { scanWorkspace } from "../scan/scan.ts";
import { compatible, type Trial, withEdits, withLocks } from "./attempt.ts";
import { type Draft, drafted } from "./draft.ts";
import { managerVariables } from "./programs.ts";
import { saveDraft } from "./save.ts";

export interface FixOptions extends ScanOptions {
  /** Makes the changes, which may run the user's package manager. Default: they are only described. */
  readonly write?: boolean | undefined;
  /** Takes every finding that has a fix, not only the blocking ones. */
  readonly all?: boolean | undefined;
  /** Stops it with every file as it was. */
  readonly signal?: AbortSignal | undefined;
}

/** The project with a draft in place. */
interface State {
  readonly draft: Draft;
  readonly report: Report;
  readonly plans: readonly Plan[];
  readonly isOffline: boolean;
}

/**
 * Every change is made and scanned in memory, and those that help are written together at the end. Rejects with a
 * `UsageError` as `scan` does, and with a `GateError` when a file can't be written.
 */
export async function fix(options: FixOptions = {}): Promise<FixResult> {
  const workspace = await openWorkspace(options);
  const first = await survey(workspace, new Map(), options);
  const repairs = new Map<string, Repair>();
  // Why each of a plan's revisions has failed.
  const failures = new Map<string, string[]>();
  const record = ({ plan, revision }: Trial, status: RepairStatus, reason: string | null = null): void => {
    const [earlier] = failures.get(keyOf(plan)) ?? [];
    const summary = [revision.summary, earlier ? `At the first try, ${earlier.replace(/\.$/, "")}.` : [], plan.cautions]
      .flat()
      .join(" ");
    repairs.set(keyOf(plan), { ...plan.fix, status, kind: revision.kind, summary, reason });
  };

  let state = first;
  for (let most = Number.POSITIVE_INFINITY; ; ) {
    const open = state.plans.flatMap((plan) => (repairs.has(keyOf(plan)) ? [] : (stepOf(plan, failures) ?? [])));
    const steps = compatible(open, most);
    const [step] = steps;
    if (!step) break;
    try {
      state = await attempt(workspace, state, steps, steps.length < open.length, options);
      for (const done of steps) record(done, options.write ? "applied" : "planned");
      most *= 2;
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      if (error.code === "manager-unusable") {
        for (const one of open.filter(({ plan }) => plan.project === error.file)) record(one, "manual", error.message);
      } else if (steps.length > 1) most = Math.ceil(steps.length / 2);
      else if (step.revision.fallback) append(failures, keyOf(step.plan), error.message);
      else record(step, "failed", error.message);
    }
  }

  const remaining = new Set(state.plans.map(keyOf));
  for (const plan of [...first.plans, ...state.plans]) {
    // What one change clears along with another needs no change of its own.
    if (!remaining.has(keyOf(plan)) && repairs.get(keyOf(plan))?.reason !== null) {
      repairs.set(keyOf(plan), unplanned(plan, options.write ? "applied" : "planned"));
    } else if (!repairs.has(keyOf(plan))) {
      repairs.set(keyOf(plan), unplanned(plan, plan.fix.action === "none" ? "unfixable" : "manual"));
    }
  }
  const written = options.write === true && state.draft.size > 0;
  const changes = changesIn(workspace, state.draft);
  // An interrupt during synchronous work is heard only on a full turn of the event loop.
  await nextTurn().then(() => nextTurn());
  options.signal?.throwIfAborted();
  if (written) saveDraft(workspace.root, state.draft);
  const { report } = written ? state : first;
  const outcomes = Array.from(repairs.values(), (repair) =>
    repair.status === "applied" ? { ...repair, ...versionAfter(repair, first.report, report) } : repair,
  );
  return { schemaVersion: 1, verdict: report.verdict, written, repairs: outcomes, changes, report };
}

async function survey(workspace: DiskWorkspace, draft: Draft, options: FixOptions): Promise<State> {
  options.signal?.throwIfAborted();
  let planned: Pick<State, "plans" | "isOffline"> = { plans: [], isOffline: false };
  const report = await scanWorkspace({ ...workspace, tree: drafted(workspace.tree, draft) }, options, {
    takes: options.all ? "all" : "blocking",
    receive(plans, mode) {
      planned = { plans: plans.filter((plan) => options.all || plan.fix.blocking), isOffline: mode !== "online" };
    },
  });
  return { draft, report, ...planned };
}

/** Throws a `GateError` that says why the steps are no good. A preview scans again only to plan those that must wait. */
async function attempt(
  workspace: DiskWorkspace,
  state: State,
  steps: readonly Trial[],
  areMore: boolean,
  options: FixOptions,
): Promise<State> {
  const { write, signal, env = process.env, log = silentLogger } = options;
  const setting = { env: managerVariables(env, workspace), signal, name: basename(workspace.root) || "project" };
  const edited = await withEdits(workspace, state.draft, steps);
  const draft = await withLocks(workspace, edited, steps, write ? setting : undefined, log);
  if (!write && !areMore) return { ...state, draft };
  const next = await survey(workspace, draft, options);
  if (!write) return next;
  const harm = await harmIn(state.report, next.report, state.isOffline);
  if (harm) throw new GateError("fix-failed", harm);
  if (steps.every(({ plan }) => isCleared(plan.fix, state.report, next.report))) return next;
  throw new GateError("fix-failed", "the scan after it was no better");
}

function stepOf(plan: Plan, failures: ReadonlyMap<string, readonly string[]>): Trial | undefined {
  let { revision } = plan;
  for (let failed = failures.get(keyOf(plan))?.length ?? 0; failed > 0; failed--) revision = revision?.fallback;
  return revision && { plan, revision };
}

function unplanned(plan: Plan, status: RepairStatus): Repair {
  const summary = status === "applied" || status === "planned" ? "Another change here clears it." : null;
  return { ...plan.fix, status, kind: null, summary, reason: status === "manual" ? whyByHand(plan) : null };
}

function whyByHand({ fix: { action }, format }: Plan): string {
  if (action === "remove") return "no safe release is known, and fix removes no dependency";
  return fileKindOf(format)?.manager
    ? "fix has no safe edit for the way that this version is set"
    : "fix edits manifests and lockfiles, not what is built, copied in or generated";
}

function keyOf({ fix: { purl }, project }: Plan): string {
  return `${purl} ${project}`;
}

function changesIn({ folder }: DiskWorkspace, draft: Draft): FileChange[] {
  return Array.from(draft, ([path, { before, after, isLockfile }]) => {
    const file = relativeTreePath(folder, path);
    const [old, now] = [decodeText(before ?? new Uint8Array()), decodeText(after)];
    const diff = createTwoFilesPatch(before ? `a/${file}` : "/dev/null", `b/${file}`, old, now, undefined, undefined, {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    });
    return { file, diff, isLockfile };
  });
}
