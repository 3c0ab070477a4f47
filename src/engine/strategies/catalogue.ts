import { betaRate } from "./beta-rate";
import { cbt } from "./cbt";
import { empiricalCbt } from "./empirical-cbt";
import { empiricalGittins } from "./empirical-gittins";
import { empiricalNonRecallingMRun } from "./empirical-non-recalling-m-run";
import { epsilonGreedy } from "./epsilon-greedy";
import { gittins } from "./gittins";
import { greedy } from "./greedy";
import { iI } from "./i-i";
import { kFailure } from "./k-failure";
import { klUcb } from "./kl-ucb";
import { mRun } from "./m-run";
import { userModule } from "./module";
import { nLearning } from "./n-learning";
import { nonRecallingMRun } from "./non-recalling-m-run";
import { optimalNonRecalling } from "./optimal-non-recalling";
import { roundRobin } from "./round-robin";
import type { Strategy } from "./strategy";
import { thompson } from "./thompson";
import { threshold } from "./threshold";
import { twoTarget } from "./two-target";
import { ucbF } from "./ucb-f";
import { ucb1 } from "./ucb1";

export type { Strategy };

// Each is handed only the values that its own keys declare, so their types can be forgotten here.
export const strategies = [
  kFailure,
  betaRate,
  mRun,
  nonRecallingMRun,
  nLearning,
  iI,
  roundRobin,
  empiricalNonRecallingMRun,
  optimalNonRecalling,
  twoTarget,
  cbt,
  empiricalCbt,
  gittins,
  empiricalGittins,
  greedy,
  epsilonGreedy,
  ucb1,
  klUcb,
  thompson,
  ucbF,
  threshold,
  userModule,
] as unknown as Strategy[];

export function strategyOf(type: string): Strategy {
  return strategies.find((strategy) => strategy.type === type)!;
}
