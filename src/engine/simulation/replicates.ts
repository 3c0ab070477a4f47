import { keeps } from "../game/conditions";
import type { Recorder } from "../game/player";
import { gameSimulator, ReplicateInPlay, type Simulator } from "../game/simulator";
import type { World } from "../game/world";
import { Random } from "../random/generator";
import type { Plan } from "../strategies/plan";
import { recordPick } from "./pick";
import { batchSums, noSums, tallyOf, type Sums, type Tally } from "./tally";

/** Replicates of a plan in a world, by the plan's accelerator where there is one. */
export class Replicates {
  readonly simulate: Simulator;
  private readonly inPlay: ReplicateInPlay;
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
    this.inPlay = new ReplicateInPlay(record, armSeed && this.sharedStreams(armSeed));
    const learning = plan.learning && plan.learning.arms <= world.arms ? plan.learning.trials : Infinity;
    const { inPlay } = this;
    const accelerator = keeps(world, "accelerators") ? plan.accelerator : plan.underConditions;
    const simulate = accelerator?.(world, inPlay) || gameSimulator(world, plan.player, inPlay, learning);
    const thenPick: Simulator = (random) => {
      const failures = simulate(random);
      recordPick(world, inPlay.lastEnvironment!, plan.believed!, record);
      return failures;
    };
    this.simulate = world.pick ? thenPick : simulate;
  }

  /** Plays and tallies the `count` replicates from number `first` on. */
  tally(random: Random, count: number, first = 0): Tally {
    const { horizon } = this.world;
    const { commitsAfter = Infinity } = this.plan;
    const recorded = (this.records = {});
    const failures = new Float64Array(count);
    const sums = new Float64Array(6);
    this.play(random, first, commitsAfter, failures, sums);
    const sumsAt = (place: number): Sums => ({ count, sum: sums[place], squares: sums[place + 1] });
    const ofCommitting = commitsAfter < Infinity && { searchFailures: sumsAt(2), committedFailures: sumsAt(4) };
    const records = { armsUsed: sumsAt(0), ...ofCommitting, ...recorded };
    const batches = this.paired ? batchSums(failures, first, horizon) : undefined;
    return { ...tallyOf(failures, horizon), records, batches };
  }

  /**
   * A replicate may take only 100 ns, so its figures and their squares are summed in place. The loop stands alone and
   * reads no plan or world, as each new shape of those would have it compiled again.
   */
  private play(random: Random, first: number, commitsAfter: number, failures: Float64Array, sums: Float64Array): void {
    const { simulate, inPlay } = this;
    for (let i = 0; i < failures.length; i++) {
      this.replicate = first + i;
      const all = (failures[i] = simulate(random));
      const beyond = inPlay.keptFailures - commitsAfter;
      const committed = beyond > 0 ? beyond : 0;
      addTo(sums, 0, inPlay.arms);
      addTo(sums, 2, all - committed);
      addTo(sums, 4, committed);
    }
  }

  private sharedStreams(armSeed: number[]): () => Random {
    let stream: Random | undefined;
    return () => {
      this.paired = true;
      return (stream ??= new Random()).restart(armSeed, this.replicate);
    };
  }
}

function addTo(sums: Float64Array, place: number, value: number): void {
  sums[place] += value;
  sums[place + 1] += value * value;
}
