// Mixtures of betas, fitted to measured arms by maximum likelihood.
import { greatest, least } from "d3-array";
import { maxShape, minShape } from "../limits";
import { climb, type Landscape } from "../numerics/quasi-newton";
import { clamp } from "../numerics/rounding";
import type { Shapes, WeightedBeta } from "../priors/distribution";
import type { Likelihood } from "./likelihood";
import { armsIn, rateOf, trialsOf, type ArmRecord } from "./records";

export interface BetaFit {
  /** From the least mean to the greatest. Their weights add up to 1. */
  components: WeightedBeta[];
  /** The likeliest single beta. */
  single: Shapes;
  /** Whether the arms differ no more than chance explains. */
  alike: boolean;
  /** The likeliest mixture of each number of components, from one up, whether chosen or not. */
  candidates: WeightedBeta[][];
}

/** A component as it is searched for: the logs of its weight, of a/b and of a + b. These are nearly independent. */
type Coordinates = [logWeight: number, logOdds: number, logSize: number];

const logit = (rate: number): number => Math.log(rate / (1 - rate));
const meanOf = ({ a, b }: Shapes): number => a / (a + b);
/** 1 over the variance of the logit. It is kept moderate, as a start at a limit would find level ground and stay there. */
const precisionOf = ({ a, b }: Shapes): number => clamp((a * b) / (a + b), 0.5, 100);

function placed(weight: number, mean: number, precision: number): Coordinates {
  return [Math.log(weight), logit(mean), Math.min(Math.log(precision / (mean * (1 - mean))), Math.log(maxShape / 2))];
}

const startAt = (beta: WeightedBeta): Coordinates =>
  placed(Math.max(0.01, beta.weight), clamp(meanOf(beta), 1e-9, 1 - 1e-9), precisionOf(beta));

/**
 * Of the likeliest mixtures of up to `most` betas, the one with the least BIC. It is searched for from several starts
 * or, if the records are a resample, from the `original` fit alone.
 */
export function fitBetas(records: ArmRecord[], likelihood: Likelihood, most: number, original?: BetaFit): BetaFit {
  const arms = armsIn(records);
  const mean = clamp(records.reduce((sum, record) => sum + record.arms * rateOf(record), 0) / arms, 1e-12, 1 - 1e-12);
  // A beta of a very rare outcome needs a larger a + b to be as narrow.
  const largestSize = clamp(1000 / Math.min(mean, 1 - mean), maxShape, 1e9);
  const landscape = landscapeOf(records, likelihood, largestSize);
  // BIC needs only a rough height, and the ridges of a mixture with a component to spare are slow to climb.
  const likeliest = (starts: Coordinates[][]): ReturnType<typeof climb> =>
    greatest(
      starts.map((start) => climb(landscape, start.flat(), 1e-3 / arms)),
      ({ height }) => height,
    )!;
  const exactlyAt = ({ point }: { point: number[] }): WeightedBeta[] =>
    componentsAt(climb(landscape, point, 1e-13).point, largestSize);

  const fits = [likeliest([2, 100].map((precision) => [placed(1, mean, precision)]))];
  while (fits.length < Math.min(most, records.length)) {
    const known = original?.candidates[fits.length];
    const last = componentsAt(fits[fits.length - 1].point, largestSize);
    fits.push(likeliest(known ? [known.map(startAt)] : startsAfter(last, records)));
  }
  // Each component has three parameters.
  const chosen = least(fits, ({ height, point }) => point.length * Math.log(arms) - 2 * arms * height)!;
  const [single] = exactlyAt(fits[0]);
  const components = chosen === fits[0] ? [single] : exactlyAt(chosen);
  return {
    components: components.sort((one, other) => meanOf(one) - meanOf(other)),
    single: { a: single.a, b: single.b },
    alike: components.length === 1 && single.a + single.b > 0.99 * largestSize,
    candidates: fits.map(({ point }) => componentsAt(point, largestSize)),
  };
}

function componentsAt(point: number[], largestSize: number): WeightedBeta[] {
  const components = Array.from({ length: point.length / 3 }, (_, place) => {
    const [logWeight, logOdds, logSize] = point.slice(3 * place);
    const size = Math.min(largestSize, Math.exp(logSize));
    const [a, b] = [-logOdds, logOdds].map((x) => Math.max(minShape, size / (1 + Math.exp(x))));
    return { weight: Math.exp(logWeight), a, b };
  });
  const total = components.reduce((sum, { weight }) => sum + weight, 0);
  return components.map((component) => ({ ...component, weight: component.weight / total }));
}

/** The mean log-likelihood of an arm. It is level along whatever is held at a limit. */
function landscapeOf(records: ArmRecord[], likelihood: Likelihood, largestSize: number): Landscape {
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
      const [byLogA, byLogB] = [a > minShape ? a * parts[k].onA : 0, b > minShape ? b * parts[k].onB : 0];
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
