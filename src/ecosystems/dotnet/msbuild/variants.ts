import { unique } from "../../../model/collections.ts";

/** The properties that the command line sets to choose a build, by their names in lower case. */
const SWITCHES = ["configuration", "platform", "runtimeidentifier"] as const;
export type Switch = (typeof SWITCHES)[number];

/** One way to build a project. A switch that is left out has the project's own value. */
export type Variant = { readonly system: string } & Readonly<Partial<Record<Switch, string>>>;

/** A value that a project names for a switch. */
export type Offer = readonly [name: Switch, value: string];

export const DEFAULT_VARIANT: Variant = { configuration: "Debug", system: "linux" };

const SYSTEMS = ["linux", "windows", "osx"];

export function isSwitch(name: string): name is Switch {
  return (SWITCHES as readonly string[]).includes(name);
}

/** What a property such as `Platform` or `Platforms` offers. */
export function offersIn(property: string, value: string): Offer[] {
  const name = property.replace(/s$/, "");
  if (!isSwitch(name)) return [];
  return value.split(";").flatMap((part) => (/^[\w .+-]+$/.test(part.trim()) ? [[name, part.trim()]] : []));
}

/** Each configuration on each system: by itself, and then with each platform or runtime. */
export function* variantsOf(offers: readonly Offer[]): Generator<Variant> {
  const valuesOf = (wanted: Switch): string[] => offers.flatMap(([name, value]) => (name === wanted ? value : []));
  const platforms = unique(valuesOf("platform")).filter((platform) => !/^any ?cpu$/i.test(platform));
  const runtimes = unique(valuesOf("runtimeidentifier"));
  const targets = [
    {},
    ...platforms.map((platform) => ({ platform })),
    ...runtimes.map((runtimeidentifier) => ({ runtimeidentifier })),
  ];
  const configurations = unique(["Debug", "Release", ...valuesOf("configuration")]);
  for (const target of targets)
    for (const configuration of configurations)
      for (const system of SYSTEMS) yield { ...target, configuration, system };
}

/** `asked` holds the switches and the systems that a project asked about. */
export function looksAlike(a: Variant, b: Variant, asked: ReadonlySet<string>): boolean {
  if (SWITCHES.some((name) => asked.has(name) && a[name] !== b[name])) return false;
  return a.system === b.system || !(asked.has(a.system) || asked.has(b.system));
}
