import type { Player } from "../plans/player";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { World } from "../world";
import type { Deal } from "./dealer";

/** One replicate, trial by trial, in a world where outcomes may come late and arms may break. */
export class ConditionedGame {
  /** The arm last pulled. */
  arm = 0;
  armsUsed = 0;
  /** The failure chance of each arm, as of its last pull. */
  readonly chances: number[] = [];
  /** By arm: the first trial at which that chance no longer holds. */
  private readonly breaksAt: number[] = [];
  /** The trials made, and how many of their outcomes the player has been told. */
  private time = 0;
  private told = 0;
  /** A ring of the trials between those two, each as twice its arm, plus 1 for a success. */
  private readonly inFlight: Int32Array;

  constructor(
    private readonly world: World,
    readonly player: Player,
    private readonly dealt: Deal,
    private readonly random: Random,
  ) {
    this.inFlight = new Int32Array(Math.min(world.delay + world.batch, world.horizon));
  }

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player, random, inFlight } = this;
    const { delay, batch } = this.world;
    let failures = 0;
    for (const end = this.time + trials; this.time < end;) {
      const arm = (this.arm = player.choose());
      const failed = Number(random.happens(this.chanceNow(arm)));
      failures += failed;
      inFlight[this.time++ % inFlight.length] = 2 * arm + 1 - failed;
      if (this.time % batch > 0) continue;
      while (this.told < this.time - delay) {
        const trial = inFlight[this.told++ % inFlight.length];
        player.observe(trial >> 1, (trial & 1) === 1);
      }
    }
    return failures;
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
