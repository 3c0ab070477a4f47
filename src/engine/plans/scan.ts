import { scanSimulator, type ScanLimits } from "../simulation/scan";
import type { Plan } from "./plan";
import type { Player } from "./player";

/** Play fresh arms, each until it fails. At a limit, keep the arm with the longest run, the earliest on a tie. */
export function scanPlan(horizon: number, limits: ScanLimits, exact: Plan["exact"]): Plan {
  return { player: () => scanPlayer(limits), simulator: (prior) => scanSimulator(prior, horizon, limits), exact };
}

function scanPlayer({ run: target = Infinity, arms = Infinity, trials = Infinity }: ScanLimits): Player {
  let [arm, run, time, best, longest] = [0, 0, 0, 0, 0];
  let committed = false;
  return {
    choose: () => arm,
    observe(success) {
      if (committed) return;
      time++;
      if (success) {
        committed = ++run >= target;
        return;
      }
      if (run > longest) [best, longest] = [arm, run];
      committed = arm + 1 >= arms || time >= trials;
      arm = committed ? best : arm + 1;
      run = 0;
    },
  };
}
