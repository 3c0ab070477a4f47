import { tokenizer, tokTypes } from "acorn";

/** Node says what it could not import, but not from which line. This finds the offset of that name in some code. */
export function offsetOfFailedImport(error: Error, code: string): number | undefined {
  if (!("code" in error && String(error.code).startsWith("ERR_"))) return;
  const words = `${error.message.split(" imported from ")[0].replaceAll("\\", "/").replace(/['"]/g, " ")} `;
  const isNamed = (specifier: string): boolean =>
    /^\.*\//.test(specifier)
      ? words.includes(`/${specifier.replace(/^(\.*\/)+/, "")} `)
      : [specifier, /^(@[^/]*\/)?[^/]*/.exec(specifier)![0]].some((name) => words.includes(` ${name} `));
  let before = "";
  try {
    for (const { type, start, end } of tokenizer(code, { ecmaVersion: "latest", allowHashBang: true })) {
      const isSpecifier = type === tokTypes.string && (before === "from" || before === "import");
      if (isSpecifier && isNamed(code.slice(start + 1, end - 1))) return start;
      if (type !== tokTypes.parenL) before = code.slice(start, end);
    }
  } catch {
    // Code that cannot be read has no import to blame.
  }
}
