import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { list } from "../../src/operations/list/list.ts";
import { tar } from "./archives.ts";
import { folder } from "./folders.ts";
import { isolatedVariables } from "./process.ts";

export const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

export const blobPath = (digest) => `blobs/${digest.replace(":", "/")}`;

/** Each layer is a map of files, or a tar. Gives an OCI layout's files, and those that `docker save` writes. */
export function image(layers, { pack = gzipSync, config: more = {}, architecture = "amd64" } = {}) {
  const blobs = {};
  const add = (content) => {
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    blobs[blobPath(digestOf(bytes))] = bytes;
    return { digest: digestOf(bytes), size: bytes.length };
  };
  const tars = layers.map((layer) => (Buffer.isBuffer(layer) ? layer : tar(layer)));
  const platform = { os: "linux", architecture };
  const history = tars.map((_, index) => ({ created_by: `RUN step ${index + 1}` }));
  const config = { ...platform, rootfs: { diff_ids: tars.map(digestOf) }, history, ...more };
  const stored = tars.map((layer) => add(pack(layer)));
  const manifest = { ...add({ config: add(config), layers: stored }), platform };
  const Config = `${digestOf(JSON.stringify(config)).slice(7)}.json`;
  const Layers = tars.map((_, index) => `${index}/layer.tar`);
  return {
    blobs,
    manifest,
    layerPaths: stored.map(({ digest }) => blobPath(digest)),
    layout: layoutOf([manifest], blobs),
    saved: {
      ...Object.fromEntries(Layers.map((path, index) => [path, tars[index]])),
      [Config]: JSON.stringify(config),
      "manifest.json": JSON.stringify([{ Config, RepoTags: ["example.com/app:1"], Layers }]),
    },
  };
}

export const layoutOf = (manifests, blobs) => ({
  "oci-layout": "{}",
  "index.json": JSON.stringify({ manifests }),
  ...blobs,
});

/** What `list` gives for a folder of `files`, with each package as `name@version` and each diagnostic's code. */
export async function listed(files, { env = {}, ...options } = {}) {
  const cwd = typeof files === "string" ? files : folder(files);
  const inventory = await list({ cwd, env: isolatedVariables(env), ...options });
  const releases = inventory.packages.map(({ name, version }) => `${name}@${version}`).sort();
  return { ...inventory, releases, codes: inventory.diagnostics.map(({ code }) => code) };
}

export const listedImage = (...layers) => listed(image(layers).layout);
