// What to leave out when there is more than a chart can show. The verdict's winners are never among it.
import { greatest, least } from "d3-array";
import type { Row } from "../../run/rows";
import { grouped } from "../../text/numbers";
import { distinct, evenlySpaced, groupsOf } from "../lists";
import { longestSettings, ranked, settingKey, worldName } from "../rates";
import { conditions, varies } from "../tables/fields";
import type { ChartInput, Point, Style } from "./description";

export const maxPlots = 16;
const maxLines = 18;
/** A long sweep is shown by as many lines as the palette has colours. */
const linesOfASweep = 8;

/** At most `count` items, in order: those that each test wants, by turns, and then others from all along the list. */
export function someOf<Item>(items: Item[], count: number, ...tests: ((item: Item) => boolean)[]): Item[] {
  if (items.length <= count) return items;
  const first = distinct(tests.flatMap((wants) => items.filter(wants))).slice(0, count);
  const others = items.filter((item) => !first.includes(item));
  const chosen = new Set([...first, ...evenlySpaced(others, count - first.length)]);
  return items.filter((item) => chosen.has(item));
}

/** The plots that a chart has room for. Each is given as its rows. */
export function chosenPlots(plots: Row[][], { named }: ChartInput): Row[][] {
  return someOf(plots, maxPlots, (rows) => rows.some((row) => named.has(row)));
}

/** All the lines if they are few. Otherwise the winners, the best of each entry of `strategies`, and some of the rest. */
export function chosenLines(
  rows: Row[],
  lineOf: (row: Row) => string,
  styleOfLine: (label: string) => Style,
  { winners, named }: ChartInput,
): Map<string, Style> {
  const all = distinct(rows.map(lineOf));
  if (all.length <= maxLines) return new Map(all.map((label) => [label, styleOfLine(label)]));
  const longest = longestSettings(rows);
  const best = [
    ...rows.filter((row) => named.has(row)),
    ...longest.flat().filter((row) => winners.has(row)),
    ...groupsOf(ranked(longest[0]), (row) => row.family).map(([row]) => row),
  ];
  const chosen = distinct(best.map(lineOf)).slice(0, maxLines);
  // Each further line is the first from its place onwards whose colour is still free.
  const colourOf = (label: string): number => Number(styleOfLine(label).colour) % linesOfASweep;
  for (const start of evenlySpaced([...all.keys()], Math.max(0, linesOfASweep - chosen.length))) {
    const near = all.slice(Math.min(start, all.length - linesOfASweep)).slice(0, linesOfASweep);
    chosen.push(near.find((label) => !chosen.map(colourOf).includes(colourOf(label))) ?? all[start]);
  }
  return new Map(chosen.map((label) => [label, styleOfLine(label)]));
}

/** The setting of the row in focus, or else each prior's at its longest horizon. */
export function settingsInView({ rows, focus }: ChartInput): Row[][] {
  const inFocus = focus ? rows.filter((row) => settingKey(row) === settingKey(focus)) : [];
  return inFocus.length > 0 ? [inFocus] : longestSettings(rows);
}

/** Why a row is left out of a chart that has some rows of these settings. */
export function outsideOf(settings: Row[][]): (row: Row) => string {
  const drawn = new Set(settings.map(([row]) => settingKey(row)));
  const priors = new Set(settings.map(([row]) => row.prior));
  const worlds = new Set(settings.map(([row]) => worldName(row)));
  return (row) => {
    if (drawn.has(settingKey(row))) return ofOtherSeries;
    if (worlds.has(worldName(row))) return "at other horizons";
    return priors.has(row.prior) ? "under other conditions" : "of other priors";
  };
}

/** What to call the plots of a chart that has one for each prior and its conditions. */
export const worldsIn = (rows: Row[]): string =>
  conditions.some((field) => varies(field, rows)) ? "settings" : "priors";

export const ofOtherSeries = "of other series";

/** About `count` of a line's points: its extremes, some from all along it, and more from its start, where curves bend. */
export function thinned(points: Point[], count: number, wanted?: Set<Row>): Point[] {
  if (points.length <= count) return points;
  const half = count / 2;
  const early = Array.from({ length: half }, (_, step) => points[Math.floor(points.length ** (step / half)) - 1]);
  const extremes = [least(points, ({ y }) => y), greatest(points, ({ y }) => y)];
  const kept = new Set([...extremes, ...evenlySpaced(points, half), ...early]);
  return points.filter((point) => kept.has(point) || (point.row && wanted?.has(point.row)));
}

export function omitted(shown: number, all: number, things: string): string[] {
  return shown < all ? [`${grouped(shown)} of ${grouped(all)} ${things} are shown.`] : [];
}
