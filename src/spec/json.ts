import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { Span } from "./experiment";
import { limits, pastLimit } from "./limits";
import { syntaxFaultsOf } from "./syntax/faults";
import type { SyntaxFault } from "./syntax/grammar";

export interface Json {
  root?: Node;
  faults: SyntaxFault[];
  /** The offsets, in order, around which the tree is only a guess. */
  damage: number[];
  /** Why the text was not parsed at all. */
  refusal?: Span & { message: string };
}

const options = { allowTrailingComma: true, allowEmptyContent: true };

export function parseJson(written: string): Json {
  const refusal = refusalOf(written);
  if (refusal) return { faults: [], damage: [], refusal };
  // A space in place of a byte-order mark keeps every offset.
  const text = written.replace(/^\uFEFF/, " ");
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, options);
  if (errors.length === 0) return { root, faults: [], damage: [] };

  // In a comment that never ends, the parser runs past the end of the text.
  const offsetOf = ({ offset }: Span): number => Math.min(offset, text.length);
  const faults = syntaxFaultsOf(text);
  if (faults.length === 0) faults.push({ offset: offsetOf(errors[0]), length: 0, message: "This is not JSON." });
  const isComma = ({ error }: ParseError): boolean => printParseErrorCode(error) === "CommaExpected";
  const harmful = [...faults.filter(({ harmless }) => !harmless), ...errors.filter((error) => !isComma(error))];
  return { root, faults, damage: harmful.map(offsetOf).sort((a, b) => a - b) };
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
