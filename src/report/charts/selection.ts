// What to leave out when there is more than a chart can show.
import type { Row } from "../../run/rows";
import { distinct, evenlySpaced, groupsOf } from "../lists";
import { formatNumber } from "../numbers";
import { longestSettings, ranked } from "../rates";
import type { Point } from "./description";

export const maxPlots = 16;
const maxLines = 18;
const linesOfASweep = 8;

/** All the lines if they are few. Otherwise the best of each entry of `strategies`, and some from across the rest. */
export function chosenLines(rows: Row[], lineOf: (row: Row) => string): Set<string> {
  const all = distinct(rows.map(lineOf));
  if (all.length <= maxLines) return new Set(all);
  const best = groupsOf(ranked(longestSettings(rows)[0]), (row) => row.family).map(([row]) => lineOf(row));
  // Series at an odd stride take different colours from a palette of eight.
  const stride = Math.floor((all.length - 1) / (linesOfASweep - 1) - 1) | 1;
  const spread = evenlySpaced(
    all.filter((_, place) => place % stride === 0).slice(0, linesOfASweep),
    Math.max(0, linesOfASweep + 1 - best.length),
  );
  return new Set([...best.slice(0, maxLines), ...spread]);
}

/** The setting of the row in focus, or else each prior's at its longest horizon. */
export function settingsInView(rows: Row[], focus: Row | undefined): Row[][] {
  const inFocus = rows.filter((row) => row.prior === focus?.prior && row.horizon === focus.horizon);
  return inFocus.length > 0 ? [inFocus] : longestSettings(rows);
}

/** About `count` of a line's points: the lowest, some from all along it, and more from its start, where curves bend. */
export function thinned(points: Point[], count: number): Point[] {
  if (points.length <= count) return points;
  const half = count / 2;
  const early = Array.from({ length: half }, (_, step) => points[Math.floor(points.length ** (step / half)) - 1]);
  const lowest = points.reduce((least, point) => (point.y < least.y ? point : least));
  const kept = new Set([lowest, ...evenlySpaced(points, half), ...early]);
  return points.filter((point) => kept.has(point));
}

export function omitted(shown: number, all: number, things: string): string[] {
  return shown < all ? [`${formatNumber(shown)} of ${formatNumber(all)} ${things} are shown.`] : [];
}
