import type { Beliefs } from "../../game/world";
import type { Posterior } from "../../priors/posterior";
import type { Plan } from "../../strategies/plan";

interface PoolState {
  /** By arm. */
  successes: number[];
  failures: number[];
  /** The arm that is kept to the end, once the pool has run out. */
  kept: number | null;
  /** Its failures since. */
  keptFailures: number;
  /** Of the strategy's own player. */
  own: unknown;
}

/** On a finite pool, a player that asks for one arm too many keeps the one that its prior says is best. */
export function withinPool(plan: Plan, { prior, arms }: Beliefs): Plan {
  if (arms >= (plan.arms ?? Infinity)) return plan;
  const pooled: Plan<PoolState> = {
    player(tools, saved) {
      const player = plan.player(tools, saved?.own);
      const state = saved ?? { successes: [], failures: [], kept: null, keptFailures: 0, own: player.state };
      const { successes, failures } = state;
      const count = (arm: number, trials: number, succeeded: number): void => {
        if (arm === successes.length) successes[arm] = failures[arm] = 0;
        successes[arm] += succeeded;
        failures[arm] += trials - succeeded;
      };
      return {
        state,
        // All the failures before the pool ran out were of the search.
        keptFailures: () =>
          state.kept === null ? (player.keptFailures?.() ?? 0) : state.keptFailures + (plan.commitsAfter ?? 0),
        stay: {
          patience: (arm) => (state.kept === null ? (player.stay?.patience(arm) ?? 0) : Infinity),
          observeMany(arm, trials, succeeded) {
            if (state.kept !== null) return void (state.keptFailures += trials - succeeded);
            count(arm, trials, succeeded);
            player.stay!.observeMany(arm, trials, succeeded);
          },
        },
        choose() {
          const arm = state.kept ?? player.choose();
          return arm < arms ? arm : (state.kept = bestArm(state, prior.posterior()));
        },
        observe(arm, success) {
          if (state.kept !== null) return void (state.keptFailures += Number(!success));
          count(arm, 1, Number(success));
          player.observe(arm, success);
        },
      };
    },
  };
  return { ...plan, player: pooled.player };
}

/** The least posterior failure chance, and the earliest on a tie. */
export function bestArm(
  { successes, failures }: Pick<PoolState, "successes" | "failures">,
  posterior: Posterior,
): number {
  // Of arms with as many failures, only the one with the most successes can be best.
  const contenders = new Map<number, number>();
  failures.forEach((count, arm) => {
    const rival = contenders.get(count);
    if (rival === undefined || successes[arm] > successes[rival]) contenders.set(count, arm);
  });
  let best = 0,
    least = Infinity;
  for (const arm of [...contenders.values()].sort((one, other) => one - other)) {
    const chance = posterior.failureChance(successes[arm], failures[arm]);
    if (chance < least * (1 - 1e-12)) [best, least] = [arm, chance];
  }
  return best;
}
