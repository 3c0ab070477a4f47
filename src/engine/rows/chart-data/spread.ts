import { quantileLevels, rankAt } from "../../simulation/summary";
import type { Spread } from "./kinds";

export function quantileOf(sorted: Float64Array, level: number): number {
  return sorted[rankAt(level, sorted.length) - 1];
}

export const meanOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value) / values.length;

const mostBins = 60;

export function spreadOf(failures: Float64Array, horizon: number): Spread {
  const sorted = failures.toSorted();
  const least = sorted[0];
  const span = sorted[sorted.length - 1] - least + 1;
  // Each bin spans as many whole counts as the next, or the bars would alternate in height.
  const width = Math.ceil(span / mostBins);
  const bins = Array.from({ length: Math.ceil(span / width) }, (_, i) => ({
    from: (least + i * width - 0.5) / horizon,
    to: (least + (i + 1) * width - 0.5) / horizon,
    share: 0,
  }));
  for (const count of sorted) bins[Math.floor((count - least) / width)].share += 1 / sorted.length;
  return {
    kind: "spread",
    replicates: sorted.length,
    mean: meanOf(sorted) / horizon,
    bins,
    quantiles: quantileLevels.map((level) => ({
      level,
      rate: quantileOf(sorted, level) / horizon,
    })),
  };
}
