import { InvalidArgumentError, Option } from "commander";
import { parseChoice } from "../model/choices.ts";

/** An option that takes one of a few words, the first being the default. A mistyped one gets a suggestion. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices).default(choices[0]);
  return option.argParser((value) => parseChoice(option.name(), value, choices));
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

export function examples(...lines: readonly (readonly [command: string, purpose: string])[]): string {
  return `\nExamples:\n${lines.map(([command, purpose]) => `  # ${purpose}\n  ${command}`).join("\n")}`;
}
