import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { Deal } from "./environment";
import type { Player } from "./player";
import type { World } from "./world";

/** One replicate, trial by trial, in a world where outcomes may come late and arms may break. */
export class ConditionedGame {
  /** The arm last pulled. */
  arm = 0;
  armsUsed = 0;
  /** The failure chance of each arm, as of its last pull. */
  readonly chances: number[] = [];
  /** By arm: the first trial at which that chance no longer holds. */
  private readonly breaksAt: number[] = [];
  /** The trials made, how many of them have had time to be told whatever their outcome, and how many if it is the quick kind. */
  private time = 0;
  private told = 0;
  private toldIfQuick = 0;
  /** A ring of the trials that may be untold, each as twice its arm, plus 1 for a success. */
  private readonly inFlight: Int32Array;

  constructor(
    private readonly world: World,
    readonly player: Player,
    private readonly dealt: Deal,
    private readonly random: Random,
  ) {
    this.inFlight = new Int32Array(Math.min(Math.max(world.delay, world.failureDelay) + world.batch, world.horizon));
  }

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player, random, inFlight } = this;
    const { batch } = this.world;
    let failures = 0;
    for (const end = this.time + trials; this.time < end;) {
      const arm = (this.arm = player.choose());
      const failed = Number(random.happens(this.chanceNow(arm)));
      failures += failed;
      inFlight[this.time++ % inFlight.length] = 2 * arm + 1 - failed;
      if (this.time % batch === 0) this.tellDue();
    }
    return failures;
  }

  private tellDue(): void {
    const { player, inFlight, time } = this;
    const { delay, failureDelay } = this.world;
    const quick = Number(delay < failureDelay);
    while (this.told < time - Math.max(delay, failureDelay)) {
      const trial = inFlight[this.told++ % inFlight.length];
      if (this.told > this.toldIfQuick || (trial & 1) !== quick)
        player.observe(trial >> 1, (trial & 1) === 1, this.told);
    }
    this.toldIfQuick = Math.max(this.toldIfQuick, this.told);
    while (this.toldIfQuick < time - Math.min(delay, failureDelay)) {
      const trial = inFlight[this.toldIfQuick++ % inFlight.length];
      if ((trial & 1) === quick) player.observe(trial >> 1, quick === 1, this.toldIfQuick);
    }
  }

  /** Breaks have no memory, and only an arm's latest counts, so they are drawn only when it is pulled. */
  private chanceNow(arm: number): number {
    const { chances, breaksAt, random, time } = this;
    if (chances[arm] === undefined) {
      this.armsUsed++;
      chances[arm] = this.dealt.chanceOf(arm);
      breaksAt[arm] = this.nextBreak(0);
    }
    if (breaksAt[arm] <= time) {
      chances[arm] = this.world.prior.posterior().draw(random, 0, 0);
      breaksAt[arm] = this.nextBreak(time);
    }
    return chances[arm];
  }

  private nextBreak(after: number): number {
    return after + 1 + geometric(this.random, this.world.breakRate);
  }
}
