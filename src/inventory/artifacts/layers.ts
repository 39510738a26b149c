import { peek } from "../../files/bytes.ts";
import type { Layer, LayerEntry } from "../../files/image/image.ts";
import { archiveLimit, holdsTooMany, MAX_ENTRIES } from "../../files/image/limits.ts";
import { nameOf } from "../../files/paths.ts";
import { groupBy } from "../../model/collections.ts";
import { mapBounded } from "../../model/concurrency.ts";
import { GateError } from "../../model/errors.ts";
import { MIB } from "../../model/limits.ts";
import { plural } from "../../model/text.ts";
import { SharedBudget } from "./budget.ts";
import { type Changes, type FileSystem, type FoundFile, noChanges, noteEntry, stacked } from "./changes.ts";
import { ReadAgain, StreamedFile } from "./file.ts";
import { kindByStart, kindInImage, readAs, TELLING_BYTES } from "./kinds.ts";

const MAX_PATH_LENGTH = 4096;
/** Enough to keep the main thread at work while others inflate. */
const LAYERS_AT_ONCE = 3;
/** No Go binary, and no jar that holds a library, is smaller. */
const SMALLEST_PROGRAM = 512;

/** Reads the layers side by side, and then stacks what they hold. */
export async function readLayers(layers: readonly Layer[]): Promise<FileSystem> {
  const budget = new SharedBudget();
  let total = 0;
  let failure: { readonly error: unknown } | undefined;
  async function read([index, layer]: [number, Layer]): Promise<Changes> {
    let [changes, count] = [noChanges(), 0];
    const visit = (entry: LayerEntry): Promise<void> | undefined => {
      // A long name counts as several, which bounds the memory for all of them.
      const weight = 1 + ((entry.path.length + entry.target.length) >> 8);
      count += weight;
      total += weight;
      if (failure || total > MAX_ENTRIES) throw holdsTooMany(MAX_ENTRIES, "entries");
      checkLength(entry);
      if (!noteEntry(changes, entry)) return undefined;
      const { found } = changes;
      return readFile(entry, index, budget)?.then((file) => {
        if (file) found.set(entry.path, file);
      });
    };
    try {
      if (failure) return changes;
      await layer.walk(() => {
        [changes, total, count] = [noChanges(), total - count, 0];
        return visit;
      }, budget.earn);
    } catch (error) {
      failure ??= { error };
    }
    return changes;
  }
  const all = await mapBounded([...layers.entries()], read, LAYERS_AT_ONCE);
  if (failure) throw failure.error;

  const { files, databases } = stacked(all);
  return { files: await readAgain(layers, files, budget), databases };
}

function checkLength({ path, target }: LayerEntry): void {
  if (Math.max(path.length, target.length) <= MAX_PATH_LENGTH) return;
  throw archiveLimit(`has a path longer than the limit of ${plural(MAX_PATH_LENGTH, "character")}`);
}

/** Undefined, and so not waited for, when neither its name nor its mode makes it worth a look. */
function readFile(entry: LayerEntry, layer: number, budget: SharedBudget): Promise<FoundFile | undefined> | undefined {
  const { path, size, isExecutable } = entry;
  const kind = kindInImage(path);
  if (kind) return readEntry(entry, { path, layer, kind, contents: {} }, budget);
  // `COPY app.jar /app` makes a jar with no telling name, which need not be executable.
  const mayBeProgram = isExecutable ? size >= SMALLEST_PROGRAM : size >= MIB && !nameOf(path).includes(".");
  return mayBeProgram ? readProgram(entry, layer, budget) : undefined;
}

/** Undefined for most files, since their start tells nothing, or they are binaries that name no module. */
async function readProgram(entry: LayerEntry, layer: number, budget: SharedBudget): Promise<FoundFile | undefined> {
  const { start, whole } = await peek(entry.chunks(), TELLING_BYTES);
  const kind = kindByStart(start);
  if (!kind) return undefined;
  const place = { path: entry.path, layer, kind, contents: {} };
  const file = await readEntry({ ...entry, chunks: () => whole }, place, budget);
  return file.error || file.unread || Object.keys(file.contents).length > 0 ? file : undefined;
}

/** A fault is kept for later, since a higher layer may replace the file. One that passes the budget ends the image. */
async function readEntry(entry: LayerEntry, { unread, ...place }: FoundFile, budget: SharedBudget): Promise<FoundFile> {
  try {
    const file = new StreamedFile(place.path, entry.size, entry.chunks, budget, unread?.end);
    return { ...place, contents: await readAs(place.kind, file) };
  } catch (error) {
    if (budget.refusal) throw budget.refusal;
    if (error instanceof GateError) return { ...place, error };
    if (!(error instanceof ReadAgain)) throw error;
    return { ...place, unread: { layer: unread?.layer ?? place.layer, path: entry.path, end: error.end } };
  }
}

async function readAgain(
  layers: readonly Layer[],
  files: readonly FoundFile[],
  budget: SharedBudget,
): Promise<readonly FoundFile[]> {
  const waiting = files.filter(({ unread }) => unread);
  if (waiting.length === 0) return files;
  const read = new Map(files.filter(({ unread }) => !unread).map((file) => [file.path, file]));
  for (const [index, inLayer] of groupBy(waiting, ({ unread }) => unread?.layer ?? -1)) {
    const wanted = groupBy(inLayer, ({ unread }) => unread?.path);
    await layers[index]?.walk(
      () => (entry) => {
        const places = wanted.get(entry.path);
        if (!places?.[0]) return undefined;
        return readEntry(entry, places[0], budget).then((file) => {
          for (const { path, layer } of places) read.set(path, { ...file, path, layer });
        });
      },
      budget.earn,
    );
  }
  return readAgain(layers, [...read.values()], budget);
}
