import { Tournament } from "../rules/ranking/tournament";
import type { Plan } from "../strategies/plan";

interface EpsilonState {
  /** By arm, for those that have been pulled. */
  successes: number[];
  pulls: number[];
}

/** Pull each of `arms` arms once. Then pull any of them with the chance `epsilon`, and else one with the best mean. */
export function epsilonPlan(arms: number, epsilon: number): Plan<EpsilonState> {
  return {
    arms,
    player({ random }, state = { successes: [], pulls: [] }) {
      const { successes, pulls } = state;
      const means = new Tournament(arms);
      pulls.forEach((count, arm) => means.set(arm, successes[arm] / count));
      return {
        state,
        choose() {
          if (pulls.length < arms) return pulls.length;
          return random.happens(epsilon) ? random.below(arms) : means.drawHighest(random);
        },
        observe(arm, success) {
          if (arm === pulls.length) successes[arm] = pulls[arm] = 0;
          if (success) successes[arm]++;
          means.set(arm, successes[arm] / ++pulls[arm]);
        },
      };
    },
  };
}
