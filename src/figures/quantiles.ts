import type { QuantileLevel } from "../engine/simulation/summary";
import { type FigureDefinition, rate } from "./figure";
import type { FigureSource } from "./quantity";

const percent = (level: number): string => `${Math.round(100 * level)}%`;
const titleAt = (level: number): string => (level === 0.5 ? "Median" : `${percent(level)} quantile`);

/** The catalogue's entry for a quantile of the failure rate, which is the opposite one of the success rate. */
export function quantile(level: QuantileLevel): Omit<FigureDefinition, "key"> {
  const help = `${percent(level)} of replicates do no worse than this`;
  return {
    title: titleAt(level),
    help,
    asSuccesses: { title: titleAt(1 - level), help },
    ...rate((row) => row.simulated?.quantiles?.[level]),
    scatter: (row) => scatterAt(row, level),
    scope: "row",
    charted: true,
    printable: true,
  };
}

const logit = (level: number): number => Math.log(level / (1 - level));

/**
 * It is √(p(1 − p)) / density, which is the quantile's slope against logit p over √(p(1 − p)). The slope is the steeper
 * of those to its neighbours, as the density between them is not known.
 */
function scatterAt({ simulated }: FigureSource, level: QuantileLevel): number | null {
  const quantiles = simulated?.quantiles;
  if (!quantiles) return null;
  const levels = Object.keys(quantiles).map(Number) as QuantileLevel[];
  const slopes = levels
    .filter((_, place) => Math.abs(place - levels.indexOf(level)) === 1)
    .map((other) => (quantiles[other] - quantiles[level]) / (logit(other) - logit(level)));
  return Math.max(...slopes) / Math.sqrt(level * (1 - level));
}
