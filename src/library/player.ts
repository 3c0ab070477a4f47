import type { Job } from "../engine/game/job";
import { Random } from "../engine/random/generator";
import { planOf, tuneOrThrow } from "../engine/rows/tuning";
import { userModule } from "../engine/strategies/module";
import type { UserPlayer, UserStrategy } from "../engine/strategies/user-strategy";
import { moduleOf } from "../run/modules";
import { anyStrategy, jobOf, type PriorSpec, type StrategySpec } from "./question";
import type { SpecOptions } from "./specs";

export interface PlayerOptions extends SpecOptions {
  /** As a spec writes it, or the function that a `module` strategy's file exports. */
  strategy: StrategySpec | UserStrategy;
  /** The trials that it will make. */
  horizon: number;
  /** What the strategy tunes itself to. Uniform by default. */
  prior?: PriorSpec;
  /** How many arms there are. Infinitely many by default. */
  arms?: number;
  /** The seed matters only to strategies that draw at random. It is 1 by default. */
  seed?: number;
  /** The named numbers of a strategy that is given as a function. */
  parameters?: Record<string, number>;
}

export interface LivePlayer extends Pick<UserPlayer, "choose"> {
  /** The outcome of the arm just chosen. */
  observe(success: boolean): void;
  /** Once this is 0, `choose` throws. */
  readonly trialsLeft: number;
}

/** The same player that simulates finite pools, for use on real arms. `choose` gives one arm until that is observed. */
export function createPlayer(options: PlayerOptions): LivePlayer {
  const userStrategy = typeof options.strategy === "function" ? options.strategy : undefined;
  const job = playerJob(options);
  const plan = planOf(job, tuneOrThrow(job), userStrategy);
  const player = plan.player({ random: new Random(job.seed), record: () => {} });
  let trialsLeft = job.horizon;
  let chosen: number | undefined;
  return {
    get trialsLeft() {
      return trialsLeft;
    },
    choose() {
      if (trialsLeft === 0)
        throw new RangeError(`All ${job.horizon} trials have been made. Create a new player to go on.`);
      return (chosen ??= player.choose());
    },
    observe(success) {
      if (chosen === undefined) throw new Error("Call choose() before each observe().");
      if (typeof success !== "boolean") throw new TypeError(`observe() takes true or false, not ${String(success)}.`);
      const arm = chosen;
      chosen = undefined;
      trialsLeft--;
      player.observe(arm, success);
    },
  };
}

function playerJob({ strategy, prior = "uniform", arms, seed, parameters, ...setup }: PlayerOptions): Job {
  const isOwn = typeof strategy === "function";
  if (parameters && !isOwn) throw new TypeError("`parameters` is for a function. Put them inside `strategy`.");
  const job = jobOf(
    { ...setup, prior, strategy: isOwn ? anyStrategy : strategy },
    { arms: arms === Infinity ? undefined : arms, seed },
  );
  if (moduleOf(job))
    throw new TypeError("Import the module yourself, and pass the function that it exports as `strategy`.");
  return isOwn ? { ...job, strategy: { type: userModule.type, settings: {}, parameters: parameters ?? {} } } : job;
}
