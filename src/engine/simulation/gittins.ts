import type { GittinsPlayer } from "../gittins/player";
import type { Simulator } from "../plans/plan";
import { binomial } from "../random/binomial";
import { geometric } from "../random/geometric";
import type { World } from "../world";

/** Drives the player from one failure that could matter to the next. */
export function gittinsSimulator({ prior, horizon }: World, newPlayer: () => GittinsPlayer): Simulator {
  const posterior = prior.posterior();
  const firstChance = posterior.failureChance(0, 0);
  return (random) => {
    const player = newPlayer();
    const { state } = player;
    // Most arms fail their first pull and are never pulled again, so an arm's chance is drawn only when it is needed.
    const chances = new Map<number, number>();
    let [arm, chance, total] = [-1, 0, 0];
    while (state.time < horizon) {
      const { time, successes, failures } = state;
      if (successes + failures === 0) {
        const success = !random.happens(firstChance);
        if (!success) total++;
        player.observe(state.arm, success);
        continue;
      }
      if (arm !== state.arm) {
        arm = state.arm;
        chance = chances.get(arm) ?? posterior.draw(random, successes, failures);
        chances.set(arm, chance);
      }
      const undecided = Math.min(state.leadsUntil - failures, Math.min(state.outlook.until, horizon) - time) - 1;
      if (undecided * chance > 2) {
        const failed = binomial(random, undecided, chance);
        total += failed;
        player.observeRun(undecided - failed, failed);
      } else {
        const run = geometric(random, chance);
        if (time + run >= horizon) break;
        total++;
        player.observeRun(run, 1);
      }
    }
    return total;
  };
}
