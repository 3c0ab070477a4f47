import type { Plan, Simulator } from "../plans/plan";
import type { Recorder } from "../plans/player";
import type { Random } from "../random/generator";
import { isPlain, type World } from "../world";
import { gameStarter } from "./game";
import { tallyOf, type Tally } from "./tally";

/** Replicates of a plan in a world, by the plan's fast simulator where there is one. */
export class Replicates {
  private records: Tally["records"] = {};
  private readonly fast: Simulator | undefined;
  /** The plan's fast simulator, if it serves this world. */
  private readonly simulatorOf: Plan["simulator"];

  constructor(
    private readonly world: World,
    private readonly plan: Plan,
  ) {
    // One that was made for a longer horizon may not get through its opening.
    const opens = (plan.learning?.trials ?? plan.arms ?? 0) <= world.horizon;
    this.simulatorOf = isPlain(world) && opens ? plan.simulator : undefined;
    // No replicate can use more arms than it has trials.
    this.fast = world.arms >= world.horizon && !world.measured ? this.simulatorOf?.(world, this.record) : undefined;
  }

  simulator(): Simulator {
    if (this.fast) return this.fast;
    const { world, plan, record, simulatorOf } = this;
    // A pool that is never used up serves as well as endless arms. This is made anew, as it may shuffle a data pool.
    if (simulatorOf && plan.arms && plan.arms <= world.arms) return simulatorOf(world, record);
    const start = gameStarter(world, plan, record);
    const stage = plan.learning && plan.learning.arms <= world.arms ? plan.learning.trials : Infinity;
    const learning = Math.min(stage, world.horizon);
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
