// Index plans with fast simulators. Each plays some of a replicate in its own way, and leaves the rest to the player.
import { sum } from "d3-array";
import { armSourceOf, drawArms, Game, gameStarter } from "../simulation/game";
import { playByLevels, type LevelledRule } from "../simulation/levels";
import { Outcomes } from "../simulation/outcomes";
import { playUnbeaten } from "../simulation/unbeaten";
import { IndexPlayer, indexPlan } from "./index-rule";
import type { Plan } from "./plan";

/** The index is the mean. */
export function greedyPlan(arms: number): Plan {
  return {
    ...indexPlan(arms),
    simulator(world) {
      const source = armSourceOf(world);
      return (random) => {
        const chances = drawArms(source, random, arms);
        const records = playUnbeaten(random, chances, world.horizon);
        const game = new Game(new IndexPlayer(arms, undefined, random).having(records), source, random, chances);
        return records.time - sum(records.successes) + game.play(world.horizon - records.time);
      };
    },
  };
}

/** With fewer trials than this for each arm, levels save nothing. */
const fewestPulls = 4;

/** For a rule whose bonus is so large that the highest index falls steadily. */
export function levelledPlan(arms: number, rule: LevelledRule): Plan {
  const plan = indexPlan(arms, rule);
  return {
    ...plan,
    simulator(world) {
      const { horizon } = world;
      if (horizon < fewestPulls * arms) {
        const start = gameStarter(world, plan);
        return (random) => start(random).play(horizon);
      }
      const source = armSourceOf(world);
      return (random) => {
        const outcomes = new Outcomes(drawArms(source, random, arms), random);
        const player = new IndexPlayer(arms, rule, random).having(playByLevels(rule, outcomes, arms, horizon));
        const { state } = player;
        // Levels that overshot have seen some of these outcomes, so they must not be drawn afresh.
        while (state.time < horizon) {
          const arm = player.choose();
          player.observeMany(arm, 1, outcomes.successes(arm, state.pulls[arm], 1));
        }
        return horizon - sum(state.successes);
      };
    },
  };
}
