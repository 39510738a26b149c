import { dataWarnings } from "../../advisories/freshness.ts";
import { type LookUp, lookUp } from "../../findings/look-up.ts";
import { uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, errorDiagnostic } from "../../model/diagnostic.ts";
import { plural } from "../../model/text.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Privacy } from "../../policy/private.ts";
import { fallbackAfter } from "../../sources/auto.ts";
import type { Provider } from "../../sources/provider.ts";
import type { Source } from "../../sources/source.ts";
import type { CheckedOptions } from "./checked-options.ts";
import type { ScanInput } from "./inputs.ts";

export type SourceOpener = (provider: Provider) => Promise<Source>;

/** Looks both sides up together. Under `auto`, a token with no subscription leads on to the public source. */
export async function consult(
  input: ScanInput,
  sources: readonly Source[],
  checked: CheckedOptions,
  runtime: Runtime,
  privacy: Privacy,
  open: SourceOpener,
): Promise<LookUp> {
  const releases = uniqueBy(
    [...input.inventory.packages, ...(input.base?.inventory.packages ?? [])],
    ({ purl }) => purl,
  );
  runtime.log.progress(`Looking up ${plural(releases.length, "package")}`);
  const ask = async (asked: readonly Source[], ...notes: Diagnostic[]): Promise<LookUp> => {
    const found = await lookUp(releases, asked, privacy.coversPurl);
    const full = asked.filter(({ isPartial }) => !isPartial);
    const datasets = full.flatMap((source) => source.credit().datasets);
    const cautions = full.length > 0 ? dataWarnings(datasets, runtime.now()) : [builtinOnly()];
    return { ...found, diagnostics: [...found.diagnostics, ...notes, ...cautions] };
  };
  const found = await ask(sources);
  const failures = [...found.diagnostics, ...found.gaps];
  const fallback = fallbackAfter(failures, checked.sources, runtime.environment);
  if (!fallback) return found;
  const { withKnown } = await import("../../sources/community.ts");
  return ask([withKnown(await open(fallback.provider), found.matches[0]?.advisories)], fallback.warning);
}

function builtinOnly(): Diagnostic {
  const message =
    "The built-in list holds only the best-known flaws, so it can fail a scan and never pass one. For a full check, use the public, offline or vulncheck source.";
  return errorDiagnostic("builtin-only", message);
}
