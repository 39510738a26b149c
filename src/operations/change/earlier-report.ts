import type { Base } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { UsageError } from "../../model/errors.ts";
import type { Occurrence } from "../../model/finding.ts";
import type { Side } from "../../policy/baseline.ts";
import type { Layout } from "../../policy/lineage.ts";
import { parseReport } from "../../reports/json-reader.ts";
import { namedFile, readPolicyFile } from "../settings/policy-files.ts";
import { mayBeCommitted } from "./committed.ts";

/** What an earlier JSON report found. A change can't bring its own: a committed one is read from `base`. */
export async function readEarlierReport(
  workspace: DiskWorkspace,
  name: string,
  base: Base | undefined,
): Promise<Side<Layout> & { readonly file: string }> {
  const file = namedFile(workspace, name);
  // A commit that can't be listed may hold anything.
  const isCommitted =
    base && "treePath" in file && (!base.head || (await mayBeCommitted(base.head, file.treePath).catch(() => true)));
  const text = await readPolicyFile(isCommitted ? base.tree : workspace.tree, file);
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
