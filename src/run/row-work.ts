import { jobWork, replicateWork } from "../engine/faults";
import type { RateOrReason } from "../engine/row-figures";
import type { Job } from "../engine/job";
import { maxExactHorizon } from "../engine/limits";
import { simulateInBlocks } from "./blocks";
import { blankFigures } from "./results";
import type { Figures } from "./rows";
import type { Workers } from "./workers";

/** Rough work of an exact rate or a lower bound, to weigh progress. */
export const exactWork = ({ exact, horizon }: Job): number =>
  exact && horizon <= maxExactHorizon ? 3000 * horizon : 0;

/** One row on its way to being finished. Its lower bound comes from outside, since rows share those. */
export class RowWork {
  private readonly own = blankFigures();
  private ownFinished = false;
  private bound: RateOrReason | undefined;
  private readonly simulationWork: number;
  readonly work: number;
  workDone = 0;

  constructor(
    readonly job: Job,
    readonly id: number,
    private readonly onChange: (row: RowWork, workDone: number) => void,
  ) {
    this.simulationWork = jobWork(job);
    this.work = 3e5 + this.simulationWork + exactWork(job);
  }

  /** The same whichever of its parts came first. */
  get figures(): Figures {
    const { own, bound } = this;
    return {
      ...own,
      lowerBound: bound?.rate ?? null,
      notes: [...new Set(bound?.reason ? [...own.notes, bound.reason] : own.notes)],
      finished: this.ownFinished && (bound !== undefined || !this.job.exact),
    };
  }

  async compute(workers: Workers): Promise<void> {
    const { job } = this;
    const { tuning, theory, seed } = await workers.ask("tune", [job]);
    this.update(theory, 0);

    const blocks = simulateInBlocks(job, replicateWork(job, tuning.values), 2 * workers.size, (index, replicates) =>
      workers.ask("simulate", [job, tuning, { row: this.id, seed, index, replicates }]),
    );
    let share = 1;
    for await (const { simulated, details, done } of blocks) {
      this.update({ simulated, details: { ...this.own.details, ...details } }, done * this.simulationWork);
      share = done;
    }

    const exact = job.exact ? await workers.ask("exact", [job, tuning]) : undefined;
    const notes = [share < 1 ? "The work limit came before the precision." : undefined, exact?.reason];
    this.finish({
      exact: exact?.rate ?? null,
      notes: [...this.own.notes, ...notes.filter((note) => note !== undefined)],
    });
  }

  /** A mean of the replicates before a fault would mislead, so it goes. */
  fail(error: string): void {
    this.finish({ simulated: null, error });
  }

  setBound(bound: RateOrReason): void {
    this.bound = bound;
    this.onChange(this, 0);
  }

  private finish(figures: Partial<Figures>): void {
    this.ownFinished = true;
    this.update(figures, this.work);
  }

  private update(figures: Partial<Figures>, workDone: number): void {
    const gained = Math.max(0, workDone - this.workDone);
    Object.assign(this.own, figures);
    this.workDone += gained;
    this.onChange(this, gained);
  }
}
