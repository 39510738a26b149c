import { readLimited, type WorkspaceOptions } from "../files/workspace.ts";
import { GateError, UsageError } from "../model/errors.ts";
import type { CliContext } from "./context.ts";

/** The paths of a command, with standard input read if one of them is `-`. */
export async function workspaceOptions(paths: readonly string[], { cwd }: CliContext): Promise<WorkspaceOptions> {
  return paths.includes("-") ? { paths, cwd, input: await readInput() } : { paths, cwd };
}

export async function readInput(): Promise<Uint8Array> {
  if (process.stdin.isTTY)
    throw new UsageError("no-input", "The argument - reads standard input, and nothing is piped in.");
  try {
    return await readLimited(process.stdin);
  } catch (error) {
    throw error instanceof GateError ? new GateError(error.code, error.message, { file: "stdin" }) : error;
  }
}
