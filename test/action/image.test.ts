import { expect, test } from "vitest";
import { runAction } from "../support/action.ts";
import { blobPath, image } from "../support/images.ts";
import { nodeModule } from "../support/installed.ts";
import { packageLock } from "../support/projects.ts";
import { startServer } from "../support/server.ts";
import { adding, FAILED } from "./samples.ts";

test("the input image is pulled once, and judged in place of the repository", async () => {
  const { manifest, blobs } = image([nodeModule("shell-runner@1.0.0")], { architecture: "arm64" });
  const registry = await startServer(({ path }) =>
    path.endsWith("/manifests/1")
      ? { json: { manifests: [manifest] } }
      : { body: blobs[blobPath(path.split("/").at(-1))] },
  );
  const name = `${new URL(registry.url).host}/app:1`;
  const run = await runAction(adding(packageLock(["slow-regex@2.0.0"])), {
    inputs: { image: name, platform: "linux/arm64" },
  });
  expect(run.outcome).toEqual(FAILED);
  expect(run.fileOf("report-file").findings).toMatchObject([{ package: { file: name, layer: { number: 1 } } }]);
  expect(run.summary).toMatch(/Scanned .*app/);
  expect(registry.requests).toHaveLength(4);
});
