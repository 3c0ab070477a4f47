import { sum } from "d3-array";
import { Random } from "../../random/generator";
import { betaDistribution } from "../beta";
import type { DataDescription } from "../description";
import type { ArmPool, Distribution, BetaShapes, WeightedBeta } from "../distribution";
import { mixtureOf } from "../mixture";
import { fitBetas, shapesAt } from "./betas";
import { armsAtTheirRates, armsByPosterior, drawnOnce } from "./measured-arms";
import { forEstimates, forIntervals, posteriorOverPriors, type PosteriorOverPriors } from "./posterior-over-priors";
import { logLikelihoodOf, sampleOf, type Sample } from "./sample";

const mostComponents = 3;

const allAlike =
  "The data's arms differ no more than chance explains, so the fit can only guess how much they differ. Measure more arms, or each for longer.";

export interface Fit {
  sample: Sample;
  /** The prior that strategies are told. */
  components: WeightedBeta[];
  /** The best single beta. */
  single: BetaShapes;
  /** What the arms' own chances are averaged over. */
  posterior: PosteriorOverPriors;
  /** What an interval is taken from. */
  refits: PosteriorOverPriors;
}

export function fitOf(description: DataDescription): Fit {
  const sample = sampleOf(description);
  const mixtures = fitBetas(sample, description.fit === "mixture" ? mostComponents : 1);
  const [{ a, b }] = mixtures[0].components;
  return {
    sample,
    components: mixtures.find(({ isChosen }) => isChosen)!.components,
    single: { a, b },
    posterior: posteriorOverPriors(sample, mixtures, forEstimates),
    refits: posteriorOverPriors(sample, mixtures, forIntervals),
  };
}

export function fittedDistribution(description: DataDescription): Distribution {
  const { rates, trials } = description;
  const fit = fitOf(description);
  const poolUnder = (priors: () => WeightedBeta[][]): ArmPool =>
    trials ? armsByPosterior(rates, trials, priors) : armsAtTheirRates(rates);
  return {
    ...distributionOf(fit.components),
    measured: poolUnder(() => priorsOfPool(fit)),
    fittedBeta: fit.single,
    refits: (random, count) =>
      fit.refits.spread(random, count).map((drawn) => {
        const pool = poolUnder(() => [drawn]);
        return { ...distributionOf(drawn), measured: drawnOnce(pool, random) };
      }),
    details: detailsOf(fit.components),
    note: areAlike(fit) ? allAlike : undefined,
  };
}

function distributionOf(components: WeightedBeta[]): Distribution {
  const parts = components.map(({ weight, a, b }) => ({ share: weight, part: betaDistribution(a, b) }));
  return parts.length === 1 ? parts[0].part : mixtureOf(parts);
}

/**
 * A pool's bound costs an integral over all its records for each prior, so a larger pool gets fewer priors. One that
 * could afford only a handful pins its prior down well enough to take the fit alone.
 */
function priorsOfPool({ sample, components, posterior }: Fit): WeightedBeta[][] {
  const count = Math.min(128, Math.floor(2000 / sample.records.length));
  return count < 10 ? [components] : posterior.spread(new Random(), count);
}

/** Whether one chance for all the arms explains their records as well as the fit does. */
function areAlike({ sample, components, single }: Fit): boolean {
  const successes = sum(sample.records, (record) => record.arms * record.successes);
  const failures = sum(sample.records, (record) => record.arms * record.failures);
  const point = shapesAt(Math.log(successes / failures), Infinity, sample.largestSize);
  return components.length === 1 && logLikelihoodOf(sample, point) > logLikelihoodOf(sample, single) - 0.01;
}

function detailsOf(components: WeightedBeta[]): Record<string, number> {
  const details: Record<string, number> = { fittedComponents: components.length };
  components.forEach(({ weight, a, b }, place) => {
    const number = components.length > 1 ? place + 1 : "";
    if (number) details[`fittedWeight${number}`] = weight;
    details[`fittedA${number}`] = a;
    details[`fittedB${number}`] = b;
  });
  return details;
}
