import { PassThrough, pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { asBuffer, type Chunks, peek } from "../bytes.ts";
import { compressionOf, MAGIC_BYTES } from "./magic.ts";

/** Large, so that the thread pool inflates for a good while between two turns of the main thread. */
const INFLATED_CHUNK_BYTES = 2048 * 1024;
const CHUNKS_AHEAD = 4;

/** By its first bytes, since media types are often wrong. */
export async function* decompressed(chunks: Chunks): AsyncGenerator<Buffer> {
  const { start, whole } = await peek(chunks, MAGIC_BYTES);
  const compression = compressionOf(start);
  yield* compression === "gzip" ? gunzipped(whole) : compression === "zstd" ? unzstded(whole) : whole;
}

function gunzipped(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const options = { chunkSize: INFLATED_CHUNK_BYTES, highWaterMark: CHUNKS_AHEAD * INFLATED_CHUNK_BYTES };
  const inflated = pipeline(Readable.from(chunks, { highWaterMark: 1 }), createGunzip(options), () => {});
  // In object mode the chunks that wait are not joined into one, which would copy them.
  return pipeline(inflated, new PassThrough({ objectMode: true, highWaterMark: 1 }), () => {});
}

/** The decoder pulls its input synchronously, at most one chunk a step. So one is always kept ready. */
async function* unzstded(chunks: AsyncIterableIterator<Buffer>): AsyncGenerator<Buffer> {
  const decoder = new (await import("zstddec/stream")).ZSTDDecoder();
  await decoder.init();
  let ready: Buffer | undefined;
  let idleStepsLeft = 0;
  const output = decoder.decodeStreaming(
    (function* () {
      while (ready) {
        const chunk = ready;
        [ready, idleStepsLeft] = [undefined, chunk.length];
        yield chunk;
      }
    })(),
  );
  for (;;) {
    while (!ready?.length) {
      const next = await chunks.next();
      ready = next.done ? undefined : next.value;
      if (next.done) break;
    }
    const step = output.next();
    if (step.done) return;
    // On damaged data it reports nothing and stands still.
    if (step.value.length === 0 && --idleStepsLeft < 0) throw new Error("its zstd data is damaged");
    if (step.value.length > 0) yield asBuffer(step.value);
  }
}
