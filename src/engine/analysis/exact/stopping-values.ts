// One arm's part in the bound for pools: what it can save by stopping at will, when a pull has a price.
import { groups, sum } from "d3-array";
import type { Budget } from "../../budget";
import { firstWhere } from "../../numerics/search";
import type { Posterior } from "../../priors/posterior";

/** A pull costs `base + slope·y`, where y is the least final estimate of any arm. The slope is from 0 to 1. */
export interface Price {
  base: number;
  slope: number;
}

export interface StoppingProblem {
  belief: Posterior;
  horizon: number;
  price: Price;
  /** Values that the least final estimate of the other arms may have, in increasing order. */
  rivals: number[];
  /** How many failures too low a value may be. */
  tolerance: number;
}

const workPerRecord = 2;

/** For each rival, a lower bound on the least E[failures − prices] of any rule that pulls the arm up to n times. */
export const stoppingValues = (problem: StoppingProblem, budget: Budget): number[] =>
  neighbours(problem).flatMap((rivals) => valuesSideBySide({ ...problem, rivals }, budget));

/** Roughly what `stoppingValues` spends. A band spans its two chances, and some deviations of the failures on each side. */
export function stoppingWork(problem: StoppingProblem): number {
  const { belief, horizon, price } = problem;
  const width = (from: number, to: number): number =>
    (horizon * (to - from)) / 2 + 6 * Math.sqrt(horizon * Math.max(from * (1 - from), to * (1 - to))) + 10;
  return sum(neighbours(problem), (rivals) => {
    const spans = rivals.map((rival) => spanOf(price, rival));
    const records = sum(spans, (span) => width(...span)) + 2 * width(spans[0][0], spans.at(-1)![1]);
    return horizon * (workPerRecord * records + belief.cost);
  });
}

/** Bands share their records' chances if their rivals are within about sixteen deviations of n pulls. */
const neighbours = ({ rivals, horizon }: StoppingProblem): number[][] =>
  groups(rivals, (rival) => Math.floor((Math.asin(Math.sqrt(rival)) * Math.sqrt(horizon)) / 8)).map(([, near]) => near);

/** In order, the rival's failure chance and that at which a pull just pays. */
function spanOf({ base, slope }: Price, rival: number): [number, number] {
  const priceAbove = base + slope * rival;
  return priceAbove >= rival ? [rival, Math.min(1, priceAbove)] : [base / (1 - slope), rival];
}

function valuesSideBySide({ belief, horizon, price, rivals, tolerance }: StoppingProblem, budget: Budget): number[] {
  const chanceAt = (pulls: number, failures: number): number => belief.failureChance(pulls - failures, failures);
  const bands = rivals.map(
    (rival) => new Band(horizon, price, rival, tolerance / horizon, (f) => chanceAt(horizon, f)),
  );
  // By failures, the failure chances of the records with one number of pulls. The bands share those in `known`.
  const chances = new Float64Array(horizon + 2);
  let known = { low: 0, high: -1 };
  for (let pulls = horizon - 1; pulls >= 0; pulls--) {
    let low = pulls;
    let high = 0;
    let records = 0;
    for (const band of bands) {
      low = Math.min(low, Math.max(0, band.low - 1));
      high = Math.max(high, Math.min(pulls, band.high));
      records += band.high - band.low + 10;
    }
    budget.spend(workPerRecord * (records + 2 * (high - low)) + belief.cost);
    for (let f = low; f < known.low; f++) chances[f] = chanceAt(pulls + 1, f);
    for (let f = Math.max(low, known.high + 1); f <= high + 1; f++) chances[f] = chanceAt(pulls + 1, f);
    for (const band of bands) band.widen(pulls + 1, chances);
    for (let f = low; f <= high; f++) chances[f] = belief.failureChance(pulls - f, f, chances[f], chances[f + 1]);
    known = { low, high };
    for (const band of bands) band.stepBack(pulls, chances);
  }
  // Each row's trimming may have raised a value by its share of the tolerance.
  return bands.map((band) => band.valueAtStart() - tolerance);
}

/**
 * The records with one number of pulls at which it is still in doubt whether the arm will beat its rival x, or be worth its
 * price. With the failure chance q, and `least` = E[min(its final estimate, x)], their values follow
 *
 *     V = min(0, q − base − slope·least + E[V after a pull])
 *
 * Outside the band neither is in doubt: `least` is min(q, x), and the arm is stopped now or never.
 */
class Band {
  low: number;
  high: number;
  private readonly least: Float64Array;
  private readonly values: Float64Array;
  /** The band always spans these two failure chances. */
  private readonly from: number;
  private readonly to: number;

  constructor(
    private readonly horizon: number,
    private readonly price: Price,
    private readonly rival: number,
    private readonly tolerance: number,
    finalEstimate: (failures: number) => number,
  ) {
    [this.from, this.to] = spanOf(price, rival);
    this.low = firstWhere(1, horizon, (f) => finalEstimate(f) > this.from) - 1;
    this.high = firstWhere(this.low, horizon - 1, (f) => finalEstimate(f) >= this.to);
    [this.least, this.values] = [new Float64Array(this.high + 2), new Float64Array(this.high + 2)];
    for (let f = this.low; f <= this.high; f++) this.least[f] = Math.min(finalEstimate(f), rival);
  }

  /** Fills in the records just outside the band, which those of the row before lead to. */
  widen(pulls: number, chances: Float64Array): void {
    if (this.low > 0) this.settle(pulls, this.low - 1, chances);
    if (this.high < pulls) this.settle(pulls, this.high + 1, chances);
  }

  /** Replaces the row of one more pull by this one, in place. */
  stepBack(pulls: number, chances: Float64Array): void {
    const { least, values } = this;
    const { base, slope } = this.price;
    let low = Math.max(0, this.low - 1);
    let high = Math.min(pulls, this.high);
    for (let f = low; f <= high; f++) {
      const q = chances[f];
      const mean = (least[f] += q * (least[f + 1] - least[f]));
      const value = q - base - slope * mean + values[f] + q * (values[f + 1] - values[f]);
      values[f] = value < 0 ? value : 0;
    }
    while (low < high && chances[low + 1] <= this.from && this.isSettled(pulls, low, chances)) low++;
    while (high > low && chances[high - 1] >= this.to && this.isSettled(pulls, high, chances)) high--;
    this.low = low;
    this.high = high;
  }

  valueAtStart(): number {
    return this.values[0];
  }

  private settledValue(pulls: number, chance: number): number {
    const { base, slope } = this.price;
    return Math.min(0, (this.horizon - pulls) * (chance - base - slope * Math.min(chance, this.rival)));
  }

  private settle(pulls: number, f: number, chances: Float64Array): void {
    this.least[f] = Math.min(chances[f], this.rival);
    this.values[f] = this.settledValue(pulls, chances[f]);
  }

  /** To forget a doubt about the rival only raises the price, which keeps the bound true. */
  private isSettled(pulls: number, f: number, chances: Float64Array): boolean {
    return (
      Math.abs(this.settledValue(pulls, chances[f]) - this.values[f]) < this.tolerance &&
      Math.min(chances[f], this.rival) - this.least[f] < this.tolerance
    );
  }
}
