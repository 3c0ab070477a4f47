// The bound for one pool of independent arms, when each trial has a price that rises with the least final estimate.
import { greatest, range, sum } from "d3-array";
import type { Budget } from "../../budget";
import { solveIncreasing } from "../../numerics/search";
import type { Posterior } from "../../priors/posterior";
import { FinalEstimate, finalEstimateWork } from "./final-estimate";
import { stoppingValues, stoppingWork, type Price, type StoppingProblem } from "./stopping-values";

/** Independent arms of which the same is known. The belief counts their successes and failures from now on. */
export interface LikeArms {
  belief: Posterior;
  arms: number;
}

/** With y the least final estimate, a trial's price is E[y] + premium + (1 − discount)·(y − E[y]). */
export interface Terms {
  premium: number;
  discount: number;
}

/** The bound on the failure rate, which is true for any terms, and roughly the work of finding it. */
export interface Pricing {
  bound(terms: Terms): number;
  work(terms: Terms): number;
}

interface Kind extends LikeArms {
  estimate: FinalEstimate;
}

/** A value of the least final estimate of an arm's rivals, and its chance. */
interface Rival {
  x: number;
  weight: number;
}

/** What each of some like arms can save: by solving a problem for the rivals that are `close`, and `rest` against the others. */
interface Saving {
  arms: number;
  close: Rival[];
  problem: StoppingProblem;
  rest: number;
}

/** Between nodes that were nearer, a chance would lose its digits. */
const narrowestCell = 1e-7;

/** ln(1 − share). It stays finite, so that one arm's can be taken out of a sum. */
const logAbove = (share: number): number => Math.log1p(-Math.min(1 - 1e-15, share));

export class PricedPool {
  private readonly kinds: Kind[];

  constructor(
    arms: LikeArms[],
    private readonly horizon: number,
    private readonly budget: Budget,
  ) {
    budget.spend(sum(arms, ({ belief }) => finalEstimateWork(belief, horizon)));
    this.kinds = arms.map((kind) => ({ ...kind, estimate: new FinalEstimate(kind.belief, horizon) }));
  }

  /**
   * Each final estimate is rounded at random to a node beside it, so that its mean is kept, or else down to the last node.
   * Prices follow the rounded estimates, so a sum over the nodes has no error, however few they are.
   */
  onNodes(count: number): Pricing {
    const { horizon, kinds, budget } = this;
    const nodes = this.nodes(count);
    const { best, rivals } = roundedTo(nodes, kinds);
    const allArms = sum(kinds, ({ arms }) => arms);

    const savingsAt = ({ premium, discount }: Terms): Saving[] => {
      const price: Price = { base: premium + discount * best, slope: 1 - discount };
      // In failures. The bound's gain over the best arm's is some tenths of all the premiums.
      const tolerance = 1e-3 * premium * horizon;
      return kinds.map(({ belief, arms, estimate }, kind) => {
        // An arm saves no more than if its final estimate were known. That is near enough where it is seldom worth a pull.
        const ifKnown = ({ x, weight }: Rival): number =>
          -weight * horizon * estimate.shortfall(price.base + price.slope * x);
        const isClose = (rival: Rival): boolean => arms * ifKnown(rival) < -tolerance / (kinds.length * nodes.length);
        const close = rivals[kind].filter(isClose);
        const problem = { belief, horizon, price, rivals: close.map(({ x }) => x), tolerance: tolerance / allArms };
        return { arms, close, problem, rest: sum(rivals[kind], (rival) => (isClose(rival) ? 0 : ifKnown(rival))) };
      });
    };
    return {
      work: (terms) => sum(savingsAt(terms), ({ problem }) => stoppingWork(problem)),
      bound(terms) {
        let failures = 0;
        for (const { arms, close, problem, rest } of savingsAt(terms)) {
          const values = stoppingValues(problem, budget);
          failures += arms * close.reduce((total, { weight }, j) => total + weight * values[j], rest);
        }
        return best + terms.premium + failures / horizon;
      },
    };
  }

  /** Rounding costs a cell its chance times its width squared, so the costliest is halved each time. */
  private nodes(count: number): number[] {
    const shareAtMost = (x: number): number =>
      -Math.expm1(sum(this.kinds, ({ estimate, arms }) => arms * logAbove(estimate.shareAtMost(x))));
    const bottom = this.kinds.reduce((least, { estimate }) => Math.min(least, estimate.least), 1);
    const top = bottom + solveIncreasing((x) => shareAtMost(bottom + x), 1 - 1e-5, narrowestCell, 1 - bottom, 1e-3);
    if (top - bottom < 2 * narrowestCell) return [bottom];
    const [nodes, shares] = [
      [bottom, top],
      [0, 1],
    ];
    while (nodes.length < count) {
      const j = greatest(range(1, nodes.length), (j) => (shares[j] - shares[j - 1]) * (nodes[j] - nodes[j - 1]) ** 2)!;
      if (nodes[j] - nodes[j - 1] < 2 * narrowestCell) break;
      nodes.splice(j, 0, (nodes[j - 1] + nodes[j]) / 2);
      shares.splice(j, 0, shareAtMost(nodes[j]));
    }
    return nodes;
  }
}

/** The mean of the least rounded estimate, and for an arm of each kind, the distribution of its rivals' least. */
function roundedTo(nodes: number[], kinds: Kind[]): { best: number; rivals: Rival[][] } {
  const widths = nodes.slice(1).map((end, j) => end - nodes[j]);
  // By kind and node, the log of the chance that one arm's rounded estimate is above that node.
  const logs = kinds.map(({ estimate }) =>
    widths.map((width, j) => logAbove((estimate.shortfall(nodes[j + 1]) - estimate.shortfall(nodes[j])) / width)),
  );
  const ofAll = widths.map((_, j) => sum(kinds, ({ arms }, kind) => arms * logs[kind][j]));
  const rivals = logs.map((own) => {
    const above = [1, ...ofAll.map((log, j) => Math.exp(log - own[j])), 0];
    return nodes.map((x, j) => ({ x, weight: Math.max(0, above[j] - above[j + 1]) }));
  });
  return { best: nodes[0] + sum(widths, (width, j) => width * Math.exp(ofAll[j])), rivals };
}
