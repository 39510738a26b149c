import { CommanderError } from "commander";
import { diagnosticSentence } from "../model/diagnostic.ts";
import { GateError, messageOf, UsageError } from "../model/errors.ts";
import { EXIT, processContext } from "./context.ts";
import type { TerminalLogger } from "./logger.ts";
import { createProgram } from "./program.ts";

const EXIT_INTERRUPTED = 130;

export async function run(args: readonly string[]): Promise<void> {
  const context = processContext();
  const { log } = context;
  // Node's own exit code for a crash is 1, which would read as a verdict.
  process.on("uncaughtException", (error) => process.exit(report(error, log)));
  process.on("SIGINT", () => {
    log.clearProgress();
    // A command with a listener of its own, such as `serve`, ends in its own way.
    if (process.listenerCount("SIGINT") === 1) process.exit(EXIT_INTERRUPTED);
  });
  // Work that stalls with nothing left to wait for would otherwise end in Node's exit code 0, a pass.
  const onStall = (): void => {
    process.exitCode = report(new Error("it stalled"), log);
  };
  process.once("beforeExit", onStall);
  try {
    await createProgram(context, args[0]).parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error, log);
  }
  process.off("beforeExit", onStall);
  log.clearProgress();
  // On Windows, Node can crash when it is made to exit just after a request.
  if (process.platform !== "win32") await exitOnceWritten();
}

/** Left to itself, Node first lets V8 finish optimising code that will never run again. */
async function exitOnceWritten(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((done) => stream.write("", done));
  }
  process.exit();
}

function report(error: unknown, log: TerminalLogger): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.pass : EXIT.usage;
  if (error instanceof GateError) {
    log.error(diagnosticSentence(error));
    return error instanceof UsageError ? EXIT.usage : EXIT.incomplete;
  }
  log.error(`The command could not finish: ${messageOf(error)}`);
  if (error instanceof Error) for (const line of error.stack?.split("\n").slice(1) ?? []) log.debug(line);
  return EXIT.incomplete;
}
