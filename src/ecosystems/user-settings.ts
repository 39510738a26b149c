import { formatPlace } from "../model/diagnostic.ts";
import { GateError } from "../model/errors.ts";
import type { Machine } from "./registry.ts";

/**
 * Those of a package manager's settings files that hold something, in order. A broken one is an error, since going on
 * without it could send to the public registry the names that were meant for a mirror.
 */
export async function readUserSettings<Settings>(
  machine: Machine,
  paths: readonly string[],
  parse: (text: string) => Settings,
): Promise<Settings[]> {
  const texts = await Promise.all(paths.map((path) => machine.readText(path)));
  return paths.flatMap((file, index) => {
    const text = texts[index];
    try {
      return text?.trim() ? [parse(text)] : [];
    } catch (cause) {
      // The parser's own words may quote a password.
      const place = formatPlace({ file, line: cause instanceof GateError ? cause.line : undefined });
      throw new GateError("invalid-syntax", `Your registry settings can't be read: mend ${place}.`, { cause });
    }
  });
}
