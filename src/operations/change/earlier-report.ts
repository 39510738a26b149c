import { isRepository } from "../../files/repository.ts";
import type { Base } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { UsageError } from "../../model/errors.ts";
import type { Occurrence } from "../../model/finding.ts";
import type { Side } from "../../policy/baseline.ts";
import type { Layout } from "../../policy/lineage.ts";
import { parseReport } from "../../reports/json-reader.ts";
import { namedFile, policySourceOf, readPolicyFile } from "../settings/policy-files.ts";
import { mayBeCommitted } from "./committed.ts";

/** What an earlier JSON report found. A change can't bring its own: a committed one is read from `base`. */
export async function readEarlierReport(
  workspace: DiskWorkspace,
  name: string,
  base: Base | undefined,
): Promise<Side<Layout> & { readonly file: string }> {
  const file = namedFile(workspace, name);
  const committed = base && (await committedPathOf(workspace, name, base));
  const isCommitted = base && committed !== undefined;
  const text = await (isCommitted
    ? readPolicyFile(base.tree, { label: file.label, treePath: committed })
    : readPolicyFile(workspace.tree, file));
  if (text === undefined) {
    const message = isCommitted
      ? "The base lacks this baseline, and the change itself may have added it. Keep one that is downloaded outside the repository."
      : "There is no such baseline. Make one with --output json=FILE.";
    throw new UsageError("invalid-report", message, { file: file.label });
  }
  const { files, projects, findings, unchecked } = parseReport(text, file.label);
  const occurrences = findings.map((finding): Occurrence => ({ flaw: finding, package: finding.package }));
  return {
    file: file.label,
    occurrences,
    inventory: {
      files,
      unchecked,
      packages: occurrences.map((occurrence) => occurrence.package),
      projects: projects.map((project) => ({
        ...project,
        files: [project.path],
        inputs: [],
        faults: [],
        isLocked: true,
      })),
    },
  };
}

/** The path at which the change's commit may hold the named file. Undefined when it is known not to. */
async function committedPathOf(workspace: DiskWorkspace, name: string, base: Base): Promise<string | undefined> {
  const file = namedFile(policySourceOf(workspace, base, base.tree)[0], name);
  const path = "treePath" in file ? (base.checkout === undefined ? file.treePath : undefined) : file.committed?.path;
  if (path === undefined || !base.head) return path;
  // With no `.git`, nothing shows into which folder the commit was unpacked.
  const parts = path.split("/");
  const paths = isRepository(base.checkout ?? workspace.root)
    ? [path]
    : parts.map((_, at) => parts.slice(at).join("/"));
  for (const one of paths) if (await mayBeCommitted(base.head, one).catch(() => true)) return one;
  return undefined;
}
