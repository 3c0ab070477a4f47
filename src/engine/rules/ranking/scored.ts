import type { ChooserMaker, Ledger } from "../../game/ledger/ledger";
import { Tournament } from "./tournament";

/** Scores that depend on an arm's own entry, and on a review of the whole ledger that stands until the time `until`. */
export interface Scoring<Review extends { until: number }> {
  review(ledger: Ledger, last?: Review): Review;
  fresh(review: Review): number;
  /** The score of an arm that has an outcome, known or awaited. */
  score(review: Review, successes: number, failures: number, awaited: number): number;
  /**
   * If scores rise from one review to the next: the review as it would be at this time. The one that stands then gives
   * only ceilings. Otherwise a score must not fall with a success, nor rise with a failure or an awaited outcome.
   */
  now?(review: Review, time: number): Review;
}

/** A younger arm's lead is not worth measuring. */
const leastForLead = 4;

/** Always an arm with the highest score, at random on a tie. */
export function scoredChooser<Review extends { until: number }>(scoring: Scoring<Review>): ChooserMaker {
  return (ledger, random) => {
    const { successes, failures, awaited, memory } = ledger;
    const review = memory as Review;
    const scoreUnder = (review: Review, arm: number): number => {
      if (arm >= awaited.length) return -Infinity;
      if (successes[arm] + failures[arm] + awaited[arm] === 0) return scoring.fresh(review);
      return scoring.score(review, successes[arm], failures[arm], awaited[arm]);
    };
    const scoreOf = (arm: number): number => scoreUnder(review, arm);
    // With a power of 2, tied arms are drawn in the same order whatever the room to spare.
    const rank = (): Tournament => new Tournament(2 ** (32 - Math.clz32(awaited.length))).setAll(scoreOf);
    if (!("until" in memory)) Object.assign(review, scoring.review(ledger));
    let scores = rank();

    /** It is found to within a half, by doubling. */
    function patience(arm: number, mostAwaited: number, unused: number): number {
      const pulls = successes[arm] + failures[arm];
      if (pulls < leastForLead) return 0;
      const rival = Math.max(scores.rivalOf(arm), unused > 0 ? scoring.fresh(review) : -Infinity);
      const leadsAfter = (more: number): boolean =>
        scoring.score(review, successes[arm], failures[arm] + more, mostAwaited) > rival;
      let more = 1;
      while (more <= pulls && leadsAfter(more)) more *= 2;
      return more > 1 ? (more >> 1) + 1 : Number(leadsAfter(0));
    }

    return {
      choose(unused, allows) {
        if (ledger.time >= review.until) {
          Object.assign(review, scoring.review(ledger, review));
          scores.setAll(scoreOf);
        }
        const fresh = unused > 0 ? scoring.fresh(review) : -Infinity;
        if (fresh > scores.top) return awaited.length;
        const now = scoring.now?.(review, ledger.time);
        const best = now ? scores.drawBest(random, (arm) => scoreUnder(now, arm)) : scores.drawHighest(random);
        if (!allows || (best < awaited.length && allows(best))) return best;
        const allowed = scores.highestAllowed(random, allows, fresh);
        return allowed < 0 && unused > 0 ? awaited.length : allowed;
      },
      update(arm) {
        if (arm < scores.arms) scores.set(arm, scoreOf(arm));
        else scores = rank();
      },
      patience: scoring.now ? undefined : patience,
      nextReview: () => review.until,
    };
  };
}
