// The marks of a plot of rows against a horizon or a parameter.
import { group } from "d3-array";
import type { Row } from "../../run/rows";
import type { ChartInput, Mark, Point, Style } from "./description";
import { boundOf, boundStyle, plottedValue } from "./plotted-values";

/** What stands on the horizontal axis, and which line a row is on. */
export interface Across {
  name: string;
  at(row: Row): number;
  lineOf(row: Row): string;
}

/** The chosen lines. A winner that is on none of them is drawn as a dot, so that no loser looks best. */
export function linesThrough(rows: Row[], across: Across, chosen: Map<string, Style>, input: ChartInput): Mark[] {
  const lines = [...group(rows, across.lineOf)]
    .filter(([label]) => chosen.has(label))
    .map(([label, own]): Mark => ({
      label,
      style: chosen.get(label)!,
      shape: "line",
      points: pointsOf(own, across, input),
    }));
  const winners = rows.filter((row) => input.winners.has(row) && !chosen.has(across.lineOf(row)));
  const style = { colour: "ink", pattern: 0 } as const;
  return [...lines, { label: "Other winners", style, shape: "dots", points: pointsOf(winners, across, input) }];
}

/** It has a point wherever one of the `kept` rows has, and gaps elsewhere. */
export function boundThrough(rows: Row[], across: Across, kept: Set<Row>, input: ChartInput): Mark {
  const bound = boundOf(input);
  const atEachPlace = group(
    rows.filter((row) => row.lowerBound !== null),
    across.at,
  );
  const standIns = [...atEachPlace.values()].map((same) => same.find((row) => kept.has(row)) ?? same[0]);
  const points = pointsOf(standIns, { ...across, lineOf: () => bound.label }, bound);
  return { ...boundStyle, label: bound.label, points };
}

/** From left to right, for the rows that have a value. */
function pointsOf(rows: Row[], across: Across, plotted: Pick<ChartInput, "figure" | "notation">): Point[] {
  return rows
    .flatMap((row): Point[] => {
      const found = plottedValue(row, plotted);
      if (!found) return [];
      const x = across.at(row);
      const note = `${across.lineOf(row)}, ${across.name} = ${Number(x.toPrecision(10))}: ${found.text}`;
      return [{ x, y: found.value, yMin: found.interval?.[0], yMax: found.interval?.[1], note, row }];
    })
    .sort((one, other) => one.x - other.x);
}
