import type { Player } from "../../game/player";
import type { Beliefs } from "../../game/world";
import type { Posterior } from "../../priors/posterior";

/**
 * On a finite pool, a player that asks for one arm too many keeps the one that its prior says is best. The failures
 * before that were all of its search, so the kept arm's are counted on from `searchFailures`.
 */
export function withinPool(player: Player, { prior, arms }: Beliefs, searchFailures = 0): Player {
  const [successes, failures]: number[][] = [[], []];
  let kept: number | undefined;
  let keptFailures = searchFailures;

  /** Gives whether the player is still to be told. */
  function count(arm: number, trials: number, succeeded: number): boolean {
    successes[arm] += succeeded;
    failures[arm] += trials - succeeded;
    if (kept !== undefined) keptFailures += trials - succeeded;
    return kept === undefined;
  }

  return {
    choose() {
      const arm = kept ?? player.choose();
      if (arm === successes.length && arm < arms) successes[arm] = failures[arm] = 0;
      return arm < arms ? arm : (kept = bestArm(successes, failures, prior.posterior()));
    },
    observe(arm, success) {
      if (count(arm, 1, Number(success))) player.observe(arm, success);
    },
    keptFailures: () => (kept === undefined ? (player.keptFailures?.() ?? 0) : keptFailures),
    shortcut: {
      patience: (arm, awaited) => (kept === undefined ? (player.shortcut?.patience(arm, awaited) ?? 0) : Infinity),
      observeMany(arm, trials, succeeded) {
        if (count(arm, trials, succeeded)) player.shortcut!.observeMany(arm, trials, succeeded, trials);
      },
    },
  };
}

/** The arm with the least posterior failure chance, and the earliest on a tie. */
export function bestArm(successes: number[], failures: number[], posterior: Posterior): number {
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
