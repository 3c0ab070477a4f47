// What the records of some measured arms say of each of them. Nothing is simulated.
import { sum } from "d3-array";
import { clamp } from "../numerics/rounding";
import { BetaMixturePosterior } from "../priors/beta-mixture-posterior";
import { canBeFitted } from "../priors/data";
import type { DataDescription } from "../priors/description";
import type { WeightedBeta } from "../priors/distribution";
import { type Fit, fitOf } from "../priors/fit/fitted-prior";
import { recordOf, recordsOf, type ArmRecord } from "../priors/fit/records";
import { Random } from "../random/generator";
import { chancesOfBest } from "../rules/ranking/chances-of-best";
import { centralInterval } from "./interval";
import { nextBatch } from "./next-batch";

/** All its chances are chances of success. */
export interface ArmAssessment {
  /** Its name, or else its line's number. */
  arm: string;
  successes: number;
  trials: number;
  /** The mean of its chance, given its own record and those of the other arms. */
  estimate: number;
  /** The central 95% of that chance. */
  interval: [low: number, high: number];
  /** The chance that it is the best of these arms. */
  chanceBest: number;
  /** How far its chance is expected to lie below the best one's. */
  expectedLoss: number;
  /** Its trials in the next batch, if that has a size. */
  next?: number;
}

export interface Assessment {
  /** The highest estimate comes first. */
  arms: ArmAssessment[];
  /** False if no prior could be fitted, so that each arm was judged alone, under a uniform one. */
  isFitted: boolean;
}

export type CountedArms = Required<DataDescription>;
type Standing = Pick<ArmAssessment, "estimate" | "interval" | "chanceBest" | "expectedLoss">;

/** The quadrature is this fine so that a chance of being best is right to a tenth of a percent. */
export const cellGrowth = 0.035;
const uniform = [{ weight: 1, a: 1, b: 1 }];

/** Each prior costs a visit to every record. Many records pin the prior down, and so need fewer. */
const priorsFor = (records: number): number => clamp(Math.round(20_000 / records), records > 20_000 ? 4 : 8, 1000);

/** `names` are those of the data's arms, in order. */
export function assess(data: CountedArms, names: string[], batch?: number): Assessment {
  const { rates, trials } = data;
  // Rates that are taken as they are would make a sure winner of 1 success in 1 trial.
  const description = { ...data, fit: data.fit === "empirical" ? "mixture" : data.fit } as const;
  const fit = canBeFitted(description) ? fitOf(description) : undefined;
  const records = recordsOf(rates, trials);
  const priors = fit?.posterior.spread(new Random(), priorsFor(records.length)) ?? [uniform];
  const keyOf = ({ successes, failures }: Omit<ArmRecord, "arms">): string => `${successes} ${failures}`;
  const standings = new Map(standingsOf(records, priors).map((standing, i) => [keyOf(records[i]), standing]));
  const own = rates.map((rate, arm) => recordOf(rate, trials[arm]));
  const next = batch === undefined ? undefined : nextBatch(own, fit ? blendOf(fit, records.length) : uniform, batch);
  const arms = own.map((record, arm): ArmAssessment => {
    const { estimate, interval, chanceBest, expectedLoss } = standings.get(keyOf(record))!;
    return {
      arm: names[arm],
      successes: record.successes,
      trials: trials[arm],
      estimate,
      interval: [...interval],
      chanceBest,
      expectedLoss,
      ...(next && { next: next[arm] }),
    };
  });
  return { arms: arms.sort((one, other) => other.estimate - one.estimate), isFitted: fit !== undefined };
}

/** One prior that stands for those that the report averages over. With many records they are all near the fit. */
function blendOf({ components, posterior }: Fit, records: number): WeightedBeta[] {
  if (records > 100) return components;
  const priors = posterior.spread(new Random(), 16);
  return priors.flat().map(({ weight, a, b }) => ({ weight: weight / priors.length, a, b }));
}

/** Under any one prior the arms are independent. Each figure is its mean over the priors. */
export function standingsOf(records: ArmRecord[], priors: WeightedBeta[][]): Standing[] {
  const posteriors = priors.map((components) => new BetaMixturePosterior(components));
  const partsOf = (posterior: BetaMixturePosterior, { successes, failures }: ArmRecord): WeightedBeta[] =>
    posterior.given(successes, failures).filter(({ weight }) => weight > 1e-9);
  const contests = posteriors.map((posterior) =>
    chancesOfBest(
      records.map((record) => ({ arms: record.arms, parts: partsOf(posterior, record) })),
      cellGrowth,
    ),
  );
  const best = sum(contests, ({ meanOfBest }) => meanOfBest) / priors.length;
  const chances = records.map((_, i) => sum(contests, ({ chances }) => chances[i]));
  const allChances = sum(chances);
  return records.map((record, i) => {
    const parts = posteriors
      .flatMap((posterior) => partsOf(posterior, record))
      .map(({ weight, a, b }) => ({ weight: weight / priors.length, a, b }));
    const estimate = sum(parts, ({ weight, a, b }) => (weight * a) / (a + b));
    return {
      estimate,
      interval: centralInterval(parts),
      chanceBest: chances[i] / allChances / record.arms,
      expectedLoss: Math.max(0, best - estimate),
    };
  });
}
