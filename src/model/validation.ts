import * as v from "valibot";

/** Checks outside data. `fail` gets the first problem, such as `data.0.purl: Invalid type…`, and makes the error. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  fail: (problem: string) => Error,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  const message = issue.message.slice(0, 200);
  throw fail(path ? `${path}: ${message}` : message);
}
