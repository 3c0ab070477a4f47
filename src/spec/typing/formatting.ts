// Lays a spec out as the examples are: a list or object is on one line, or else has a line for each item.
import { endOf, replacing } from "../edits";
import type { Span, TextEdit } from "../experiment";
import { parseJson } from "../json";
import { isCloser, isOpener } from "../syntax/grammar";
import { type Token, tokensOf } from "../syntax/tokens";

export interface Indentation {
  tabSize: number;
  insertSpaces: boolean;
}

const lineWidth = 120;

/**
 * The edits change only the space between tokens, and only `within` a span if one is given.
 * Broken JSON is left alone, as its layout shows what was meant.
 */
export function formattingEdits(text: string, { tabSize, insertSpaces }: Indentation, within?: Span): TextEdit[] {
  const { faults, refusal } = parseJson(text);
  if (refusal || faults.length > 0) return [];
  const tokens = tokensOf(text).filter(({ offset }) => /\S/.test(text[offset]));
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const gapBefore = (index: number): string => text.slice(endOf(tokens[index - 1]), tokens[index].offset);
  const breaksBefore = (index: number): number => gapBefore(index).match(/\r\n?|\n/g)?.length ?? 0;

  /** The width of the list or object that opens here, on one line. It is infinite if it was written on several. */
  function widthFrom(start: number): number {
    let [width, depth] = [1, 1];
    for (let index = start + 1; depth > 0 && width <= lineWidth; index++) {
      if (breaksBefore(index) > 0) return Infinity;
      width += spaceBetween(tokens[index - 1], tokens[index]).length + tokens[index].length;
      depth += Number(isOpener(tokens[index])) - Number(isCloser(tokens[index]));
    }
    return width;
  }

  const edits: TextEdit[] = [];
  // For each bracket that is open, this says whether its items have lines of their own.
  const areSpread: boolean[] = [];
  let column = 0;
  tokens.forEach((token, index) => {
    const isSpread = (isCloser(token) ? areSpread.pop() : areSpread.at(-1)) ?? true;
    const previous = tokens[index - 1];
    if (previous) {
      const written = breaksBefore(index);
      const isAtBracket = isOpener(previous) || isCloser(token);
      // A long list of numbers fills its lines.
      const fills = token.kind === "scalar" && written === 0 && column + token.length + 2 <= lineWidth;
      const breaks =
        previous.kind === "skipped" || token.kind === "skipped"
          ? written > 0
          : isSpread && (isAtBracket ? !(isOpener(previous) && isCloser(token)) : previous.kind === "," && !fills);
      const indent = (insertSpaces ? " ".repeat(tabSize) : "\t").repeat(areSpread.length);
      const gap = breaks
        ? lineBreak.repeat(written > 1 && !isAtBracket ? 2 : 1) + indent
        : spaceBetween(previous, token);
      column = breaks ? tabSize * areSpread.length : column + gap.length;
      const offset = endOf(previous);
      if (gap !== gapBefore(index)) edits.push(replacing({ offset, length: token.offset - offset }, gap));
    }
    if (isOpener(token)) areSpread.push(isSpread && column + widthFrom(index) > lineWidth);
    column += token.length;
  });
  return edits.filter(({ span }) => !within || (within.offset <= endOf(span) && endOf(span) < endOf(within)));
}

function spaceBetween(left: Token, right: Token): string {
  if (right.kind === "," || right.kind === ":") return "";
  if (left.kind === "skipped" || right.kind === "skipped") return " ";
  return left.kind === "[" || right.kind === "]" || (left.kind === "{" && right.kind === "}") ? "" : " ";
}
