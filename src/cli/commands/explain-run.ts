import { CODES, type CodeEntry } from "../../model/codes/table.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import { explain } from "../../operations/explain/explain.ts";
import { jsonText } from "../../reports/json-text.ts";
import { renderExplanation } from "../../reports/terminal/explanation.ts";
import { type CliContext, EXIT } from "../context.ts";
import type { SourceFlags } from "../shared-options.ts";

export interface ExplainFlags extends SourceFlags {
  readonly format: "table" | "json";
  readonly all?: true;
}

export async function runExplain(
  id: string,
  { format, all, ...flags }: ExplainFlags,
  context: CliContext,
): Promise<void> {
  const entry = Object.values(CODES)
    .flatMap((codes) => Object.entries<CodeEntry>(codes))
    .find(([code]) => code === id);
  if (entry) {
    const [meaning, remedy] = entry[1];
    await context.print(format === "json" ? jsonText({ code: id, meaning, remedy }) : `${meaning}\n${remedy}\n`);
    return;
  }
  const { cwd, variables, log, terminal } = context;
  const explanation = await explain(id, { ...flags, cwd, env: variables, log });
  if (hasErrors(explanation.diagnostics)) process.exitCode = EXIT.incomplete;
  await context.print(format === "json" ? jsonText(explanation) : renderExplanation(explanation, { ...terminal, all }));
}
