import { poolSize, type Job } from "../job";
import type { Plan, Recorder, Simulator } from "../plans/plan";
import { withinPool } from "../plans/pool";
import { priorOf } from "../priors/cache";
import type { Random } from "../random/generator";
import { Game, shuffledArms, type ArmSource } from "./game";
import { tallyOf, type Tally } from "./tally";

/** Starts replicates that are played trial by trial. Each block needs its own, as a data pool keeps its last order. */
export function gameStarter(job: Job, plan: Plan, record: Recorder = () => {}): (random: Random) => Game {
  const posterior = priorOf(job.prior, job.horizon).posterior();
  const source: ArmSource =
    job.arms === "data" && job.prior.type === "data"
      ? shuffledArms(job.prior.rates)
      : (random) => posterior.draw(random, 0, 0);
  return (random) => new Game(withinPool(plan.player(random, record), poolSize(job)), source, random);
}

/** Replicates of one row, by the plan's fast simulator where there is one. */
export class Replicates {
  private records: Tally["records"] = {};
  private readonly fast: Simulator | undefined;

  constructor(
    private readonly job: Job,
    private readonly plan: Plan,
  ) {
    this.fast = job.arms === null ? plan.simulator?.(priorOf(job.prior, job.horizon), this.record) : undefined;
  }

  simulator(): Simulator {
    if (this.fast) return this.fast;
    const { job, plan, record } = this;
    const start = gameStarter(job, plan, record);
    const learning = plan.learning && plan.learning.arms <= poolSize(job) ? plan.learning.trials : job.horizon;
    const rest = job.horizon - learning;
    return (random) => {
      const game = start(random);
      const early = game.play(learning);
      const late = game.play(rest);
      if (rest > 0) record("afterLearning", late / rest);
      return early + late;
    };
  }

  tally(random: Random, count: number): Tally {
    this.records = {};
    return { ...tallyOf(this.simulator(), random, count, this.job.horizon), records: this.records };
  }

  private readonly record: Recorder = (name, value) => {
    const entry = (this.records[name] ??= { count: 0, sum: 0, squares: 0 });
    entry.count++;
    entry.sum += value;
    entry.squares += value * value;
  };
}
