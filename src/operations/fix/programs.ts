import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, isAbsolute } from "node:path";
import { realPathOf } from "../../files/disk.ts";
import { isInside } from "../../files/paths.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { codeOf, GateError, messageOf } from "../../model/errors.ts";
import { plainLine, truncate } from "../../model/text.ts";
import type { Variables } from "../../network/environment.ts";
import { holdsPackagePrograms, userPath } from "../../network/registry/machine.ts";

const OUR_SECRETS = /^(?:VULNCHECK_|VC_TOKEN$|EXPLOIT_GATE_|(?:GITHUB|GH)_(?:ENTERPRISE_)?TOKEN$|ACTIONS_|INPUT_)/i;
/** A package manager that starts us exports the project's settings under these names. */
const FROM_STARTER = /^(?:npm_(?!config_registry$)|NODE_OPTIONS$)/;
const PLAIN_WORD = /^[\w@./:=+,~!*-]+$/;
const TIMEOUT_MS = 600_000;
const KEPT_OUTPUT = 64_000;
const LONGEST_COMPLAINT = 600;

export interface Launch {
  readonly cwd: string;
  readonly env: Variables;
  readonly signal: AbortSignal | undefined;
}

/** The user's variables, less our tokens and all that leads into the project, such as its own programs. */
export function managerVariables(variables: Variables, { boundaries, cwd }: DiskWorkspace): Variables {
  const isInProject = (path: string): boolean =>
    isAbsolute(path) && boundaries.some((one) => isInside(one, realPathOf(path)));
  // npx also adds the programs of each folder above the one that it starts in.
  const isProjects = (folder: string): boolean =>
    isInProject(folder) ||
    (holdsPackagePrograms(folder) &&
      [cwd, ...boundaries].some((one) => isInside(realPathOf(dirname(dirname(folder))), one)));
  const wasStarted = Boolean(variables.npm_config_user_agent ?? variables.npm_execpath);
  const kept = Object.entries(variables).filter(
    ([name, value = ""]) =>
      !OUR_SECRETS.test(name) &&
      !(wasStarted && FROM_STARTER.test(name)) &&
      name.toUpperCase() !== "PATH" &&
      (name === "HOME" || !isInProject(value)),
  );
  return { ...Object.fromEntries(kept), PATH: userPath(variables, isProjects), NO_COLOR: "1", FORCE_COLOR: "0" };
}

/** What it prints, alone and with its warnings. Throws a `GateError` that quotes its complaint. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { cwd, env, signal }: Launch,
): Promise<{ printed: string; all: string }> {
  const odd = args.find((word) => !PLAIN_WORD.test(word));
  if (odd !== undefined) throw new GateError("manager-unusable", `${program} can't safely be given ${odd}`);
  signal?.throwIfAborted();
  const isWindows = process.platform === "win32";
  // On Windows, package managers are batch files. Elsewhere it leads a group, so that what it starts ends with it.
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    shell: isWindows,
    detached: !isWindows,
  });
  const stop = (): void => end(child, isWindows);
  const timer = setTimeout(stop, TIMEOUT_MS);
  let [printed, all] = ["", ""];
  child.stdout.on("data", (chunk) => (printed = `${printed}${chunk}`.slice(-KEPT_OUTPUT)));
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (all = `${all}${chunk}`.slice(-KEPT_OUTPUT)));
  process.prependListener("exit", stop);
  signal?.addEventListener("abort", stop);
  try {
    await once(child, "close");
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "is not installed" : `can't be started (${messageOf(error)})`;
    throw new GateError("manager-unusable", `${program} ${cause}`);
  } finally {
    clearTimeout(timer);
    process.off("exit", stop);
    signal?.removeEventListener("abort", stop);
  }
  signal?.throwIfAborted();
  if (child.exitCode === 0) return { printed: printed.trim(), all };
  const lines = all.replaceAll(`${cwd}/`, "").split("\n").map(plainLine).filter(Boolean);
  const first = Math.max(
    0,
    lines.findIndex((line) => /\berr(?:or)?\b|ERR_|YN00(?!00)|×|problem/i.test(line)),
  );
  const complaint =
    truncate(lines.slice(first).join(" "), LONGEST_COMPLAINT) || `it ended with ${child.exitCode ?? child.signalCode}`;
  throw new GateError("manager-failed", `${program} failed: ${complaint}`);
}

function end(child: ChildProcess, isAlone: boolean): void {
  try {
    if (child.pid !== undefined) process.kill(isAlone ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
