import { empiricalGittins, gittins } from "./gittins/strategies";
import { abTest, successiveHalving } from "./ranking/elimination";
import { epsilonGreedy, greedy } from "./ranking/greedy";
import { roundRobin } from "./ranking/round-robin";
import type { RankingRule } from "./ranking/rule";
import { thompson } from "./ranking/thompson";
import { klUcb, ucb1, ucbF } from "./ranking/upper-bounds";

// Each is handed only the values that its own keys declare, so their types can be forgotten here.
export const rankingRules = [
  gittins,
  empiricalGittins,
  greedy,
  epsilonGreedy,
  ucb1,
  klUcb,
  thompson,
  ucbF,
  abTest,
  successiveHalving,
  roundRobin,
] as unknown as RankingRule[];

export const rankingRuleOf = (type: unknown): RankingRule | undefined =>
  rankingRules.find((rule) => rule.type === type);
