import { chanceTable } from "../priors/chance-table";
import { perPrior, type Prior } from "../priors/prior";
import { AliasTable } from "../random/alias-table";
import type { Random } from "../random/generator";

/** Longer tables cost more to build than they save. */
const length = 80;
const longestStreak = 14;

/** The place of a record in a table of all records, by pulls and then failures. */
const placeOf = (pulls: number, failures: number): number => ((pulls * (pulls + 1)) >> 1) + failures;
const records = placeOf(length + longestStreak + 1, 0);
/** Shared, as fresh memory is much of what a table costs. */
const fateChances = new Float64Array(records);

/**
 * A fresh arm's first pulls under a fatal streak, tabled so that they cost one draw. They end at that streak, or else
 * at the first success from pull `length` on, which leaves no streak to carry over.
 */
class StreakOpening {
  /** Draws a place in the three arrays. */
  readonly fates: AliasTable;
  readonly pulls = new Uint8Array(records);
  readonly failures = new Uint8Array(records);
  readonly dropped = new Uint8Array(records);
  /** The chance of each record with the opening still going on, and their sums by pulls. */
  private readonly unfinished = new Float64Array(records);
  private readonly unfinishedSums = new Float64Array(length + longestStreak);

  /** `moments` is E[p^s q^f] for each record, which is the chance of any one order of its outcomes. */
  constructor(moments: Float64Array, fatal: number) {
    // By failures, the orders with so many successes that end in one, and those that a success could follow.
    let ended = new Float64Array(length + fatal);
    let open = new Float64Array(length + fatal);
    ended[0] = 1;
    let fates = 0;
    for (let successes = 0; successes <= length; successes++, [ended, open] = [open, ended]) {
      const most = Math.min(length + fatal - 1 - successes, (successes + 1) * (fatal - 1));
      for (let failures = 0, orders = 0; failures <= most; failures++) {
        const pulls = successes + failures;
        const last = pulls < length ? fatal : 0;
        if (ended[failures] > 0) {
          this.pulls[fates] = pulls + last;
          this.failures[fates] = failures + last;
          this.dropped[fates] = last;
          fateChances[fates++] = ended[failures] * moments[placeOf(pulls + last, failures + last)];
        }
        // A window over the orders that up to fatal − 1 more failures bring here. Large counts leave rounding in it.
        if (pulls < length) orders += ended[failures];
        if (failures >= fatal) orders -= ended[failures - fatal];
        open[failures] = Math.max(0, orders);
        const place = placeOf(pulls, failures);
        this.unfinishedSums[pulls] += this.unfinished[place] = open[failures] * moments[place];
      }
    }
    this.fates = new AliasTable(fateChances.subarray(0, fates));
  }

  /** The failures in an arm's first pulls, given that its opening goes on after them. */
  unfinishedFailures(random: Random, pulls: number): number {
    const first = placeOf(pulls, 0);
    let failures = 0;
    let rest = random.uniform() * this.unfinishedSums[pulls];
    while (failures < pulls && (rest -= this.unfinished[first + failures]) > 0) failures++;
    return failures;
  }
}

function momentsOf(prior: Prior): Float64Array {
  const moments = new Float64Array(records);
  let allFailures = 1;
  chanceTable(prior.posterior(), length + longestStreak, length + longestStreak).forEach((chances, failures) => {
    for (let successes = 0, moment = allFailures; successes < chances.length; moment *= 1 - chances[successes++]) {
      moments[placeOf(successes + failures, failures)] = moment;
    }
    allFailures *= chances[0];
  });
  return moments;
}

/** By the fatal streak. A long one has none. */
export const streakOpenings = perPrior((prior) => {
  const moments = momentsOf(prior);
  const openings: StreakOpening[] = [];
  return (fatal: number): StreakOpening | undefined =>
    fatal <= longestStreak ? (openings[fatal] ??= new StreakOpening(moments, fatal)) : undefined;
});
