// A chart's `figure`, read off rows.
import type { Row } from "../../run/rows";
import type { ChartFigure } from "../../spec/experiment";
import { formatFailures, formatRate } from "../numbers";
import { negligible, rateOf, regretOf } from "../rates";
import type { Mark, Point, Style } from "./description";
import { thinned } from "./selection";

export const figureTitles: Record<ChartFigure, string> = {
  rate: "Failure rate",
  exact: "Exact rate",
  simulated: "Simulated rate",
  estimate: "Estimated rate",
  asymptotic: "Asymptotic rate",
  regret: "Regret",
};

export interface PlottedValue {
  value: number;
  /** Only if it is simulated. */
  interval: number[] | undefined;
  text: string;
}

export type Reader = (row: Row) => PlottedValue | undefined;

export function readerOf(figure: ChartFigure): Reader {
  const best = figure === "rate" || figure === "regret";
  return (row) => {
    if (figure === "simulated" || (best && row.exact === null)) {
      return reading(row, figure, row.simulated?.mean ?? null, row.simulated?.interval);
    }
    return reading(row, figure, best ? rateOf(row) : row[figure]);
  };
}

export function boundReader(figure: ChartFigure): Reader {
  return (row) => reading(row, figure, row.lowerBound);
}

function reading(row: Row, figure: ChartFigure, rate: number | null, ends?: number[]): PlottedValue | undefined {
  const convert = (each: number | null): number | null => (figure === "regret" ? regretOf(row, each) : each);
  const format = figure === "regret" ? formatFailures : formatRate;
  const value = convert(rate);
  if (value === null) return undefined;
  const interval = ends?.map((end) => convert(end)!);
  return { value, interval, text: format(value) + (interval ? ` (${interval.map(format).join(" to ")})` : "") };
}

/** Whether a plain axis would leave half of these values in a heap at its foot. */
export function heaped(values: number[]): boolean {
  const sorted = values.toSorted((one, other) => one - other);
  const [least, middle, greatest] = [0, (sorted.length - 1) >> 1, sorted.length - 1].map((place) => sorted[place]);
  return sorted.length > 3 && least >= negligible && greatest > 5 * least && middle - least < (greatest - least) / 4;
}

export const boundMark = { label: "Lower bound", style: { colour: "ink", pattern: 1 }, shape: "guide" } as const;

const maxPoints = 200;

/** A line through the rows that have a reading, from left to right. */
export function lineThrough(
  rows: Row[],
  read: Reader,
  across: { name: string; at(row: Row): number },
  mark: { label: string; style: Style; shape: Mark["shape"] },
): Mark {
  const sorted = rows.toSorted((one, other) => across.at(one) - across.at(other));
  const points = sorted.flatMap((row): Point[] => {
    const found = read(row);
    if (!found) return [];
    const x = across.at(row);
    const note = `${mark.label}, ${across.name} = ${Number(x.toPrecision(10))}: ${found.text}`;
    return [{ x, y: found.value, yMin: found.interval?.[0], yMax: found.interval?.[1], note }];
  });
  return { ...mark, points: thinned(points, maxPoints) };
}

/** One row for each position, and one with a bound if any there has it. */
export function boundThrough(rows: Row[], figure: ChartFigure, across: Parameters<typeof lineThrough>[2]): Mark {
  const bounded = new Map(rows.filter((row) => row.lowerBound !== null).map((row) => [across.at(row), row]));
  return lineThrough([...bounded.values()], boundReader(figure), across, boundMark);
}
