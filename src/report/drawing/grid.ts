// How small multiples share a chart's room, and what each is titled there.
import type { Plot } from "../charts/description";
import { plainText } from "../escape";
import { textWidth, wrapped } from "./text-width";

export interface Grid {
  columns: number;
  lines: number;
  /** The size of one plot. */
  width: number;
  height: number;
  /** What the titles of several plots have in common, to be said once above them. */
  shared: string;
  /** The plots, each titled with what is its own, in lines that fit it. */
  plots: Plot[];
}

/** A plot's title takes at most this many lines, and this share of the plot's width. Bold type needs the rest. */
export const titleRoom = { lines: 4, share: 0.8 };

/** How small multiples share a width. They come near `wantedHeight` in all, unless that would crush or stretch them. */
export function gridOf(plots: Plot[], totalWidth: number, fontSize: number, wantedHeight = Infinity): Grid {
  const ranks = Math.max(0, ...plots.map((plot) => plot.y.categories?.length ?? 0));
  const fitting = Math.max(1, Math.min(4, Math.floor(totalWidth / (ranks > 0 ? 340 : 180))));
  // Four plots look better two by two than squeezed into a line.
  const most = plots.length <= 4 && totalWidth / plots.length < 260 ? Math.min(2, fitting) : fitting;
  const lines = Math.max(1, Math.ceil(plots.length / most));
  const columns = Math.max(1, Math.ceil(plots.length / lines));
  const width = Math.floor(totalWidth / columns);
  const { shared, titles } = titlesOf(plots, titleRoom.share * width, fontSize);
  const forTitles = 15 * Math.max(0, ...titles.map(({ length }) => length - 1));
  const [least, greatest] = plots[0]?.colour
    ? [120 + 17 * Math.min(ranks, 12), Math.min(130 + 44 * ranks, Math.max(330, 0.75 * width))]
    : ranks > 0
      ? [70 + 16 * ranks, 80 + 24 * ranks]
      : [140, Math.max(170, 0.62 * width)];
  const height = Math.round(Math.max(least + forTitles, Math.min(greatest + forTitles, wantedHeight / lines)));
  const titled = plots.map((plot, index) => ({ ...plot, title: titles[index].join("\n") }));
  return { columns, lines, width, height, shared, plots: titled };
}

/** A title's phrases lie between commas, other than those within brackets. */
const phrasesOf = (line: string): string[] => plainText(line).split(/, (?![^(]*\))/);

function titlesOf(plots: Plot[], width: number, fontSize: number): { shared: string; titles: string[][] } {
  const whole = plots.map(({ title }) => title.split("\n").map(phrasesOf));
  const isCommon = (phrase: string): boolean =>
    plots.length > 1 && whole.every((title) => title.flat().includes(phrase));
  const shared = whole[0]?.flat().filter(isCommon) ?? [];
  const titles = whole.map((title) => {
    const lines = title.flatMap((phrases) =>
      linesOf(
        phrases.filter((each) => !shared.includes(each)),
        width,
        fontSize,
      ),
    );
    const last = titleRoom.lines - 1;
    return lines.length > last ? [...lines.slice(0, last), lines.slice(last).join(" ")] : lines;
  });
  // With as many lines in each title, the plots of a line start level.
  const most = Math.max(0, ...titles.map(({ length }) => length));
  return {
    shared: shared.join(", "),
    titles: titles.map((lines) => [...Array(most - lines.length).fill(""), ...lines]),
  };
}

/** Lines break between phrases, and within one only if it is too long for a line. */
function linesOf(phrases: string[], width: number, fontSize: number): string[] {
  const pieces = phrases
    .map((phrase, place) => (place < phrases.length - 1 ? `${phrase},` : phrase))
    .flatMap((phrase) => (textWidth(phrase, fontSize) > width ? phrase.split(" ") : phrase))
    .map((text) => ({ text, width: textWidth(text, fontSize) }));
  return wrapped(pieces, width, textWidth(" ", fontSize)).map((line) => line.map(({ text }) => text).join(" "));
}
