import type { ArmFilter, Chooser, ChooserMaker, Ledger } from "../../game/ledger/ledger";
import { maxSteppedHorizon } from "../../limits";
import type { Random } from "../../random/generator";
import { Tournament } from "./tournament";

/** Scores that depend on an arm's own entry, and on a review of the whole ledger that stands until the time `until`. */
export interface Scoring<Review extends { until: number }> {
  review(ledger: Ledger, last?: Review): Review;
  fillsToLevel?: true;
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

/** Most reviews of a long game move only `until`, on which no score depends. */
function scoreAlike<Review extends object>(one: Review, other: Review): boolean {
  return Object.entries(one).every(([key, value]) => key === "until" || value === other[key as keyof Review]);
}

/** Always an arm with the highest score, at random on a tie. */
export const scoredChooser =
  <Review extends { until: number }>(scoring: Scoring<Review>): ChooserMaker =>
  (ledger, random) =>
    new ScoredChooser(scoring, ledger, random);

class ScoredChooser<Review extends { until: number }> implements Chooser {
  private review: Review;
  /** The review as it is at this very trial. */
  private now: Review;
  private scores: Tournament;
  private lastPatience = 0;

  constructor(
    private readonly scoring: Scoring<Review>,
    private readonly ledger: Ledger,
    private readonly random: Random,
  ) {
    if (!("until" in ledger.memory)) ledger.memory = scoring.review(ledger);
    this.now = this.review = ledger.memory as Review;
    this.scores = this.rank();
  }

  get fillsToLevel(): boolean {
    return this.scoring.fillsToLevel ?? false;
  }

  choose(unused: number, allows?: ArmFilter): number {
    const { scoring, ledger, random } = this;
    const listed = ledger.awaited.length;
    if (ledger.time >= this.review.until) {
      const last = this.review;
      ledger.memory = this.review = scoring.review(ledger, last);
      if (!scoreAlike(this.review, last)) this.scores.setAll((arm) => this.scoreOf(arm, this.review));
    }
    const { scores, review } = this;
    const fresh = unused > 0 ? scoring.fresh(review) : -Infinity;
    if (fresh > scores.top) return listed;
    if (scoring.now) this.now = scoring.now(review, ledger.time);
    const best = scoring.now ? scores.drawBest(random, this) : scores.drawHighest(random);
    if (!allows || (best < listed && allows(best))) return best;
    const allowed = scores.highestAllowed(random, allows, fresh);
    return allowed < 0 && unused > 0 ? listed : allowed;
  }

  update(arm: number): void {
    if (arm < this.scores.arms) this.scores.set(arm, this.scoreOf(arm, this.review));
    else this.scores = this.rank();
  }

  /** It tries twice the last patience, and halves that until it holds. */
  patience(arm: number, mostAwaited: number, unused: number): number {
    const { scoring, review } = this;
    const successes = this.ledger.successes[arm];
    const failures = this.ledger.failures[arm];
    if (scoring.now || successes + failures < leastForLead) return 0;
    const rival = Math.max(this.scores.rivalOf(arm), unused > 0 ? scoring.fresh(review) : -Infinity);
    let patience = Math.min(2 * this.lastPatience + 1, maxSteppedHorizon);
    while (patience > 0 && !(scoring.score(review, successes, failures + patience - 1, mostAwaited) > rival))
      patience >>= 1;
    return (this.lastPatience = patience);
  }

  nextReview(): number {
    return this.review.until;
  }

  trueScoreOf(arm: number): number {
    return this.scoreOf(arm, this.now);
  }

  private scoreOf(arm: number, review: Review): number {
    const { successes, failures, awaited } = this.ledger;
    if (arm >= awaited.length) return -Infinity;
    if (successes[arm] + failures[arm] + awaited[arm] === 0) return this.scoring.fresh(review);
    return this.scoring.score(review, successes[arm], failures[arm], awaited[arm]);
  }

  /** With a power of 2, tied arms are drawn in the same order whatever the room to spare. */
  private rank(): Tournament {
    const room = 2 ** (32 - Math.clz32(this.ledger.awaited.length));
    return new Tournament(room).setAll((arm) => this.scoreOf(arm, this.review));
  }
}
