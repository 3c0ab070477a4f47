import type { Plan } from "./plan";

interface WaitingState {
  /** By arm: outcomes that came after the rule had left it. */
  successes: number[];
  failures: number[];
  /** Of the rule's own player. */
  own: unknown;
}

/**
 * Late outcomes for a rule that plays one arm at a time. Trials go to that arm until the outcomes that have come make
 * the rule leave it. Those that come after that are told to it only if it returns, in a random order.
 */
export function waitingPlan(plan: Plan): Plan<WaitingState> {
  return {
    player(tools, saved) {
      const player = plan.player(tools, saved?.own);
      const state = saved ?? { successes: [], failures: [], own: player.state };
      const { successes, failures } = state;
      return {
        state,
        choose() {
          const arm = player.choose();
          if (arm === successes.length) successes[arm] = failures[arm] = 0;
          return arm;
        },
        observe(observed, success) {
          (success ? successes : failures)[observed]++;
          for (let arm = player.choose(); successes[arm] + failures[arm] > 0; arm = player.choose()) {
            const isSuccess =
              failures[arm] === 0 || tools.random.below(successes[arm] + failures[arm]) < successes[arm];
            (isSuccess ? successes : failures)[arm]--;
            player.observe(arm, isSuccess);
          }
        },
        cancel() {},
      };
    },
  };
}
