import * as core from "@actions/core";
import { diagnosticFrom, diagnosticSentence } from "../model/diagnostic.ts";
import { actionLogger, annotate } from "./log.ts";
import { runAction } from "./run.ts";

// The step is red until a verdict says otherwise, so that no crash or stall can leave it green.
process.exitCode = 1;
process.once("uncaughtException", (error) => {
  fail(error);
  process.exit();
});

runAction(process.env).then((failed) => {
  process.exitCode = failed ? 1 : 0;
}, fail);

function fail(error: unknown): void {
  process.exitCode = 1;
  const failure = diagnosticFrom(error);
  annotate({ ...failure, message: diagnosticSentence(failure) });
  if (error instanceof Error && error.stack) actionLogger().debug(error.stack);
  core.setOutput("verdict", "incomplete");
}
