// The trials in flight, and what their silence says. If failures are told later than successes, the finished trials
// flatter an arm. So a trial that is overdue counts as a share of the slow kind of outcome, until its own is told.
import type { PastRecord } from "../player";
import { Delays, firstAgeIn, type DelayCounts } from "./delays";

/** The arm of a trial in flight whose arm has been removed. */
export const noArm = -1;

export interface AwaitedTrial {
  /** Trials count from 1, in the order in which they start. */
  id: number;
  arm: number;
  /** The share of a failure that the ledger holds for it or, if negative, of a success. */
  presumed: number;
}

/** All but the trials themselves. */
export interface Traffic extends DelayCounts {
  lastStarted: number;
  /** The highest id that has finished. */
  lastFinished: number;
  /** What that was at the last start. A trial's age is counted up to it, so a burst of starts makes nothing overdue. */
  clock: number;
  /** How far the clock usually falls behind the starts before it moves, and how far it may before the next probe. */
  usualLag: number;
  probeLag: number;
  /** By arm: how many of its latest successes were timed, and the sum of their bands. */
  timed: number[];
  bandSums: number[];
}

export const newTraffic = (arms: number, lastStarted = 0): Traffic => ({
  lastStarted,
  lastFinished: 0,
  clock: 0,
  usualLag: 0,
  probeLag: 0,
  timed: new Array<number>(arms).fill(0),
  bandSums: new Array<number>(arms).fill(0),
  succeeded: [],
  failed: [],
  outlasted: [],
});

interface Banded extends AwaitedTrial {
  /** Its band of age, or `ended`. */
  band: number;
}

const ended = -1;

/** The trials of one band, oldest first from `head`. Those that have ended are dropped when they reach the head. */
interface Queue {
  trials: Banded[];
  head: number;
  /** The age at which they leave it. */
  limit: number;
}

/** The usual lag is a mean over about this many trials. */
const lagMemory = 1000;
/** An arm's own slowness goes by about this many successes. */
const mostTimed = 16;

export class InFlight {
  private readonly byId = new Map<number, Banded>();
  readonly delays: Delays;
  private queues: Queue[] = [];
  private queued = 0;

  constructor(
    private readonly traffic: Traffic,
    trials: AwaitedTrial[],
    /** The record by which an arm's silence is judged. */
    private readonly recordOf: (arm: number) => PastRecord,
    /** Hears that a trial's presumed outcome is to change from one share to another. */
    private readonly revise: (arm: number, from: number, to: number, id: number) => void,
  ) {
    this.delays = new Delays(traffic);
    for (const { id, arm, presumed } of trials) this.byId.set(id, { id, arm, presumed, band: 0 });
    this.requeue();
  }

  get size(): number {
    return this.byId.size;
  }

  /** Oldest first. */
  all(): IterableIterator<AwaitedTrial> {
    return this.byId.values();
  }

  find(id: number): AwaitedTrial | undefined {
    return this.byId.get(id);
  }

  start(arm: number): void {
    if (this.queued > 4 * this.byId.size + 1024) this.requeue();
    const { timed, bandSums } = this.traffic;
    if (timed[arm] > 2 * mostTimed)
      [timed[arm], bandSums[arm]] = [mostTimed, Math.round((bandSums[arm] * mostTimed) / timed[arm])];
    const trial = { id: ++this.traffic.lastStarted, arm, presumed: 0, band: 0 };
    this.byId.set(trial.id, trial);
    this.enqueue(trial);
  }

  /** Without an outcome, it says nothing of delays. Gives the share that was presumed. */
  end(id: number, success?: boolean): number {
    const trial = this.byId.get(id)!;
    this.byId.delete(id);
    if (success !== undefined) {
      this.delays.count(trial.band, success ? "succeeded" : "failed");
      this.traffic.lastFinished = Math.max(this.traffic.lastFinished, id);
    }
    if (success && trial.arm !== noArm) {
      this.traffic.timed[trial.arm]++;
      this.traffic.bandSums[trial.arm] += trial.band;
    }
    trial.band = ended;
    return trial.presumed;
  }

  /** Moves the clock on to the latest trial that has finished, and presumes anew for those that reach another band. */
  advance(): void {
    const { traffic, delays } = this;
    if (traffic.lastFinished === traffic.clock) return;
    this.learnLag();
    traffic.clock = traffic.lastFinished;
    const moved = this.moveOverdue();
    if (moved.length === 0) return;
    delays.review();
    for (const trial of moved) {
      const { arm, presumed } = trial;
      if (arm === noArm) continue;
      const ownBand = traffic.bandSums[arm] / (traffic.timed[arm] || 1);
      trial.presumed = delays.presume(trial.band, ownBand, this.recordOf(arm));
      if (trial.presumed !== presumed) this.revise(arm, presumed, trial.presumed, trial.id);
    }
  }

  /**
   * A long silence is a burst of starts or an arm that hangs, and only a trial of another arm can tell which. Such
   * probes come ever further apart, so that a burst costs few.
   */
  takeProbe(): boolean {
    const { traffic } = this;
    const lag = traffic.lastStarted - traffic.clock;
    if (traffic.clock === 0 || lag < traffic.probeLag) return false;
    traffic.probeLag = 1.5 * lag;
    return true;
  }

  /** The arm `to` has gone, and `from` has taken its number. */
  renumber(from: number, to: number): void {
    for (const trial of this.byId.values()) {
      if (trial.arm === to) [trial.arm, trial.presumed] = [noArm, 0];
      else if (trial.arm === from) trial.arm = to;
    }
  }

  private learnLag(): void {
    const { traffic } = this;
    const step = traffic.lastFinished - traffic.clock;
    const lag = traffic.lastStarted - traffic.clock;
    traffic.usualLag += ((lag - traffic.usualLag) * step) / (step + Math.min(traffic.clock, lagMemory));
    traffic.probeLag = 2 * traffic.usualLag + 4;
  }

  private moveOverdue(): Banded[] {
    const moved: Banded[] = [];
    for (let band = this.queues.length - 1; band >= 0; band--) {
      const queue = this.queues[band];
      const { trials } = queue;
      for (; queue.head < trials.length && this.ageOf(trials[queue.head]) >= queue.limit; queue.head++) {
        const trial = trials[queue.head];
        if (trial.band === ended) continue;
        this.enqueue(trial);
        for (let passed = band; passed < trial.band; passed++) this.delays.count(passed, "outlasted");
        moved.push(trial);
      }
    }
    return moved;
  }

  private ageOf({ id }: Banded): number {
    return this.traffic.clock - id;
  }

  private enqueue(trial: Banded): void {
    const { queues } = this;
    for (; ; trial.band++) {
      if (trial.band === queues.length) {
        queues.push({ trials: [], head: 0, limit: firstAgeIn(trial.band + 1) });
        this.delays.reach(trial.band);
      }
      if (this.ageOf(trial) < queues[trial.band].limit) break;
    }
    queues[trial.band].trials.push(trial);
    this.queued++;
  }

  /** Lets go of the trials that have ended or moved on. */
  private requeue(): void {
    this.queues = [];
    this.queued = 0;
    for (const trial of this.byId.values()) {
      trial.band = 0;
      this.enqueue(trial);
    }
  }
}
