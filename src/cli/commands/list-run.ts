import { hasErrors } from "../../model/diagnostic.ts";
import { plural } from "../../model/text.ts";
import { list } from "../../operations/list/list.ts";
import { reportTime } from "../../operations/scan/timestamp.ts";
import { type ListFormat, renderList } from "../../reports/list.ts";
import { type CliContext, EXIT } from "../context.ts";
import { logDiagnostics } from "../diagnostics.ts";
import { workspaceOptions } from "../input.ts";
import type { InventoryFlags } from "../shared-options.ts";

export interface ListFlags extends InventoryFlags {
  readonly format: ListFormat;
}

export async function runList(paths: readonly string[], flags: ListFlags, context: CliContext): Promise<void> {
  const { format } = flags;
  const generatedAt = reportTime(context.variables, new Date());
  const inventory = await list({
    ...flags,
    ...(await workspaceOptions(paths, context)),
    env: context.variables,
    log: context.log,
  });
  if (format !== "table") logDiagnostics(inventory.diagnostics, context.log);
  if (format === "purls" && inventory.unchecked.length > 0) {
    context.log.warn(
      `This format leaves out ${plural(inventory.unchecked.length, "unchecked entry", "unchecked entries")}. The table shows why.`,
    );
  }
  await context.print(await renderList(format, inventory, { ...context.terminal, generatedAt }));
  process.exitCode = hasErrors(inventory.diagnostics) ? EXIT.incomplete : EXIT.pass;
}
