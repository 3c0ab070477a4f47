// Index rules in the papers' game. Each plays some of a replicate in its own way, and leaves the rest to the rule's player.
import { sum } from "d3-array";
import { Game } from "../game/game";
import type { ChooserMaker } from "../game/ledger/ledger";
import { LedgerPlayer, newLedger } from "../game/ledger/ledger-player";
import type { ReplicateInPlay, Simulator } from "../game/simulator";
import type { World } from "../game/world";
import type { Random } from "../random/generator";
import { indexChooser } from "../rules/ranking/by-index";
import { greedy } from "../rules/ranking/greedy";
import { Outcomes, playByLevels, type LevelledRule, type Records } from "./levels";

/** The rule's own player, as it would be with these records. It goes on counting in their `successes`. */
function resume(chooser: ChooserMaker, { time, successes, pulls }: Records, random: Random): LedgerPlayer {
  const failures = pulls.map((count, arm) => count - successes[arm]);
  const [awaited, marks] = [pulls.map(() => 0), pulls.map(() => 0)];
  const ledger = { ...newLedger([], false, false), time, successes, failures, awaited, marks };
  return new LedgerPlayer(chooser, pulls.length, random, ledger, false);
}

export function levelledSimulator(world: World, arms: number, rule: LevelledRule, inPlay: ReplicateInPlay): Simulator {
  const { horizon } = world;
  const chooser = indexChooser(rule);
  inPlay.arms = arms;
  return (random) => {
    const outcomes = new Outcomes(inPlay.environment(world, random).firstChances(arms), random);
    const records = playByLevels(rule, outcomes, arms, horizon);
    const player = resume(chooser, records, random);
    // Levels that overshot have seen some of these outcomes, so they must not be drawn afresh.
    for (let { time } = records; time < horizon; time++) {
      const arm = player.choose();
      player.observe(arm, outcomes.successes(arm, records.pulls[arm]++, 1) === 1);
    }
    return horizon - sum(records.successes);
  };
}

export function greedySimulator(world: World, arms: number, inPlay: ReplicateInPlay): Simulator {
  const chooser = indexChooser(greedy);
  inPlay.arms = arms;
  return (random) => {
    const environment = inPlay.environment(world, random);
    const records = playUnbeaten(random, environment.firstChances(arms), world.horizon);
    const failures = records.time - sum(records.successes);
    return (
      failures +
      new Game(world, resume(chooser, records, random), environment, random).play(world.horizon - records.time)
    );
  };
}

/** Greedy's first trials: each arm once, and then one at random of those that have never failed, while there are two. */
function playUnbeaten(random: Random, chances: number[], horizon: number): Records {
  const pulls = chances.map(() => 1);
  const successes = chances.map((chance) => Number(!random.happens(chance)));
  const unbeaten: number[] = [];
  for (let arm = 0; arm < chances.length; arm++) if (successes[arm] === 1) unbeaten.push(arm);
  let time = chances.length;
  for (; time < horizon && unbeaten.length > 1; time++) {
    const place = random.below(unbeaten.length);
    const arm = unbeaten[place];
    pulls[arm]++;
    if (random.happens(chances[arm])) {
      unbeaten[place] = unbeaten[unbeaten.length - 1];
      unbeaten.pop();
    } else successes[arm]++;
  }
  return { time, successes, pulls };
}
