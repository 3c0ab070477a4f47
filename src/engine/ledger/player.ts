import type { PastRecord, Player } from "../plans/player";
import type { Random } from "../random/generator";
import { removeAt, type Chooser, type ChooserMaker, type Ledger } from "./ledger";
import { newWatch, Watcher, type Watch } from "./watcher";

export interface LedgerState extends Ledger {
  /** Null unless it adapts. */
  watch: Watch | null;
}

export function newLedger(past: PastRecord[], adapt: boolean): LedgerState {
  return {
    time: 0,
    successes: past.map(({ successes }) => successes),
    failures: past.map(({ failures }) => failures),
    awaited: past.map(() => 0),
    memory: {},
    watch: adapt ? newWatch(past.length) : null,
  };
}

/** Keeps every arm's record, so that outcomes may be late, and arms may have a past, change, come and go. */
export class LedgerPlayer implements Player<LedgerState> {
  private readonly chooser: Chooser;
  private readonly watcher: Watcher | null;

  constructor(
    makeChooser: ChooserMaker,
    /** It takes fresh arms while the ledger has fewer than this. */
    public arms: number,
    random: Random,
    readonly state: LedgerState,
  ) {
    this.chooser = makeChooser(state, random);
    this.watcher = state.watch && new Watcher(state, state.watch, random);
  }

  choose(): number {
    const { state, chooser, watcher } = this;
    const listed = state.awaited.length;
    const unused = Math.max(0, this.arms - listed);
    const arm = watcher ? watcher.choose(chooser, unused) : chooser.choose(unused);
    if (arm === listed) for (const column of this.columns()) column.push(0);
    state.time++;
    state.awaited[arm]++;
    chooser.update(arm);
    return arm;
  }

  observe(arm: number, success: boolean): void {
    const { state } = this;
    state.awaited[arm]--;
    (success ? state.successes : state.failures)[arm]++;
    this.watcher?.observe(arm, success);
    this.chooser.update(arm);
  }

  cancel(arm: number): void {
    this.state.time--;
    this.state.awaited[arm]--;
    this.watcher?.stopRetrying(arm);
    this.chooser.update(arm);
  }

  /** Forgets an arm and its trials in flight. The last arm takes its number. */
  remove(arm: number): void {
    for (const column of this.columns()) removeAt(column, arm);
    const last = this.state.awaited.length;
    this.watcher?.renumber(last, arm);
    this.chooser.update(last);
    this.chooser.update(arm);
  }

  private columns(): number[][] {
    const { successes, failures, awaited, watch } = this.state;
    return [successes, failures, awaited, ...(watch ? [watch.recentSuccesses, watch.recentFailures] : [])];
  }
}
