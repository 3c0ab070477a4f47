import type { PriorSketch } from "./kinds";
import { solveIncreasing } from "../numerics/search";
import type { Prior } from "../priors/prior";

const binCount = 100;

export function sketchOf(prior: Prior): PriorSketch {
  const { shareAtMost, bestArmRate } = prior.distribution;
  // Round failure chances between which nearly all arms lie.
  const [least, most] = [1e-4, 1 - 1e-4].map((share) => solveIncreasing(shareAtMost, share, bestArmRate, 1));
  const step = Math.min(1, 10 ** Math.floor(Math.log10(Math.max(2 * (most - least), 1e-4))));
  const from = Math.max(0, Math.floor(least / step - 1e-9) * step);
  const to = Math.min(1, Math.ceil(most / step + 1e-9) * step);
  const edge = (bin: number): number => to - ((to - from) * bin) / binCount;
  const shareFrom = (bin: number): number => (bin === 0 ? 1 : bin === binCount ? 0 : shareAtMost(edge(bin) + 1e-12));
  return {
    kind: "prior",
    meanSuccessRate: 1 - prior.posterior().failureChance(0, 0),
    bins: Array.from({ length: binCount }, (_, bin) => ({
      from: 1 - edge(bin),
      to: 1 - edge(bin + 1),
      share: Math.max(0, shareFrom(bin) - shareFrom(bin + 1)),
    })),
  };
}
