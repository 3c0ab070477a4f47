import type { Plan, Simulator } from "../plans/plan";
import type { Recorder } from "../plans/player";
import { Random } from "../random/generator";
import { isPlain, type World } from "../world";
import { Course } from "./course";
import { gameSimulator } from "./game";
import { addTo, batchSums, noSums, tallyOf, type Tally } from "./tally";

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
    const record: Recorder = (name, value) => addTo((this.records[name] ??= noSums()), value);
    this.course = new Course(record, armSeed && this.sharedStreams(armSeed));
    this.simulate = isFastIn(world, plan)
      ? plan.simulator!(world, this.course)
      : gameSimulator(world, plan, this.course);
  }

  /** Of the `count` replicates from number `first` on. */
  tally(random: Random, count: number, first = 0): Tally {
    const { simulate, course, world } = this;
    const { commitsAfter } = this.plan;
    const [armsUsed, searchFailures, committedFailures] = [noSums(), noSums(), noSums()];
    const records = (this.records = {
      armsUsed,
      ...(commitsAfter !== undefined && { searchFailures, committedFailures }),
    });
    const failures = new Float64Array(count);
    for (let i = 0; i < count; i++) {
      this.replicate = first + i;
      failures[i] = simulate(random);
      addTo(armsUsed, course.arms);
      if (commitsAfter === undefined) continue;
      const committed = Math.max(0, course.keptFailures - commitsAfter);
      addTo(committedFailures, committed);
      addTo(searchFailures, failures[i] - committed);
    }
    const batches = this.paired ? batchSums(failures, first, world.horizon) : undefined;
    return { ...tallyOf(failures, world.horizon), records, batches };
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
