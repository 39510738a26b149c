const PROPERTY = /^[ \t]*((?:\\.|[^\s=:#!\\])+)[ \t]*[=:]?[ \t]*((?:[^\\\n]+|\\[^]?)*)/gm;

/** The entries of a Java `.properties` file. `at` is where the value starts, if it is written in one piece. */
export function propertiesIn(text: string): { key: string; value: string; at: number | undefined }[] {
  return Array.from(text.matchAll(PROPERTY), (match) => {
    const [whole, key = "", value = ""] = match;
    const at = value.includes("\\") ? undefined : match.index + whole.length - value.length;
    return { key: unescaped(key), value: unescaped(value).trimEnd(), at };
  });
}

/** A backslash at the end of a line joins the next to it. */
function unescaped(text: string): string {
  return text.replace(/\\(?:\n[ \t]*|(.?))/g, "$1");
}
