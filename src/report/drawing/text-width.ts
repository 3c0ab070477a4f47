import { widthOf } from "../tables/sheet";

const widthsInEms: [RegExp, number][] = [
  [/[ ijlft.,:;'!|]/, 0.28],
  [/[r()[\]-]/, 0.34],
  [/[mwMW%@…]/, 0.88],
  [/[A-Z]/, 0.7],
  [/[ -~]/, 0.56],
];

/** An SVG leaves this much more room for its text, as a reader's stand-in for Helvetica may be wider. */
export const widerFont = 1.1;

/** The rough width of a text in a sans-serif font, for where there is no canvas to measure it. */
export function textWidth(text: string, fontSize: number): number {
  const ems = (character: string): number =>
    widthsInEms.find(([kind]) => kind.test(character))?.[1] ?? 0.55 * widthOf(character);
  return fontSize * [...text].reduce((sum, character) => sum + ems(character), 0);
}

/** Breaks words, or other items, into lines no wider than `width`. */
export function wrapped<Item extends { width: number }>(items: Item[], width: number, spacing: number): Item[][] {
  const lines: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + item.width > width) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)!.push(item);
    used += item.width + spacing;
  }
  return lines;
}
