// Where the rows of one heat map go.
import type { GridKey, GridValue } from "../../figures/grid-keys";
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import { formatNumber } from "../numbers";
import type { Axis, ChartInput, Mark, Plot, Point } from "./description";
import { plottedValue } from "./plotted-values";
import { someOf } from "./selection";

/** With more cells along a side, each would be thinner than a pixel. */
const maxAlongASide = 200;

type Cells = Pick<Plot, "x" | "y" | "marks">;

/** A row that lacks a side's key has a line or a column under its own name, and one that lacks both fills its line. */
export function cellsOf(rows: Row[], [across, down]: [GridKey, GridKey], input: ChartInput): Cells {
  const lacksBoth = (row: Row): boolean => across.valueOf(row) === undefined && down.valueOf(row) === undefined;
  const columns = placesAlong(
    rows.filter((row) => !lacksBoth(row)),
    across,
    1,
    input,
  );
  const lines = placesAlong(rows, down, -1, input);
  const comparesStrategies = across.subject === "strategy" || down.subject === "strategy";

  const cells = new Map<number, Point>();
  for (const row of rows) {
    const value = input.figure.read(row, input.notation.quantity);
    const y = lines.get(valueAlong(down, row));
    if (value === null || y === undefined) continue;
    const outlined = comparesStrategies && input.leading.has(row);
    for (const x of lacksBoth(row) ? columns.values() : [columns.get(valueAlong(across, row))]) {
      const place = x! + y * columns.size;
      if (x !== undefined && (!cells.has(place) || input.winners.has(row))) {
        cells.set(place, { x, y, value, outlined, row });
      }
    }
  }
  const noteOf = ({ row }: Point): string => {
    const names = [across, down].map((key) => placeInWords(key, row!));
    return `${distinct(names).join(", ")}: ${plottedValue(row!, input)!.text}`;
  };
  const points = [...cells].sort(([one], [other]) => one - other).map(([, cell]) => cell);
  const mark: Mark = { style: { colour: "ink", pattern: 0 }, shape: "cells", points, noteOf };
  return { x: sideOf(across, columns), y: sideOf(down, lines), marks: [mark] };
}

const valueAlong = (key: GridKey, row: Row): GridValue => key.valueOf(row) ?? row.series;

const prefixes = new Map(Object.entries({ prior: "", strategy: "", assumedPrior: "assumes ", horizon: "n = " }));

function placeInWords({ name, valueOf }: GridKey, row: Row): string {
  const value = valueOf(row);
  return value === undefined ? row.series : `${prefixes.get(name) ?? `${name} = `}${value}`;
}

/** Strategies that lack the key, then its words as written, then its numbers, which rise to the right and upwards. */
function placesAlong(rows: Row[], key: GridKey, direction: 1 | -1, { named }: ChartInput): Map<GridValue, number> {
  const lacking = rows.filter((row) => key.valueOf(row) === undefined);
  const values = distinct([...lacking, ...rows].map((row) => valueAlong(key, row)));
  const numbers = values.filter((value) => typeof value === "number").sort((one, other) => direction * (one - other));
  const wanted = new Set([...named].map((row) => valueAlong(key, row)));
  const all = [...values.filter((value) => typeof value === "string"), ...numbers];
  return new Map(someOf(all, maxAlongASide, (value) => wanted.has(value)).map((value, place) => [value, place]));
}

function sideOf({ title }: GridKey, places: Map<GridValue, number>): Axis {
  const categories = [...places.keys()].map((value) => (typeof value === "number" ? formatNumber(value) : value));
  return { title, categories };
}

/** The same map with at most so many columns and lines, from all along its sides. */
export function coarser(plot: Plot, most: { x: number; y: number }, wanted: Set<Row>): Plot {
  const [mark] = plot.marks;
  const [x, y] = (["x", "y"] as const).map((side) => {
    const needed = new Set(mark.points.filter(({ row }) => wanted.has(row!)).map((cell) => cell[side]));
    const { title, categories } = plot[side];
    const places = someOf([...categories!.keys()], most[side], (place) => needed.has(place));
    return { places, axis: { title, categories: places.map((place) => categories![place]) } };
  });
  const points = mark.points
    .map((cell) => ({ ...cell, x: x.places.indexOf(cell.x), y: y.places.indexOf(cell.y) }))
    .filter((cell) => cell.x >= 0 && cell.y >= 0);
  // An outline takes more text than a cell, and a crowd of them singles nothing out.
  const crowded = points.filter(({ outlined }) => outlined).length > most.x;
  const cells = crowded ? points.map((cell) => ({ ...cell, outlined: false })) : points;
  return { ...plot, x: x.axis, y: y.axis, marks: [{ ...mark, points: cells }] };
}
