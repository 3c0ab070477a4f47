// The central 95% of a mixture of many betas.
import { betaShareAtMost } from "../numerics/beta-share";
import { solveIncreasing } from "../numerics/search";
import type { WeightedBeta } from "../priors/distribution";

const tail = 0.025;
/** Betas are merged if their means and deviations differ by less than this share of a deviation. */
const nearness = 0.2;

interface Lump {
  weight: number;
  mean: number;
  variance: number;
}

function lumpOf({ weight, a, b }: WeightedBeta): Lump {
  return { weight, mean: a / (a + b), variance: (a * b) / ((a + b) ** 2 * (a + b + 1)) };
}

function betaOf({ weight, mean, variance }: Lump): WeightedBeta {
  const size = (mean * (1 - mean)) / variance - 1;
  return { weight, a: size * mean, b: size * (1 - mean) };
}

function joined(one: Lump, other: Lump): Lump {
  const weight = one.weight + other.weight;
  const [share, gap] = [other.weight / weight, other.mean - one.mean];
  const variance = one.variance + share * (other.variance - one.variance) + share * (1 - share) * gap ** 2;
  return { weight, mean: one.mean + share * gap, variance };
}

function areNear(one: Lump, other: Lump): boolean {
  const deviation = Math.sqrt(one.variance);
  const distance = Math.max(Math.abs(one.mean - other.mean), Math.abs(deviation - Math.sqrt(other.variance)));
  return distance < nearness * Math.min(deviation, one.mean, 1 - one.mean);
}

/** The weights add up to 1. Most of an arm's betas are much the same, so those are merged first. */
export function centralInterval(parts: WeightedBeta[]): [low: number, high: number] {
  const lumps: Lump[] = [];
  for (const lump of parts.map(lumpOf)) {
    const place = lumps.findIndex((other) => areNear(other, lump));
    if (place < 0) lumps.push(lump);
    else lumps[place] = joined(lumps[place], lump);
  }
  const mirrored = lumps.map((lump) => ({ ...lump, mean: 1 - lump.mean }));
  return [lowEndOf(lumps), 1 - lowEndOf(mirrored)];
}

function lowEndOf(lumps: Lump[]): number {
  const betas = lumps.map(betaOf);
  const atMost = (x: number): number =>
    betas.reduce((sum, { weight, a, b }) => sum + weight * betaShareAtMost(x, a, b), 0);
  // Cantelli's inequality brackets it.
  const { mean, variance } = lumps.reduce(joined);
  const start = Math.max(0, mean - Math.sqrt(variance / tail));
  const end = Math.min(1, mean + Math.sqrt((variance * tail) / (1 - tail)));
  return atMost(1e-12 * end) >= tail ? 0 : solveIncreasing(atMost, tail, start, end, 2e-4);
}
