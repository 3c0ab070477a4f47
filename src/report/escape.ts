import escapeMarkup from "escape-html";

/** One line, with nothing that moves a terminal's cursor, reverses the text after it, or is illegal in XML. */
export function plainText(text: string): string {
  return text
    .replace(/[\t\n\r\p{Zl}\p{Zp}]+/gu, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu, "\ufffd");
}

/** For HTML and SVG, in text and in attributes. */
export function escapeHtml(text: string): string {
  return escapeMarkup(plainText(text));
}

export function escapeMarkdown(text: string): string {
  // The lookarounds catch what would become a link, a list or a rule.
  return plainText(text)
    .trimStart()
    .replace(/[\\`*_[\]<>|~&$#@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= |$)/gi, "\\$&");
}

const greekNames =
  "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho varsigma sigma tau upsilon varphi chi psi omega";

const latexSpellings: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
  ...Object.fromEntries(
    greekNames.split(" ").map((name, index) => [String.fromCharCode("α".charCodeAt(0) + index), `$\\${name}$`]),
  ),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a table's line, these two would be read as arguments of the \\ before them.
  "[": "{[}",
  "*": "{*}",
  "–": "--",
  "…": "\\dots{}",
  "−": "$-$",
  "≤": "$\\le$",
  "≥": "$\\ge$",
  "√": "$\\surd$",
  "∞": "$\\infty$",
  "\ufffd": "?",
};

export function escapeLatex(text: string): string {
  // Braces keep "--" in a name from becoming a dash.
  return plainText(text).replace(/./gu, (character, offset: number, whole: string) =>
    character === "-" && whole[offset + 1] === "-" ? "-{}" : (latexSpellings[character] ?? character),
  );
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  // Labels of a sweep differ at their ends.
  const tail = Math.floor(maxLength / 3);
  return `${text.slice(0, maxLength - tail - 1)}…${text.slice(-tail)}`;
}
