import { byIndex, indexChooser } from "./by-index";
import { subsampled, type RankingRule, type Subsample } from "./rule";

export const greedy = byIndex({
  type: "greedy",
  help: "Pull each of `subsample` arms once, then always the one with the best record so far.",
  citation:
    "Bayati, Hamidi, Johari and Khosravi (2020), *The unreasonable effectiveness of greedy algorithms in multi-armed bandit with many arms*",
  index: (mean: number) => mean,
  work: (horizon: number, arms: number) => 1000 + 150 * arms + 3 * horizon,
});

export const epsilonGreedy: RankingRule<Subsample & { epsilon: number }> = {
  ...subsampled,
  type: "epsilon-greedy",
  help: "Pull each of `subsample` arms once. From then on pull any of them with the chance `epsilon`, and else the one with the best record so far.",
  citation: "Sutton and Barto (1998), *Reinforcement Learning: An Introduction*",
  keys: {
    ...subsampled.keys,
    epsilon: {
      kind: "number",
      min: 0,
      max: 1,
      default: 0.1,
      help: "The chance that a trial goes to an arm picked at random, which may be the best one.",
    },
  },
  memory: greedy.memory,
  chooser:
    ({ epsilon }) =>
    (ledger, random) => {
      const best = indexChooser(greedy)(ledger, random);
      return {
        choose(unused, allows) {
          if (unused > 0 || !random.happens(epsilon)) return best.choose(unused, allows);
          const arm = random.below(ledger.awaited.length);
          if (!allows || (arm < ledger.awaited.length && allows(arm))) return arm;
          const allowed = [...ledger.awaited.keys()].filter(allows);
          return allowed[random.below(allowed.length)] ?? -1;
        },
        update: (arm) => best.update(arm),
      };
    },
};
