import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { writeFileAtomically } from "../files/write.ts";
import { messageOf } from "../model/errors.ts";
import { DAY_MS } from "../model/time.ts";
import type { Runtime } from "./runtime.ts";

export interface Cached<Value> {
  readonly value: Value;
  readonly ageMs: number;
}

/** JSON values on disk. Neither call throws: a cache that doesn't work only makes a scan slower. */
export interface Cache<Value> {
  isEmpty(): boolean;
  /** Undefined when the entry is absent, damaged, of another shape, or dated in the future. */
  read(key: string): Cached<Value> | undefined;
  write(key: string, value: Value): Promise<void>;
}

const KEEP_MS = 30 * DAY_MS;
const DIGEST_LENGTH = 64;
const SWEEP_MARK = "last-sweep";

/** `section` is a subfolder of the cache. A key should include the service's URL, so that two services never mix. */
export function openCache<Value>(
  runtime: Pick<Runtime, "environment" | "useCache" | "log" | "now">,
  section: string,
  schema: v.GenericSchema<unknown, Value>,
  keepMs: number = KEEP_MS,
): Cache<Value> {
  if (!runtime.useCache) return { isEmpty: () => true, read: () => undefined, async write() {} };
  const folder = join(runtime.environment.cacheFolder, section);
  const Entry = v.object({ storedAt: v.number(), value: schema });
  let prepared = false;
  return {
    isEmpty: () => !existsSync(folder),
    read(key) {
      const entry = v.safeParse(Entry, readEntry(join(folder, digestOf(key))));
      if (!entry.success) return undefined;
      const ageMs = runtime.now().getTime() - entry.output.storedAt;
      return ageMs < 0 ? undefined : { value: entry.output.value, ageMs };
    },
    async write(key, value) {
      try {
        if (!prepared) prepare(folder, keepMs);
        prepared = true;
        await writeEntry(join(folder, digestOf(key)), { storedAt: runtime.now().getTime(), value });
      } catch (error) {
        runtime.log.debug(`Not cached in ${folder}: ${messageOf(error)}`);
      }
    },
  };
}

function readEntry(file: string): unknown {
  try {
    const bytes = readFileSync(file);
    const body = bytes.subarray(DIGEST_LENGTH);
    return bytes.toString("latin1", 0, DIGEST_LENGTH) === digestOf(body) ? JSON.parse(body.toString()) : undefined;
  } catch {
    return undefined;
  }
}

function writeEntry(file: string, entry: unknown): Promise<void> {
  const body = JSON.stringify(entry);
  return writeFileAtomically(file, digestOf(body) + body);
}

/** Makes the folder and, once a day, drops what nothing has written for `keepMs`. */
function prepare(folder: string, keepMs: number): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const ageOf = (name: string): number =>
    Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (keepMs === Infinity || ageOf(SWEEP_MARK) < DAY_MS) return;
  writeFileSync(join(folder, SWEEP_MARK), "");
  for (const name of readdirSync(folder)) {
    if (/^[0-9a-f]{64}/.test(name) && ageOf(name) > keepMs) rmSync(join(folder, name), { force: true });
  }
}

function digestOf(content: string | Uint8Array): string {
  // Loaded only here, since an offline scan opens caches that are mostly empty.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex");
}
