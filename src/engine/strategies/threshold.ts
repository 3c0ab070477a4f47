import { bestParameters, soughtIn, startingParameters } from "../analysis/best-parameters";
import { evaluate, type Expression } from "../expression";
import { maxSteppedHorizon } from "../limits";
import { roundUp } from "../numerics/rounding";
import { UndefinedNeed, type Need } from "../rules/one-arm/threshold";
import { thresholdPlan } from "./shared-plans";
import { work, type Strategy } from "./strategy";

/** The formula's running maximum, which drops just the same arms. */
function needFrom(formula: Expression, horizon: number, parameters: Record<string, number>, mostPulls = horizon): Need {
  const needs = [0];
  const variables = { ...parameters, n: horizon, f: 0 };
  return (failures) => {
    while (needs.length <= failures && needs[needs.length - 1] < mostPulls) {
      variables.f = needs.length;
      const value = evaluate(formula, variables);
      if (Number.isNaN(value)) {
        throw new UndefinedNeed(
          `\`successes\` is not a number at f = ${variables.f}, n = ${horizon}. Make it one for every f from 1 to n.`,
        );
      }
      needs.push(Math.max(needs[needs.length - 1], roundUp(value)));
    }
    return needs[Math.min(failures, needs.length - 1)];
  };
}

const nowhereDefined =
  'No value that "best" tried makes `successes` a number for every f from 1 to n. Fix the formula, or give a range in which it is one.';

export const threshold: Strategy<{ successes: Expression }> = {
  type: "threshold",
  help: "Your own rule: at its f-th failure, drop an arm that has fewer than `successes` successes in all. It gets the fast simulator and the exact rate.",
  citation: "Your own",
  keys: {
    successes: {
      kind: "formula",
      variables: ["f", "n"],
      example: "f * sqrt(n / 2)",
      help: "The successes that an arm needs at its `f`-th failure, as a formula in `f`, `n` and your `parameters`. `inf` always drops it.",
    },
    parameters: {
      kind: "parameters",
      help: 'Named numbers for the formula. They may sweep, and up to two may be `"best"`, or `{ "best": { "from": 0, "to": 10 } }`.',
    },
  },
  longestHorizon: maxSteppedHorizon,
  takes: () => ["late"],
  work: work.everyArm,
  fault({ successes }, horizon, parameters) {
    let message = "";
    for (const tried of startingParameters(parameters, horizon)) {
      try {
        // Reading a spec must stay quick, so a fault at a later failure waits for the run.
        return void needFrom(successes, horizon, tried)(Math.min(horizon, 12));
      } catch (error) {
        message = (error as Error).message;
      }
    }
    return { key: "successes", message: soughtIn(parameters).length > 0 ? nowhereDefined : message };
  },
  bestParameters({ successes }, parameters, beliefs, budget) {
    const best = bestParameters((tried) => needFrom(successes, beliefs.horizon, tried), parameters, beliefs, budget);
    if (best) return best;
    throw new Error(nowhereDefined);
  },
  plan: ({ successes }, { horizon, parameters, mostPulls }) =>
    thresholdPlan(needFrom(successes, horizon, parameters, mostPulls)),
};
