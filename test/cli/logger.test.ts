import { expect, onTestFinished, test, vi } from "vitest";
import { TerminalLogger } from "../../src/cli/logger.ts";

test.each([
  ["a terminal", true],
  ["a log file", false],
])("progress that has not changed is not told again in %s", (_name, isInteractive) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const written = [];
  const log = new TerminalLogger({ write: (text) => written.push(text) }, isInteractive);
  for (const message of ["1 MiB", "1 MiB", "2 MiB"]) {
    vi.advanceTimersByTime(5000);
    log.progress(message);
  }
  expect(written.join("").match(/\d MiB/g)).toEqual(["1 MiB", "2 MiB"]);
});
