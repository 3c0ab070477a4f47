import type { Random } from "./generator";

/** The misses before the first hit. Infinite if the chance is 0. */
export function geometric(random: Random, chance: number): number {
  return chance > 0 ? Math.floor(Math.log(random.uniform()) / Math.log1p(-chance)) : Infinity;
}
