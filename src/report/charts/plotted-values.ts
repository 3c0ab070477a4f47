// A chart's `figure`, read off rows.
import { figureByKey } from "../../figures/catalogue";
import { type FigureDefinition, type Interval, wordingOf } from "../../figures/figure";
import { negligible } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import { capitalised, extent } from "../lists";
import { formatFigure, quantityNames } from "../notation";
import type { Axis, ChartInput } from "./description";

type Plotted = Pick<ChartInput, "figure" | "notation">;

/** The figures that are a strategy's expected rate, or stand for it. The bound is on that alone. */
const means = ["rate", "exact", "simulated", "estimate", "asymptotic"];

/** "Failure rate", "Simulated regret", "95% quantile of the failure rate". */
export function axisTitle({ figure, notation: { quantity } }: Plotted): string {
  const [{ title }, name] = [wordingOf(figure, quantity), quantityNames[quantity]];
  if (figure === figureByKey.rate) return capitalised(name);
  if (means.includes(figure.key)) return `${figure.adjective ?? title} ${quantity === "failures" ? "rate" : name}`;
  if (figure.unit === "rate" || figure.unit === "rateDifference") return `${title} of the ${name}`;
  return figure.unit === "share" && quantity === "regret" ? `Regret ${title.toLowerCase()}` : title;
}

/** The axis of a figure, but for its range and scale. */
export function axisOf(plotted: Plotted): Axis {
  return { title: axisTitle(plotted), percent: plotted.figure.unit === "share" };
}

export interface PlottedValue {
  value: number;
  /** Only a simulated value has an interval. */
  interval: Interval | undefined;
  text: string;
}

export function plottedValue(row: Row, { figure, notation }: Plotted): PlottedValue | undefined {
  const value = figure.read(row, notation.quantity);
  if (value === null) return undefined;
  const interval = figure.errorBar?.(row, notation.quantity) ?? undefined;
  const format = (each: number): string => formatFigure(each, figure.unit, notation);
  return { value, interval, text: format(value) + (interval ? ` (${interval.map(format).join(" to ")})` : "") };
}

/** The bound, in the terms of a chart. Only means have one. */
export function boundOf({ figure, notation }: Plotted): Plotted & { label: string } {
  const bound: FigureDefinition = means.includes(figure.key)
    ? figureByKey.lowerBound
    : { ...figureByKey.lowerBound, read: () => null };
  return { figure: bound, notation, label: wordingOf(bound, notation.quantity).title };
}

export const boundStyle = { style: { colour: "ink", pattern: 1 }, shape: "guide" } as const;

/** What an axis needs to hold these rows: their values, and its range with their intervals and bounds. */
export function spanOf(
  rows: Row[],
  plotted: Plotted,
): { values: number[]; positive: boolean; min?: number; max?: number } {
  const { figure, notation } = plotted;
  const [values, bounds] = [figure, boundOf(plotted).figure].map((each) =>
    rows.map((row) => each.read(row, notation.quantity)).filter((value) => value !== null),
  );
  const bars = rows.map((row) => figure.errorBar?.(row, notation.quantity) ?? null).filter((bar) => bar !== null);
  const all = values.concat(bounds, bars.flat());
  const positive = values.concat(bounds).every((value) => value >= negligible);
  const [min, max] = all.length > 0 ? extent(all) : [];
  return { values, positive, min, max };
}

/** Whether a plain axis would leave half of these values in a heap at its foot. */
export function heaped(values: number[]): boolean {
  const sorted = values.toSorted((one, other) => one - other);
  const [least, middle, greatest] = [0, (sorted.length - 1) >> 1, sorted.length - 1].map((place) => sorted[place]);
  return sorted.length > 3 && greatest > 5 * least && middle - least < (greatest - least) / 4;
}
