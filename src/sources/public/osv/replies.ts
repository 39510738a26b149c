import * as v from "valibot";
import { GateError } from "../../../model/errors.ts";
import { parseJson } from "../../../model/json.ts";
import { truncate } from "../../../model/text.ts";
import { validate } from "../../../model/validation.ts";
import type { HttpResponse } from "../../../network/http/types.ts";

const ErrorBody = v.object({ message: v.string() });
/** 3 is gRPC's INVALID_ARGUMENT. Its other codes, and whatever stands in front of OSV, can give a 400 too. */
const InvalidQuery = v.object({
  code: v.literal(3),
  message: v.pipe(v.string(), v.regex(/\binvalid (?:query|ecosystem|package|purl|version)\b|\bquery at index\b/i)),
});

export function blamesQuery({ status, body }: HttpResponse): boolean {
  return status === 400 && v.is(InvalidQuery, parseJson(body));
}

/** The body of a 200 reply. Anything else throws. */
export function bodyOf<Schema extends v.GenericSchema>(response: HttpResponse, schema: Schema): v.InferOutput<Schema> {
  if (response.status !== 200) {
    const text = errorTextOf(response);
    throw new GateError("osv-unavailable", `OSV answered HTTP ${response.status}${text ? ` (${text})` : ""}.`);
  }
  const json = parseJson(response.body);
  if (json === undefined) throw new GateError("invalid-reply", "OSV's reply is not JSON.");
  return validate(
    schema,
    json,
    (problem) => new GateError("invalid-reply", `OSV's reply has the wrong shape: ${problem}.`),
  );
}

export function errorTextOf(response: HttpResponse): string | undefined {
  const body = parseJson(response.body);
  return v.is(ErrorBody, body) ? truncate(body.message, 300) : undefined;
}
