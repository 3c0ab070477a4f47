import type { Records } from "../plans/index-rule";
import type { Random } from "../random/generator";

/** Greedy's first trials: each arm once, and then one at random of those that have never failed, while there are two. */
export function playUnbeaten(random: Random, chances: number[], horizon: number): Records {
  const pulls = chances.map(() => 1);
  const successes = chances.map((chance) => Number(!random.happens(chance)));
  const unbeaten: number[] = [];
  for (let arm = 0; arm < chances.length; arm++) if (successes[arm] === 1) unbeaten.push(arm);
  let time = chances.length;
  for (; time < horizon && unbeaten.length > 1; time++) {
    const place = random.below(unbeaten.length);
    const arm = unbeaten[place];
    pulls[arm]++;
    if (random.happens(chances[arm])) {
      unbeaten[place] = unbeaten[unbeaten.length - 1];
      unbeaten.pop();
    } else successes[arm]++;
  }
  return { time, successes, pulls };
}
