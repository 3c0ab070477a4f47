import { firstRun, type FirstRun } from "../../priors/first-run";
import type { Posterior } from "../../priors/posterior";
import { perPrior, type Prior } from "../../priors/prior";
import { AliasTable } from "../../random/alias-table";
import type { Random } from "../../random/generator";
import { geometric } from "../../random/geometric";

/** Runs shorter than this are drawn from tables. */
const tabled = 255;

/** Draws a fresh arm's successes before its first failure. Only a long run needs the arm's own chance. */
export class RunSampler {
  readonly law: FirstRun;
  /** By the least run. */
  private readonly tables = new Array<AliasTable | undefined>(tabled).fill(undefined);
  private readonly posterior: Posterior;
  /** An endless run is cut to this, which is past any horizon that the prior serves. */
  private readonly longest: number;

  constructor(prior: Prior) {
    this.posterior = prior.posterior();
    this.longest = prior.resolution + 1;
    this.law = firstRun(this.posterior, Math.max(tabled, Math.ceil(Math.sqrt(prior.resolution))));
  }

  /** A run, given that it is at least `least`. One that reaches `enough` may be cut short there. */
  draw(random: Random, least: number, enough = Infinity): number {
    const run = least < tabled ? (this.tables[least] ?? this.tabulate(least)).draw(random) : least;
    return tabled >= enough || run < tabled ? run : this.extend(random, run);
  }

  private tabulate(least: number): AliasTable {
    const weights = this.law.exactly.slice(0, tabled + 1).fill(0, 0, least);
    weights[tabled] = this.law.atLeast[tabled];
    return (this.tables[least] = new AliasTable(weights));
  }

  private extend(random: Random, run: number): number {
    return Math.min(this.longest, run + geometric(random, this.posterior.draw(random, run, 0)));
  }
}

export const runSampler = perPrior((prior) => new RunSampler(prior));
