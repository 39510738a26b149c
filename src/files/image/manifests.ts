import { buffer } from "node:stream/consumers";
import * as v from "valibot";
import { unique, uniqueBy } from "../../model/collections.ts";
import { GateError } from "../../model/errors.ts";
import { parseJson } from "../../model/json.ts";
import { MIB } from "../../model/limits.ts";
import { truncate } from "../../model/text.ts";
import { validate } from "../../model/validation.ts";
import { type BlobStore, type Image, notAnImage } from "./image.ts";
import { layerWalker, measured, type StoredLayer, verified } from "./layer.ts";
import { Allowance, archiveLimit, holdsTooMany } from "./limits.ts";

const MAX_DOCUMENT_BYTES = 16 * MIB;
const MAX_LAYERS = 512;
const MAX_IMAGES = 64;
const DEFAULT_PLATFORM = "linux/amd64";

const Digest = v.pipe(v.string(), v.regex(/^(?:sha256:[\da-f]{64}|sha512:[\da-f]{128})$/, "it is no SHA-2 digest"));
const Platform = v.object({
  os: v.nullish(v.string()),
  architecture: v.nullish(v.string()),
  variant: v.nullish(v.string()),
});
const Descriptor = v.object({
  digest: Digest,
  platform: v.nullish(Platform),
  annotations: v.nullish(v.record(v.string(), v.string()), {}),
});
const Index = v.object({ manifests: v.array(Descriptor) });
const Manifest = v.object({ config: Descriptor, layers: v.nullish(v.array(Descriptor), []) });
const Step = v.object({ created_by: v.nullish(v.string()), empty_layer: v.nullish(v.boolean()) });
const Config = v.object({
  ...Platform.entries,
  rootfs: v.object({ diff_ids: v.nullish(v.array(Digest), []) }),
  history: v.fallback(v.array(Step), []),
});
const Saved = v.array(
  v.object({
    Config: v.string(),
    RepoTags: v.nullish(v.array(v.string()), []),
    Layers: v.nullish(v.array(v.string()), []),
  }),
);
type Platform = v.InferOutput<typeof Platform>;
type Config = v.InferOutput<typeof Config>;

/** Where an image's parts are. In a registry, manifests lie apart from the rest. */
export interface Stores {
  readonly blobs: BlobStore;
  readonly manifests?: BlobStore;
  readonly allowance?: Allowance;
}

/** The images of an OCI index or manifest: one for each tag, on the chosen platform. */
export async function ociImages(
  stores: Stores,
  path: string,
  platform: string | undefined,
  digest?: string,
): Promise<Image[]> {
  const { allowance = new Allowance() } = stores;
  let documents = 0;
  async function follow(at: string, expected: string | undefined, tag: string | undefined): Promise<Image[]> {
    if (++documents > MAX_IMAGES) throw holdsTooMany(MAX_IMAGES, "manifests");
    const document = await readDocument(stores.manifests ?? stores.blobs, at, expected);
    if (!("manifests" in Object(document))) {
      const { config, layers } = checked(Manifest, document, "its manifest");
      const read = checked(
        Config,
        await readDocument(stores.blobs, pathOf(config.digest), config.digest),
        "its configuration",
      );
      const stored = layers.map(({ digest: value }) => ({
        path: pathOf(value),
        digest: { value, of: "stored" } as const,
      }));
      return onPlatform([{ platform: read }], platform).map(() => imageOf(stores.blobs, allowance, read, stored, tag));
    }
    // A builder lists its attestations beside the images, under a platform of `unknown`.
    const listed = checked(Index, document, "its index").manifests.filter((one) => one.platform?.os !== "unknown");
    if (listed.length === 0) throw notAnImage("its index lists no image");
    const images: Image[] = [];
    for (const { digest: next, annotations } of uniqueBy(onPlatform(listed, platform), (one) => one.digest)) {
      images.push(...(await follow(pathOf(next), next, annotations["org.opencontainers.image.ref.name"] ?? tag)));
    }
    return images;
  }
  return follow(path, digest, undefined);
}

/** The images that `docker save` lists in its manifest.json. */
export async function savedImages(
  store: BlobStore,
  allowance: Allowance,
  platform: string | undefined,
): Promise<Image[]> {
  const listed = checked(Saved, await readDocument(store, "manifest.json"), "its manifest.json");
  if (listed.length === 0) throw notAnImage("its manifest.json lists no image");
  if (listed.length > MAX_IMAGES) throw holdsTooMany(MAX_IMAGES, "manifests");
  const images: { platform: Config; tag: string | undefined; paths: string[] }[] = [];
  for (const { Config: path, RepoTags, Layers } of listed) {
    const hex = /\b([\da-f]{64})(?:\.json)?$/.exec(path)?.[1];
    const config = checked(Config, await readDocument(store, path, hex && `sha256:${hex}`), "its configuration");
    images.push({ platform: config, tag: RepoTags[0], paths: Layers });
  }
  return (platform ? onPlatform(images, platform) : images).map(({ platform: config, tag, paths }) => {
    const digests = config.rootfs.diff_ids;
    const stored = paths.map((path, index) => ({ path, digest: { value: digests[index] ?? "", of: "tar" } as const }));
    return imageOf(store, allowance, config, stored, tag);
  });
}

function imageOf(
  store: BlobStore,
  allowance: Allowance,
  config: Config,
  stored: readonly Required<StoredLayer>[],
  tag: string | undefined,
): Image {
  if (stored.length > MAX_LAYERS) throw holdsTooMany(MAX_LAYERS, "layers");
  const expected = config.rootfs.diff_ids.length;
  if (stored.length !== expected)
    throw notAnImage(`its configuration has ${expected} layers, and its manifest ${stored.length}`);
  const steps = config.history.filter((step) => !step.empty_layer);
  const baseLayers = countBaseLayers(config);
  const layers = stored.map((layer, index) => {
    const step = steps.length === stored.length ? steps[index]?.created_by : undefined;
    const createdBy = step ? truncate(instructionOf(step.slice(0, 4096)), 200) : null;
    return {
      origin: { digest: layer.digest.value, createdBy, inBaseImage: index < baseLayers },
      walk: layerWalker(store, layer, allowance),
    };
  });
  return { tag, os: config.os ?? undefined, layers };
}

/** No image records its base. But a base ends by setting its command, and more layers follow. */
function countBaseLayers({ history }: Config): number {
  const built = history.slice(0, history.findLastIndex((step) => !step.empty_layer) + 1);
  const end = built.findLastIndex(
    (step) => step.empty_layer && /^(?:CMD|ENTRYPOINT) /.test(instructionOf(step.created_by?.slice(0, 64) ?? "")),
  );
  // Distroless images and their like are assembled with no such steps.
  const assembled = built.findIndex((step) => !/^(?:bazel build|apko)\b/.test(step.created_by ?? ""));
  return Math.max(
    1,
    assembled < 0 ? built.length : assembled,
    built.slice(0, end + 1).filter((step) => !step.empty_layer).length,
  );
}

/** As it was in the Dockerfile. `|2 A=1 B=2` before the shell gives build arguments, which may be secrets. */
function instructionOf(step: string): string {
  const text = step.replace(/\s+/g, " ").replace(/ # buildkit$/, "");
  return text
    .replace(/^(?:RUN )?(?:\|\d+ .*?)?\/bin\/(?:ba)?sh (?:-\w+ (?:pipefail )?)*?-c /, "RUN ")
    .replace(/^(RUN )?\|\d+ .*/, "RUN")
    .replace(/^RUN #\(nop\) /, "");
}

/** With no wish, an only platform will do. */
function onPlatform<Item extends { platform?: Platform | null | undefined }>(
  items: readonly Item[],
  wish: string | undefined,
): readonly Item[] {
  const nameOf = ({ platform }: Item): string =>
    platform?.os && platform.architecture
      ? [platform.os, platform.architecture, platform.variant].filter(Boolean).join("/")
      : "";
  const offered = unique(items.map(nameOf)).filter(Boolean);
  if (offered.length === 0 || (wish === undefined && offered.length === 1)) return items;
  const wanted = wish ?? DEFAULT_PLATFORM;
  const chosen =
    [wanted, wanted.replace(/^(.*\/arm64)\/v8$/, "$1")].find((name) => offered.includes(name)) ??
    offered.find((name) => name.startsWith(`${wanted}/`));
  if (chosen) return items.filter((item) => [chosen, ""].includes(nameOf(item)));
  const message = `It has no image for ${wanted}. Choose one of ${truncate(offered.join(", "), 300)} with --platform.`;
  throw new GateError("no-such-platform", message);
}

function readDocument(store: BlobStore, path: string, digest?: string): Promise<unknown> {
  return store(path, async (chunks) => {
    const limited = measured(chunks, (bytes) => {
      if (bytes > MAX_DOCUMENT_BYTES)
        throw archiveLimit(`has a manifest past the limit of ${MAX_DOCUMENT_BYTES / MIB} MiB`);
    });
    return parseJson(await buffer(digest ? verified(limited, digest) : limited));
  });
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown, what: string): v.InferOutput<Schema> {
  return validate(schema, value, (problem) =>
    notAnImage(`${what} is not ${value === undefined ? "JSON" : `understood (${problem})`}`),
  );
}

function pathOf(digest: string): string {
  return `blobs/${digest.replace(":", "/")}`;
}
