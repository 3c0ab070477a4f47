import { widthOf } from "../tables/sheet";

const widthsInEms: [RegExp, number][] = [
  [/[ ijlft.,:;'!|]/, 0.28],
  [/[r()[\]-]/, 0.34],
  [/[mwMW%@…]/, 0.88],
  [/[A-Z]/, 0.7],
  [/[ -~]/, 0.56],
];

/** The rough width of a text in a sans-serif font, for where there is no canvas to measure it. */
export function textWidth(text: string, fontSize: number): number {
  const ems = (character: string): number =>
    widthsInEms.find(([kind]) => kind.test(character))?.[1] ?? 0.55 * widthOf(character);
  return fontSize * [...text].reduce((sum, character) => sum + ems(character), 0);
}
