import { roundUp } from "../numerics/rounding";
import { stagesPlan } from "../plans/stages";
import { thresholdPlan } from "../plans/threshold";
import { discreteDistribution } from "../priors/discrete";
import { Prior } from "../priors/prior";
import { mRunMinimiser, nonRecallingMinimiser } from "../theory/estimates";
import { report } from "./citations";
import { tunedKey, type Strategy } from "./strategy";

const rules = { k_n: mRunMinimiser, u_n: nonRecallingMinimiser };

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
      default: "k_n",
      help: "Which estimate m minimises: that of m-run (`k_n`) or of non-recalling m-run (`u_n`).",
    },
  },
  effort: (horizon) => 5000 + 500 * Math.sqrt(horizon),
  auto: ({ horizon }) => ({ k: roundUp(Math.sqrt(2 * Math.sqrt(horizon))) }),
  ceilings: ({ horizon }) => ({ k: Math.floor(Math.sqrt(horizon)) }),
  plan: ({ k, rule }, { horizon }) =>
    stagesPlan(horizon, k, k, (successes, record) => {
      const seen = discreteDistribution(successes.map((count) => count / k));
      const m = rules[rule](new Prior(seen, horizon), horizon);
      record("meanM", m);
      return thresholdPlan(horizon - k * k, () => m);
    }),
  details: () => ({ meanM: null, afterLearning: null }),
};
