import type { Player } from "../../game/player";
import type { Random } from "../../random/generator";

/**
 * Late outcomes for a rule that plays one arm at a time. Trials go to that arm until the outcomes that have come make
 * the rule leave it. Those that come after that are told to it only if it returns, in a random order. Such a rule
 * counts runs, so an outcome waits for those of the trials that started before it.
 */
export function waitingPlayer(player: Player, random: Random): Player {
  // By arm: the outcomes that came after the rule had left it.
  const [successes, failures]: number[][] = [[], []];
  /** By id: the outcomes that have overtaken that of the `next` trial. */
  const early = new Map<number, [arm: number, success: boolean]>();
  let next = 1;

  function tell(observed: number, success: boolean): void {
    early.delete(next++);
    (success ? successes : failures)[observed]++;
    for (let arm = player.choose(); successes[arm] + failures[arm] > 0; arm = player.choose()) {
      const isSuccess = failures[arm] === 0 || random.below(successes[arm] + failures[arm]) < successes[arm];
      (isSuccess ? successes : failures)[arm]--;
      player.observe(arm, isSuccess);
    }
  }

  return {
    choose() {
      const arm = player.choose();
      if (arm === successes.length) successes[arm] = failures[arm] = 0;
      return arm;
    },
    observe(arm, success, id = next) {
      if (id > next) return void early.set(id, [arm, success]);
      tell(arm, success);
      while (early.has(next)) tell(...early.get(next)!);
    },
  };
}
