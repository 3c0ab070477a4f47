import type { Job } from "../engine/game/job";
import { quoted } from "../spec/wording";
import { readOrThrow, type SpecOptions } from "./specs";

/** A prior as a spec writes it, without sweeps. */
export type PriorSpec =
  | "uniform"
  | { type: "beta"; a: number; b: number; min?: number; max?: number }
  | { type: "uniform"; min?: number; max?: number }
  | { type: "discrete"; values: number[]; weights?: number[] }
  | { type: "mixture"; components: { weight: number; prior: PriorSpec }[] }
  | { type: "density"; pdf: string }
  | { type: "data"; file: string; columns?: Record<string, string | number>; fit?: "mixture" | "beta" | "empirical" };

/** One of a strategy's `parameters`. A formula's can be "best", and a module's an expression in n. */
export type ParameterSpec = number | string | { best: { from?: number; to?: number } };

/** A strategy as a spec writes it, without sweeps: `"m-run"`, or `{ type: "m-run", m: "best" }`. */
export type StrategySpec =
  | string
  | {
      type: string;
      assumedPrior?: PriorSpec;
      assumedHorizon?: number | "unknown";
      [key: string]: number | string | boolean | Record<string, ParameterSpec> | PriorSpec | undefined;
    };

export interface Setup extends SpecOptions {
  prior: PriorSpec;
  horizon: number;
}

export interface Question extends Setup {
  strategy: StrategySpec;
}

/** This serves a question whose answer does not depend on the strategy. */
export const anyStrategy = "round-robin";

/** Direct calls go through the spec reader, so they have its defaults, limits and messages. */
export function jobOf(
  { prior, horizon, strategy, directory, ...unknown }: Question,
  more: { arms?: number; seed?: number } = {},
): Job {
  const [stray] = Object.keys(unknown);
  if (stray)
    throw new TypeError(`${quoted(stray)} is not an option here. A strategy's own keys go inside \`strategy\`.`);
  const experiment = { prior, horizon, strategies: [strategy], replicates: 0, ...more };
  const { cases } = readOrThrow({ experiments: [experiment] }, { directory }).experiments[0];
  if (cases.length > 1)
    throw new RangeError(`This sweeps ${cases.length} rows. Give one value for each key, or use runSpec.`);
  return cases[0].job;
}
