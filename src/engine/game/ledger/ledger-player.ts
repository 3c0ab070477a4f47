import type { Random } from "../../random/generator";
import type { PastRecord, Player, Shortcut } from "../player";
import { InFlight, newTraffic, noArm, type AwaitedTrial, type Traffic } from "./in-flight";
import { removeAt, type ArmFilter, type Chooser, type ChooserMaker, type Ledger } from "./ledger";
import { newRetryState, Retries, type RetryState } from "./retries";
import { watchColumns, Watcher, watchOf, type Change, type Watch } from "./watcher";

export interface LedgerState extends Ledger {
  /** Null unless it adapts. */
  watch: (Watch & RetryState) | null;
  /** Null if outcomes come in the order in which their trials started, as silence then says nothing. */
  traffic: Traffic | null;
  inFlight: AwaitedTrial[];
}

export function newLedger(past: PastRecord[], adapt: boolean, outOfOrder: boolean): LedgerState {
  return {
    time: 0,
    successes: past.map(({ successes }) => successes),
    failures: past.map(({ failures }) => failures),
    awaited: past.map(() => 0),
    marks: past.map(() => 0),
    memory: {},
    watch: adapt ? { ...watchOf(() => past.map(() => 0)), ...newRetryState() } : null,
    traffic: outOfOrder ? newTraffic(past.length) : null,
    inFlight: [],
  };
}

/** Recorded counts may be vast, and a time must stay a whole number. */
export const longestTime = 1e15;

/** Keeps every arm's record, so that outcomes may be late, and arms may have a past, change, come and go. */
export class LedgerPlayer implements Player {
  readonly shortcut: Shortcut | undefined;
  readonly inFlight: InFlight | null;
  /** Hears when `adapt` forgets a record. */
  onChange?: (change: Change) => void;
  /** All the lists that have an entry for each arm. */
  private readonly columns: number[][];
  private readonly chooser: Chooser;
  private readonly retries: Retries | null;
  private readonly watcher: Watcher | null;

  constructor(
    makeChooser: ChooserMaker,
    /** It takes fresh arms while the ledger has fewer than this. */
    private readonly arms: number,
    random: Random,
    private readonly ledger: LedgerState,
    /** If not, each outcome is told before the next choice, and the chooser need not hear of a start. */
    private readonly isLate: boolean,
  ) {
    const { successes, failures, awaited, marks, watch, traffic, inFlight } = ledger;
    this.columns = [successes, failures, awaited, marks];
    if (watch) this.columns.push(...watchColumns.map((name) => watch[name]));
    if (traffic) this.columns.push(traffic.timed, traffic.bandSums);
    this.chooser = makeChooser(ledger, random);
    this.inFlight = traffic && new InFlight(traffic, inFlight, this.recordOf.bind(this), this.revise.bind(this));
    this.retries = watch && new Retries(ledger, watch, random);
    this.watcher =
      watch &&
      new Watcher(ledger, watch, this.retries!, (change) => {
        this.chooser.update(change.arm);
        this.onChange?.(change);
      });
    ledger.inFlight = [];
    this.shortcut = this.chooser.patience && !watch && !traffic ? this : undefined;
  }

  get state(): LedgerState {
    const trials = this.inFlight?.all() ?? [];
    return { ...this.ledger, inFlight: Array.from(trials, ({ id, arm, presumed }) => ({ id, arm, presumed })) };
  }

  private get unused(): number {
    return Math.max(0, this.arms - this.ledger.awaited.length);
  }

  choose(): number {
    this.endBlock();
    return this.start(this.pick(this.unused));
  }

  /** Draws the conclusions of all that has been told since the last start. */
  endBlock(): void {
    this.inFlight?.advance();
    this.watcher?.endBlock();
  }

  /** Names an arm as a chooser does, retries and probes included, and starts no trial. */
  pick(unused: number, allows?: ArmFilter): number {
    const { chooser, retries } = this;
    if (!retries) return chooser.choose(unused, allows);
    const { awaited } = this.ledger;
    const probe = this.inFlight?.takeProbe()
      ? chooser.choose(unused, (arm) => awaited[arm] < 1 && (!allows || allows(arm)))
      : -1;
    return probe >= 0 ? probe : retries.choose(chooser, unused, allows);
  }

  start(arm: number): number {
    const { ledger } = this;
    if (arm === ledger.awaited.length) this.addArm();
    ledger.time++;
    ledger.awaited[arm]++;
    this.inFlight?.start(arm);
    if (this.isLate) this.chooser.update(arm);
    return arm;
  }

  /**
   * Starts a batch of trials as `choose` would, but for `adapt`, and gives how many go to each arm. They have no ids, so
   * their outcomes must be told by `observeMany`.
   */
  startMany(count: number): number[] {
    const { ledger, chooser } = this;
    const before = [...ledger.awaited];
    const end = ledger.time + count;
    const knowsNothing = !ledger.successes.some(Boolean) && !ledger.failures.some(Boolean);
    // The trials before this time have been placed.
    for (let placed = ledger.time; placed < end;) {
      const split = chooser.split?.(end - placed, this.unused);
      if (split) {
        split.forEach((trials, arm) => trials && this.await(arm, trials));
        placed = ledger.time = end;
        continue;
      }
      // This choice also holds any review that is due.
      const arm = chooser.choose(this.unused);
      const until = chooser.fillsToLevel ? Math.min(end, chooser.nextReview!()) : placed + 1;
      // A game's first reviews come thick and fast. While all arms are alike, the level that they fill to is soon passed.
      if (!chooser.fillsToLevel || !knowsNothing || until > end / 4) {
        this.await(arm, 1);
        this.fill(until - placed - 1);
        placed = until;
      }
      ledger.time = until;
    }
    return ledger.awaited.map((awaited, arm) => awaited - (before[arm] ?? 0));
  }

  /**
   * Places trials that no review comes between, in ever smaller lots (Hochbaum, 1994). Only an arm's last lot can be too
   * many, so that is taken back and placed again.
   */
  private fill(count: number): void {
    for (let left = count, lot = count; left > 0;) {
      lot = Math.ceil(Math.min(lot, left) / 4);
      const filled = new Set<number>();
      for (; left >= lot; left -= lot) {
        const arm = this.chooser.choose(this.unused);
        this.await(arm, lot);
        if (lot > 1) filled.add(arm);
      }
      for (const arm of filled) this.await(arm, -lot);
      left += lot * filled.size;
    }
  }

  private await(arm: number, trials: number): void {
    if (arm === this.ledger.awaited.length) this.addArm();
    this.ledger.awaited[arm] += trials;
    this.chooser.update(arm);
  }

  /** Lists a fresh arm. With `adapt`, one that is `onTrial` is tried until it fails. */
  addArm(onTrial = false): number {
    for (const column of this.columns) column.push(0);
    const arm = this.ledger.awaited.length - 1;
    if (onTrial) this.retries?.begin(arm);
    return arm;
  }

  observe(arm: number, success: boolean, id?: number): void {
    this.revise(arm, this.inFlight?.end(id!, success) ?? 0, success ? -1 : 1, id);
  }

  patience(arm: number, awaited: number): number {
    return this.chooser.patience!(arm, awaited, this.unused);
  }

  mostTrials(): number {
    return (this.chooser.nextReview?.() ?? Infinity) - this.ledger.time + 1;
  }

  observeMany(arm: number, told: number, successes: number, started: number): void {
    const { ledger } = this;
    ledger.time += started - 1;
    ledger.awaited[arm] += started - 1 - told;
    ledger.successes[arm] += successes;
    ledger.failures[arm] += told - successes;
    this.chooser.update(arm);
  }

  cancel(arm: number, id: number): void {
    const presumed = this.inFlight!.end(id);
    if (arm === noArm) return;
    this.ledger.time--;
    this.ledger.awaited[arm]--;
    this.retries?.end(arm);
    this.revise(arm, presumed, 0, id);
  }

  /** Takes counts from elsewhere, which are a block of their own. */
  record(arm: number, { successes, failures }: PastRecord): void {
    const { ledger } = this;
    // They are its own trials only if it starts none. In a fleet, each player would otherwise explore for all of them.
    if (!ledger.traffic?.lastStarted)
      ledger.time = Math.min(longestTime, ledger.time + Math.round(successes + failures));
    ledger.successes[arm] += successes;
    ledger.failures[arm] += failures;
    this.chooser.update(arm);
    // Another player's slow outcomes trail its quick ones, so a block that could be mostly such a tail proves nothing.
    if (successes + failures > 2 * (this.inFlight?.delays.gap() ?? 0)) this.watcher?.judge(arm, successes, failures);
  }

  /** Forgets an arm. The last arm takes its number. */
  remove(arm: number): void {
    for (const column of this.columns) removeAt(column, arm);
    const last = this.ledger.awaited.length;
    this.retries?.renumber(last, arm);
    this.watcher?.renumber(last, arm);
    this.inFlight?.renumber(last, arm);
    this.chooser.update(last);
    this.chooser.update(arm);
  }

  /** A retry would be written off at once if it were judged by the record that it is meant to test. */
  private recordOf(arm: number): PastRecord {
    const { successes, failures, watch } = this.ledger;
    if (arm === watch?.retrying) return this.retries!.formerRecord(arm) ?? { successes: 0, failures: 0 };
    return { successes: successes[arm], failures: failures[arm] };
  }

  /** Changes what a trial counts as: from −1 for a success, through 0 for awaited, to 1 for a failure. */
  private revise(arm: number, from: number, to: number, id?: number): void {
    if (arm === noArm) return;
    const { ledger } = this;
    // What is taken back may have been forgotten already.
    const successes = Math.max(-ledger.successes[arm], Math.max(0, -to) - Math.max(0, -from));
    const failures = Math.max(-ledger.failures[arm], Math.max(0, to) - Math.max(0, from));
    ledger.successes[arm] += successes;
    ledger.failures[arm] += failures;
    ledger.awaited[arm] -= Math.abs(to) - Math.abs(from);
    this.retries?.hear(arm, successes, failures);
    this.watcher?.hear(arm, successes, failures, id);
    this.chooser.update(arm);
  }
}
