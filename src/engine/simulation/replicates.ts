import type { Plan, Simulator } from "../plans/plan";
import type { Recorder } from "../plans/player";
import type { Random } from "../random/generator";
import type { World } from "../world";
import { gameStarter } from "./game";
import { tallyOf, type Tally } from "./tally";

/** Replicates of a plan in a world, by the plan's fast simulator where there is one. */
export class Replicates {
  private records: Tally["records"] = {};
  private readonly fast: Simulator | undefined;

  constructor(
    private readonly world: World,
    private readonly plan: Plan,
  ) {
    this.fast = world.arms === Infinity ? plan.simulator?.(world, this.record) : undefined;
  }

  simulator(): Simulator {
    if (this.fast) return this.fast;
    const { world, plan, record } = this;
    // A pool that is never used up serves as well as endless arms. This is made anew, as it may shuffle a data pool.
    if (plan.simulator && plan.arms && plan.arms <= world.arms) return plan.simulator(world, record);
    const start = gameStarter(world, plan, record);
    const learning = plan.learning && plan.learning.arms <= world.arms ? plan.learning.trials : world.horizon;
    const rest = world.horizon - learning;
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
    return { ...tallyOf(this.simulator(), random, count, this.world.horizon), records: this.records };
  }

  private readonly record: Recorder = (name, value) => {
    const entry = (this.records[name] ??= { count: 0, sum: 0, squares: 0 });
    entry.count++;
    entry.sum += value;
    entry.squares += value * value;
  };
}
