import { inMeasure, sameRate } from "../figures/quantity";
import type { Measure } from "../spec/experiment";
import { grouped } from "../text/numbers";

const maxExtraDigits = 3;

/** A way to write numbers, given the digits to add to its usual ones. */
type Precision = (extraDigits: number) => (value: number) => string;

/** A decimal with at least four places, and three digits of its distance from 0 or 1: 0.1546, 0.0000632, 0.999785. */
export const rateFormat: Precision = (extraDigits) => (rate) => {
  const nearOne = rate > 0.5 && 1 - rate > 1e-11;
  return withPlaces(rate, nearOne ? Math.max(4, placesForThreeDigits(1 - rate)) : 4, extraDigits);
};

/** A count of failures, such as a regret, with at least three significant digits. */
export const failuresFormat: Precision = (extraDigits) => (failures) =>
  withPlaces(failures, Math.abs(failures) < 1000 ? 1 : 0, extraDigits);

export const formatRate = rateFormat(0);
export const formatFailures = failuresFormat(0);

/** Failure rates as the measure has them, with the digits that it takes to tell them apart. Null becomes a dash. */
export function formatRates(failureRates: (number | null)[], measure: Measure): string[] {
  const rates = failureRates.map((rate) => (rate === null ? null : inMeasure(rate, measure)));
  const sorted = rates.filter((rate) => rate !== null).sort((one, other) => one - other);
  const neighbours = sorted.slice(1).map((rate, place): [number, number] => [sorted[place], rate]);
  const format = rateFormat(digitsToTellApart(neighbours, rateFormat));
  return rates.map((rate) => (rate === null ? "–" : format(rate)));
}

/** The extra digits with which the two of each pair read differently. Pairs that would take too many get none. */
export function digitsToTellApart(pairs: [number, number][], format: Precision): number {
  const needed = ([one, other]: [number, number]): number => {
    if (sameRate(one, other)) return 0;
    for (let digits = 0; digits <= maxExtraDigits; digits++) {
      if (format(digits)(one) !== format(digits)(other)) return digits;
    }
    return 0;
  };
  return pairs.reduce((most, pair) => Math.max(most, needed(pair)), 0);
}

/** A margin of error, to as many places as the figure that it follows, unless it would then read as zero. */
export function formatMargin(margin: number, figure: string): string {
  const rounded = margin.toFixed(/\.(\d+)$/.exec(figure)?.[1].length ?? 0);
  return Number(rounded) > 0 ? grouped(rounded) : String(Number(margin.toPrecision(1)));
}

/** Writes a number to just so many decimal places. What rounds to zero has no sign. */
export function formatPlaces(value: number, places: number): string {
  return grouped(value.toFixed(places).replace(/^-(?=[0.]+$)/, ""));
}

/** A horizon or a parameter: whole numbers in full, others to four significant digits. */
export function formatNumber(value: number): string {
  return grouped(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** A fraction as a percentage with at least two significant digits. Less than all is never rounded up to all. */
export function formatPercent(fraction: number): string {
  const percent = 100 * fraction;
  if (percent > 0 && percent < 0.01) return "under 0.01%";
  if (fraction < 1 && percent >= 99.5) {
    return percent > 99.99 ? "over 99.99%" : `${Number(percent.toFixed(percent < 99.9 ? 1 : 2))}%`;
  }
  return `${formatNumber(Math.abs(percent) >= 10 ? Math.round(percent) : Number(percent.toPrecision(2)))}%`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function withPlaces(value: number, fewestPlaces: number, extraDigits: number): string {
  if (value === 0) return "0";
  const places = placesForThreeDigits(value);
  if (places > 14) return value.toExponential(2 + extraDigits);
  return grouped(value.toFixed(Math.max(fewestPlaces, places) + extraDigits));
}

function placesForThreeDigits(value: number): number {
  // Rounding first keeps 1 − 0.999 from counting as less than a thousandth.
  return 2 - Math.floor(Math.log10(Math.abs(value)) + 1e-9);
}
