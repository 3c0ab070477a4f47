// A row as code that plays its strategy on real arms. Users' text enters it only through `literal`.
import type { Job } from "../engine/game/job";
import { horizonTold, longerHorizon, recordsIn } from "../engine/game/world";
import type { Shapes } from "../engine/priors/distribution";
import { plainBeta, plainPriorOf, type PlainPrior } from "../engine/priors/plain";
import { tuneOrThrow, type Tuning } from "../engine/rows/tuning";
import { strategyOf } from "../engine/strategies/catalogue";
import { gittins } from "../engine/strategies/gittins";
import { thompson } from "../engine/strategies/thompson";
import type { Case } from "../spec/experiment";
import { Code, literal } from "../text/javascript";
import { moduleOf } from "./modules";

/** The part of a snippet that takes work. */
export interface TunedPlayer {
  values: Tuning["values"];
  parameters: Tuning["parameters"];
  /** Null if the strategy makes no use of one. */
  prior: PlainPrior | null;
}

/** `manyarms/player` has the strategies that go by arms' records, and so can start warm. The main entry has the rest. */
const hasNamedPlayer = ({ strategy }: Job): boolean => !!strategyOf(strategy.type).takes?.includes("warmStart");

export function tunedPlayerOf(job: Job): TunedPlayer {
  const { values, parameters, prepared } = tuneOrThrow(job);
  const { type } = job.strategy;
  if (type === thompson.type) return { values, parameters, prior: plainBeta(prepared as Shapes) };
  const usesPrior = type === gittins.type || !hasNamedPlayer(job);
  return {
    values,
    parameters,
    prior: usesPrior ? plainPriorOf(job.assumedPrior ?? job.prior, longerHorizon(job)) : null,
  };
}

type Source = Pick<Case, "job" | "heading" | "armNames">;

export function snippetOf(source: Source, tuned: TunedPlayer): string {
  return `${(hasNamedPlayer(source.job) ? withNamedArms : oneAtATime)(source, tuned).join("\n")}\n`;
}

function withNamedArms({ job, armNames }: Source, { values, prior }: TunedPlayer): string[] {
  const horizon = horizonTold(job);
  const records = job.warmStart && job.prior.type === "data" ? recordsIn(job.prior) : undefined;
  const options = {
    arms: armNames ?? ["first", "second", "third"],
    strategy: { type: job.strategy.type, ...values },
    prior,
    horizon: horizon < Infinity ? horizon : null,
    records: records && Object.fromEntries(records.map((record, arm) => [armNames![arm], record])),
  };
  return [
    'import { createPlayer } from "manyarms/player";',
    "",
    ...(armNames ? [] : ["// Put the names of your own arms here."]),
    `const player = createPlayer(${literal(options)});`,
    "",
    "// For each trial, with any number in flight:",
    "//   const { id, arm } = player.start();",
    "//   player.finish(id, succeeded);",
  ];
}

function oneAtATime({ job, heading, armNames }: Source, { values, parameters: own, prior }: TunedPlayer): string[] {
  const { strategy, horizon, assumedHorizon } = job;
  const parameters = Object.keys(own).length > 0 ? own : null;
  // A formula is given as it was written.
  const keys = Object.entries(values).map(([key, value]) => [
    key,
    typeof value === "object" ? heading.written[key] : value,
  ]);
  const file = moduleOf(job) && String(heading.written.file).replaceAll("\\", "/");
  const options = {
    ...(file
      ? { strategy: new Code("strategy"), parameters, horizon: horizonTold(job) }
      : { strategy: { type: strategy.type, ...Object.fromEntries(keys), parameters, assumedHorizon }, prior, horizon }),
    arms: armNames ? new Code("arms.length") : job.arms,
  };
  return [
    'import { createPlayer } from "manyarms";',
    ...(file ? [`import strategy from ${literal(/^\.*\//.test(file) ? file : `./${file}`)};`] : []),
    "",
    ...(armNames ? [`const arms = ${literal(armNames)};`] : []),
    `const player = createPlayer(${literal(options)});`,
    "",
    "// This player makes one trial at a time. For each trial:",
    `//   const arm = ${armNames ? "arms[player.choose()]" : "player.choose()"};`,
    "//   player.observe(succeeded);",
  ];
}
