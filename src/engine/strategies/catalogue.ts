import { rankingRules } from "../rules/catalogue";
import { betaRate } from "./beta-rate";
import { cbt, empiricalCbt } from "./cbt";
import { empiricalNonRecallingMRun } from "./empirical-non-recalling-m-run";
import { iI } from "./i-i";
import { kFailure } from "./k-failure";
import { mRun, nonRecallingMRun } from "./m-run";
import { userModule } from "./module";
import { nLearning } from "./n-learning";
import { optimalNonRecalling } from "./optimal-non-recalling";
import { rankingStrategy } from "./ranking";
import type { Strategy } from "./strategy";
import { threshold } from "./threshold";
import { twoTarget } from "./two-target";

export type { Strategy };

// Each is handed only the values that its own keys declare, so their types can be forgotten here.
export const strategies = [
  kFailure,
  betaRate,
  mRun,
  nonRecallingMRun,
  nLearning,
  iI,
  empiricalNonRecallingMRun,
  optimalNonRecalling,
  twoTarget,
  cbt,
  empiricalCbt,
  ...rankingRules.map(rankingStrategy),
  threshold,
  userModule,
] as unknown as Strategy[];

export function strategyOf(type: string): Strategy {
  return strategies.find((strategy) => strategy.type === type)!;
}
