import type { Plan, Simulator } from "../plans/plan";
import type { Recorder } from "../plans/player";
import { Random } from "../random/generator";
import { isPlain, type World } from "../world";
import { Course } from "./course";
import { gameSimulator } from "./game";
import { batchSums, noSums, tallyOf, type Tally } from "./tally";

/** Replicates of a plan in a world, by the plan's fast simulator where there is one. */
export class Replicates {
  readonly simulate: Simulator;
  private readonly course: Course;
  private records: Tally["records"] = {};
  /** The number of the replicate in play, and whether any has been dealt arms from the shared streams. */
  private replicate = 0;
  private paired = false;

  /** Plans that are given the same `armSeed` meet the same arms in each replicate, unless they never draw an arm. */
  constructor(
    private readonly world: World,
    private readonly plan: Plan,
    armSeed?: number[],
  ) {
    const record: Recorder = (name, value) => {
      const sums = (this.records[name] ??= noSums());
      sums.count++;
      sums.sum += value;
      sums.squares += value * value;
    };
    this.course = new Course(record, armSeed && this.sharedStreams(armSeed));
    this.simulate = isFastIn(world, plan)
      ? plan.simulator!(world, this.course)
      : gameSimulator(world, plan, this.course);
  }

  /** Of the `count` replicates from number `first` on. */
  tally(random: Random, count: number, first = 0): Tally {
    const { simulate, course } = this;
    const { horizon } = this.world;
    const { commitsAfter = Infinity } = this.plan;
    const recorded = (this.records = {});
    const failures = new Float64Array(count);
    // A replicate may take only 100 ns, so these are summed in place.
    let [arms, armSquares, early, earlySquares, late, lateSquares] = [0, 0, 0, 0, 0, 0];
    for (let i = 0; i < count; i++) {
      this.replicate = first + i;
      const all = (failures[i] = simulate(random));
      const beyond = course.keptFailures - commitsAfter;
      const committed = beyond > 0 ? beyond : 0;
      arms += course.arms;
      armSquares += course.arms * course.arms;
      early += all - committed;
      earlySquares += (all - committed) * (all - committed);
      late += committed;
      lateSquares += committed * committed;
    }
    const ofCommitting = commitsAfter < Infinity && {
      searchFailures: { count, sum: early, squares: earlySquares },
      committedFailures: { count, sum: late, squares: lateSquares },
    };
    const records = { armsUsed: { count, sum: arms, squares: armSquares }, ...ofCommitting, ...recorded };
    const batches = this.paired ? batchSums(failures, first, horizon) : undefined;
    return { ...tallyOf(failures, horizon), records, batches };
  }

  private sharedStreams(armSeed: number[]): () => Random {
    let stream: Random | undefined;
    return () => {
      this.paired = true;
      return (stream ??= new Random()).restart(armSeed, this.replicate);
    };
  }
}

function isFastIn(world: World, plan: Plan): boolean {
  // One that was made for a longer horizon may not get through its opening.
  const opens = (plan.learning?.trials ?? plan.arms ?? 0) <= world.horizon;
  // A pool that is never used up serves as well as endless arms, and no replicate can use more arms than it has trials.
  const hasArms = (plan.arms ?? Infinity) <= world.arms || (world.arms >= world.horizon && !world.measured);
  return plan.simulator !== undefined && isPlain(world) && opens && hasArms;
}
