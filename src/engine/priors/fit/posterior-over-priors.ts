// Which priors the measured arms may have come from.
import { shuffler, sort, sum } from "d3-array";
import { minShape } from "../../limits";
import { once } from "../../numerics/memoise";
import { AliasTable } from "../../random/alias-table";
import { dirichlet } from "../../random/beta";
import type { Random } from "../../random/generator";
import { peakTable } from "../../random/peak-table";
import { BetaMixturePosterior } from "../beta-mixture-posterior";
import type { BetaShapes, WeightedBeta } from "../distribution";
import { bicOfComponent, shapesAt, type FittedMixture } from "./betas";
import { armsIn } from "./records";
import { logLikelihoodOf, withArms, type Sample } from "./sample";

type DrawPrior = (random: Random) => WeightedBeta[];

/** Each prior is a mixture of betas. The first draws pay for tables. */
export interface PosteriorOverPriors {
  draw: DrawPrior;
  /** This many priors, in random order, that stand for the posterior more evenly than as many draws would. */
  spread(random: Random, count: number): WeightedBeta[][];
}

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

export function posteriorOverPriors(
  sample: Sample,
  mixtures: FittedMixture[],
  hyperprior: Hyperprior,
): PosteriorOverPriors {
  const arms = armsIn(sample.records);
  const mayResample = mixtures.length > 1 && arms >= fewestToResample;
  const [single] = mixtures[0].components;
  const logOdds = mixtures.map(({ components, height, isChosen }, place) => {
    // A component that holds no arm could be anything, and its mixture is only a smaller one again.
    const hasSpare = !isChosen && components.some(({ weight }) => weight * arms < 0.9);
    return hasSpare ? -Infinity : height - place * hyperprior.costOfComponent(arms);
  });
  const choice = new AliasTable(logOdds.map((log) => Math.exp(log - Math.max(...logOdds))));
  const posteriors = mixtures.map((mixture) =>
    once(() =>
      mixture.components.length > 1 && mayResample
        ? byResampling(sample, mixture)
        : byComponent(sample, mixture.components, single, hyperprior),
    ),
  );
  const draw: DrawPrior = (random) => posteriors[choice.draw(random)]()(random);
  return {
    draw,
    spread(random, count) {
      // Each is the middle one of a stratum of draws, unless resampling makes draws too dear for that.
      const stratum = mayResample ? 1 : 25;
      const drawn = sort(
        Array.from({ length: count * stratum }, () => draw(random)),
        chanceOfGoodArm,
      );
      return shuffler(() => random.uniform())(drawn.filter((_, place) => place % stratum === stratum >> 1));
    },
  };
}

/** The success chance two deviations above a prior's mean, which most strategies' rates follow closely. */
function chanceOfGoodArm(components: WeightedBeta[]): number {
  const { mean, variance } = new BetaMixturePosterior(components).failureMoments(0, 0);
  return 1 - mean + 2 * Math.sqrt(variance);
}

/** The Bayesian bootstrap gives every arm a random weight. A fit that left one out could deny that arm's own record. */
function byResampling(sample: Sample, mixture: FittedMixture): DrawPrior {
  const arms = sample.records.map((record) => record.arms);
  const total = sum(arms);
  return (random) => mixture.refit(dirichlet(random, arms).map((share) => share * total));
}

/** Each component has a posterior of its own, from the share of each arm that the fit gives it. */
function byComponent(
  sample: Sample,
  components: WeightedBeta[],
  single: BetaShapes,
  hyperprior: Hyperprior,
): DrawPrior {
  const fitted = new BetaMixturePosterior(components);
  const parts = components.map((component, k) => {
    const arms = sample.records.map((each) => each.arms * fitted.sharesGiven(each.successes, each.failures)[k]);
    const leastSize = components.length > 1 ? leastSizeOfCluster(component, single) : leastSizeOf(component);
    return { arms: sum(arms), draw: posteriorOverBetas(withArms(sample, arms), component, leastSize, hyperprior) };
  });
  const counts = parts.map(({ arms }) => arms + 0.5);
  return (random) => dirichlet(random, counts).map((weight, k) => ({ weight, ...parts[k].draw(random) }));
}

/** Without this floor on a + b, a few arms of very rare successes would pass for a U-shaped beta. */
const leastSizeOf = ({ a, b }: BetaShapes): number => Math.max((a + b) / 10_000, 2 * minShape);

/** A cluster of one or two arms hardly shows its width. It is taken to be not U-shaped, nor wider than all the arms. */
const leastSizeOfCluster = ({ a, b }: BetaShapes, single: BetaShapes): number =>
  Math.min((a + b) / 2, Math.max(2, single.a + single.b));

/** On a grid of ln(a/b) and ln(a + b), which grows outwards from the fitted beta. Beforehand the mean is uniform. */
function posteriorOverBetas(
  sample: Sample,
  { a, b }: BetaShapes,
  leastSize: number,
  hyperprior: Hyperprior,
): (random: Random) => BetaShapes {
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
