import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { Span } from "./experiment";
import { limits, pastLimit } from "./limits";
import { quoted } from "./wording";

export interface SyntaxFault extends Span {
  message: string;
  /** Whether the tree around it is still what the writer meant. */
  harmless: boolean;
}

export interface Json {
  root?: Node;
  faults: SyntaxFault[];
  /** Why the text was not parsed at all. */
  refusal?: Span & { message: string };
}

const options = { allowTrailingComma: true, allowEmptyContent: true };

export function parseJson(text: string): Json {
  const refusal = refusalOf(text);
  if (refusal) return { faults: [], refusal };
  const errors: ParseError[] = [];
  // A space in place of a byte-order mark keeps every offset.
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors, options);
  // The parser's later complaints about a line mostly follow from its first.
  const firsts = errors.filter(
    ({ offset }, index) => index === 0 || /[\r\n]/.test(text.slice(errors[index - 1].offset, offset)),
  );
  return { root, faults: firsts.map((error) => faultOf(error, text)) };
}

function refusalOf(text: string): Json["refusal"] {
  const start = { offset: 0, length: 1 };
  if (text.length > limits.characters.most) return { ...start, message: pastLimit(limits.characters) };
  if (text.includes("\0")) return { ...start, message: "This file is not UTF-8 text. Save it as UTF-8." };
  let depth = 0;
  let refusal: Json["refusal"];
  const leave = (): void => void depth--;
  const enter = (offset: number): void => {
    if (++depth <= limits.nesting.most) return;
    refusal = { offset, length: 1, message: pastLimit(limits.nesting) };
    throw new RangeError("Only a throw stops the parser, which recurses.");
  };
  try {
    visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave }, options);
  } catch {
    return refusal;
  }
}

const messages: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "A key in double quotes should come here.",
  ValueExpected: "A value is missing here, or there is a comma too many.",
  ColonExpected: "A colon is missing before this.",
  CommaExpected: "A comma is missing before this, or a closing bracket.",
  CloseBraceExpected: "A closing `}` is missing.",
  CloseBracketExpected: "A closing `]` is missing.",
  EndOfFileExpected: "The spec has already ended: remove this, or a closing bracket before it.",
  UnexpectedEndOfComment: "This comment has no closing `*/`.",
  UnexpectedEndOfString: 'This text has no closing `"` on its line.',
  UnexpectedEndOfNumber: "This number is unfinished: write it as 1, 0.5 or 1e6.",
  InvalidUnicode: "A `\\u` needs four hexadecimal digits. In a path, use `/` for `\\`.",
  InvalidEscapeCharacter: "A backslash must be doubled. In a path, use `/` for `\\`.",
  InvalidCharacter: "This text holds a tab or another control character: remove it.",
};

const notANumber = "is not a JSON number: write it as 10000, -2, 0.5 or 1e6.";

const strayTokens: [RegExp, string][] = [
  [/^[\s\p{Cf}]/u, "starts with a no-break space or an invisible character: type a plain space in its place."],
  [/^['‘’“”„«]/, 'has the wrong kind of quotes: JSON takes only straight double ones, as in "m-run".'],
  [/^```/, "is a Markdown fence, not JSON: remove its line."],
  [/^#/, "is not JSON: a comment starts with `//`."],
  [/^([-+−.\d]|NaN$|Infinity$)/, notANumber],
  [/^(true|false)$/i, "must be in small letters."],
  [/^/, "is not JSON: put keys and words in double quotes."],
];

/** The parser stumbles in the middle of 10,000, 0,5, 1/2 or 95%, and would blame the rest. */
function brokenNumber(text: string, offset: number): string | undefined {
  const start = Math.max(0, offset - 30);
  const numbers = [...text.slice(start, offset + 30).matchAll(/\d([\d.]|[,_/*^]+(?=\d))*[%kK]?/g)];
  const around = numbers.find(
    ({ 0: number, index }) => start + index < offset && offset < start + index + number.length,
  );
  return around && `${quoted(around[0])} ${notANumber}`;
}

function faultOf({ error, offset, length }: ParseError, text: string): SyntaxFault {
  const code = printParseErrorCode(error);
  const token = text.slice(offset, offset + length);
  const message =
    brokenNumber(text, offset) ??
    messages[code] ??
    `${quoted(token)} ${strayTokens.find(([pattern]) => pattern.test(token))![1]}`;
  const harmless = code === "CommaExpected" && /^["{[]/.test(token);
  // In a comment that never ends, the parser runs past the end of the text.
  return { offset: Math.min(offset, text.length), length: token.length, message, harmless };
}
