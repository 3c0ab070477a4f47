import { range } from "d3-array";
import type { Job } from "../engine/game/job";
import { memoise } from "../engine/numerics/memoise";
import { blockSize } from "../engine/rows/block-size";
import { reasonsOf, type RateOrReason, type Theory } from "../engine/rows/figures";
import { fitIntervalOf, refitCount, refitEffort } from "../engine/rows/fit-interval";
import { jobWork } from "../engine/rows/work";
import { simulateInBlocks } from "./blocks";
import type { Ask } from "./pool";
import { blankFigures } from "./results";
import type { Figures } from "./rows";
import type { TunedRow } from "./tasks";
import { ownWork, partsLeft, refitsInTask, rowWork, tableMegabytes, type RowPart } from "./work";

/** Each message from a worker has its own copy of a reason, and a sweep would keep them all. */
const sharedText = memoise((text: string) => text, 1000);

/** What a row has before it is simulated. It has `exactNotes` if its exact rate has been looked for. */
interface Head {
  row: TunedRow;
  theory: Theory;
  exactNotes?: string[];
}

/** One row on its way to being finished: its own figures, then a bound that it shares, then its fit's interval. */
export class RowWork {
  private current: Figures;
  private readonly awaited: Record<RowPart, boolean>;
  /** The tuning is kept for the refits. */
  private tuned?: TunedRow;
  private head?: Promise<Head>;
  private workDone = 0;
  private readonly ownWork: number;
  readonly work: number;

  /** `known` are figures from an earlier run that got at least as far as the row's own. */
  constructor(
    readonly job: Job,
    known: Figures | undefined,
    private readonly onChange: (row: RowWork, workDone: number) => void,
  ) {
    this.current = known ?? blankFigures();
    this.awaited = partsLeft(job, known);
    this.ownWork = known ? 0 : ownWork(job);
    this.work = rowWork(job, this.awaited);
  }

  /** The same in the end whichever of its parts came first, and whether or not it was taken up from `known`. */
  get figures(): Figures {
    return this.current;
  }

  /** Whether a later run can take it up from here. */
  get resumable(): boolean {
    return !this.awaits("own") && this.current.error === null;
  }

  awaits(part: RowPart): boolean {
    return this.awaited[part];
  }

  /** Tunes the row, and finds its exact rate too if that is cheaper than its simulation. It is done only once. */
  computeCheap(ask: Ask): Promise<Head> {
    const compute = async (): Promise<Head> => {
      const { theory, ...row } = await ask("tune", [this.job]);
      this.update(theory, 0);
      const isCheap = this.ownWork < 2 * jobWork(this.job);
      return { row, theory, exactNotes: isCheap ? await this.computeExact(ask, row) : undefined };
    };
    return (this.head ??= compute());
  }

  async computeOwn(ask: Ask, threads: number): Promise<void> {
    const { job } = this;
    const { row, theory, exactNotes } = await this.computeCheap(ask);
    if (this.awaits("fitInterval")) this.tuned = row;

    const blocks = simulateInBlocks(job, blockSize(job, row.tuning.values), 2 * threads, (block) =>
      ask("simulate", [job, row, block]),
    );
    let share = 1;
    for await (const { simulated, details, done } of blocks) {
      // Two spreads would give each row of a sweep a hidden class of its own.
      this.update({ simulated, details: Object.assign({}, theory.details, details) }, done * jobWork(job));
      share = done;
    }

    const notes = [
      ...(share < 1 ? ["The work limit came before the precision."] : []),
      ...(exactNotes ?? (await this.computeExact(ask, row))),
    ];
    this.awaited.own = false;
    this.head = undefined;
    this.update({ notes }, this.ownWork);
  }

  /** Returns its notes, which stand after those of the simulation. */
  private async computeExact(ask: Ask, { tuning }: TunedRow): Promise<string[]> {
    const { job } = this;
    if (!job.exact) return [];
    const found = await ask("exact", [job, tuning], { megabytes: tableMegabytes(job) });
    const rates = { exact: found.exact.rate, exactStandardDeviation: found.exactStandardDeviation.rate };
    this.update({ ...rates, whyNull: reasonsOf(found) }, 0);
    return notesOn(found.exact);
  }

  setBound(lowerBound: RateOrReason): void {
    this.awaited.bound = false;
    this.update({ lowerBound: lowerBound.rate, whyNull: reasonsOf({ lowerBound }), notes: notesOn(lowerBound) }, 0);
  }

  async computeFitInterval(ask: Ask): Promise<void> {
    const { job } = this;
    const { exact, simulated } = this.current;
    const own = exact === null ? simulated?.interval : [exact];
    if (!own) return this.forgoFitInterval("There is no rate for a fit's error to move.");
    const effort = refitEffort(job, simulated?.replicates ?? 0, exact !== null);
    if (!effort) return this.forgoFitInterval(`A fit interval needs at least ${refitCount} replicates.`);
    const row = this.tuned ?? (await ask("tune", [job]));

    const tasks = range(0, refitCount, refitsInTask).map(async (first) => {
      const some = range(first, Math.min(refitCount, first + refitsInTask));
      const rates = await ask("refit", [job, row, some, effort]);
      this.advanceTo(Math.min(this.work, this.workDone + ((this.work - this.ownWork) * some.length) / refitCount));
      return rates;
    });
    const refits = (await Promise.all(tasks)).flat();
    const { interval, noise } = fitIntervalOf(refits, own);
    const standardError = effort.replicates > 1 ? noise : simulated!.standardDeviation!;
    this.endRefits({ fitInterval: interval, refits: { rates: refits.map(({ rate }) => rate), standardError } });
  }

  forgoFitInterval(reason: string): void {
    this.endRefits({ whyNull: { fitInterval: reason } });
  }

  /** A mean of the replicates before a fault would mislead, so it goes. */
  fail(error: string): void {
    this.awaited.own = false;
    this.endRefits({ simulated: null, error });
  }

  private endRefits(figures: Partial<Figures>): void {
    this.awaited.fitInterval = false;
    this.tuned = undefined;
    this.update(figures, this.work);
  }

  /** Notes and reasons are added to those that there are. */
  private update(figures: Partial<Figures>, workDone: number): void {
    const { notes, whyNull } = this.current;
    this.current = {
      ...this.current,
      ...figures,
      notes: figures.notes?.length ? [...notes, ...figures.notes] : notes,
      whyNull: figures.whyNull ? withReasons(whyNull, figures.whyNull) : whyNull,
      finished: !Object.values(this.awaited).includes(true),
    };
    this.advanceTo(workDone);
  }

  private advanceTo(workDone: number): void {
    const gained = Math.max(0, workDone - this.workDone);
    this.workDone += gained;
    this.onChange(this, gained);
  }
}

function withReasons(known: Figures["whyNull"], added: Figures["whyNull"]): Figures["whyNull"] {
  const reasons = { ...known };
  for (const key in added) reasons[key] = sharedText(added[key]);
  return reasons;
}

/** That a figure does not apply goes without saying. That it was too costly does not. */
const notesOn = (figure: RateOrReason | undefined): string[] =>
  figure?.rate === null && figure.costly ? [figure.reason] : [];
