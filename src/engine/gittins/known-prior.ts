import { once } from "../numerics/memoise";
import type { Beliefs } from "../world";
import type { GittinsRule, Outlook } from "./player";
import { indexTableOf, levelOf, trialsBelow } from "./table";

/** Indices under the assumed prior. They change only with the level of the trials left. */
export function knownPriorRule({ prior, horizon }: Beliefs): GittinsRule<Outlook & { level: number }> {
  const table = once(() => indexTableOf(prior));
  return {
    review(time) {
      const level = levelOf(horizon - time);
      return { fresh: table().index(level, 0, 0), until: horizon - trialsBelow(level), level };
    },
    index: ({ level }, successes, failures) => table().index(level, successes, failures),
  };
}
