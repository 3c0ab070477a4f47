import { firstWhere } from "./search";

// Minimisers over the whole numbers. Costs within a relative `tie` of the least are tied, and the smallest number wins.

type Cost = (m: number) => number;
const formulaTie = 1e-12;

export function minimiseConvex(cost: Cost, most: number): number {
  const best = firstWhere(1, most - 1, (m) => cost(m + 1) >= cost(m));
  const tied = cost(best) * (1 + formulaTie);
  return best - firstWhere(1, best - 1, (back) => cost(best - back) > tied) + 1;
}

interface Search {
  least?: number;
  most: number;
  tie?: number;
  /** Whether the first pass may stop at m, given the best so far. */
  farEnough?(m: number, best: number): boolean;
}

/** For a cost that may have several dips: a geometric grid, then bisection around each of the deepest. */
export function minimise(cost: Cost, { least = 1, most, tie = formulaTie, farEnough }: Search): number {
  const costs = new Map<number, number>();
  let best = least;
  const costAt = (m: number): number => {
    const value = costs.get(m) ?? cost(m);
    costs.set(m, value);
    if (value < costs.get(best)!) best = m;
    return value;
  };

  const grid: number[] = [];
  for (let m = least; ; m = Math.min(most, Math.max(m + 1, Math.floor(m * 1.25)))) {
    grid.push(m);
    costAt(m);
    if (m >= most || farEnough?.(m, best)) break;
  }

  const dips = grid
    .map((middle, i) => ({ low: grid[i - 1] ?? middle, middle, high: grid[i + 1] ?? middle }))
    .filter(({ low, middle, high }) => costAt(middle) <= Math.min(costAt(low), costAt(high), Number.MAX_VALUE))
    .sort((one, other) => costAt(one.middle) - costAt(other.middle));
  for (const { low, middle, high } of dips.slice(0, 3)) descend(costAt, low, middle, high);

  const tied = costAt(best) * (1 + tie);
  const first = Math.min(...[...costs.keys()].filter((m) => costAt(m) <= tied));
  return first - firstWhere(1, first - least, (back) => costAt(first - back) > tied) + 1;
}

function descend(cost: Cost, low: number, middle: number, high: number): void {
  while (middle - low > 1 || high - middle > 1) {
    const probe = Math.floor((middle + (middle - low > high - middle ? low : high)) / 2);
    if (cost(probe) < cost(middle)) [low, middle, high] = probe < middle ? [low, probe, middle] : [middle, probe, high];
    else if (probe < middle) low = probe;
    else high = probe;
  }
}
