import type { Player } from "./player";

/** On a finite pool, a player that asks for one arm too many keeps the best so far to the end. */
export function withinPool(player: Player, size: number): Player {
  if (size === Infinity) return player;
  const successes: number[] = [];
  const pulls: number[] = [];
  let arm = 0;
  let settled = false;
  const score = (arm: number): number => (successes[arm] + 1) / (pulls[arm] + 2);
  return {
    choose() {
      if (settled) return arm;
      arm = player.choose();
      settled = arm === size;
      if (settled) arm = pulls.reduce((best, _, other) => (score(other) > score(best) ? other : best), 0);
      return arm;
    },
    observe(success) {
      if (settled) return;
      successes[arm] = (successes[arm] ?? 0) + Number(success);
      pulls[arm] = (pulls[arm] ?? 0) + 1;
      player.observe(success);
    },
  };
}
