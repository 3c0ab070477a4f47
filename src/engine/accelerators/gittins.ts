// Gittins indices in the papers' game. Arms with the same record rest as one group, and a leader needs no index for long.
import type { Player, Shortcut } from "../game/player";
import type { GittinsRule, Review } from "../rules/gittins/chooser";
import { RestingArms, type RestingGroup } from "./resting-arms";

interface GittinsState {
  time: number;
  /** The arms that have been taken. */
  used: number;
  /** The arm in hand, and its record. */
  arm: number;
  successes: number;
  failures: number;
  /** It leads until it has this many failures, even with no more successes. */
  leadsUntil: number;
  /** A review could end that lead from this time on. */
  leadsBefore: number;
  review: Review;
  resting: RestingGroup[];
}

/** In the papers' game, an arm is kept after a success. After a failure it takes the arm with the least index, which may be a fresh one. */
export class GittinsPlayer implements Player {
  readonly shortcut: Shortcut = this;
  private readonly resting: RestingArms;

  constructor(
    private readonly rule: GittinsRule,
    private readonly horizon: number,
    private readonly arms: number,
    readonly state: GittinsState = {
      time: 0,
      used: 1,
      arm: 0,
      successes: 0,
      failures: 0,
      leadsUntil: 1,
      leadsBefore: 0,
      review: rule.review(0, () => []),
      resting: [],
    },
  ) {
    this.resting = new RestingArms(state.resting);
  }

  choose(): number {
    return this.state.arm;
  }

  observe(arm: number, success: boolean): void {
    this.observeMany(arm, 1, Number(success));
  }

  patience(): number {
    const { time, successes, failures, leadsUntil, leadsBefore } = this.state;
    // A review is held at a failure, so trials that come in no known order must end before one is due.
    const patience = Math.max(1, Math.min(leadsUntil - failures, leadsBefore - time - 1));
    // One pull is quicker to draw than a run that is likely to end at once.
    return patience === 1 && successes <= failures ? 0 : patience;
  }

  observeMany(_: number, trials: number, successes: number): void {
    const { state } = this;
    state.successes += successes;
    state.failures += trials - successes;
    state.time += trials;
    if (successes === trials || state.time >= this.horizon) return;
    if (state.failures < state.leadsUntil && state.time < state.leadsBefore) return;
    if (this.leadsToTheEnd()) return;
    if (state.time >= state.review.until) this.review();
    else this.compare();
  }

  /** An arm whose last index would lead even now needs no other, and no review can end its lead. */
  private leadsToTheEnd(): boolean {
    const { state, rule } = this;
    if (!rule.lastIndex || rule.lastIndex(state.review, state.successes, state.failures) > this.rivalIndex())
      return false;
    this.measureLead(rule.lastIndex, this.horizon);
    return true;
  }

  private review(): void {
    const { state, rule, resting } = this;
    resting.add(state.arm, state.successes, state.failures, 0);
    const review = (state.review = rule.review(state.time, () => state.resting, state.review));
    resting.rank((successes, failures) => rule.index(review, successes, failures));
    this.takeBest();
  }

  private compare(): void {
    const { state } = this;
    const index = this.rule.index(state.review, state.successes, state.failures);
    if (index <= this.rivalIndex()) return this.measureLead(this.rule.index, state.review.until);
    this.resting.add(state.arm, state.successes, state.failures, index);
    this.takeBest();
  }

  private freshIndex(): number {
    return this.state.used < this.arms ? this.state.review.fresh : Infinity;
  }

  private rivalIndex(): number {
    return Math.min(this.freshIndex(), this.resting.best?.index ?? Infinity);
  }

  private takeBest(): void {
    const { state } = this;
    const { index, successes, failures } = this.resting.best!;
    const fresh = this.freshIndex() < index;
    state.arm = fresh ? state.used++ : this.resting.takeBest();
    state.successes = fresh ? 0 : successes;
    state.failures = fresh ? 0 : failures;
    if (fresh) state.leadsUntil = 1;
    else if (!this.leadsToTheEnd()) this.measureLead(this.rule.index, state.review.until);
  }

  /** The lead is found to within a half, by doubling. An arm that is far ahead then needs no index for many failures. */
  private measureLead(index: GittinsRule["index"], before: number): void {
    const { time, successes, failures, review } = this.state;
    const rival = this.rivalIndex();
    const most = Math.min(successes + failures, this.horizon - time);
    let more = 1;
    while (more <= most && index(review, successes, failures + more) <= rival) more *= 2;
    this.state.leadsUntil = failures + (more >> 1) + 1;
    this.state.leadsBefore = before;
  }
}
