import { diagnosticSentence } from "../../model/diagnostic.ts";
import { plainLine, plainLines, plural } from "../../model/text.ts";
import { init, UNKNOWN_OWNER, waiversText } from "../../operations/init/init.ts";
import type { CliContext } from "../context.ts";

export async function runInit(uses: string | undefined, context: CliContext): Promise<void> {
  const { workflow, config, waivers, problems } = await init({ cwd: context.cwd, uses, now: new Date() });
  const files = [workflow, config].map(({ path, isWritten }) =>
    isWritten ? `Wrote ${path}` : `Left ${path} as it is, since it exists`,
  );
  const count = plural(waivers.length, "waiver");
  const carried = config.isWritten
    ? `Carried the ignores of other scanners over as ${count}. Review them: one that had no date ends in 90 days.`
    : `To carry the ignores of other scanners over, add ${count} to ${config.path}:\n\n${waiversText(waivers).trimEnd()}`;
  const parts = [
    files.join("\n"),
    waivers.length > 0 && carried,
    problems.map((problem) => plainLine(diagnosticSentence(problem))).join("\n"),
    workflow.isWritten &&
      uses === undefined &&
      `The workflow can't run yet: replace ${UNKNOWN_OWNER} in it with the owner of the Action's repository.`,
    workflow.isWritten && "Next: run exploit-gate scan, commit the new files, and make exploit-gate a required check.",
  ];
  await context.print(`${plainLines(parts.filter(Boolean).join("\n\n"))}\n`);
}
