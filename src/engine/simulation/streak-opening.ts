import { chanceTable } from "../priors/chance-table";
import { perPrior, type Prior } from "../priors/prior";
import type { Random } from "../random/generator";
import { AliasTable } from "../random/alias-table";

const length = 48;
const longestStreak = 16;

/**
 * A fresh arm's first pulls under a fatal streak, tabled so that they cost one draw. They end at that streak, or else
 * at the first success from pull `length` on, which leaves no streak to carry over.
 */
class StreakOpening {
  /** Draws a place in the three arrays. */
  readonly fates: AliasTable;
  readonly pulls: Uint8Array;
  readonly failures: Uint8Array;
  readonly dropped: Uint8Array;
  /** By pulls and then failures, the orders of outcomes that end in a success with the arm still in play. */
  private readonly orders: Float64Array[];
  private readonly unfinished: AliasTable[] = [];

  /** `moments` is E[p^s q^f] by f and then s, which is the chance of any one order. */
  constructor(
    private readonly moments: Float64Array[],
    fatal: number,
  ) {
    const orders = (this.orders = Array.from({ length: length + fatal }, (_, pulls) => new Float64Array(pulls + 1)));
    const chances = new Float64Array((orders.length * (orders.length + 1)) / 2);
    [this.pulls, this.failures, this.dropped] = Array.from({ length: 3 }, () => new Uint8Array(chances.length));
    orders[0][0] = 1;
    let fates = 0;
    for (let pulls = 0; pulls < orders.length; pulls++) {
      const last = pulls < length ? fatal : 0;
      for (let failures = 0; failures <= pulls; failures++) {
        const count = orders[pulls][failures];
        if (count === 0) continue;
        for (let streak = 0; streak < last; streak++) orders[pulls + streak + 1][failures + streak] += count;
        this.pulls[fates] = pulls + last;
        this.failures[fates] = failures + last;
        this.dropped[fates] = Math.sign(last);
        chances[fates++] = count * moments[failures + last][pulls - failures];
      }
    }
    this.fates = new AliasTable(chances.subarray(0, fates));
  }

  /** The failures in an arm's first pulls, given that its opening goes on after them. */
  unfinishedFailures(random: Random, pulls: number): number {
    // Such an order is one that a success could follow.
    this.unfinished[pulls] ??= new AliasTable(
      this.orders[pulls + 1].map((count, failures) => count && count * this.moments[failures][pulls - failures]),
    );
    return this.unfinished[pulls].draw(random);
  }
}

function momentsOf(prior: Prior, pulls: number): Float64Array[] {
  let allFailures = 1;
  return chanceTable(prior.posterior(), pulls, pulls).map((chances) => {
    const moments = new Float64Array(chances.length).fill(allFailures);
    for (let s = 1; s < moments.length; s++) moments[s] = moments[s - 1] * (1 - chances[s - 1]);
    allFailures *= chances[0];
    return moments;
  });
}

/** By the fatal streak. A long one has none. */
export const streakOpenings = perPrior((prior) => {
  const moments = momentsOf(prior, length + longestStreak);
  const openings: StreakOpening[] = [];
  return (fatal: number): StreakOpening | undefined =>
    fatal <= longestStreak ? (openings[fatal] ??= new StreakOpening(moments, fatal)) : undefined;
});
