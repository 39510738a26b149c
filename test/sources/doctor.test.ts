import { expect, test } from "vitest";
import { DAY_MS } from "../../src/model/time.ts";
import { providerNamed } from "../../src/sources/providers.ts";
import { startMirror, startOsv } from "../support/feeds.ts";
import { servedDatabase, startServe } from "../support/serve.ts";
import { runtimeFor } from "./vulncheck/support.ts";

test.each(["public", "offline", "vulncheck"])("the %s source's checks tell of small and old feeds", async (name) => {
  const now = () => new Date("2030-06-01T00:00:00Z");
  const db = await servedDatabase({ now: now() });
  const services = [await startOsv(), await startMirror(), await startServe(db, { now })];
  const runtime = runtimeFor(Object.assign({}, ...services.map(({ env }) => env)), { now });
  const diagnosis = await providerNamed(name).examine({ runtime, database: { folder: db, maxAgeMs: DAY_MS } }, true);
  const said = diagnosis.checks(true).map(({ message }) => message);
  expect(said).toContainEqual(expect.stringMatching(/CISA KEV file holds 1 entry.*CISA KEV is \d+ days old/));
});
