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
      ...through(own, across, input),
    }));
  const winners = rows.filter((row) => input.winners.has(row) && !chosen.has(across.lineOf(row)));
  const style = { colour: "ink", pattern: 0 } as const;
  return [...lines, { label: "Other winners", style, shape: "dots", ...through(winners, across, input) }];
}

/** It has a point wherever one of the `kept` rows has, and gaps elsewhere. */
export function boundThrough(rows: Row[], across: Across, kept: Set<Row>, input: ChartInput): Mark {
  const bound = boundOf(input);
  const atEachPlace = group(
    rows.filter((row) => row.lowerBound !== null),
    across.at,
  );
  const standIns = [...atEachPlace.values()].map((same) => same.find((row) => kept.has(row)) ?? same[0]);
  return { ...boundStyle, label: bound.label, ...through(standIns, { ...across, lineOf: () => bound.label }, bound) };
}

/** The points of the rows that have a value, from left to right. */
function through(
  rows: Row[],
  across: Across,
  plotted: Pick<ChartInput, "figure" | "notation">,
): Pick<Mark, "points" | "noteOf"> {
  const { figure, notation } = plotted;
  const points: Point[] = [];
  for (const row of rows) {
    const y = figure.read(row, notation.quantity);
    const bar = figure.errorBar?.(row, notation.quantity);
    if (y !== null) points.push({ x: across.at(row), y, yMin: bar?.[0], yMax: bar?.[1], row });
  }
  return {
    points: points.sort((one, other) => one.x - other.x),
    noteOf: ({ x, row }) =>
      `${across.lineOf(row!)}, ${across.name} = ${Number(x.toPrecision(10))}: ${plottedValue(row!, plotted)!.text}`,
  };
}
