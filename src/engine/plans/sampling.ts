import type { Shapes } from "../priors/distribution";
import { beta } from "../random/beta";
import type { Plan } from "./plan";

interface SamplingState {
  /** By arm. */
  successes: number[];
  failures: number[];
  used: number;
}

/** Draw every arm's failure chance from its beta posterior, and pull the lowest. Each draw is new, so no heap helps. */
export function samplingPlan(arms: number, { a, b }: Shapes): Plan<SamplingState> {
  const zeros = (): number[] => new Array<number>(arms).fill(0);
  return {
    player({ random }, state = { successes: zeros(), failures: zeros(), used: 0 }) {
      const { successes, failures } = state;
      return {
        state,
        choose() {
          let arm = 0;
          let lowest = Infinity;
          let tied = 0;
          for (let other = 0; other < arms; other++) {
            const draw = beta(random, b + failures[other], a + successes[other]);
            if (draw > lowest) continue;
            // Tiny shapes give draws of exactly 0 or 1.
            tied = draw < lowest ? 1 : tied + 1;
            if (tied === 1 || random.below(tied) === 0) arm = other;
            lowest = draw;
          }
          // Unused arms are all alike, so the next of them stands in for any.
          return arm < state.used ? arm : state.used++;
        },
        observe: (arm, success) => void (success ? successes : failures)[arm]++,
      };
    },
  };
}
