import { join } from "node:path";
import type { Registries } from "../../ecosystems/registry.ts";
import { originOf } from "../../files/origin.ts";
import { findRepositoryRoot } from "../../files/repository.ts";
import { type DiskWorkspace, openWorkspace } from "../../files/workspace.ts";
import { readInventory } from "../../inventory/inventory.ts";
import type { Report } from "../../model/report.ts";
import { dayOf } from "../../model/time.ts";
import { withRuntime } from "../../network/runtime.ts";
import type { Policy } from "../../policy/policy.ts";
import { type Privacy, privacyOf } from "../../policy/private.ts";
import { chosenProviders } from "../../sources/auto.ts";
import { openSource, type Provider } from "../../sources/provider.ts";
import type { ComparisonRequest } from "../change/change.ts";
import { withImages } from "../images.ts";
import { initHint } from "../init/ignore-files.ts";
import type { ScanOptions } from "../options.ts";
import { openRegistries } from "../registries.ts";
import { headSettings } from "../settings/settings.ts";
import { policyOf, provenanceOf } from "./applied-policy.ts";
import { assess, findingsOf } from "./assess.ts";
import { type CheckedOptions, checkOptions } from "./checked-options.ts";
import { consult, type SourceOpener } from "./consult.ts";
import { type Planning, plansFor } from "./fixes.ts";
import { withIdentified } from "./identify.ts";
import { plainInput, type ScanInput } from "./inputs.ts";
import { withOwnNames } from "./own-names.ts";
import { buildReport } from "./report.ts";
import { applyRules } from "./rules.ts";
import { reportTime } from "./timestamp.ts";

/** Rejects only for wrong options or configuration, with a `UsageError`. Every other failure is in the report. */
export async function scan(options: ScanOptions = {}): Promise<Report> {
  return scanWorkspace(await openWorkspace(options), options);
}

/** @internal */
export async function scanWorkspace(
  onDisk: DiskWorkspace,
  options: ScanOptions,
  planning?: Planning,
  /** Gives sources that outlive the scan. */
  opener?: SourceOpener,
): Promise<Report> {
  const checked = checkOptions(options);
  const workspace = withImages(onDisk, options);
  return withRuntime({ ...options, timeout: checked.timeout }, async (runtime) => {
    const startedAt = runtime.now();
    const generatedAt = reportTime(options.env ?? process.env, startedAt);
    const open = opener ?? ((provider: Provider) => openSource(provider, { runtime, database: checked.database }));
    const sources = await Promise.all(chosenProviders(checked.sources, runtime.environment).map(open));
    try {
      runtime.log.progress("Reading dependency files");
      const mode = checked.resolve ?? (sources.some(({ online }) => online) ? "online" : "local");
      // One set of registries serves the whole scan, and learns of more private names as the files are read.
      let known = privacyOf([]);
      const registries = openRegistries(runtime, mode, () => known);
      const registriesFor = (privacy: Privacy): Registries => {
        known = privacy;
        return registries;
      };
      const read = await readInput(workspace, options, checked, registriesFor);
      const policy = policyOf(checked, read.settings);
      const releases = [...read.inventory.packages, ...(read.compared?.base.packages ?? [])];
      const configured = privacyOf(read.privatePatterns, read.settings.publicPatterns);
      const privacy = await withOwnNames(configured, releases, options.env ?? process.env);
      const input = await withIdentified(read, sources, privacy);
      const found = await consult(input, sources, checked, runtime, privacy, open);
      const assessment = await assess(input, found, await withVexJudge(policy, input), dayOf(startedAt));
      const rules = await applyRules(input, policy, checked, registriesFor(privacy), startedAt);
      const findings = findingsOf(assessment);
      const limits = input.settings.organisation?.config.limits;
      const plans = await plansFor(findings, assessment, privacy, {
        workspace,
        registries,
        limits,
        takes: planning?.takes,
      });
      planning?.receive(plans, mode);
      return buildReport({
        origin: originOf(
          workspace.targets.length > 0 ? findRepositoryRoot(join(workspace.root, workspace.home)) : undefined,
        ),
        provenance: provenanceOf(checked, input.settings),
        hints: input.settings.config || input.policyEdited ? [] : await initHint(workspace, input.inventory),
        workspace,
        input,
        assessment,
        findings,
        rules,
        fixes: plans.map(({ fix }) => fix),
        startedAt,
        generatedAt,
        allowsEmpty: options.allowEmpty ?? false,
      });
    } finally {
      for (const source of sources) source.close?.();
    }
  });
}

async function withVexJudge(policy: Policy, { inventory, base }: ScanInput): Promise<Policy> {
  if (policy.vex.length === 0) return policy;
  const { vexJudge } = await import("../../policy/vex/judge.ts");
  return { ...policy, vexJudge: await vexJudge(policy.vex, inventory, base?.inventory) };
}

async function readInput(
  workspace: DiskWorkspace,
  options: ScanOptions,
  { policyFrom }: CheckedOptions,
  registriesFor: ComparisonRequest["registriesFor"],
): Promise<ScanInput> {
  const { base, baseline, onlyNew } = options;
  // The change's own config is read even where it won't apply, so that it can't be broken unnoticed.
  const own = await headSettings(workspace, options);
  let input: ScanInput;
  if (base === undefined) {
    const registries = registriesFor(privacyOf(own.privatePatterns, own.publicPatterns));
    input = plainInput(await readInventory(workspace, { ...own, registries }), own);
  } else {
    const { readChange } = await import("../change/change.ts");
    input = await readChange({ workspace, options, base, policyFrom, own, registriesFor });
    // With no base to be had, nothing tells whether the change brought the baseline.
    if (!input.base) return input;
  }
  if (baseline === undefined || onlyNew === false) return input;
  const { readEarlierReport } = await import("../change/earlier-report.ts");
  return { ...input, earlier: await readEarlierReport(workspace, baseline, input.base) };
}
