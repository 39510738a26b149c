/** The lines of a Java `.properties` file. `at` is where the value starts. */
export function propertiesIn(text: string): { key: string; value: string; at: number }[] {
  return Array.from(text.matchAll(/^[ \t]*((?:\\.|[^\s=:#!\\])+)[ \t]*[=:]?[ \t]*(.*)/gm), (match) => {
    const [whole, key = "", value = ""] = match;
    return { key: key.replace(/\\(.)/g, "$1"), value: value.trimEnd(), at: match.index + whole.length - value.length };
  });
}
