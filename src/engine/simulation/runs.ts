import { firstRun } from "../priors/first-run";
import type { Posterior } from "../priors/posterior";
import { perPrior, type Prior } from "../priors/prior";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import { Table } from "../random/table";

/** Draws a fresh arm's successes before its first failure. Only a run past the table needs the arm's own chance. */
export class RunSampler {
  /** Runs shorter than this are in the table. */
  readonly tabled: number;
  readonly hazard: Float64Array;
  private readonly table: Table;
  private readonly posterior: Posterior;
  /** An endless run is cut to this, which is past any horizon that the prior serves. */
  private readonly longest: number;

  constructor(prior: Prior) {
    this.posterior = prior.posterior();
    this.longest = prior.resolution + 1;
    this.tabled = Math.max(256, Math.ceil(Math.sqrt(prior.resolution)));
    const { atLeast, exactly, hazard } = firstRun(this.posterior, this.tabled);
    this.hazard = hazard;
    this.table = new Table(exactly.with(this.tabled, atLeast[this.tabled]));
  }

  draw(random: Random): number {
    const run = this.table.draw(random);
    return run < this.tabled ? run : this.pastTable(random);
  }

  /** A draw, given that it is at least `least`, which is at most `tabled`. */
  drawFrom(random: Random, least: number): number {
    const run = this.table.drawFrom(random, least);
    return run < this.tabled ? run : this.pastTable(random);
  }

  private pastTable(random: Random): number {
    return Math.min(this.longest, this.tabled + geometric(random, this.posterior.draw(random, this.tabled, 0)));
  }
}

export const runSampler = perPrior((prior) => new RunSampler(prior));
