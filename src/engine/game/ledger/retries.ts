// Half of what `adapt` adds to any strategy: it tries dropped arms again.
import { clamp } from "../../numerics/rounding";
import type { Random } from "../../random/generator";
import type { PastRecord } from "../player";
import type { ArmFilter, Chooser, Ledger } from "./ledger";

/** An arm that has got worse, with the record that it had before. */
export interface WorsenedArm extends PastRecord {
  arm: number;
  /** When that was noticed, and when it is next tried. */
  since: number;
  due: number;
}

export interface RetryState {
  worsened: WorsenedArm[];
  /** The arm that is being tried again, until it fails, and the share of a failure that is presumed of it so far. */
  retrying: number | null;
  retryFailures: number;
  /** What has been earned towards retries. */
  credit: number;
}

export const newRetryState = (): RetryState => ({ worsened: [], retrying: null, retryFailures: 0, credit: 0 });

// A retry costs at most one failure, so these add at most 2% to the failures, and one in 50,000 trials.
export const priceOfRetry = 50_000;
const creditOfFailure = priceOfRetry / 50;
const creditOfSuccess = 1;
/** Where one arm has changed, others may have. */
const creditOfChange = 3 * priceOfRetry;
const mostCredit = 10 * priceOfRetry;

const mostWorsened = 4;
/** An outage often ends, so its arm is tried after this many trials, and then whenever it has lasted half as long again. */
const firstWait = 50;

const pullsOf = ({ successes, failures }: PastRecord): number => successes + failures;

export class Retries {
  constructor(
    private readonly ledger: Ledger,
    private readonly state: RetryState,
    private readonly random: Random,
  ) {}

  /** A retry has one trial in flight at a time, and the strategy chooses the others. */
  choose(chooser: Chooser, unused: number, allows?: ArmFilter): number {
    const { state } = this;
    const { awaited } = this.ledger;
    state.credit = clamp(state.credit, 0, mostCredit);
    if (state.retryFailures >= 0.5) state.retrying = null;
    if (state.credit >= (state.retrying === null ? priceOfRetry : mostCredit)) {
      state.credit -= priceOfRetry;
      this.begin(Math.min(awaited.length, this.random.below(awaited.length + (unused < Infinity ? unused : 0))));
    }
    const { retrying } = state;
    if (retrying !== null) {
      const isReady = retrying < awaited.length ? awaited[retrying] < 0.5 && (!allows || allows(retrying)) : unused > 0;
      if (isReady) return retrying;
    }
    const arm = chooser.choose(unused, allows);
    this.end(arm);
    return this.dueInPlaceOf(arm, allows) ?? arm;
  }

  begin(arm: number): void {
    this.state.retrying = arm;
    this.state.retryFailures = 0;
  }

  end(arm: number): void {
    if (this.state.retrying === arm) this.state.retrying = null;
  }

  /** A count is negative where a presumption is taken back. */
  hear(arm: number, successes: number, failures: number): void {
    const { state } = this;
    state.credit += successes * creditOfSuccess + failures * creditOfFailure;
    if (arm === state.retrying) state.retryFailures += failures;
  }

  /** The record that an arm had before it got worse, if it has. */
  formerRecord(arm: number): PastRecord | undefined {
    return this.state.worsened.find((each) => each.arm === arm);
  }

  /** `lost` is a better record that the arm has lost, and not regained. The arms that lost the longest are remembered. */
  noteChange(arm: number, lost?: PastRecord): void {
    const { state } = this;
    const { time } = this.ledger;
    const former = this.formerRecord(arm);
    state.credit += creditOfChange;
    state.worsened = state.worsened.filter((each) => each.arm !== arm);
    if (!lost) return;
    const { successes, failures } = former && pullsOf(former) > pullsOf(lost) ? former : lost;
    state.worsened = state.worsened.sort((one, other) => pullsOf(other) - pullsOf(one)).slice(0, mostWorsened - 1);
    state.worsened.push({ arm, successes, failures, since: time, due: time + firstWait });
  }

  /** The arm `to` has gone, and `from` has taken its number. */
  renumber(from: number, to: number): void {
    const { state } = this;
    this.end(to);
    if (state.retrying === from) state.retrying = to;
    state.worsened = state.worsened.filter(({ arm }) => arm !== to);
    for (const each of state.worsened) if (each.arm === from) each.arm = to;
  }

  /** An arm that has got worse is worth a retry only if it used to be better than the one that the strategy chose. */
  private dueInPlaceOf(chosen: number, allows?: ArmFilter): number | undefined {
    const { time, successes, failures } = this.ledger;
    for (const each of this.state.worsened) {
      if (time < each.due || (allows && !allows(each.arm))) continue;
      each.due = time + Math.max(firstWait, Math.floor((time - each.since) / 2));
      if (each.arm === chosen || each.successes * (failures[chosen] + 1) < successes[chosen] * each.failures) continue;
      this.begin(each.arm);
      return each.arm;
    }
  }
}
