import type { Shapes } from "../priors/distribution";
import { newDrawCut, PosteriorDraws, type DrawCut } from "../rules/ranking/posterior-draws";
import type { Plan } from "../strategies/plan";

interface SamplingState extends DrawCut {
  /** By arm. */
  successes: number[];
  failures: number[];
  used: number;
}

/** Draw every arm's failure chance from its beta posterior, and pull the lowest. */
export function samplingPlan(arms: number, shapes: Shapes): Plan<SamplingState> {
  const zeros = (): number[] => new Array<number>(arms).fill(0);
  return {
    arms,
    player({ random }, state = { successes: zeros(), failures: zeros(), used: 0, ...newDrawCut() }) {
      const draws = new PosteriorDraws(arms, shapes, random, state, state);
      return {
        state,
        choose() {
          const arm = draws.lowestArm();
          // Unused arms are all alike, so the next of them stands in for any.
          return arm < state.used ? arm : state.used++;
        },
        observe(arm, success) {
          (success ? state.successes : state.failures)[arm]++;
          draws.update(arm);
        },
      };
    },
  };
}
