export { differenceInterval } from "./figures/difference";
export { assessArms, type ArmCounts, type AssessOptions } from "./library/arms";
export { berryBound, createPrior, exactRate, exactStandardDeviation, lowerBound, theory } from "./library/figures";
export { exportResults, type ExportOptions } from "./library/export";
export { createPlayer, type LivePlayer, type PlayerOptions } from "./library/player";
export { checkSpec, runFile, runSpec, SpecError, type SpecOptions } from "./library/specs";
export type { ParameterSpec, PriorSpec, Question, Setup, StrategySpec } from "./library/question";

export type { ArmAssessment } from "./engine/arms/assessment";
export type { PriorView } from "./engine/priors/view";
export type { Theory } from "./engine/rows/figures";
export type { UserContext, UserPlayer, UserRandom, UserStrategy } from "./engine/strategies/user-strategy";
export type { Progress } from "./run/progress";
export type { ExperimentResult, Figures, Refits, Results, Row, Simulated, PrintedCheck } from "./run/rows";
export type { RunOptions } from "./run/run";
export type { Problem } from "./spec/experiment";
export type { ColumnRequest } from "./spec/presentation";
