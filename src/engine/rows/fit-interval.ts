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
import { frozenWeight } from "./block-size";

/** Of 79 values, the second least and the second greatest hold a further one with a chance of 76/80 = 95%. */
export const refitCount = 79;

export function isFitted(prior: PriorDescription): boolean {
  if (prior.type === "mixture") return prior.components.some((part) => part.weight > 0 && isFitted(part.prior));
  return prior.type === "data" && prior.fit !== "empirical";
}

export interface RefitRate {
  rate: number;
  /** That of its simulation. It is 0 for an exact rate, and for a single replicate, which cannot tell it. */
  variance: number;
}

// Every row on a prior meets the same refits, whatever its horizon.
const recent = new LRUCache<Distribution, Map<string, unknown>>({ max: 4 });

function refittedPrior(job: Job, refit: number): Prior {
  const { distribution, resolution } = priorOf(job.prior, job.horizon);
  const known = recent.get(distribution) ?? new Map();
  recent.set(distribution, known);
  const remembered = <T>(key: string, make: () => T): T => known.get(key) ?? known.set(key, make()).get(key);
  const refits = remembered(`${job.seed}`, () => distribution.refits!(new Random(job.seed), refitCount));
  return remembered(`${job.seed} ${refit} ${resolution}`, () => new Prior(refits[refit], resolution));
}

/** What a row spends on each refit: this work on an exact rate and, if that is not enough, these replicates. */
export interface RefitEffort {
  exactWork: number;
  replicates: number;
}

/** The refits share as many replicates as the row had. Undefined if it had too few, and has no exact rate. */
export function refitEffort(job: Job, rowReplicates: number, hasExactRate: boolean): RefitEffort | undefined {
  const share = Math.min(Math.floor(rowReplicates / refitCount), 2500);
  if (!hasExactRate) return share > 0 ? { exactWork: 0, replicates: share } : undefined;
  const work = frozenWeight(job, job.strategy.settings);
  const exactWork = rowReplicates > 0 ? clamp(share * work, allowance.refit / 10, allowance.refit) : allowance.refit;
  // An exact rate deserves a sharp interval, so cheap replicates are not held to the row's own number.
  return { exactWork, replicates: Math.max(share, clamp(Math.floor(exactWork / work), 2, 125)) };
}

export function refitRate(
  job: Job,
  plan: Plan,
  refit: number,
  random: Random,
  { exactWork, replicates }: RefitEffort,
): RefitRate {
  const world = worldOf(job, refittedPrior(job, refit));
  const failures = exactWork > 0 ? within(exactWork, (budget) => plan.exact!(world, budget)) : null;
  if (failures !== null) return { rate: clamp(failures / world.horizon, 0, 1), variance: 0 };
  const { mean, squares } = new Replicates(world, plan).tally(random, replicates);
  return { rate: mean, variance: replicates > 1 ? squares / (replicates - 1) / replicates : 0 };
}

/** Both variances are estimates, so taking all of the noise away would often take the fit's error with it. */
const noiseRemoved = 0.75;

/** The middle 95% of the rates, widened if need be to hold `own`: the row's exact rate, or its simulated interval. */
export function fitIntervalOf(refits: RefitRate[], own: number[]): { interval: [number, number]; noise: number } {
  const rates = refits.map(({ rate }) => rate).sort((x, y) => x - y);
  const noise = Math.sqrt(mean(refits, (refit) => refit.variance)!);
  // Simulation spreads the rates too, so they are drawn in towards their mean by most of its share of their variance.
  const shrink = noise > 0 ? Math.sqrt(Math.max(0, 1 - (noiseRemoved * noise ** 2) / variance(rates)!)) : 1;
  const centre = mean(rates)!;
  const ends = [...[rates[1], rates[rates.length - 2]].map((end) => centre + shrink * (end - centre)), ...own];
  return { interval: [Math.min(...ends), Math.max(...ends)], noise };
}
