// Mixtures of betas, fitted to measured arms by penalised likelihood.
import { greatest, maxIndex } from "d3-array";
import { maxShape, minShape } from "../../limits";
import { climb, type Landscape, type Summit } from "../../numerics/quasi-newton";
import { clamp } from "../../numerics/rounding";
import type { BetaShapes, WeightedBeta } from "../distribution";
import { armsIn, meanRateOf, trialsOf, type ArmRecord } from "./records";
import { withArms, type Sample } from "./sample";

export interface FittedMixture {
  /** The betas go from the least mean to the greatest, and their weights add up to 1. */
  components: WeightedBeta[];
  /** The penalised log-likelihood of all the arms. */
  height: number;
  /** Whether it has the best number of components, by BIC. */
  isChosen: boolean;
  /** Fits as many components again, with these numbers of arms for the sample's records. */
  refit(arms: number[]): WeightedBeta[];
}

/** A component as it is searched for: the logs of its weight, of a/b and of a + b. These are nearly independent. */
type Coordinates = [logWeight: number, logOdds: number, logSize: number];

const logit = (rate: number): number => Math.log(rate / (1 - rate));
const meanOf = ({ a, b }: BetaShapes): number => a / (a + b);
/** 1 over the variance of the logit. It is kept moderate, as a start at a limit would find level ground and stay there. */
const precisionOf = ({ a, b }: BetaShapes): number => clamp((a * b) / (a + b), 0.5, 100);

function placed(weight: number, mean: number, precision: number): Coordinates {
  return [Math.log(weight), logit(mean), Math.min(Math.log(precision / (mean * (1 - mean))), Math.log(maxShape / 2))];
}

const startAt = (beta: WeightedBeta): Coordinates =>
  placed(Math.max(0.01, beta.weight), clamp(meanOf(beta), 1e-9, 1 - 1e-9), precisionOf(beta));

/** What BIC takes from the log-likelihood for a component's three parameters. */
export const bicOfComponent = (arms: number): number => 1.5 * Math.log(arms);

/** The best mixture of each number of betas from one up to `most`, each searched for from several starts. */
export function fitBetas(sample: Sample, most: number): FittedMixture[] {
  const { records, largestSize } = sample;
  const arms = armsIn(records);
  const landscape = landscapeOf(sample);
  // BIC needs only a rough height, and the ridges of a mixture with a component to spare are slow to climb.
  const bestFrom = (starts: Coordinates[][]): Summit =>
    greatest(
      starts.map((start) => climb(landscape, start.flat(), 1e-3 / arms)),
      ({ height }) => height,
    )!;
  const fits = [bestFrom([2, 100].map((precision) => [placed(1, meanRateOf(records), precision)]))];
  while (fits.length < Math.min(most, records.length))
    fits.push(bestFrom(startsAfter(componentsAt(fits.at(-1)!.point, largestSize), records)));

  // A narrow component could sit on a merged record, so the file's own records have the last word.
  const whole = landscapeOf(sample.unmerged ?? sample);
  const heights = fits.map(({ point }) => arms * whole(point, []));
  const chosen = maxIndex(heights, (height, place) => height - place * bicOfComponent(arms));
  return fits.map((rough, place) => {
    const isUsed = place === 0 || place === chosen;
    const summit = isUsed ? climb(landscape, rough.point, 1e-13) : rough;
    const climbOn = (other: Landscape): number[] => climb(other, summit.point, 0.01 / arms, summit.inverse).point;
    const point = isUsed && sample.unmerged ? climbOn(whole) : summit.point;
    return {
      components: componentsAt(point, largestSize).sort((one, other) => meanOf(one) - meanOf(other)),
      height: heights[place],
      isChosen: place === chosen,
      refit(weights) {
        // It moves as far as the fit to the merged records does, so that what merging adds cancels.
        const moved = climbOn(landscapeOf(withArms(sample, weights))).map((x, i) => point[i] + (x - summit.point[i]));
        return componentsAt(moved, largestSize);
      },
    };
  });
}

export function shapesAt(logOdds: number, logSize: number, largestSize: number): BetaShapes {
  const size = Math.min(largestSize, Math.exp(logSize));
  const [a, b] = [-logOdds, logOdds].map((x) => Math.max(minShape, size / (1 + Math.exp(x))));
  return { a, b };
}

function componentsAt(point: number[], largestSize: number): WeightedBeta[] {
  const components = Array.from({ length: point.length / 3 }, (_, place) => {
    const [logWeight, logOdds, logSize] = point.slice(3 * place);
    return { weight: Math.exp(logWeight), ...shapesAt(logOdds, logSize, largestSize) };
  });
  const total = components.reduce((sum, { weight }) => sum + weight, 0);
  return components.map((component) => ({ ...component, weight: component.weight / total }));
}

/**
 * The log-likelihood, less ½·ln(1 + ab/(a + b)) for each component, for each arm. Without that penalty, the likeliest
 * beta for a few arms is often a single point. It is level along whatever is held at a limit.
 */
function landscapeOf({ records, likelihood, largestSize }: Sample): Landscape {
  const arms = armsIn(records);
  return (point, gradient) => {
    const components = componentsAt(point, largestSize);
    const parts = components.map((component) => ({ ...likelihood(component), share: 0, onA: 0, onB: 0 }));
    const joint = components.map(() => 0);
    let height = 0;
    records.forEach((record, i) => {
      let top = -Infinity,
        total = 0;
      for (const { logs } of parts) top = Math.max(top, logs[i]);
      for (let k = 0; k < parts.length; k++)
        total += joint[k] = components[k].weight * Math.exp(parts[k].logs[i] - top);
      height += (record.arms / arms) * (top + Math.log(total));
      parts.forEach((part, k) => {
        const share = ((record.arms / arms) * joint[k]) / total;
        part.share += share;
        part.onA += share * part.byA[i];
        part.onB += share * part.byB[i];
      });
    });
    components.forEach(({ weight, a, b }, k) => {
      height -= Math.log1p((a * b) / (a + b)) / (2 * arms);
      const penaltySlope = 1 / (2 * arms * (a + b) * (a + b + a * b));
      const byLogA = a > minShape ? a * (parts[k].onA - b * b * penaltySlope) : 0;
      const byLogB = b > minShape ? b * (parts[k].onB - a * a * penaltySlope) : 0;
      const mean = 1 / (1 + Math.exp(-point[3 * k + 1]));
      gradient[3 * k] = parts[k].share - weight;
      gradient[3 * k + 1] = (1 - mean) * byLogA - mean * byLogB;
      gradient[3 * k + 2] = Math.exp(point[3 * k + 2]) < largestSize ? byLogA + byLogB : 0;
    });
    return height;
  };
}

/** Where to look for one component more: the worst arms on their own, the best on their own, or one split in two. */
function startsAfter(components: WeightedBeta[], records: ArmRecord[]): Coordinates[][] {
  const arms = armsIn(records);
  const nearly = (record: ArmRecord): number => (record.successes + 0.5) / (trialsOf(record) + 1);
  const old = components.map(startAt);

  const byRate = records.toSorted((one, other) => nearly(one) - nearly(other));
  const apart = [byRate[0], byRate[byRate.length - 1]].map((record) => [
    ...old,
    placed(Math.max(0.02, record.arms / arms), nearly(record), 3),
  ]);
  const split = old.map(([logWeight, logOdds, logSize], k) => [
    ...old.toSpliced(k, 1),
    ...[-1, 1].map((side): Coordinates => {
      const deviation = 1 / Math.sqrt(precisionOf(components[k]));
      return [logWeight - Math.LN2, logOdds + 0.8 * side * deviation, logSize + 1.5];
    }),
  ]);
  return [...apart, ...split];
}
