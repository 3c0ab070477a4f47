import { within } from "./budget";
import { lowerBound } from "./exact/lower-bound";
import type { Job } from "./job";
import type { NumberKey } from "./keys";
import { clamp } from "./numerics/rounding";
import { priorOf } from "./priors/cache";
import type { Prior } from "./priors/prior";
import { strategyOf } from "./strategies/catalogue";
import type { Context } from "./strategies/strategy";
import { berryBound, berryMinimiser } from "./theory/estimates";
import { berryTheorem } from "./theory/theorems";
import { closedFormOf, planOf, type Tuning } from "./tuning";

// A row's figures other than the simulated one.

/** A failure rate, or why there is none. */
export type RateOrReason = { rate: number; note?: undefined } | { rate: null; note: string };

const rate = (value: number): RateOrReason => ({ rate: clamp(value, 0, 1) });
const none = (note: string): RateOrReason => ({ rate: null, note });
const poolNote = "Exact rates, estimates and closed forms do not apply to a finite pool.";
const dataPoolNote = "Bounds do not apply to a pool of the data's own arms.";

/** A rate that is the best arm's, give or take rounding, would otherwise show that rounding as regret. */
function exactly(value: number, { distribution: { bestArmRate } }: Prior): RateOrReason {
  return rate(Math.abs(value - bestArmRate) < 1e-13 ? bestArmRate : value);
}

export function exactFigure(job: Job, tuning: Tuning, work: number): RateOrReason {
  if (job.arms !== null) return none(poolNote);
  const { exact } = planOf(job, tuning);
  if (!exact) return none("An exact rate does not apply to a strategy that can only be simulated.");
  const prior = priorOf(job.prior, job.horizon);
  const failures = within(work, (budget) => exact(prior, budget));
  return failures === null
    ? none("The exact rate is too costly at this horizon.")
    : exactly(failures / job.horizon, prior);
}

export function boundFigure({ prior: description, horizon, arms }: Job, work: number): RateOrReason {
  if (arms === "data") return none(dataPoolNote);
  const prior = priorOf(description, horizon);
  const bound = within(work, (budget) => lowerBound(prior, horizon, budget));
  return bound === null ? none("The lower bound is too costly at this horizon.") : exactly(bound, prior);
}

export interface Theory {
  parameters: Record<string, number | string>;
  estimate: number | null;
  asymptotic: number | null;
  berryBound: number | null;
  bestArmRate: number;
  details: Record<string, number | null>;
  notes: string[];
}

/** All that the papers' formulas say of a row. It is cheap. */
export function theoryOf(job: Job, { values }: Tuning): Theory {
  const strategy = strategyOf(job.strategy.type);
  const context = { prior: priorOf(job.prior, job.horizon), horizon: job.horizon, arms: Infinity };
  const { distribution } = context.prior;
  const estimate = job.arms === null ? estimateFigure(job, values, context) : none(poolNote);
  const asymptotic = job.arms === null ? asymptoticFigure(job, values, context) : none(poolNote);
  const berry = job.arms === "data" ? { ...none(dataPoolNote), details: {} } : berryFigure(context);
  const shown = Object.entries(values).filter(([key]) => ["number", "choice"].includes(strategy.keys[key].kind));
  return {
    parameters: { ...(Object.fromEntries(shown) as Theory["parameters"]), ...job.strategy.parameters },
    estimate: estimate.rate,
    asymptotic: asymptotic.rate,
    berryBound: berry.rate,
    bestArmRate: job.arms === "data" ? bestOfLines(job) : distribution.bestArmRate,
    details: { ...berry.details, ...strategy.details?.(values, context), ...distribution.details },
    notes: [
      ...new Set([distribution.note, estimate.note, asymptotic.note, berry.note].filter((note) => note !== undefined)),
    ],
  };
}

const bestOfLines = ({ prior }: Job): number =>
  prior.type === "data" ? 1 - prior.rates.reduce((x, y) => Math.max(x, y)) : 0;

function estimateFigure(job: Job, values: Tuning["values"], context: Context): RateOrReason {
  const failures = strategyOf(job.strategy.type).estimate?.(values, context);
  if (failures === undefined) return none("An estimate applies only to Lin and Shiau's four strategies.");
  if (failures <= job.horizon * (1 + 1e-12)) return rate(failures / job.horizon);
  return none("The estimate does not apply where its formula's condition fails, or it comes out above 1.");
}

/** A theorem speaks of its own parameter, so a row that was given another, or tuned to another prior, has none. */
function asymptoticFigure(job: Job, values: Tuning["values"], context: Context): RateOrReason {
  const strategy = strategyOf(job.strategy.type);
  const form = closedFormOf(strategy, values, context);
  const key = Object.keys(strategy.keys).find((key) => (strategy.keys[key] as NumberKey).named?.includes("asymptotic"));
  const tunedToTruth = key && typeof job.strategy.settings[key] === "string" && job.assumedPrior === null;
  if (form && form.rate <= 1 && (!key || tunedToTruth || values[key] === form.parameter)) return rate(form.rate);
  return none("An asymptotic rate does not apply where no theorem covers the prior, the strategy and its parameter.");
}

function berryFigure({ prior, horizon }: Context): RateOrReason & { details: Record<string, number> } {
  const c_n = berryMinimiser(prior, horizon);
  const { shapes } = prior.distribution;
  const form = shapes && berryTheorem(shapes, horizon);
  return {
    ...rate(berryBound(prior, horizon, c_n) / horizon),
    details: form && form.rate <= 1 ? { c_n, asymptoticBerryBound: form.rate, asymptoticC_n: form.parameter } : { c_n },
  };
}
