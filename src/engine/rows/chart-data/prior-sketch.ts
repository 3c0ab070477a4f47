import { extent } from "d3-array";
import { clamp } from "../../numerics/rounding";
import { solveIncreasing } from "../../numerics/search";
import type { Prior } from "../../priors/prior";
import type { PriorSketch } from "./kinds";

const binCount = 100;
const measuredBinCount = 25;

export function sketchOf(prior: Prior): PriorSketch {
  const { shareAtMost, bestArmRate, measured, fittedBeta } = prior.distribution;
  const rates = fittedBeta && measured?.rates;
  const ends = [1e-4, 1 - 1e-4].map((share) => solveIncreasing(shareAtMost, share, bestArmRate, 1));
  // Round failure chances between which nearly all arms lie, and all that were measured.
  const [least, most] = extent([...ends, ...(rates ?? []).map((rate) => 1 - rate)]) as number[];
  const step = Math.min(
    1,
    10 **
      Math.floor(
        Math.log10(Math.max(2 * (most - least), 1e-4 * Math.min(1, Math.max(1e-4, 20 * Math.min(most, 1 - least))))),
      ),
  );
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
    measured: rates && histogramOf(rates, 1 - to, 1 - from),
  };
}

function histogramOf(rates: number[], from: number, to: number): PriorSketch["bins"] {
  const edge = (bin: number): number => from + ((to - from) * bin) / measuredBinCount;
  const bins = Array.from({ length: measuredBinCount }, (_, bin) => ({ from: edge(bin), to: edge(bin + 1), share: 0 }));
  for (const rate of rates) {
    const bin = Math.floor(((rate - from) / (to - from)) * measuredBinCount + 1e-9);
    bins[clamp(bin, 0, measuredBinCount - 1)].share += 1 / rates.length;
  }
  return bins;
}
