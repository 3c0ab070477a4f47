// Splits text that is not quite JSON into the tokens that its writer meant.
import type { Span } from "../experiment";
import { meantNumber } from "../meant-number";
import { quoted } from "../wording";

export type TokenKind = "{" | "}" | "[" | "]" | ":" | "," | "string" | "scalar" | "skipped";

export interface Token extends Span {
  kind: TokenKind;
  /** This says what is wrong with the token as JSON. */
  slip?: Slip;
}

export interface Slip {
  /** Slips of one name are fixed together. */
  name: string;
  message: string;
  /** This is the text to write instead, where the meaning is plain. */
  meant?: string;
}

interface Rule {
  pattern: RegExp;
  kind: TokenKind | ((text: string) => TokenKind);
  /** The rule does not apply inside this kind of bracket. */
  notIn?: string;
  slip?(text: string, isInside: boolean): Slip | undefined;
}

export const backslashAdvice = "A backslash must be doubled. In a path, use `/` for `\\`.";

/** A Windows path is by far the likeliest cause of a stray backslash. */
export function withForwardSlashes(json: string): string {
  return json.replace(/\\+(?!"(?!$))/g, "/");
}

function stringSlip(text: string): Slip | undefined {
  if (/\\(?!["\\/bfnrt]|u[\da-fA-F]{4})/.test(text.replaceAll("\\\\", ""))) {
    return { name: "backslashes", message: backslashAdvice, meant: withForwardSlashes(text) };
  }
  const meant = text.replace(/[^ -\uFFFF]/g, " ");
  if (meant !== text) return { name: "tabs", message: "This text holds a tab or another control character.", meant };
}

function numberSlip(text: string): Slip {
  const value = meantNumber(text);
  const meant = Number.isFinite(value) ? String(value) : undefined;
  const message = `${quoted(text)} is not a JSON number: write it as ${meant ?? "10000, -2, 0.5 or 1e6"}.`;
  // In a list, 1,000,100,000 may as well be two numbers.
  return { name: "numbers", message, meant: /,000,[1-9]/.test(text) ? undefined : meant };
}

const saying =
  (name: string, advice: string, meant?: (text: string) => string): Rule["slip"] =>
  (text) => ({ name, message: `${quoted(text)} ${advice}`, meant: meant?.(text) });

/** The first rule that matches applies. None may look far ahead and then fail at token after token. */
const rules: Rule[] = [
  { pattern: /[ \t\r\n]+|\/\/.*|\/\*[^]*?\*\//y, kind: "skipped" },
  { pattern: /[{}[\]:,]/y, kind: (text) => text as TokenKind },
  { pattern: /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/y, kind: "string", slip: stringSlip },
  { pattern: /-?\d{1,20}(?:,\d+)+(?:\.\d+)?/y, notIn: "[", kind: "scalar", slip: numberSlip },
  { pattern: /[1-9]\d{0,2}(?:[, ]\d{3}){0,5}[, ]0\d\d(?:[, ]\d{3})*(?![\d.])/y, kind: "scalar", slip: numberSlip },
  {
    pattern: /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null)(?=[\s{}[\]:,;"]|\/[/*]|$)/y,
    kind: "scalar",
  },
  {
    pattern: /(?:[-+−]?\.?\d(?:[\d._^*%kK]|[eE][-+]?|\/(?=\d))*|NaN|-?Infinity)(?![\w-])/y,
    kind: "scalar",
    slip: numberSlip,
  },
  {
    pattern: /(?:true|false)(?![\w-])/iy,
    kind: "scalar",
    slip: saying("capitals", "must be in small letters.", (text) => text.toLowerCase()),
  },
  {
    pattern: /['‘’“”„«][^'‘’“”„«»"\r\n]{0,1000}['‘’“”»"]|"[^"\r\n]*?[’“”'](?=\s*[,:\]}]|\s*$)/my,
    kind: "string",
    slip: saying(
      "quotes",
      'has the wrong kind of quotes: JSON takes only straight double ones, as in "m-run".',
      (text) => `"${text.slice(1, -1)}"`,
    ),
  },
  {
    pattern: /"(?:[^\r\n]*[^\s,\]}])?/y,
    kind: "string",
    slip: (text) => ({ name: "open quotes", message: 'This text has no closing `"` on its line.', meant: `${text}"` }),
  },
  {
    pattern: /[\s\p{Cf}]+/uy,
    kind: "skipped",
    slip: () => ({
      name: "spaces",
      message: "This is a no-break space or an invisible character: type a plain space.",
      meant: " ",
    }),
  },
  {
    pattern: /\/\*[^]*/y,
    kind: "skipped",
    slip: () => ({ name: "open comments", message: "This comment has no closing `*/`." }),
  },
  { pattern: /```.*/y, kind: "skipped", slip: saying("fences", "is a Markdown fence, not JSON: remove it.", () => "") },
  {
    pattern: /#.*/y,
    kind: "skipped",
    slip: saying("comments", "is not JSON: a comment starts with `//`.", (text) => `//${text.slice(1)}`),
  },
  { pattern: /=/y, kind: ":", slip: saying("equals signs", "is not JSON: a colon follows a key.", () => ":") },
  { pattern: /;/y, kind: ",", slip: saying("semicolons", "is not JSON: a comma follows a value.", () => ",") },
  {
    pattern: /[^](?:[ \t]*(?!\/\/)[^\s{}[\]:,;="])*/y,
    kind: "string",
    slip: (text, isInside) => ({
      name: "words",
      message: `${quoted(text)} is not JSON: put keys and words in double quotes.`,
      meant: isInside && !/^(none|nil|undefined|\.\.\.|…)$|['‘’“”]/i.test(text) ? JSON.stringify(text) : undefined,
    }),
  },
];

/** Every character of the text is in one token. White space and comments are "skipped" tokens. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const brackets: TokenKind[] = [];
  for (let offset = 0; offset < text.length;) {
    for (const rule of rules) {
      if (rule.notIn && rule.notIn === brackets.at(-1)) continue;
      rule.pattern.lastIndex = offset;
      const written = rule.pattern.exec(text)?.[0];
      if (!written) continue;
      const kind = typeof rule.kind === "string" ? rule.kind : rule.kind(written);
      tokens.push({ kind, offset, length: written.length, slip: rule.slip?.(written, brackets.length > 0) });
      if (kind === "{" || kind === "[") brackets.push(kind);
      if (kind === "}" || kind === "]") brackets.pop();
      offset += written.length;
      break;
    }
  }
  return tokens;
}
