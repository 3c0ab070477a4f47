// Which priors the measured arms may have come from.
import { sum } from "d3-array";
import { minShape } from "../limits";
import { once } from "../numerics/memoise";
import { peakTable } from "../numerics/peak-table";
import { BetaMixturePosterior } from "../priors/beta-mixture-posterior";
import type { Shapes, WeightedBeta } from "../priors/distribution";
import { AliasTable } from "../random/alias-table";
import { dirichlet } from "../random/beta";
import type { Random } from "../random/generator";
import { bicOfComponent, shapesAt, type FittedMixture } from "./betas";
import { armsIn } from "./records";
import { logLikelihoodOf, withArms, type Sample } from "./sample";

/** Draws a mixture of betas from the posterior over priors. The first draws pay for tables. */
export type DrawPrior = (random: Random) => WeightedBeta[];

/** How likely each prior is taken to be before the data are seen. */
interface Hyperprior {
  /** The logarithm of the weight of ln(a + b), by how far that is above the fitted beta's. */
  logWeightOfSize(excess: number): number;
  /** What each further component takes from the logarithm of a mixture's weight. */
  costOfComponent(arms: number): number;
}

/** It gives (a, b) the density (a + b)^(−5/2). */
export const forEstimates: Hyperprior = { logWeightOfSize: (excess) => -excess / 2, costOfComponent: bicOfComponent };

/** An interval must also hold where the arms are all the same, or no one beta fits them, so it gives those more weight. */
export const forIntervals: Hyperprior = {
  logWeightOfSize: (excess) => -Math.min(excess, 1) / 2,
  costOfComponent: () => 1,
};

/** From this many arms, a mixture's components may overlap, and resampling shows how that blurs them. */
const fewestToResample = 50;

export function posteriorOverPriors(sample: Sample, mixtures: FittedMixture[], hyperprior: Hyperprior): DrawPrior {
  const arms = armsIn(sample.records);
  const logOdds = mixtures.map(({ height }, place) => height - place * hyperprior.costOfComponent(arms));
  const choice = new AliasTable(logOdds.map((log) => Math.exp(log - Math.max(...logOdds))));
  const posteriors = mixtures.map((mixture) =>
    once(() =>
      mixture.components.length > 1 && arms >= fewestToResample
        ? byResampling(sample, mixture)
        : byComponent(sample, mixture.components, hyperprior),
    ),
  );
  return (random) => posteriors[choice.draw(random)]()(random);
}

/** The Bayesian bootstrap gives every arm a random weight. A fit that left one out could deny that arm's own record. */
function byResampling(sample: Sample, mixture: FittedMixture): DrawPrior {
  const arms = sample.records.map((record) => record.arms);
  const total = sum(arms);
  return (random) => mixture.refit(dirichlet(random, arms).map((share) => share * total));
}

/** Each component has a posterior of its own, from the share of each arm that the fit gives it. */
function byComponent(sample: Sample, components: WeightedBeta[], hyperprior: Hyperprior): DrawPrior {
  const fitted = new BetaMixturePosterior(components);
  const parts = components.map((component, k) => {
    const arms = sample.records.map((each) => each.arms * fitted.sharesGiven(each.successes, each.failures)[k]);
    const leastSize = leastSizeOf(component, components.length > 1);
    return { arms: sum(arms), draw: posteriorOverBetas(withArms(sample, arms), component, leastSize, hyperprior) };
  });
  const counts = parts.map(({ arms }) => arms + 0.5);
  return (random) => dirichlet(random, counts).map((weight, k) => ({ weight, ...parts[k].draw(random) }));
}

/** Without this floor on a + b, a few arms of very rare successes, or a cluster of one, would pass for a U-shaped beta. */
function leastSizeOf({ a, b }: Shapes, isCluster: boolean): number {
  return Math.max((a + b) / 10_000, isCluster ? Math.min(2, (a + b) / 2) : 2 * minShape);
}

/** On a grid of ln(a/b) and ln(a + b), which grows outwards from the fitted beta. Beforehand the mean is uniform. */
function posteriorOverBetas(
  sample: Sample,
  { a, b }: Shapes,
  leastSize: number,
  hyperprior: Hyperprior,
): (random: Random) => Shapes {
  const { records, largestSize } = sample;
  const oddsSearch = { start: Math.log(a / b), step: Math.min(0.5, 4 / Math.sqrt(armsIn(records))) };
  const sizeSearch = { start: Math.log(a + b), step: 0.5, least: Math.log(leastSize), most: Math.log(largestSize) };
  const logDensity = (logOdds: number, logSize: number): number =>
    logLikelihoodOf(sample, shapesAt(logOdds, logSize, largestSize)) -
    2 * Math.log(2 * Math.cosh(logOdds / 2)) +
    hyperprior.logWeightOfSize(logSize - sizeSearch.start);
  const sizes = peakTable(
    (logSize) => peakTable((logOdds) => ({ logMass: logDensity(logOdds, logSize) }), oddsSearch),
    sizeSearch,
  );
  return (random) => {
    const { x: logSize, cell: odds } = sizes.draw(random);
    return shapesAt(odds.draw(random).x, logSize, largestSize);
  };
}
