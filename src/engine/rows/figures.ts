// A row's figures other than the simulated one.
import { berryBound, berryMinimiser } from "../analysis/estimates";
import { lowerBound } from "../analysis/exact/lower-bound";
import { poolBound, poolsOf } from "../analysis/exact/pool-bound";
import { berryTheorem } from "../analysis/theorems";
import { allowance, within } from "../budget";
import { keeps } from "../game/conditions";
import type { Job } from "../game/job";
import { bestArmRateOf, worldOf, type World } from "../game/world";
import type { NumberKey } from "../keys";
import { clamp } from "../numerics/rounding";
import { strategyOf } from "../strategies/catalogue";
import { closedFormOf, isToldTruth, planOf, type Tuning } from "./tuning";

/** A failure rate, or why there is none. A reader should be told if that is only its cost. */
export type RateOrReason = { rate: number; reason?: undefined } | { rate: null; reason: string; costly?: true };

const rate = (value: number): RateOrReason => ({ rate: clamp(value, 0, 1) });
const none = (reason: string): RateOrReason => ({ rate: null, reason });
const tooCostly: RateOrReason = { rate: null, reason: "The exact rate is too costly at this horizon.", costly: true };
const inPool = none("Exact rates, estimates and closed forms do not apply to a finite pool.");
const underConditions = none("Exact rates, estimates and closed forms do not apply to late outcomes or breaking arms.");
const drifting = none("The data's own arms are replaced as they break, so no one best arm gives a bound or a regret.");

/** Why the formulas for the papers' game are not of this world, if they are not. */
function departureOf(world: World): RateOrReason | undefined {
  return world.arms < Infinity ? inPool : world.isPlain ? undefined : underConditions;
}

/** Arms that were drawn from the prior are as good after breaks as before. Measured ones are not. */
const drifts = (world: World): boolean => world.measured !== undefined && !keeps(world, "chances");

/** A rate that is the best arm's, give or take rounding, would otherwise show that rounding as regret. */
function exactly(value: number, bestArmRate: number): RateOrReason {
  return rate(Math.abs(value - bestArmRate) < 1e-13 ? bestArmRate : value);
}

export function exactFigure(job: Job, tuning: Tuning, work: number): RateOrReason {
  const world = worldOf(job);
  const departure = departureOf(world);
  if (departure) return departure;
  const { exact } = planOf(job, tuning);
  if (!exact) return none("An exact rate does not apply to a strategy that can only be simulated.");
  const failures = within(work, (budget) => exact(world, budget));
  return failures === null ? tooCostly : exactly(failures / world.horizon, bestArmRateOf(world));
}

/** The exact rate and its standard deviation, as a run has them. */
export function exactFigures(job: Job, tuning: Tuning): Record<"exact" | "exactStandardDeviation", RateOrReason> {
  const exact = exactFigure(job, tuning, allowance.exact);
  const deviation = exact.rate === null ? exact : exactDeviationFigure(job, tuning, exact.rate, allowance.exact);
  return { exact, exactStandardDeviation: deviation };
}

/** The standard deviation of the rate, for a row that has this exact one. */
export function exactDeviationFigure(job: Job, tuning: Tuning, exact: number, work: number): RateOrReason {
  const { exactVariance } = planOf(job, tuning);
  if (!exactVariance) return none("An exact deviation is not worked out for this strategy.");
  const world = worldOf(job);
  // Where every trial ends alike, rounding would otherwise show as a deviation.
  if ([0, 1].includes(world.prior.posterior().failureChance(0, 0))) return rate(0);
  const deviation = within(work, (budget) => {
    const variance = exactVariance(world, exact * job.horizon, budget);
    if (variance === null) return none("The exact deviation is too small to tell from rounding at this horizon.");
    return rate(Math.sqrt(Math.max(0, variance)) / job.horizon);
  });
  return deviation ?? none("The exact deviation is too costly at this horizon.");
}

/**
 * A pool has three bounds, and the greatest counts: that of endless arms from its prior, its expected best arm, and its own.
 * All hold for late outcomes, which a strategy could ignore for a while by itself. The first two hold for breaks, as with
 * endless arms it could swap an arm for a fresh one at random. Measured arms have only the last two, which grant their records.
 */
export function boundFigure(job: Job, work: number): RateOrReason {
  const world = worldOf(job);
  if (drifts(world)) return drifting;
  if (!keeps(world, "bound") && !keeps(world, "chances")) return none("No bound is known under these conditions.");
  const best = bestArmRateOf(world);
  const bound = world.measured || !keeps(world, "bound") ? 0 : lowerBound(world.prior, world.horizon, work);
  if (world.arms === Infinity) return exactly(bound, best);
  // Where the best arm is far better than any strategy can find, a price that follows it adds nothing.
  const { bestArmRate } = world.prior.distribution;
  const mayGain = keeps(world, "chances") && (world.measured || best - bestArmRate >= (bound - bestArmRate) / 4);
  return rate(Math.max(best, bound, mayGain ? poolBound(poolsOf(world), world.horizon, work / 2) : 0));
}

export interface Theory {
  parameters: Record<string, number | string>;
  estimate: number | null;
  asymptotic: number | null;
  berryBound: number | null;
  bestArmRate: number | null;
  details: Record<string, number | null>;
  notes: string[];
  /** Why a figure is null, by its key. */
  whyNull: Record<string, string>;
}

/** All that the papers' formulas say of a row. It is cheap. */
export function theoryOf(job: Job, { values, parameters }: Tuning): Theory {
  const strategy = strategyOf(job.strategy.type);
  const world = worldOf(job);
  const { details, note } = world.prior.distribution;
  const estimate = departureOf(world) ?? estimateFigure(job, values, world);
  const asymptotic = departureOf(world) ?? asymptoticFigure(job, values, world);
  const berry = berryFigure(world);
  const best: RateOrReason = drifts(world) ? drifting : { rate: bestArmRateOf(world) };
  const shown = Object.entries(values).filter(([key]) => ["number", "choice"].includes(strategy.keys[key].kind));
  return {
    parameters: { ...(Object.fromEntries(shown) as Theory["parameters"]), ...parameters },
    estimate: estimate.rate,
    asymptotic: asymptotic.rate,
    berryBound: berry.rate,
    bestArmRate: best.rate,
    details: { ...berry.details, ...strategy.details?.(values, world), ...details },
    notes: note ? [note] : [],
    whyNull: reasonsOf({ estimate, asymptotic, berryBound: berry, bestArmRate: best, regret: best }),
  };
}

export function reasonsOf(figures: Record<string, RateOrReason | undefined>): Record<string, string> {
  const reasons: Record<string, string> = {};
  for (const [key, figure] of Object.entries(figures)) if (figure?.reason) reasons[key] = figure.reason;
  return reasons;
}

function estimateFigure(job: Job, values: Tuning["values"], world: World): RateOrReason {
  const failures = strategyOf(job.strategy.type).estimate?.(values, world);
  if (failures === undefined) return none("An estimate applies only to Lin and Shiau's four strategies.");
  if (failures <= world.horizon * (1 + 1e-12)) return rate(failures / world.horizon);
  return none("The estimate does not apply where its formula's condition fails, or it comes out above 1.");
}

/** A theorem speaks of its own parameter, so a row that was given another, or tuned to another world, has none. */
function asymptoticFigure(job: Job, values: Tuning["values"], world: World): RateOrReason {
  const strategy = strategyOf(job.strategy.type);
  const form = closedFormOf(strategy, values, world);
  const key = Object.keys(strategy.keys).find((key) => (strategy.keys[key] as NumberKey).named?.includes("asymptotic"));
  const tunedToTruth = key && typeof job.strategy.settings[key] === "string" && isToldTruth(job);
  if (form && form.rate <= 1 && (!key || tunedToTruth || values[key] === form.parameter)) return rate(form.rate);
  return none("An asymptotic rate does not apply where no theorem covers the prior, the strategy and its parameter.");
}

function berryFigure({ prior, horizon, measured }: World): RateOrReason & { details?: Record<string, number> } {
  if (measured) return none("Berry's bound does not apply to a pool of the data's own arms.");
  const c_n = berryMinimiser(prior, horizon);
  const { shapes } = prior.distribution;
  const form = shapes && berryTheorem(shapes, horizon);
  return {
    ...rate(berryBound(prior, horizon, c_n) / horizon),
    details: form && form.rate <= 1 ? { c_n, asymptoticBerryBound: form.rate, asymptoticC_n: form.parameter } : { c_n },
  };
}
