// The chance that each of some independent betas is the highest, by quadrature over logits.
import { logBeta } from "../../numerics/log-beta";
import type { BetaShapes } from "../../priors/distribution";

/** So many arms whose chances of success follow this beta. */
export interface AlikeArms extends BetaShapes {
  arms: number;
}

/** A density is ignored where its logarithm has fallen this far, which leaves out about one part in 10⁶. */
const reach = 12;
/** Each cell is wider than the last by this share. */
const growth = 0.07;

const deviationOf = ({ a, b }: BetaShapes): number => Math.sqrt(1 / a + 1 / b);
const endOf = (shapes: BetaShapes, side: 1 | -1): number =>
  Math.log(shapes.a / shapes.b) +
  side * (Math.sqrt(2 * reach) * deviationOf(shapes) + reach / (side > 0 ? shapes.b : shapes.a));

/**
 * Every contender's bulk begins below the floor, so the narrower it is, the nearer it lies to that.
 * Cells therefore widen from there. Tiny shapes still bend within a unit near 0, so cells are never wide there.
 */
function nodesFor(from: number, to: number, narrowest: number): number[] {
  const nodes = [from];
  for (let at = from; at < to;) {
    const width = Math.min(growth * (at - from + 3 * narrowest), 0.25 + growth * Math.abs(at));
    nodes.push(at + width / 2, (at += width));
  }
  return nodes;
}

/** The highest arm is all but surely above this. An arm with no shape below 1 is above its mode at least a third of the time. */
function floorOf(groups: AlikeArms[]): number {
  const modes = Float64Array.from(groups, ({ a, b }) => (a >= 1 && b >= 1 ? Math.log(a / b) : -Infinity)).sort();
  return groups.reduce((most, group) => Math.max(most, endOf(group, -1)), modes.at(-32) ?? -Infinity);
}

/** For each group, the chance that one of its arms is the highest. */
export function chancesOfBest(groups: AlikeArms[]): number[] {
  const from = floorOf(groups);
  const tops = groups.map((group) => endOf(group, 1));
  const narrowest = groups.reduce(
    (least, group, i) => (tops[i] > from ? Math.min(least, deviationOf(group)) : least),
    Infinity,
  );
  const nodes = nodesFor(
    from,
    tops.reduce((most, top) => Math.max(most, top)),
    narrowest,
  );
  const logChances = nodes.map((logit) => Math.min(0, logit) - Math.log1p(Math.exp(-Math.abs(logit))));

  // By cell, how far the logarithm of a distribution function rises: of each group's highest arm, and of the highest of all.
  const allRises = new Array<number>(nodes.length >> 1).fill(0);
  const rises = groups.map(({ a, b, arms }, i) => {
    const own: number[] = [];
    if (tops[i] <= from) return own;
    while (nodes[2 * own.length] < tops[i]) own.push(0);
    const scale = logBeta(a, b);
    const densityAt = (node: number): number => Math.exp((a + b) * logChances[node] - b * nodes[node] - scale);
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
  for (let cell = allRises.length - 1, below = 1; cell >= 0; cell--) {
    const inCell = -below * Math.expm1(-allRises[cell]);
    weights[cell] = inCell && inCell / allRises[cell];
    below -= inCell;
  }
  return rises.map((own) => own.reduce((sum, rise, cell) => sum + rise * weights[cell], 0));
}
