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
    this.summaries = new Float64Array(6 * (tabledPulls + 1));
    this.orders = ordersWithout(fatal);
  }

  /** With just so many failures in the free pulls. */
  chanceWith(free: number, pulls: number, failures: number): number {
    return this.orders[placeOf(free, failures)] * this.moments[placeOf(pulls, lastStreak(free, pulls) + failures)];
  }

  chance(free: number, pulls: number): number {
    const place = summaryPlace(free, pulls);
    // The median with one free pull fewer is close, and any split near it serves as well.
    this.summarise(free, pulls, Math.max(0, this.summaries[place - 5] - 1) | 0);
    return this.summaries[place];
  }

  /** All its failures, by inversion outwards from the median. */
  drawFailures(random: Random, free: number, pulls: number): number {
    const { orders, moments, summaries } = this;
    const place = summaryPlace(free, pulls);
    if (summaries[place] === 0) this.summarise(free, pulls, 0);
    const streak = lastStreak(free, pulls);
    const order = placeOf(free, 0);
    const moment = placeOf(pulls, streak);
    const beyondMedian = random.coarse() * summaries[place] - summaries[place + 2];
    // The direction is picked without a branch, which would often be mispredicted.
    const up = Number(beyondMedian > 0);
    const step = 2 * up - 1;
    const last = up * free;
    let failures = (summaries[place + 1] | 0) + up;
    let rest = Math.abs(beyondMedian);
    while (failures !== last && (rest -= orders[order + failures] * moments[moment + failures]) > 0) failures += step;
    return failures + streak;
  }

  private summarise(free: number, pulls: number, from: number): void {
    const { orders, moments, summaries } = this;
    const order = placeOf(free, 0);
    const moment = placeOf(pulls, lastStreak(free, pulls));
    let reached = dot(orders, order, moments, moment, from + 1);
    const mostFailures = free - Math.floor(free / this.fatal);
    const chance = reached + dot(orders, order + from + 1, moments, moment + from + 1, mostFailures - from);
    let median = from;
    while (reached < chance / 2) reached += orders[order + ++median] * moments[moment + median];
    const place = summaryPlace(free, pulls);
    summaries[place] = chance;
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
    sum += x[i] * y[j] + x[(i + 1) | 0] * y[(j + 1) | 0];
    sum += x[(i + 2) | 0] * y[(j + 2) | 0] + x[(i + 3) | 0] * y[(j + 3) | 0];
  }
  while (i < end) sum += x[i++] * y[j++];
  return sum;
}
