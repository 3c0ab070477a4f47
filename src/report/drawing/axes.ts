import type { Scale, ScaleOptions } from "chart.js";
import { negligible, sameRate } from "../../figures/quantity";
import type { Axis } from "../charts/description";
import { plainText, shortenToFit } from "../escape";
import { extent } from "../lists";
import { textWidth } from "./text-width";
import type { Theme } from "./theme";
import { areNumbers, placesOf, tickLabel, ticksOf } from "./ticks";

/** Room at each end of a fitted axis, as a share of its length, so that no point sits on the frame. */
const margin = 0.04;

/** The chart.js scale for an axis that must hold `values`. */
export function scaleOf(axis: Axis, values: number[], across: boolean, theme: Theme): ScaleOptions<"linear"> {
  const font = { family: theme.fontFamily, size: theme.fontSize - 1 };
  const common = {
    title: { display: axis.title !== "", text: plainText(axis.title), color: theme.ink, font, padding: 0 },
    grid: { color: theme.grid, tickLength: 4 },
    border: { color: theme.ink },
  };
  const ticks = { color: theme.ink, font, maxRotation: 0, padding: 2, autoSkipPadding: 10 };
  const { categories } = axis;
  if (categories) {
    const slanted = across && !areNumbers(categories);
    return {
      ...common,
      reverse: !across,
      min: -0.5,
      max: categories.length - 0.5,
      afterBuildTicks: (scale) =>
        (scale.ticks = placesOf(categories, axis.title ? 2 * roomOn(scale) : Infinity).map((value) => ({ value }))),
      ticks: {
        ...ticks,
        // The sides of a heat map have titles, and may have more names than there is room for.
        autoSkip: axis.title !== "",
        autoSkipPadding: across && !slanted ? 8 : 0,
        maxRotation: slanted ? 90 : 0,
        callback(value) {
          // chart.js gives an axis at most half of the chart, and would cut off the rest.
          const room = (across ? this.chart.height : this.chart.width) / 2 - (axis.title ? 34 : 20);
          const width = across ? Math.max(room, (0.8 * this.chart.width) / categories.length) : room;
          // The panel's font may be wider than `textWidth` supposes, so the canvas is asked.
          this.ctx.font = `${font.size}px ${font.family}`;
          return shortenToFit(categories[Number(value)], (name) => this.ctx.measureText(name).width <= width);
        },
      },
    };
  }
  const [min, max] = rangeOf(axis, values);
  return {
    ...common,
    type: (axis.log ? "logarithmic" : "linear") as "linear",
    min,
    max,
    afterBuildTicks: (scale) =>
      (scale.ticks = ticksOf(axis, scale.min, scale.max, roomOn(scale)).map((value) => ({ value }))),
    // Plots one above another then start in line.
    afterFit: (scale) => (scale.width = Math.max(scale.width, 4.3 * font.size)),
    ticks: {
      ...ticks,
      autoSkip: across,
      callback: (value, _, all) =>
        tickLabel(
          Number(value),
          axis,
          all.map((tick) => tick.value),
        ),
    },
  };
}

export function fitted(text: string, width: number, fontSize: number): string {
  return shortenToFit(text, (shorter) => textWidth(shorter, fontSize) <= width);
}

function rangeOf({ log, min, max }: Axis, values: number[]): [number, number] {
  const all = [...values, ...(min === undefined ? [] : [min]), ...(max === undefined ? [] : [max])];
  const [least, greatest] = extent(log ? all.filter((value) => value >= negligible).map(Math.log) : all);
  const room = sameRate(least, greatest) ? (log ? 0.1 : Math.abs(greatest) / 10) : margin * (greatest - least);
  if (!log && room < negligible / 10) return [0, 1];
  if (log) return [Math.exp(least - room), Math.exp(greatest + room)];
  return [least === 0 && min === 0 ? 0 : least - room, greatest + room];
}

/** How many ticks a scale has room for. */
function roomOn(scale: Scale): number {
  const { chart, max } = scale;
  return Math.max(3, scale.isHorizontal() ? chart.width / (max < 10_000 ? 58 : 70) : chart.height / 42);
}
