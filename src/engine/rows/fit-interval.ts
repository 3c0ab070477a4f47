// How far the error of a fitted prior moves a row's rate. The strategy stays as it was tuned, as it would in use.
import { mean, variance } from "d3-array";
import { LRUCache } from "lru-cache";
import { allowance, within } from "../budget";
import type { Job } from "../game/job";
import { worldOf } from "../game/world";
import { clamp } from "../numerics/rounding";
import { priorOf } from "../priors/cache";
import type { PriorDescription } from "../priors/description";
import type { Distribution } from "../priors/distribution";
import { Prior } from "../priors/prior";
import { Random } from "../random/generator";
import { Replicates } from "../simulation/replicates";
import type { Plan } from "../strategies/plan";

/** Of 79 values, the second least and the second greatest hold a further one with a chance of 76/80 = 95%. */
export const refitCount = 79;

export function isFitted(prior: PriorDescription): boolean {
  if (prior.type === "mixture") return prior.components.some((part) => isFitted(part.prior));
  return prior.type === "data" && prior.fit !== "empirical";
}

export interface RefitRate {
  rate: number;
  /** Of its simulation, or 0. */
  variance: number;
}

// Every row on a prior meets the same refits, whatever its horizon.
const recent = new LRUCache<Distribution, Map<string, Distribution | Prior>>({ max: 4 });

function refittedPrior(job: Job, refit: number): Prior {
  const { distribution, resolution } = priorOf(job.prior, job.horizon);
  const known = recent.get(distribution) ?? new Map();
  recent.set(distribution, known);
  const remembered = <T>(key: string, make: () => T): T => known.get(key) ?? known.set(key, make()).get(key);
  // A fit that had left out one of the very arms to be played could deny what that arm's own line shows.
  const everyArm = job.arms === "data";
  const key = `${job.seed} ${refit} ${everyArm}`;
  const refitted = remembered(key, () => distribution.refit!(new Random(job.seed, refit), everyArm));
  return remembered(`${key} ${resolution}`, () => new Prior(refitted, resolution));
}

/** Exact where that is cheap, and else from this many replicates. */
export function refitRate(job: Job, plan: Plan, refit: number, random: Random, replicates: number): RefitRate {
  const world = worldOf(job, refittedPrior(job, refit));
  const exact = job.exact && world.arms === Infinity && world.isPlain ? plan.exact : undefined;
  const failures = exact ? within(allowance.refit, (budget) => exact(world, budget)) : null;
  if (failures !== null) return { rate: clamp(failures / world.horizon, 0, 1), variance: 0 };
  const { mean, squares } = new Replicates(world, plan).tally(random, replicates);
  return { rate: mean, variance: squares / (replicates - 1) / replicates };
}

/** All the refits together cost about twice the row's own simulation. */
export function replicatesOfRefit(rowReplicates: number, hasExactRate: boolean): number {
  return clamp(Math.ceil(rowReplicates / 40), hasExactRate ? 400 : 50, 2500);
}

/** The middle 95% of the rates, widened if need be to hold `own`: the row's exact rate, or its simulated interval. */
export function fitIntervalOf(refits: RefitRate[], own: number[]): { interval: [number, number]; noise: number } {
  const rates = refits.map(({ rate }) => rate).sort((x, y) => x - y);
  const noise = Math.sqrt(mean(refits, (refit) => refit.variance)!);
  // Simulation spreads the rates too, so they are drawn in towards their mean by its share of their variance.
  const shrink = noise > 0 ? Math.sqrt(Math.max(0, 1 - noise ** 2 / variance(rates)!)) : 1;
  const centre = mean(rates)!;
  const ends = [...[rates[1], rates[rates.length - 2]].map((end) => centre + shrink * (end - centre)), ...own];
  return { interval: [Math.min(...ends), Math.max(...ends)], noise };
}
