// A batch at a time. Nothing is learnt within one, so only each arm's count of trials matters, and its failures are one binomial.
import { sum } from "d3-array";
import { keeps, withDefaults, type Conditions } from "../game/conditions";
import type { Environment } from "../game/environment";
import type { LedgerPlayer } from "../game/ledger/ledger-player";
import type { PlayerTools } from "../game/player";
import type { ReplicateInPlay, Simulator } from "../game/simulator";
import type { World } from "../game/world";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";

/** Smaller batches are as quick to play trial by trial. */
export const leastBatch = 64;

/** Whether a rule that can split a batch is simulated in this way, under these conditions. */
export function isPlayedInBatches(given: Conditions): boolean {
  const { batch, delay, failureDelay } = withDefaults(given);
  return batch >= leastBatch && delay === failureDelay && keeps(given, "chances");
}

/** Trials whose outcomes are all told at once. */
interface Lot {
  due: number;
  /** By arm. */
  trials: number[];
  failures: number[];
}

export function batchSimulator(
  world: World,
  playerOf: (tools: PlayerTools) => LedgerPlayer,
  inPlay: ReplicateInPlay,
): Simulator {
  const { horizon, batch, delay } = world;
  return (random) => {
    const environment = inPlay.environment(world, random);
    const player = playerOf({ random, record: inPlay.record, past: environment.past });
    const lots: Lot[] = [];
    let failures = 0;
    for (let time = 0; time < horizon;) {
      // A delay cuts each batch in two, as its last trials are told a batch later than the rest.
      const due = batch * Math.ceil((time + 1 + delay) / batch);
      const end = Math.min(horizon, due - delay, batch * Math.ceil((time + 1) / batch));
      const trials = player.startMany(end - time);
      lots.push({ due, trials, failures: pullMany(environment, trials, random) });
      failures += sum(lots.at(-1)!.failures);
      time = end;
      while (lots[0]?.due <= time) {
        const lot = lots.shift()!;
        lot.trials.forEach((told, arm) => told && player.observeMany(arm, told, told - lot.failures[arm], 1));
      }
    }
    inPlay.arms = environment.armsUsed;
    return failures;
  };
}

/** By arm, the failures in so many trials of each. */
export function pullMany(environment: Environment, trials: number[], random: Random): number[] {
  return trials.map((count, arm) => {
    const failures = count && binomial(random, count, environment.chanceOf(arm));
    environment.note(arm, count, failures);
    return failures;
  });
}
