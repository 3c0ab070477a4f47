// Round values along an axis or a scale of colours, and how they are written.
import { least, mean, range } from "d3-array";
import { grouped } from "../../text/numbers";
import type { Axis } from "../charts/description";

/** As many ticks as there is `room` for. Those of chart.js crowd a logarithmic axis, and label a range's ends. */
export function ticksOf({ log, whole }: Axis, min: number, max: number, room: number): number[] {
  const within = (values: number[]): number[] =>
    values.map((value) => Number(value.toPrecision(12))).filter((value) => value >= min && value <= max);
  const from = (first: number, last: number): number[] => range(first, last + 1);

  if (log && max > 5 * min) {
    const decades = from(Math.floor(Math.log10(min)), Math.ceil(Math.log10(max)));
    const choices = [[1, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map((leads) =>
      within(decades.flatMap((power) => leads.map((lead) => lead * 10 ** power))),
    );
    const powers = choices.at(-1)!;
    const stride = Math.ceil(powers.length / (2 * room));
    return powers.length > 3
      ? powers.filter((_, place) => place % stride === 0)
      : (choices.find((ticks, place) => ticks.length <= (place === 0 ? 0.7 * room : room + 1)) ?? powers);
  }
  const roughStep = (max - min) / room;
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = Math.max(whole ? 1 : 0, power * [1, 2, 5, 10].find((lead) => lead * power >= 0.8 * roughStep)!);
  return within(from(Math.floor(min / step), Math.ceil(max / step)).map((multiple) => multiple * step));
}

export const areNumbers = (categories: string[]): boolean => categories.every((name) => /^-?[\d.,e-]+$/.test(name));

/** Which categories get a tick. Of too many numbers, they are evenly spaced, and start where that makes them roundest. */
export function placesOf(categories: string[], room: number): number[] {
  const { length } = categories;
  const stride = areNumbers(categories) ? [1, 2, 5, 10, 20, 50].find((each) => length / each <= room)! : 1;
  const digitsOf = (place: number): number => {
    const digits = categories[place].replace(/\D/g, "").replace(/^0+|0+$/g, "");
    return digits.length - (digits.endsWith("5") ? 0.5 : 0);
  };
  return least(
    range(stride).map((start) => range(start, length, stride)),
    (places: number[]) => mean(places, digitsOf),
  )!;
}

export function tickLabel(value: number, { log, percent }: Axis, all: number[]): string {
  const hundredfold = (share: number): number => Number((100 * share).toPrecision(12));
  return percent ? `${written(hundredfold(value), log, all.map(hundredfold))}%` : written(value, log, all);
}

function written(value: number, log: boolean | undefined, all: number[]): string {
  const sizes = all.map(Math.abs).filter(Boolean);
  if (![0, 1, 10].includes(value) && sizes.some((size) => size >= 1e6 || size < 1e-4)) {
    const [lead, power] = value.toExponential().split("e");
    const raised = [...String(Number(power))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
    return `${lead === "1" ? "" : `${lead}×`}10${raised}`;
  }
  if (log || all.every(Number.isInteger)) return grouped(value);
  return value.toFixed(Math.max(...all.map((tick) => String(tick).split(".")[1]?.length ?? 0)));
}
