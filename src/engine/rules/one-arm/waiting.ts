import type { Plan } from "../../strategies/plan";

interface WaitingState {
  /** By arm: outcomes that came after the rule had left it. */
  successes: number[];
  failures: number[];
  /** The id of the next trial to be told, and the arms and outcomes of later ones that have overtaken it. */
  next: number;
  early: Record<number, [arm: number, success: boolean]>;
  /** Of the rule's own player. */
  own: unknown;
}

/**
 * Late outcomes for a rule that plays one arm at a time. Trials go to that arm until the outcomes that have come make
 * the rule leave it. Those that come after that are told to it only if it returns, in a random order. Such a rule
 * counts runs, so an outcome waits for those of the trials that started before it.
 */
export function waitingPlan(plan: Plan): Plan<WaitingState> {
  return {
    player(tools, saved) {
      const player = plan.player(tools, saved?.own);
      const state = saved ?? { successes: [], failures: [], next: 1, early: {}, own: player.state };
      const { successes, failures, early } = state;
      const tell = (observed: number, success: boolean): void => {
        state.next++;
        (success ? successes : failures)[observed]++;
        for (let arm = player.choose(); successes[arm] + failures[arm] > 0; arm = player.choose()) {
          const isSuccess = failures[arm] === 0 || tools.random.below(successes[arm] + failures[arm]) < successes[arm];
          (isSuccess ? successes : failures)[arm]--;
          player.observe(arm, isSuccess);
        }
      };
      return {
        state,
        choose() {
          const arm = player.choose();
          if (arm === successes.length) successes[arm] = failures[arm] = 0;
          return arm;
        },
        observe(arm, success, id = state.next) {
          if (id > state.next) return void (early[id] = [arm, success]);
          tell(arm, success);
          for (let held = early[state.next]; held; held = early[state.next]) {
            delete early[state.next];
            tell(...held);
          }
        },
      };
    },
  };
}
