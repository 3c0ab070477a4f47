import type { Shapes } from "../priors/distribution";
import { beta } from "../random/beta";
import type { Plan } from "./plan";

/** Draw every arm's failure chance from its beta posterior, and pull the lowest. Each draw is new, so no heap helps. */
export function samplingPlan(arms: number, { a, b }: Shapes): Plan {
  return {
    player(random) {
      const successes = new Float64Array(arms);
      const failures = new Float64Array(arms);
      let used = 0;
      let arm = 0;
      return {
        choose() {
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
          if (arm >= used) arm = used++;
          return arm;
        },
        observe: (success) => void (success ? successes : failures)[arm]++,
      };
    },
  };
}
