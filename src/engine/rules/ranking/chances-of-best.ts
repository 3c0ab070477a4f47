// The chance that each of some independent arms is the highest, by quadrature over logits.
import { logBeta } from "../../numerics/log-beta";
import type { BetaShapes, WeightedBeta } from "../../priors/distribution";

/** So many arms whose chances of success each follow this mixture of betas. */
export interface AlikeArms {
  arms: number;
  parts: WeightedBeta[];
}

/** A density is ignored where its logarithm has fallen this far, which leaves out about one part in 10⁶. */
const reach = 12;

const deviationOf = ({ a, b }: BetaShapes): number => Math.sqrt(1 / a + 1 / b);
const endOf = (shapes: BetaShapes, side: 1 | -1): number =>
  Math.log(shapes.a / shapes.b) +
  side * (Math.sqrt(2 * reach) * deviationOf(shapes) + reach / (side > 0 ? shapes.b : shapes.a));
const outerEndOf = ({ parts }: AlikeArms, side: 1 | -1): number =>
  side * parts.reduce((most, part) => Math.max(most, side * endOf(part, side)), -Infinity);

/**
 * Every contender's bulk begins below the floor, so the narrower it is, the nearer it lies to that.
 * Cells therefore widen from there. Tiny shapes still bend within a unit near 0, so cells are never wide there.
 * Only a part of a mixture can begin higher up, and cells narrow again to cross it.
 */
function nodesFor(from: number, contenders: AlikeArms[], growth: number): number[] {
  let to = from;
  let narrowest = Infinity;
  const later: { start: number; end: number; step: number }[] = [];
  for (const { parts } of contenders) {
    for (const part of parts) {
      const [start, end] = [endOf(part, -1), endOf(part, 1)];
      to = Math.max(to, end);
      if (start > from) later.push({ start, end, step: 6 * growth * deviationOf(part) });
      else if (end > from) narrowest = Math.min(narrowest, deviationOf(part));
    }
  }
  const nodes = [from];
  for (let at = from; at < to;) {
    let width = Math.min(growth * (at - from + 3 * narrowest), 0.25 + growth * Math.abs(at));
    for (const { start, end, step } of later) if (at < end) width = Math.min(width, Math.max(step, start - at));
    nodes.push(at + width / 2, (at += width));
  }
  return nodes;
}

/** The highest arm is all but surely above this. An arm with no shape below 1 is above its mode at least a third of the time. */
function floorByModes(groups: AlikeArms[]): number {
  const modeOf = ({ parts }: AlikeArms): number =>
    parts.reduce((least, { a, b }) => Math.min(least, a >= 1 && b >= 1 ? Math.log(a / b) : -Infinity), Infinity);
  return Float64Array.from(groups, modeOf).sort().at(-32) ?? -Infinity;
}

/**
 * For each group, the chance that one of its arms is the highest, and the mean of the highest chance of success. Each cell
 * is wider than the last by the share `growth`, and a chance may be out by about half its square.
 */
export function chancesOfBest(groups: AlikeArms[], growth = 0.07): { chances: number[]; meanOfBest: number } {
  const bottoms = groups.map((group) => outerEndOf(group, -1));
  const tops = groups.map((group) => outerEndOf(group, 1));
  const from = bottoms.reduce((most, bottom) => Math.max(most, bottom), floorByModes(groups));
  const nodes = nodesFor(
    from,
    groups.filter((_, i) => tops[i] > from),
    growth,
  );
  const logChances = nodes.map((logit) => Math.min(0, logit) - Math.log1p(Math.exp(-Math.abs(logit))));

  // By cell, how far the logarithm of a distribution function rises: of each group's highest arm, and of the highest of all.
  const allRises = new Array<number>(nodes.length >> 1).fill(0);
  const rises = groups.map(({ parts, arms }, i) => {
    const own: number[] = [];
    if (tops[i] <= from) return own;
    while (nodes[2 * own.length] < tops[i]) own.push(0);
    const scales = parts.map(({ weight, a, b }) => logBeta(a, b) - Math.log(weight));
    const densityAt = (node: number): number => {
      let density = 0;
      for (let k = 0; k < parts.length; k++)
        density += Math.exp((parts[k].a + parts[k].b) * logChances[node] - parts[k].b * nodes[node] - scales[k]);
      return density;
    };
    for (let cell = own.length - 1, below = 1, upper = densityAt(2 * own.length); cell >= 0; cell--) {
      const lower = densityAt(2 * cell);
      const mass = ((nodes[2 * cell + 2] - nodes[2 * cell]) * (lower + 4 * densityAt(2 * cell + 1) + upper)) / 6;
      const share = Math.min(mass / below, 0.999);
      allRises[cell] += own[cell] = arms * (share < 1e-3 ? share * (1 + share / 2) : -Math.log1p(-share));
      below *= 1 - share;
      upper = lower;
    }
    return own;
  });

  // The chance that the highest lies in a cell is shared in proportion to the rises there.
  const weights = allRises.map(() => 0);
  // The highest exceeds an anchor by the area between their distribution functions. The anchor is the arm that set the
  // floor, which keeps a sure winner's tiny shortfall exact, or else it is the floor itself.
  const anchor = bottoms.indexOf(from);
  const chanceAt = (edge: number): number => Math.exp(logChances[2 * edge]);
  let meanOfBest =
    groups[anchor]?.parts.reduce((sum, { weight, a, b }) => sum + (weight * a) / (a + b), 0) ?? chanceAt(0);
  for (let cell = allRises.length - 1, below = 1, anchorBelow = 1; cell >= 0; cell--) {
    const inCell = -below * Math.expm1(-allRises[cell]);
    weights[cell] = inCell && inCell / allRises[cell];
    const gap = anchorBelow - below;
    below -= inCell;
    if (rises[anchor]?.[cell]) anchorBelow *= Math.exp(-rises[anchor][cell] / groups[anchor].arms);
    meanOfBest += ((gap + anchorBelow - below) / 2) * (chanceAt(cell + 1) - chanceAt(cell));
  }
  return { chances: rises.map((own) => own.reduce((sum, rise, cell) => sum + rise * weights[cell], 0)), meanOfBest };
}
