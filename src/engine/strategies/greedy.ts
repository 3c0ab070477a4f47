import { indexPlan } from "../plans/index-rule";
import { bayati } from "./citations";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const greedy: Strategy<Subsample> = {
  ...subsampled,
  type: "greedy",
  help: "Pull each of `subsample` arms once, then always the one with the best record so far.",
  citation: bayati,
  plan: ({ subsample }) => indexPlan(subsample, { bonus: () => 0, index: (mean) => mean }),
};
