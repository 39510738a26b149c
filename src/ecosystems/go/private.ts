import picomatch from "picomatch/posix.js";
import type { Machine } from "../registry.ts";

/** Go's patterns are globs, each for a module path or its first segments. */
export function privateModules({ GOPRIVATE, GONOPROXY, GONOSUMDB }: Machine["variables"]): (name: string) => boolean {
  const patterns = [GOPRIVATE, GONOPROXY, GONOSUMDB]
    .flatMap((list) => list?.split(",") ?? [])
    .map((pattern) => pattern.trim().replace(/\/$/, ""))
    // One that names nothing is how people turn the checksum database off behind a mirror.
    .filter((pattern) => /[^*./]/.test(pattern));
  if (patterns.length === 0) return () => false;
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { nocase: true, nonegate: true },
  );
  return (name) => name !== "stdlib" && matches(name);
}
