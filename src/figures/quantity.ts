// Rows hold failure rates. People may read them as success rates or as regret.
import type { Figures } from "../run/rows";
import type { Measure } from "../spec/experiment";

/** What a failure rate is shown as. */
export type Quantity = Measure | "regret";

/** A row, or as much of one as its figures are read from. */
export type FigureSource = Figures & { horizon: number };

/** A rate below this is zero but for rounding. */
export const negligible = 1e-14;

/** Whether two exact rates differ by no more than the rounding in their computation. */
export function sameRate(one: number, other: number): boolean {
  return Math.abs(one - other) <= negligible + 1e-9 * Math.abs(one);
}

/** The best failure rate that there is for a row: exact, or else simulated. */
export function rateOf({ exact, simulated }: Pick<Figures, "exact" | "simulated">): number | null {
  return exact ?? simulated?.mean ?? null;
}

export function inMeasure(failureRate: number, measure: Measure): number {
  return measure === "successes" ? 1 - failureRate : failureRate;
}

/** Regret is n × (the rate − the best arm's rate), so it is null until that is known. */
export function inQuantity(failureRate: number, quantity: Quantity, row: FigureSource): number | null {
  if (quantity !== "regret") return inMeasure(failureRate, quantity);
  if (row.bestArmRate === null) return null;
  return sameRate(failureRate, row.bestArmRate) ? 0 : row.horizon * (failureRate - row.bestArmRate);
}

/** How far a row falls short of the bound, as a share of the bound, with both read as `quantity`. */
export function gapToBound(row: FigureSource, quantity: Quantity): number | null {
  const rate = rateOf(row);
  if (rate === null || row.lowerBound === null) return null;
  const [value, bound] = [rate, row.lowerBound].map((each) => inQuantity(each, quantity, row));
  if (value === null || bound === null || bound < negligible) return null;
  if (sameRate(rate, row.lowerBound)) return 0;
  return quantity === "successes" ? 1 - value / bound : value / bound - 1;
}
