import { scanSimulator, type ScanLimits } from "../../accelerators/scan/simulator";
import type { Plan } from "../../strategies/plan";

interface ScanState {
  arm: number;
  run: number;
  time: number;
  /** The arm with the longest run so far, and that run. */
  best: number;
  longest: number;
  committed: boolean;
  /** Since it committed. */
  failures: number;
}

/** Play fresh arms, each until it fails. At a limit, keep the arm with the longest run, the earliest on a tie. */
export function scanPlan(limits: ScanLimits, exact: Pick<Plan, "exact" | "exactVariance">): Plan<ScanState> {
  const { run: target = Infinity, arms = Infinity, trials = Infinity } = limits;
  return {
    player: (_, state = { arm: 0, run: 0, time: 0, best: 0, longest: 0, committed: false, failures: 0 }) => ({
      state,
      choose: () => state.arm,
      keptFailures: () => state.failures,
      stay: {
        patience: () => (state.committed ? Infinity : 0),
        observeMany: (_, pulls, successes) => void (state.failures += pulls - successes),
      },
      observe(arm, success) {
        if (state.committed) return void (state.failures += Number(!success));
        state.time++;
        if (success) return void (state.committed = ++state.run >= target);
        if (state.run > state.longest) [state.best, state.longest] = [arm, state.run];
        state.committed = arm + 1 >= arms || state.time >= trials;
        state.arm = state.committed ? state.best : arm + 1;
        state.run = 0;
      },
    }),
    commitsAfter: 0,
    simulator: ({ prior, horizon }, course) => scanSimulator(prior, horizon, limits, course),
    ...exact,
  };
}
