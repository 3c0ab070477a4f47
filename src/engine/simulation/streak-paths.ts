import type { Random } from "../random/generator";
import { ordersWithout, placeOf } from "./streak-records";

/**
 * The ways in which a fresh arm can spend its first `pulls`: `free` pulls in any order that holds no fatal streak and
 * then, if there are more, a success and only failures. Each `free` may be asked for with only one greater `pulls`.
 */
export class StreakPaths {
  private readonly orders: Float64Array;
  /** Three numbers for each kind of path: its chance, about its median failures, and its chance with no more than those. */
  private readonly summaries: Float64Array;

  constructor(
    private readonly moments: Float64Array,
    tabledPulls: number,
    private readonly fatal: number,
  ) {
    this.orders = ordersWithout(fatal);
    this.summaries = new Float64Array(6 * (tabledPulls + 1));
  }

  /** With just so many failures in the free pulls. */
  chanceWith(free: number, pulls: number, failures: number): number {
    return this.orders[placeOf(free, failures)] * this.moments[placeOf(pulls, lastStreak(free, pulls) + failures)];
  }

  /** For more pulls than are free. */
  chance(free: number, pulls: number): number {
    const { orders, moments, summaries } = this;
    const place = summaryPlace(free, pulls);
    const order = placeOf(free, 0);
    const moment = placeOf(pulls, lastStreak(free, pulls));
    // The median with one free pull fewer is close, and any split near it serves as well.
    const below = summaries[place - 5] | 0;
    const mostFailures = free - Math.floor(free / this.fatal);
    const reached = dot(orders, order, moments, moment, below);
    summaries[place] = reached + dot(orders, order + below, moments, moment + below, mostFailures + 1 - below);
    this.findMedian(free, pulls, below, reached);
    return summaries[place];
  }

  /** The chance that all of so many pulls are free, which the caller has more cheaply than a sum over their failures. */
  setLasting(pulls: number, chance: number): void {
    this.summaries[summaryPlace(pulls, pulls)] = chance;
  }

  /** All its failures, by inversion outwards from the median. */
  drawFailures(random: Random, free: number, pulls: number): number {
    const { orders, moments, summaries } = this;
    const place = summaryPlace(free, pulls);
    if (summaries[place + 2] === 0) this.findMedian(free, pulls, 0, 0);
    const streak = lastStreak(free, pulls);
    const first = placeOf(free, 0);
    const toMoment = placeOf(pulls, streak) - first;
    const beyondMedian = random.coarse() * summaries[place] - summaries[place + 2];
    // The direction is picked without a branch, which would often be mispredicted.
    const up = Number(beyondMedian > 0);
    const step = 2 * up - 1;
    const last = first + (free & -up);
    let order = first + (summaries[place + 1] | 0) + up;
    let rest = Math.abs(beyondMedian);
    while (order !== last && (rest -= orders[order] * moments[(order + toMoment) | 0]) > 0) order = (order + step) | 0;
    return order - first + streak;
  }

  /** `reached` is the chance with fewer failures than `from`. */
  private findMedian(free: number, pulls: number, from: number, reached: number): void {
    const { orders, moments, summaries } = this;
    const place = summaryPlace(free, pulls);
    const order = placeOf(free, 0);
    const moment = placeOf(pulls, lastStreak(free, pulls));
    let median = from - 1;
    do reached += orders[order + ++median] * moments[moment + median];
    while (reached < summaries[place] / 2 && median < free);
    summaries[place + 1] = median;
    summaries[place + 2] = reached;
  }
}

const lastStreak = (free: number, pulls: number): number => Math.max(0, pulls - free - 1);
const summaryPlace = (free: number, pulls: number): number => 6 * free + (pulls > free ? 3 : 0);

/** Four at a time, and with no checks for overflow, as this is most of what a prior's tables cost. */
function dot(x: Float64Array, i: number, y: Float64Array, j: number, count: number): number {
  let sum = 0;
  const end = i + count;
  for (; i < end - 3; i = (i + 4) | 0, j = (j + 4) | 0) {
    sum +=
      x[i] * y[j] +
      x[(i + 1) | 0] * y[(j + 1) | 0] +
      (x[(i + 2) | 0] * y[(j + 2) | 0] + x[(i + 3) | 0] * y[(j + 3) | 0]);
  }
  while (i < end) sum += x[i++] * y[j++];
  return sum;
}
