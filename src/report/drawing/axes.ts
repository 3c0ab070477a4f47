import type { Scale, ScaleOptions } from "chart.js";
import { negligible, sameRate } from "../../figures/quantity";
import { grouped } from "../../text/numbers";
import type { Axis } from "../charts/description";
import { shorten } from "../escape";
import { extent } from "../lists";
import { textWidth } from "./text-width";
import type { Theme } from "./theme";

/** Room at each end of a fitted axis, as a share of its length, so that no point sits on the frame. */
const margin = 0.04;

/** The chart.js scale for an axis that must hold `values`. */
export function scaleOf(axis: Axis, values: number[], across: boolean, theme: Theme): ScaleOptions<"linear"> {
  const font = { family: theme.fontFamily, size: theme.fontSize - 1 };
  const common = {
    title: { display: axis.title !== "", text: axis.title, color: theme.ink, font, padding: 0 },
    grid: { color: theme.grid, tickLength: 4 },
    border: { color: theme.ink },
  };
  const ticks = { color: theme.ink, font, maxRotation: 0, padding: 2, autoSkipPadding: 10 };
  const { categories } = axis;
  if (categories) {
    return {
      ...common,
      reverse: true,
      min: -0.5,
      max: categories.length - 0.5,
      afterBuildTicks: (scale) => (scale.ticks = categories.map((_, value) => ({ value }))),
      ticks: {
        ...ticks,
        autoSkip: false,
        callback(value) {
          // chart.js gives an axis at most half of the width, and would cut off the rest.
          return fitted(categories[Number(value)], this.chart.width / 2 - 20, font.size);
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
    afterBuildTicks: (scale) => (scale.ticks = ticksOf(axis, scale).map((value) => ({ value }))),
    // Plots one above another then start in line.
    afterFit: (scale) => (scale.width = Math.max(scale.width, 4.3 * font.size)),
    ticks: { ...ticks, autoSkip: across, callback: (value, _, all) => tickLabel(Number(value), axis, all) },
  };
}

export function fitted(text: string, width: number, fontSize: number): string {
  let length = Math.min(text.length, 200);
  while (length > 4 && textWidth(shorten(text, length), fontSize) > width) length--;
  return shorten(text, Math.max(4, length));
}

function rangeOf({ log, min, max }: Axis, values: number[]): [number, number] {
  const all = [...values, ...(min === undefined ? [] : [min]), ...(max === undefined ? [] : [max])];
  const [least, greatest] = extent(log ? all.filter((value) => value >= negligible).map(Math.log) : all);
  const room = sameRate(least, greatest) ? (log ? 0.1 : Math.abs(greatest) / 10) : margin * (greatest - least);
  if (!log && room < negligible / 10) return [0, 1];
  if (log) return [Math.exp(least - room), Math.exp(greatest + room)];
  return [least === 0 && min === 0 ? 0 : least - room, greatest + room];
}

/** Round values, as many as there is room for. chart.js's own crowd a logarithmic axis, and label a range's ends. */
function ticksOf({ log, whole }: Axis, scale: Scale): number[] {
  const { min, max } = scale;
  const room = Math.max(
    3,
    scale.isHorizontal() ? scale.chart.width / (max < 10_000 ? 58 : 70) : scale.chart.height / 42,
  );
  const within = (values: number[]): number[] =>
    values.map((value) => Number(value.toPrecision(12))).filter((value) => value >= min && value <= max);
  const from = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index);

  if (log && max > 5 * min) {
    const decades = from(Math.floor(Math.log10(min)), Math.ceil(Math.log10(max)));
    const choices = [[1, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map((leads) =>
      within(decades.flatMap((power) => leads.map((lead) => lead * 10 ** power))),
    );
    const powers = choices.at(-1)!;
    return powers.length > 3
      ? powers
      : (choices.find((ticks, place) => ticks.length <= (place === 0 ? 0.7 * room : room + 1)) ?? powers);
  }
  const roughStep = (max - min) / room;
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = Math.max(whole ? 1 : 0, power * [1, 2, 5, 10].find((lead) => lead * power >= 0.8 * roughStep)!);
  return within(from(Math.floor(min / step), Math.ceil(max / step)).map((multiple) => multiple * step));
}

function tickLabel(value: number, { log }: Axis, all: { value: number }[]): string {
  const sizes = all.map((tick) => Math.abs(tick.value)).filter(Boolean);
  if (![0, 1, 10].includes(value) && sizes.some((size) => size >= 1e6 || size < 1e-4)) {
    const [lead, power] = value.toExponential().split("e");
    const raised = [...String(Number(power))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
    return `${lead === "1" ? "" : `${lead}×`}10${raised}`;
  }
  if (log || all.every((tick) => Number.isInteger(tick.value))) return grouped(value);
  return value.toFixed(Math.max(...all.map((tick) => String(tick.value).split(".")[1]?.length ?? 0)));
}
