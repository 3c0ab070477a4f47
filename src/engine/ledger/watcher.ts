// What `adapt` adds to any strategy: it notices that an arm has changed, and tries dropped arms again.
import type { Random } from "../random/generator";
import type { Chooser, Ledger } from "./ledger";

export interface Watch {
  /** By arm: the last part of its record, for as long as that looks unlike the rest. */
  recentSuccesses: number[];
  recentFailures: number[];
  /** The last few arms that got worse, and have not been seen to get better. */
  worsened: number[];
  /** The arm that is being tried again, until it fails. */
  retrying: number | null;
  /** The retries that have been earned. */
  credit: number;
}

export const newWatch = (arms: number): Watch => ({
  recentSuccesses: new Array<number>(arms).fill(0),
  recentFailures: new Array<number>(arms).fill(0),
  worsened: [],
  retrying: null,
  credit: 0,
});

/** Recent outcomes are kept apart while their odds differ from the earlier ones' by this factor. */
const oddsFactor = 2;
/** The log of the likelihood ratio at which they are taken for a change. */
const proofOfChange = 12;
/** An arm that has got worse is half expected to get better. */
const proofOfRecovery = 4;

// A retry costs at most one failure, so these add at most 2% to the failures, and one in 50,000 trials.
const creditOfFailure = 1 / 50;
const creditOfSuccess = 1 / 50_000;
/** Where one arm has changed, others may have. */
const creditOfChange = 3;
const mostCredit = 10;
const mostWorsened = 4;

export class Watcher {
  constructor(
    private readonly ledger: Ledger,
    private readonly watch: Watch,
    private readonly random: Random,
  ) {}

  /** A retry has one trial in flight at a time, and the strategy chooses the others. */
  choose(chooser: Chooser, unused: number): number {
    const { watch } = this;
    if (watch.credit >= (watch.retrying === null ? 1 : mostCredit)) {
      watch.credit--;
      watch.retrying = this.armToRetry(unused);
    }
    if (watch.retrying !== null && !this.ledger.awaited[watch.retrying]) return watch.retrying;
    const arm = chooser.choose(unused);
    this.stopRetrying(arm);
    return arm;
  }

  /** After the ledger has counted it. */
  observe(arm: number, success: boolean): void {
    const { ledger, watch } = this;
    this.earn(success ? creditOfSuccess : creditOfFailure);
    if (!success) this.stopRetrying(arm);

    const successes = (watch.recentSuccesses[arm] += Number(success));
    const failures = (watch.recentFailures[arm] += Number(!success));
    const earlierSuccesses = ledger.successes[arm] - successes;
    const earlierFailures = ledger.failures[arm] - failures;
    const oddsRatio = (failures * (earlierSuccesses + 0.5)) / (successes * (earlierFailures + 0.5));
    const isWorse = oddsRatio > 1;
    const isMixed = ledger.successes[arm] > 0 && ledger.failures[arm] > 0;
    const isUnlike = isMixed && (oddsRatio > oddsFactor || oddsRatio < 1 / oddsFactor);
    if (isUnlike && successes + failures <= earlierSuccesses + earlierFailures) {
      if (success === isWorse) return;
      const apart = logLikelihood(successes, failures) + logLikelihood(earlierSuccesses, earlierFailures);
      const proof = !isWorse && watch.worsened.includes(arm) ? proofOfRecovery : proofOfChange;
      if (apart - logLikelihood(ledger.successes[arm], ledger.failures[arm]) < proof) return;
      ledger.successes[arm] = successes;
      ledger.failures[arm] = failures;
      this.noteChange(arm, isWorse);
    }
    watch.recentSuccesses[arm] = watch.recentFailures[arm] = 0;
  }

  stopRetrying(arm: number): void {
    if (this.watch.retrying === arm) this.watch.retrying = null;
  }

  /** The arm `to` has gone, and `from` has taken its number. */
  renumber(from: number, to: number): void {
    const { watch } = this;
    this.stopRetrying(to);
    if (watch.retrying === from) watch.retrying = to;
    watch.worsened = watch.worsened.filter((arm) => arm !== to).map((arm) => (arm === from ? to : arm));
  }

  /** Half of the retries go to arms that were once better, as an outage often ends. */
  private armToRetry(unused: number): number {
    const { random } = this;
    const { worsened } = this.watch;
    if (worsened.length > 0 && random.happens(0.5)) return worsened[random.below(worsened.length)];
    const listed = this.ledger.awaited.length;
    return Math.min(listed, random.below(unused < Infinity ? listed + unused : listed));
  }

  private noteChange(arm: number, isWorse: boolean): void {
    const others = this.watch.worsened.filter((other) => other !== arm);
    this.watch.worsened = isWorse ? [...others, arm].slice(-mostWorsened) : others;
    this.earn(creditOfChange);
  }

  private earn(credit: number): void {
    this.watch.credit = Math.min(mostCredit, this.watch.credit + credit);
  }
}

/** Of a record, at its own rate. */
function logLikelihood(successes: number, failures: number): number {
  const pulls = successes + failures;
  return successes > 0 && failures > 0
    ? successes * Math.log(successes / pulls) + failures * Math.log(failures / pulls)
    : 0;
}
