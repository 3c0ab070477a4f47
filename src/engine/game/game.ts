import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { Environment } from "./environment";
import { LateOutcomes } from "./late-outcomes";
import type { Player, Shortcut } from "./player";
import type { World } from "./world";

/** Stands in for a player that has promised to keep its arm. */
class OutcomeCounter {
  told = 0;
  failures = 0;

  observe(_: number, success: boolean): void {
    this.told++;
    this.failures += Number(!success);
  }
}

/** One replicate, in any world. The player sees outcomes and never a chance. */
export class Game {
  /** The arm last pulled. */
  arm = 0;
  private time = 0;
  /** The trials made when that arm was taken up. */
  private takenUp = 0;
  private readonly late: LateOutcomes | undefined;

  constructor(
    private readonly world: World,
    readonly player: Player,
    readonly environment: Environment,
    private readonly random: Random,
  ) {
    this.late = world.isLate ? new LateOutcomes(world) : undefined;
  }

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player } = this;
    const { shortcut } = player;
    const awaited = this.late?.mostAwaited ?? 0;
    let failures = 0;
    for (const end = this.time + trials; this.time < end;) {
      const arm = player.choose();
      if (arm !== this.arm) [this.arm, this.takenUp] = [arm, this.time];
      const patience = shortcut && this.time - this.takenUp >= awaited ? shortcut.patience(arm, awaited) : 0;
      if (patience > 0) {
        const most = Math.min(end - this.time, shortcut!.mostTrials?.() ?? Infinity);
        failures += this.world.isPlain ? this.leap(shortcut!, patience, most) : this.stride(shortcut!, patience, most);
      } else failures += this.pull(player);
    }
    return failures;
  }

  /** Makes one trial, and gives 1 if it fails. */
  private pull(listener: Pick<Player, "observe">): number {
    const { arm, late } = this;
    const failed = this.random.happens(this.environment.chanceOf(arm, this.time++));
    this.environment.note(arm, 1, Number(failed));
    if (late) late.send(arm, !failed, listener);
    else listener.observe(arm, !failed);
    return Number(failed);
  }

  /** Plays in one draw what cannot outlast a patience: that many trials or, if it is likely to be more, up to the next failure. */
  private leap(shortcut: Shortcut, patience: number, most: number): number {
    const chance = this.environment.chanceOf(this.arm);
    let pulls = Math.min(patience, most);
    let failures: number;
    if (pulls * chance >= 1) failures = binomial(this.random, pulls, chance);
    else {
      const run = geometric(this.random, chance);
      failures = Number(run < most);
      pulls = Math.min(run + 1, most);
    }
    this.time += pulls;
    this.environment.note(this.arm, pulls, failures);
    shortcut.observeMany(this.arm, pulls, pulls - failures, pulls);
    return failures;
  }

  /** Where outcomes are late or chances change, each trial is still made, but the player hears of them all at once. */
  private stride(shortcut: Shortcut, patience: number, most: number): number {
    const counter = new OutcomeCounter();
    let pulls = 0;
    let failures = 0;
    for (; pulls < most && counter.failures < patience; pulls++) failures += this.pull(counter);
    shortcut.observeMany(this.arm, counter.told, counter.told - counter.failures, pulls);
    return failures;
  }
}
