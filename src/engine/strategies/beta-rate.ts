import { berry } from "../rules/citations";
import { thresholdPlan } from "./shared-plans";
import { work, type Strategy } from "./strategy";

export const betaRate: Strategy<{ rate: number }> = {
  type: "beta-rate",
  help: "Play an arm until its proportion of failures is above `rate`, then take a fresh one. One in ten is not above 0.1.",
  citation: berry,
  keys: {
    rate: {
      kind: "number",
      min: 0,
      max: 1,
      example: 0.1,
      help: "The failure proportion β that an arm may not exceed.",
    },
  },
  takes: () => ["late", "unknownHorizon"],
  work: work.everyArm,
  // The factor forgives rounding: 1 in 10 is not above 0.1.
  plan: ({ rate }) => thresholdPlan((failures) => Math.ceil((failures / rate) * (1 - 1e-15)) - failures),
};
