import { sum } from "d3-array";
import { LRUCache } from "lru-cache";
import { mRunMinimiser, nonRecallingMinimiser } from "../analysis/estimates";
import { roundUp } from "../numerics/rounding";
import type { Player, Recorder } from "../game/player";
import type { Simulator } from "../game/simulator";
import type { Plan } from "./plan";
import { discreteDistribution } from "../priors/discrete";
import { Prior } from "../priors/prior";
import { report } from "../rules/citations";
import { onEndlessArms, thresholdPlan } from "./shared-plans";
import { tunedKey } from "../keys";
import type { Strategy } from "./strategy";

const rules = {
  // Where no arm is nearly perfect, k_n asks for a run that never comes. Elsewhere u_n is the one that is too long.
  lesser: (seen: Prior, n: number): number => Math.min(mRunMinimiser(seen, n), nonRecallingMinimiser(seen, n)),
  k_n: mRunMinimiser,
  u_n: nonRecallingMinimiser,
};

export const empiricalNonRecallingMRun: Strategy<{ k: number; rule: keyof typeof rules }> = {
  type: "empirical-non-recalling-m-run",
  help: "For an unknown prior. Pull `k` arms `k` times each, choose m from their success proportions, then play non-recalling m-run on fresh arms. Its failure rate counts the learning trials too, and its rows add `meanM` and `afterLearning`.",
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
  work: (horizon) => 5000 + 500 * Math.sqrt(horizon),
  auto: ({ horizon }) => ({ k: roundUp(Math.sqrt(2 * Math.sqrt(horizon))) }),
  ceilings: ({ horizon }) => ({ k: Math.floor(Math.sqrt(horizon)) }),
  plan({ k, rule }, { horizon }) {
    // Few arms with few pulls give the same successes again and again, in one order or another.
    const known = new LRUCache<string, number>({ max: 20_000 });
    return learningPlan(k, (successes, record) => {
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

/** Pulls k fresh arms k times each. Their successes then choose a plan that commits, for the rest, on fresh arms. */
function learningPlan(k: number, next: (successes: number[], record: Recorder) => Plan): Plan {
  const trials = k * k;
  return {
    learning: { arms: k, trials },
    commitsAfter: 0,
    player(tools) {
      const successes = new Array<number>(k).fill(0);
      let time = 0;
      let later: Player | undefined;
      return {
        choose: () => (later ? k + later.choose() : Math.floor(time / k)),
        keptFailures: () => later?.keptFailures?.() ?? 0,
        shortcut: {
          patience: (arm, awaited) => later?.shortcut?.patience(arm - k, awaited) ?? 0,
          observeMany: (arm, ...counts) => later!.shortcut!.observeMany(arm - k, ...counts),
        },
        observe(arm, success) {
          if (later) return later.observe(arm - k, success);
          successes[arm] += Number(success);
          if (++time === trials) later = next(successes, tools.record).player(tools);
        },
      };
    },
    accelerator: onEndlessArms((world, inPlay) => {
      const posterior = world.prior.posterior();
      const rest = { ...world, horizon: world.horizon - trials };
      // A plan that was made for a longer horizon may not get through its learning.
      if (rest.horizon < 0) return false;
      return (random) => {
        const successes: number[] = [];
        for (let arm = 0; arm < k; arm++) successes.push(k - posterior.drawFailures(random, 0, 0, k));
        const later = next(successes, inPlay.record);
        inPlay.arms = inPlay.keptFailures = 0;
        const laterFailures = rest.horizon > 0 ? (later.accelerator!(rest, inPlay) as Simulator)(random) : 0;
        inPlay.arms += k;
        if (rest.horizon > 0) inPlay.record("afterLearning", laterFailures / rest.horizon);
        return trials - sum(successes) + laterFailures;
      };
    }),
  };
}
