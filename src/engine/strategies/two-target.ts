import { roundDown } from "../numerics/rounding";
import { thresholdPlan } from "./shared-plans";
import { tunedKey } from "../keys";
import { work, type Strategy } from "./strategy";

export const twoTarget: Strategy<{ m: number; firstTarget: number; secondTarget: number }> = {
  type: "two-target",
  help: "Drop an arm that has fewer than `firstTarget` successes at its first failure, or fewer than `secondTarget` at its `m`-th. Keep any other to the end.",
  citation: "Bonald and Proutière (2013), who introduced the two-target algorithm",
  autoRule: "⌊ζ^(−g/(g+1))⌋ and ⌊m/ζ⌋, where E[(ζ − q)⁺] = 1/n and g = n·(ζ − 1 + x\\*)·P(q ≤ ζ); m = 3",
  keys: {
    m: tunedKey("The failure at which the second target is checked.", { min: 2, default: 3 }),
    firstTarget: tunedKey("The successes needed at the first failure.", { min: 0 }),
    secondTarget: tunedKey("The successes needed, in all, at the `m`-th failure.", { min: 0 }),
  },
  takes: () => ["late", "unknownHorizon"],
  work: work.search,
  auto({ prior, horizon }, { m = 3 }) {
    const { bestArmRate, shareAtMost } = prior.distribution;
    const target = prior.order().target(horizon);
    const g = horizon * (target - bestArmRate) * shareAtMost(target);
    return { m, firstTarget: roundDown(target ** (-g / (g + 1))), secondTarget: roundDown(m / target) };
  },
  plan: ({ m, firstTarget, secondTarget }) => ({
    ...thresholdPlan((failures) => (failures < m ? firstTarget : Math.max(firstTarget, secondTarget))),
    commitsAfter: m,
  }),
};
