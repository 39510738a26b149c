/** Undefined when the input is not JSON. */
export function parseJson(input: Uint8Array | string): unknown {
  try {
    return JSON.parse(typeof input === "string" ? input : new TextDecoder().decode(input));
  } catch {
    return undefined;
  }
}
