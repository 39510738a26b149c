import type { Code } from "../../model/code.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Inventory } from "../../model/package.ts";
import { placeKey } from "../../model/release.ts";
import type { Privacy } from "../../policy/private.ts";
import type { Source } from "../../sources/source.ts";
import type { ScanInput } from "./inputs.ts";

/** Gives PURLs to the SBOM components that lack them, where a source is sure. */
export async function withIdentified(
  input: ScanInput,
  sources: readonly Source[],
  privacy: Privacy,
): Promise<ScanInput> {
  const source = sources.find((candidate) => candidate.identify !== undefined);
  async function identify(inventory: Inventory): Promise<Inventory> {
    const asked = new Set(inventory.unchecked.filter(({ component, name }) => component && !privacy.coversName(name)));
    if (asked.size === 0 || !source?.identify) return inventory;
    const { packages, unchecked, diagnostics } = await source.identify([...asked]);
    return {
      ...inventory,
      packages: uniqueBy([...inventory.packages, ...packages], placeKey),
      unchecked: [...inventory.unchecked.filter((entry) => !asked.has(entry)), ...unchecked],
      diagnostics: [...inventory.diagnostics, ...diagnostics.map(markFailure)],
    };
  }
  if (!source) return input;
  const [inventory, base] = await Promise.all([
    identify(input.inventory),
    input.base && identify(input.base.inventory),
  ]);
  return { ...input, inventory, base: input.base && base && { ...input.base, inventory: base } };
}

/** Unlike a limit or a missing subscription, a failure hides components that the last scan may have seen. */
function markFailure(diagnostic: Diagnostic): Diagnostic {
  const lasting: readonly Code[] = ["identify-limit", "not-subscribed", "forbidden"];
  return lasting.includes(diagnostic.code) ? diagnostic : { ...diagnostic, code: "identify-failed" };
}
