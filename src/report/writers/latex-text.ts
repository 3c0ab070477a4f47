// Any text, for a LaTeX document that loads no package for it.
import { plainText } from "../escape";
import { latexSymbols } from "./latex-symbols";

const spellings = new Map<string, string>([
  ...latexSymbols.split("\t").map((entry) => [entry[0], entry.slice(1)] as const),
  ...[..."&%$#_{}"].map((character) => [character, `\\${character}`] as const),
  ...Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    '"': '\\texttt{"}',
    // At the start of a table's line, these two would be read as arguments of the \\ before them.
    "[": "{[}",
    "*": "{*}",
    // Alone, this one would be set as an opening quotation mark.
    "`": "\\`{}",
    "\ufffd": "?",
    // The library spells these only for other packages or fonts.
    ...{ "√": "$\\surd$", "★": "$\\star$", "‖": "$\\|$", µ: "$\\mu$" },
    ...{ "∅": "$\\emptyset$", "∇": "$\\nabla$", "∆": "$\\Delta$", "⩾": "$\\geq$" },
    ...{ "≲": "$\\stackrel{<}{\\sim}$", "≳": "$\\stackrel{>}{\\sim}$" },
  }),
]);

const accents: Record<string, string> = { "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot" };

/** These two commands set their first argument where the engine or a package can, and their second elsewhere. */
export const glyphCommand = "\\ManyArmsGlyph";
/** LaTeX knows the characters of the T1 encoding even where the document does not use it, and then stops at them. */
const t1GlyphCommand = `${glyphCommand}InTOne`;
const onlyInT1 = /^[«»‹›‚˛ÐðÞþĐđŊŋĦĄąĘęĮįŲųǪǫ]$/;
export const glyphDefinition = String.raw`\providecommand{${glyphCommand}}[2]{\ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi\fi}
\providecommand{${t1GlyphCommand}}[2]{\ifcsname\encodingdefault\string\TH\endcsname${glyphCommand}{#1}{#2}\else#2\fi}`;

/** TeX's fonts would join each of these pairs into another character, such as a dash or ¿. */
const ligatures = new Set(["--", "``", "''", ",,", "?`", "!`"]);

/** `between` goes between each two characters. */
export function escapeLatex(text: string, between = ""): string {
  // Nearly every cell is a number.
  if (between === "" && /^[\d.,]*$/.test(text) && !text.includes(",,")) return text;
  const characters =
    plainText(text)
      .normalize()
      .match(/\P{M}\p{M}*/gu) ?? [];
  return characters
    .map(spell)
    .filter((each) => each !== "")
    .map((each, place, all) => (ligatures.has(each.at(-1)! + all[place + 1]?.[0]) ? `${each}{}` : each))
    .join(between);
}

/** The LaTeX for one character, with any accents that it has. */
function spell(character: string): string {
  const known = spellings.get(character) ?? (/^[ -~]$/.test(character) ? character : undefined);
  if (known !== undefined) return known;
  const [base, ...marks] = character;
  const inMathematics = /^(?:([a-z])|\$([^$]+)\$)$/i.exec(spellings.get(base) ?? base);
  const accent = accents[marks.join("")];
  if (accent && inMathematics) return `$\\${accent}{${inMathematics[1] ?? inMathematics[2]}}$`;
  // ℝ becomes R, and what is invisible goes. An accent is part of a word, and is never dropped.
  const visible = character.replace(/[\p{Cf}\p{Variation_Selector}]/gu, "");
  const plainer = [...visible.normalize("NFKC")];
  if (plainer.every((each) => spellings.has(each) || /[ -~]/.test(each))) return plainer.map(spell).join("");
  // The base of these marks may mean something to TeX, and so cannot go into an argument as it is.
  if (marks.length > 0 && /[^a-z]/i.test(base) && base <= "~") return spell(base) + marks.map(spell).join("");
  return `${onlyInT1.test(visible) ? t1GlyphCommand : glyphCommand}{${visible}}{${[...visible].map(codeOf).join("")}}`;
}

const codeOf = (character: string): string =>
  /[a-z]/i.test(character) ? character : `[U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}]`;

const widthsInEms: [RegExp, number][] = [
  [/[ ijlf.,:;'!|]/, 0.33],
  [/[rst()[\]-]/, 0.4],
  [/[\d–aceogz]/, 0.5],
  [/[mwA-LN-VX-Z=+]/, 0.82],
  [/[a-z]/, 0.56],
];

const emsOf = (character: string): number =>
  widthsInEms.find(([kind]) => kind.test(character))?.[1] ?? (spell(character).includes(glyphCommand) ? 5.5 : 1.05);

/** The widths of ASCII characters are worked out once, since a large table has millions of characters. */
const emsOfAscii = Array.from({ length: 128 }, (_, code) => emsOf(String.fromCharCode(code)));

/** A text's width in points, at \footnotesize in Computer Modern. It errs on the wide side. */
export function latexWidth(text: string): number {
  let ems = 0;
  for (const character of text) ems += emsOfAscii[character.charCodeAt(0)] ?? emsOf(character);
  return 8.5 * ems;
}

/** Escapes a text, and lets LaTeX break any word that is wider than a line. */
export function breakable(text: string, width: number): string {
  const words = plainText(text).split(" ");
  return words.map((word) => escapeLatex(word, latexWidth(word) > width ? "\\penalty500{}" : "")).join(" ");
}
