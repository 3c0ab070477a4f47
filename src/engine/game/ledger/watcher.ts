// The other half of `adapt`: it notices that an arm has changed, and forgets what came before.
import { clamp } from "../../numerics/rounding";
import type { PastRecord } from "../player";
import type { Traffic } from "./in-flight";
import type { Ledger } from "./ledger";
import type { Retries } from "./retries";

/** Each is by arm. */
export interface Watch {
  /** The last part of its record, for as long as that looks unlike the rest. */
  recentSuccesses: number[];
  recentFailures: number[];
  /** Trials up to this id belong to the earlier part, however late their outcomes come. */
  recentAfter: number[];
  /** What has come since the last start. It has no order, and is judged as one block at the next. */
  blockSuccesses: number[];
  blockFailures: number[];
}

export const watchColumns = [
  "recentSuccesses",
  "recentFailures",
  "recentAfter",
  "blockSuccesses",
  "blockFailures",
] as const;

/** A watch with the column that `columnOf` gives for each name. */
export const watchOf = (columnOf: (name: keyof Watch) => number[]): Watch =>
  Object.fromEntries(watchColumns.map((name) => [name, columnOf(name)])) as Record<keyof Watch, number[]>;

/** An arm's record, split where it changed. The earlier part is forgotten. */
export interface Change {
  arm: number;
  before: PastRecord;
  after: PastRecord;
}

/** Recent outcomes are kept apart while their odds differ from the earlier ones' by this factor. */
const oddsFactor = 2;
/** The log of the likelihood ratio at which they are taken for a change. */
const proofOfChange = 12;
/** An arm that has got worse is half expected to get better. */
const proofOfRecovery = 4;
/** With less proof than this against it, an arm that has recovered is taken to be as it was. */
const proofOfDifference = 1;

export class Watcher {
  /** The arms that have a block. One may be listed twice. */
  private heard: number[];

  constructor(
    private readonly ledger: Ledger & { traffic: Traffic | null },
    private readonly watch: Watch,
    private readonly retries: Retries,
    private readonly onChange: (change: Change) => void,
  ) {
    this.heard = [...watch.blockSuccesses.keys()].filter((arm) => this.hasBlock(arm));
  }

  /** Adds what the ledger has just counted of a trial to its arm's block. */
  hear(arm: number, successes: number, failures: number, id = Infinity): void {
    const { watch } = this;
    if (id <= watch.recentAfter[arm]) return;
    if (!this.hasBlock(arm)) this.heard.push(arm);
    watch.blockSuccesses[arm] += successes;
    watch.blockFailures[arm] += failures;
  }

  endBlock(): void {
    const { watch, heard } = this;
    if (heard.length > 1) heard.sort((one, other) => other - one);
    while (heard.length > 0) {
      const arm = heard.pop()!;
      if (!this.hasBlock(arm)) continue;
      const successes = watch.blockSuccesses[arm];
      const failures = watch.blockFailures[arm];
      watch.blockSuccesses[arm] = watch.blockFailures[arm] = 0;
      this.judge(arm, successes, failures);
    }
  }

  /** Compares outcomes that the ledger has counted, and the recent ones before them, with the rest of the arm's record. */
  judge(arm: number, newSuccesses: number, newFailures: number): void {
    const { ledger, watch } = this;
    const allSuccesses = Math.max(0, ledger.successes[arm] - watch.blockSuccesses[arm]);
    const allFailures = Math.max(0, ledger.failures[arm] - watch.blockFailures[arm]);
    const successes = (watch.recentSuccesses[arm] = clamp(watch.recentSuccesses[arm] + newSuccesses, 0, allSuccesses));
    const failures = (watch.recentFailures[arm] = clamp(watch.recentFailures[arm] + newFailures, 0, allFailures));
    const earlierSuccesses = allSuccesses - successes;
    const earlierFailures = allFailures - failures;
    const oddsRatio = (failures * (earlierSuccesses + 0.5)) / (successes * (earlierFailures + 0.5));
    const isWorse = oddsRatio > 1;
    const isMixed = allSuccesses > 0 && allFailures > 0;
    const isUnlike = isMixed && (oddsRatio > oddsFactor || oddsRatio < 1 / oddsFactor);
    // A large block can prove a smaller change than that.
    if ((isUnlike || newSuccesses + newFailures > 1) && (isWorse ? newFailures : newSuccesses) > 0) {
      const before = { successes: earlierSuccesses, failures: earlierFailures };
      const after = { successes, failures };
      const former = isWorse ? undefined : this.retries.formerRecord(arm);
      if (proofApart(before, after) >= (former ? proofOfRecovery : proofOfChange)) {
        const regained = former && proofApart(former, after) < proofOfDifference ? former : undefined;
        this.retries.noteChange(arm, isWorse ? before : regained ? undefined : former);
        return this.forget({ arm, before, after }, regained);
      }
    }
    if (!isUnlike || successes + failures > earlierSuccesses + earlierFailures) this.startRecent(arm);
  }

  /** The arm `to` has gone, and `from` has taken its number. */
  renumber(from: number, to: number): void {
    this.heard = this.heard.filter((arm) => arm !== to).map((arm) => (arm === from ? to : arm));
  }

  private hasBlock(arm: number): boolean {
    return this.watch.blockSuccesses[arm] !== 0 || this.watch.blockFailures[arm] !== 0;
  }

  private forget(change: Change, regained?: PastRecord): void {
    const { ledger } = this;
    const { arm, before } = change;
    for (const key of ["successes", "failures"] as const)
      ledger[key][arm] = Math.max(0, ledger[key][arm] - before[key]) + (regained?.[key] ?? 0);
    this.startRecent(arm);
    this.onChange(change);
  }

  private startRecent(arm: number): void {
    const { watch } = this;
    watch.recentSuccesses[arm] = watch.recentFailures[arm] = 0;
    watch.recentAfter[arm] = this.ledger.traffic?.clock ?? 0;
  }
}

/** The log of the likelihood ratio of two rates against one. */
function proofApart(one: PastRecord, other: PastRecord): number {
  const apart = logLikelihood(one.successes, one.failures) + logLikelihood(other.successes, other.failures);
  return apart - logLikelihood(one.successes + other.successes, one.failures + other.failures);
}

/** The log likelihood of a record at its own rate. */
function logLikelihood(successes: number, failures: number): number {
  const pulls = successes + failures;
  return successes > 0 && failures > 0
    ? successes * Math.log(successes / pulls) + failures * Math.log(failures / pulls)
    : 0;
}
