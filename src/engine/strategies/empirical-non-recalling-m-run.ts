import { LRUCache } from "lru-cache";
import { mRunMinimiser, nonRecallingMinimiser } from "../analysis/estimates";
import { roundUp } from "../numerics/rounding";
import { stagesPlan } from "../plans/stages";
import { discreteDistribution } from "../priors/discrete";
import { Prior } from "../priors/prior";
import { report } from "./citations";
import { thresholdPlan } from "./shared-plans";
import { tunedKey, type Strategy } from "./strategy";

const rules = {
  // Where no arm is nearly perfect, k_n asks for a run that never comes. Elsewhere u_n is the one that is too long.
  lesser: (seen: Prior, n: number): number => Math.min(mRunMinimiser(seen, n), nonRecallingMinimiser(seen, n)),
  k_n: mRunMinimiser,
  u_n: nonRecallingMinimiser,
};

export const empiricalNonRecallingMRun: Strategy<{ k: number; rule: keyof typeof rules }> = {
  type: "empirical-non-recalling-m-run",
  help: "For an unknown prior. Pull `k` arms `k` times each, choose m from their success proportions, then play non-recalling m-run on fresh arms. Its failure rate counts the learning trials too.",
  citation: report,
  autoRule: "k = ⌈√(2√n)⌉",
  keys: {
    k: tunedKey("The arms to learn from, and the pulls of each. At most ⌊√n⌋.", { named: ["auto"] }),
    rule: {
      kind: "choice",
      choices: Object.keys(rules),
      default: "lesser",
      help: "Which estimate m minimises: that of m-run (`k_n`) or of non-recalling m-run (`u_n`). `lesser` takes the smaller of the two m.",
    },
  },
  effort: (horizon) => 5000 + 500 * Math.sqrt(horizon),
  auto: ({ horizon }) => ({ k: roundUp(Math.sqrt(2 * Math.sqrt(horizon))) }),
  ceilings: ({ horizon }) => ({ k: Math.floor(Math.sqrt(horizon)) }),
  plan({ k, rule }, { horizon }) {
    // Few arms with few pulls give the same successes again and again, in one order or another.
    const known = new LRUCache<string, number>({ max: 20_000 });
    return stagesPlan(k, k, (successes, record) => {
      const key = Int32Array.from(successes).sort().join();
      const seen = (): Prior => new Prior(discreteDistribution(successes.map((count) => count / k)), horizon);
      const m = known.get(key) ?? rules[rule](seen(), horizon);
      known.set(key, m);
      record("meanM", m);
      return thresholdPlan(() => m);
    });
  },
  details: () => ({ meanM: null, afterLearning: null }),
};
