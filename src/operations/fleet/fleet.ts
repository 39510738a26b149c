import { readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { toTreePath } from "../../files/paths.ts";
import { openWorkspace } from "../../files/workspace.ts";
import { groupBy, uniqueBy } from "../../model/collections.ts";
import { mapBounded } from "../../model/concurrency.ts";
import { diagnosticFrom } from "../../model/diagnostic.ts";
import { blockersOf, type FleetReport, type FleetRepository } from "../../model/fleet.ts";
import { silentLogger } from "../../model/logger.ts";
import type { SourceCredit, Verdict } from "../../model/report.ts";
import { compareText, plural } from "../../model/text.ts";
import { TOOL_NAME, TOOL_VERSION } from "../../model/tool.ts";
import { withRuntime } from "../../network/runtime.ts";
import { DEFAULT_CONDITIONS } from "../../policy/conditions.ts";
import { repositoryOf } from "../../reports/fleet/json.ts";
import type { PolicyReader, ScanOptions } from "../options.ts";
import { checkOptions } from "../scan/checked-options.ts";
import { scanWorkspace } from "../scan/scan.ts";
import { reportTime } from "../scan/timestamp.ts";
import { readOrganisation } from "../settings/organisation.ts";
import { findMembers, type Member } from "./members.ts";
import { type NarrowingQuery, parseQuery } from "./query.ts";
import { SharedSources } from "./shared-sources.ts";
import { type Part, readStoredReport } from "./stored-report.ts";

type SharedOption =
  "cwd" | "source" | "db" | "maxDbAge" | "resolve" | "exclude" | "failOn" | "scope" | "allowEmpty" | "policy";

export interface FleetOptions extends Pick<ScanOptions, SharedOption | "env" | "log" | "timeout" | "cache" | "now"> {
  /** Checkouts, SBOMs, JSON reports of `scan` or `fleet`, or folders of them. Default: `cwd`. */
  readonly paths?: readonly string[] | undefined;
  /** Keeps only the findings that have one of these ids. */
  readonly id?: readonly string[] | undefined;
  /** Keeps only these packages, as PURLs with or without a version, and says where they are. */
  readonly package?: readonly string[] | undefined;
}

/** Enough to hide the services' latency, and few enough to bound the inventories in memory. */
const AT_ONCE = 4;
const EXTRA_SECONDS_EACH = 10;
const WORST_FIRST: readonly Verdict[] = ["fail", "incomplete", "pass"];

/** Judges each repository under its own config, with one set of look-ups. One that is broken is `incomplete`. */
export async function fleet(options: FleetOptions = {}): Promise<FleetReport> {
  const { database, timeout, conditions = [] } = checkOptions(options);
  const query = parseQuery(options.id ?? [], options.package ?? []);
  const cwd = resolve(options.cwd ?? ".");
  const policy = typeof options.policy === "string" ? policyOnDisk(options.policy, cwd) : options.policy;
  const floor = policy && (await readOrganisation(policy)).config;
  const required = {
    failOn: [...(floor ? (floor.conditions ?? DEFAULT_CONDITIONS) : []), ...conditions].map(({ text }) => text),
    policy: policy?.name,
    isScopeAll: options.scope === "all" || (floor !== undefined && floor.scope !== "production"),
  };
  const members = findMembers(options.paths?.length ? options.paths : ["."], cwd, options.log ?? silentLogger);
  const limit = options.timeout ?? timeout + EXTRA_SECONDS_EACH * members.length;
  return withRuntime({ ...options, timeout: limit }, async (runtime) => {
    const generatedAt = reportTime(runtime.variables, runtime.now());
    // One line of progress, which the steps of each scan would drown.
    const log = {
      progress() {},
      warn: (text: string) => runtime.log.warn(text),
      debug: (text: string) => runtime.log.debug(text),
    };
    const shared = new SharedSources({ runtime: { ...runtime, log }, database });
    let done = 0;
    const judge = async (member: Member): Promise<Part> => {
      const work =
        member.kind === "report"
          ? readStoredReport(member, query, required)
          : scanMember(member, { ...options, policy, log }, query, shared);
      const part = await work.catch((error: unknown) => unjudged(member, generatedAt, error));
      runtime.log.progress(`Judged ${++done} of ${plural(members.length, "repository", "repositories")}`);
      return part;
    };
    try {
      // The first goes alone, so that a refused token is met once.
      const parts = [
        ...(await mapBounded(members.slice(0, 1), judge)),
        ...(await mapBounded(members.slice(1), judge, AT_ONCE)),
      ];
      const repositories = query.answer(uniquelyNamed(parts, members, cwd)).sort(worstFirst);
      return {
        schemaVersion: 1,
        tool: { name: TOOL_NAME, version: TOOL_VERSION },
        generatedAt,
        verdict: repositories[0]?.verdict ?? "incomplete",
        query: { ids: query.ids, packages: query.packages },
        sources: mergedCredits(parts.flatMap(({ sources }) => sources)),
        repositories,
      };
    } finally {
      shared.close();
    }
  });
}

function policyOnDisk(name: string, cwd: string): PolicyReader {
  const file = resolve(cwd, name);
  return { name, read: (sibling) => readFile(sibling === undefined ? file : resolve(dirname(file), sibling)) };
}

async function scanMember(
  { name, path, kind }: Member,
  options: FleetOptions,
  query: NarrowingQuery,
  shared: SharedSources,
): Promise<Part> {
  const workspace = await openWorkspace(
    kind === "checkout" ? { cwd: path } : { cwd: dirname(path), paths: [`./${basename(path)}`] },
  );
  const report = await scanWorkspace(workspace, options, undefined, (provider) => shared.open(provider));
  const repository = query.narrow({ ...repositoryOf(name, report), packages: report.packages });
  // A copy, since a name that was cut from a lockfile's text keeps all of that text in memory.
  return structuredClone({ repositories: [repository], sources: report.sources });
}

function unjudged({ name }: Member, generatedAt: string, error: unknown): Part {
  const lists = { projects: [], findings: [], violations: [], fixes: [], unchecked: [] };
  const unknown = { repository: null, commit: null, policy: null, summary: null, packages: null };
  const diagnostics = [diagnosticFrom(error)];
  return {
    repositories: [{ name, verdict: "incomplete", generatedAt, ...unknown, ...lists, diagnostics }],
    sources: [],
  };
}

/** Two of one name are both kept, and told apart by where they came from. */
function uniquelyNamed(parts: readonly Part[], members: readonly Member[], cwd: string): FleetRepository[] {
  const all = parts.flatMap(({ repositories }, index) =>
    repositories.map((one) => ({ one, from: members[index]?.path ?? cwd })),
  );
  return [...groupBy(all, ({ one }) => one.name).values()].flatMap((namesakes) =>
    namesakes.map(({ one, from }) =>
      namesakes.length > 1 ? { ...one, name: `${one.name} (${toTreePath(cwd, from)})` } : one,
    ),
  );
}

function worstFirst(a: FleetRepository, b: FleetRepository): number {
  const hasMalware = ({ findings }: FleetRepository): boolean =>
    findings.some((one) => one.malicious && one.status === "blocking");
  return (
    WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) ||
    Number(hasMalware(b)) - Number(hasMalware(a)) ||
    blockersOf(b) - blockersOf(a) ||
    compareText(a.name, b.name)
  );
}

/** Each source once, as of its oldest data. */
function mergedCredits(credits: readonly SourceCredit[]): SourceCredit[] {
  const oldestFirst = credits.toSorted((a, b) => compareText(a.asOf ?? "~", b.asOf ?? "~"));
  return [...groupBy(oldestFirst, ({ name }) => name)].map(([name, all]) => ({
    name,
    asOf: all[0]?.asOf ?? null,
    datasets: uniqueBy(
      all.flatMap(({ datasets }) => datasets),
      (dataset) => dataset.name,
    ),
  }));
}
