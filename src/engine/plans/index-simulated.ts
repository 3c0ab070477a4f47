// Index plans with fast simulators. Each plays some of a replicate in its own way, and leaves the rest to the player.
import { sum } from "d3-array";
import { playUnbeaten } from "../accelerators/greedy";
import { playByLevels, type LevelledRule } from "../accelerators/levels";
import { Outcomes } from "../accelerators/outcomes";
import { firstChances } from "../game/environment";
import { Game, gameSimulator } from "../game/game";
import type { Plan } from "../strategies/plan";
import { indexPlan, IndexPlayer } from "./index-rule";

/** The index is the mean. */
export function greedyPlan(arms: number): Plan {
  return {
    ...indexPlan(arms),
    simulator(world, course) {
      course.arms = arms;
      return (random) => {
        const dealt = course.deal(world, random);
        const chances = firstChances(dealt, arms);
        const records = playUnbeaten(random, chances, world.horizon);
        const game = new Game(new IndexPlayer(arms, undefined, random).having(records), dealt, random, chances);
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
    simulator(world, course) {
      const { horizon } = world;
      if (horizon < fewestPulls * arms) return gameSimulator(world, plan, course);
      course.arms = arms;
      return (random) => {
        const outcomes = new Outcomes(firstChances(course.deal(world, random), arms), random);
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
