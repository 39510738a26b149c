import type * as v from "valibot";
import { GateError, messageOf } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import { validate } from "../model/validation.ts";

export function invalidFeed(problem: string): GateError {
  return new GateError("invalid-feed", problem);
}

/** `name` is that of a file inside the one being read. */
export function checkedJson<Content>(
  schema: v.GenericSchema<unknown, Content>,
  bytes: Uint8Array,
  name?: string,
): Content {
  const json = parseJson(bytes);
  if (json === undefined) throw invalidFeed(`${name ?? "it"} is not JSON`);
  return validate(schema, json, (problem) => invalidFeed(name ? `${name}: ${problem}` : problem));
}

/** Names the file that `read` failed on. A system error, such as a full disk, is not that file's fault. */
export async function reading<Result>(place: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw error;
    const problem = messageOf(error).replace(/\.$/, "");
    throw invalidFeed(`${place} can't be used: ${problem}.`);
  }
}
