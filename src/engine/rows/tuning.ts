import { soughtIn } from "../analysis/best-parameters";
import { meanArmLife } from "../analysis/estimates";
import type { ClosedForm } from "../analysis/theorems";
import { allowance, within, type Budget } from "../budget";
import { plainConditions } from "../game/conditions";
import type { Job } from "../game/job";
import type { PlayerMaker } from "../game/player";
import { beliefsOf, longerHorizon, worldOf, type Beliefs } from "../game/world";
import type { KeyValue, NumberKey } from "../keys";
import { minimise } from "../numerics/minimise";
import { clamp } from "../numerics/rounding";
import { waitingPlayer } from "../rules/one-arm/waiting";
import { withinPool } from "../rules/one-arm/within-pool";
import { strategyOf } from "../strategies/catalogue";
import type { Plan } from "../strategies/plan";
import type { Strategy } from "../strategies/strategy";
import type { UserStrategy } from "../strategies/user-strategy";

type Values = Record<string, KeyValue>;

/** A strategy fitted to its assumed prior, as plain data. It is made once for a row. */
export interface Tuning {
  values: Values;
  /** The user's own named numbers. */
  parameters: Record<string, number>;
  prepared: unknown;
}

/** The key whose value is "best", if there is one. */
export const soughtKeyIn = (settings: Values): string | undefined =>
  Object.keys(settings).find((key) => settings[key] === "best");

export function tune(job: Job, budget: Budget): Tuning {
  const strategy = strategyOf(job.strategy.type);
  const beliefs = beliefsOf(job);
  const { settings, parameters } = job.strategy;
  const sought = soughtKeyIn(settings);
  const chosen = sought ? { ...settings, [sought]: bestValue(job, sought, beliefs, budget) } : settings;
  const values = resolve(strategy, chosen, beliefs);
  return {
    values,
    parameters:
      soughtIn(parameters).length > 0
        ? strategy.bestParameters!(values, parameters, beliefs, budget)
        : (parameters as Tuning["parameters"]),
    prepared: strategy.prepare?.(beliefs, budget),
  };
}

export function tuneOrThrow(job: Job): Tuning {
  const tuning = within(allowance.tuning, (budget) => tune(job, budget));
  if (tuning) return tuning;
  const { type, parameters } = job.strategy;
  const instead = soughtIn(parameters).length > 0 ? "a number" : '"auto"';
  throw new Error(`Tuning ${type} is too costly at this horizon. Shorten it, or use ${instead} in place of "best".`);
}

export function planOf(job: Job, { values, parameters, prepared }: Tuning, userStrategy?: UserStrategy): Plan {
  const beliefs = beliefsOf(job);
  const context = {
    ...beliefs,
    parameters,
    prepared,
    mostPulls: longerHorizon(job),
    trials: job.horizon,
    toldTruth: isToldTruth(job),
    priorDescription: job.assumedPrior ?? job.prior,
    userStrategy,
  };
  const plan = strategyOf(job.strategy.type).plan(values, context);
  const player: PlayerMaker = (tools) => {
    const own = plan.player(tools);
    const pooled = beliefs.arms < Infinity && !plan.keepsToPool ? withinPool(own, beliefs, plan.commitsAfter) : own;
    return beliefs.late && !plan.takesLate ? waitingPlayer(pooled, tools.random) : pooled;
  };
  return { ...plan, player, believed: beliefs.prior };
}

export const isToldTruth = (job: Job): boolean => job.assumedPrior === null && job.assumedHorizon === undefined;

/** What a theorem says of a strategy, with its parameter rounded to one that can be used. */
export function closedFormOf(
  strategy: Strategy,
  values: Values,
  { prior, horizon }: Pick<Beliefs, "prior" | "horizon">,
): ClosedForm | undefined {
  const { shapes } = prior.distribution;
  const form =
    shapes && strategy.theorem?.(shapes, { horizon, meanArmLife: () => meanArmLife(prior, horizon) }, values);
  return form?.parameter === undefined
    ? form
    : { ...form, parameter: clamp(Math.round(form.parameter), 1, Number.MAX_SAFE_INTEGER) };
}

function resolve(strategy: Strategy, settings: Values, beliefs: Beliefs): Values {
  const given = Object.fromEntries(Object.entries(settings).filter(([, setting]) => setting !== "auto"));
  const auto = Object.values(settings).includes("auto") ? strategy.auto?.(beliefs, given) : undefined;
  const ceilings = strategy.ceilings?.(beliefs) ?? {};
  const values: Values = {};
  for (const [key, setting] of Object.entries(settings)) {
    const value =
      setting === "asymptotic" ? closedFormOf(strategy, given, beliefs)!.parameter! : (given[key] ?? auto![key]!);
    values[key] = key in ceilings ? Math.min(value as number, ceilings[key] as number) : value;
  }
  return values;
}

function bestValue(job: Job, key: string, beliefs: Beliefs, budget: Budget): number {
  const strategy = strategyOf(job.strategy.type);
  // Exact rates are those of the papers' game, so that is what "best" is best at.
  const believed = { ...job, ...plainConditions };
  const world = worldOf({ ...believed, horizon: beliefs.horizon, arms: null }, beliefs.prior);
  const failuresAt = (value: number): number => {
    const values = resolve(strategy, { ...job.strategy.settings, [key]: value }, beliefs);
    return planOf(believed, { values, parameters: {}, prepared: undefined }).exact!(world, budget);
  };
  const least = (strategy.keys[key] as NumberKey).min;
  // One failure is added so that rates of 0, give or take rounding, tie.
  return minimise((value) => 1 + failuresAt(value), {
    least,
    most: Math.max(least, beliefs.horizon),
    tie: 1e-9,
    farEnough: (value, best) => value > 2048 && value > 3 * best,
  });
}
