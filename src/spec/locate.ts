import type { Problem, Span } from "./experiment";

/** The items in the order of the text, each with the line and column where its span starts. */
export function located<T extends { span: Span }>(text: string, items: T[]): (T & Pick<Problem, "line" | "column">)[] {
  const lineBreaks = text.matchAll(/\r\n?|\n/g);
  let next = lineBreaks.next().value;
  let line = 1;
  let lineStart = 0;
  return items
    .toSorted((a, b) => a.span.offset - b.span.offset)
    .map((item) => {
      for (; next && next.index < item.span.offset; next = lineBreaks.next().value) {
        line++;
        lineStart = next.index + next[0].length;
      }
      return { ...item, line, column: Math.max(1, item.span.offset - lineStart + 1) };
    });
}
