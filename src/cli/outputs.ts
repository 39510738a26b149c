import { access, constants, mkdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { writeFileAtomically } from "../files/write.ts";
import { parseChoice } from "../model/choices.ts";
import { causeOf, UsageError } from "../model/errors.ts";
import type { CliContext } from "./context.ts";

interface Output<Format extends string> {
  readonly format: Format;
  readonly file: string;
}

type Render<Format> = (format: Format) => Promise<string>;

/** Checks the values of `--output FORMAT=FILE` before the scan rather than after it, and gives what writes them. */
export async function prepareOutputs<Format extends string>(
  values: readonly string[] | undefined,
  formats: readonly Format[],
  context: CliContext,
): Promise<(render: Render<Format>) => Promise<boolean>> {
  const outputs = parseOutputs(values ?? [], context.cwd, formats);
  for (const { file } of outputs) if (!(await isDevice(file))) await checkWritable(file);
  return (render) => writeOutputs(outputs, render, context);
}

function parseOutputs<Format extends string>(
  values: readonly string[],
  cwd: string,
  formats: readonly Format[],
): Output<Format>[] {
  const files = new Set<string>();
  return values.map((value) => {
    const [, format = "", name] = /^([^=]*)=(.+)$/s.exec(value) ?? [];
    if (!name)
      throw new UsageError("invalid-option", `--output takes FORMAT=FILE, such as json=report.json, not "${value}".`);
    const file = resolve(cwd, name);
    if (files.has(file)) throw new UsageError("invalid-option", `--output names ${name} twice.`);
    files.add(file);
    return { format: parseChoice("format", format, formats), file };
  });
}

async function checkWritable(file: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await access(dirname(file), constants.W_OK);
    if ((await stat(file).catch(() => undefined))?.isDirectory()) throw new Error("it is a folder");
  } catch (error) {
    throw new UsageError("invalid-output", `--output can't write to ${file} (${causeOf(error)}).`);
  }
}

/** A file that can't be written is reported, and an earlier run's is removed. Resolves to whether all were written. */
async function writeOutputs<Format extends string>(
  outputs: readonly Output<Format>[],
  render: Render<Format>,
  { log }: CliContext,
): Promise<boolean> {
  let isWhole = true;
  for (const { format, file } of outputs) {
    try {
      const text = await render(format);
      await ((await isDevice(file)) ? writeFile(file, text) : writeFileAtomically(file, text));
    } catch (error) {
      log.error(`The ${format} report can't be written to ${file} (${causeOf(error)}).`);
      if (!(await isDevice(file))) await rm(file, { force: true }).catch(() => {});
      isWhole = false;
    }
  }
  return isWhole;
}

/** A pipe or a device such as /dev/stdout must be written to, not replaced. */
async function isDevice(file: string): Promise<boolean> {
  if (/^\/dev\/(stdout|stderr|fd\/\d+)$/.test(file)) return true;
  const stats = await stat(file).catch(() => undefined);
  return stats !== undefined && (stats.isFIFO() || stats.isCharacterDevice());
}
