// A row as code that plays its strategy on real arms. Users' text enters it only through `literal`.
import type { Job } from "../engine/game/job";
import { beliefsOf, horizonTold, longerHorizon, recordsIn } from "../engine/game/world";
import { plainBeta, plainPriorOf, type PlainPrior } from "../engine/priors/plain";
import { tuneOrThrow, type Tuning } from "../engine/rows/tuning";
import { rankingRuleOf } from "../engine/rules/catalogue";
import { toldPriorOf } from "../engine/strategies/ranking";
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

export function tunedPlayerOf(job: Job): TunedPlayer {
  const { values, parameters } = tuneOrThrow(job);
  const rule = rankingRuleOf(job.strategy.type);
  const reads = rule ? rule.readsPrior : "whole";
  const prior =
    reads === "beta"
      ? plainBeta(toldPriorOf(beliefsOf(job).prior).beta)
      : reads && plainPriorOf(job.assumedPrior ?? job.prior, longerHorizon(job));
  return { values, parameters, prior: prior ?? null };
}

/** What the snippets for the two players differ in. */
interface Usage {
  entry: string;
  before: string[];
  options: object;
  after: string[];
}

/** `manyarms/player` has the rules that rank arms. It names its arms, and has no use for a formula or a module. */
function namedUsage({ job, armNames }: Source): Usage {
  const count = typeof job.arms === "number" ? job.arms : undefined;
  const numbered = new Code(`Array.from({ length: ${count} }, (_, place) => \`arm \${place + 1}\`)`);
  const records = job.warmStart && job.prior.type === "data" ? recordsIn(job.prior) : undefined;
  return {
    entry: "manyarms/player",
    before: armNames ? [] : ["// Put the names of your own arms here."],
    options: {
      arms: armNames ?? (count ? numbered : ["first", "second", "third"]),
      records: records && Object.fromEntries(records.map((record, arm) => [armNames![arm], record])),
    },
    after: [
      "For each trial, with any number in flight:",
      "  const { id, arm } = player.start();",
      "  player.finish(id, succeeded);",
    ],
  };
}

function oneAtATimeUsage({ job, armNames }: Source): Usage {
  const shuffled = `const arms = ${literal(armNames)}\n  .map((name) => ({ name, luck: Math.random() }))\n  .sort((one, other) => one.luck - other.luck)\n  .map(({ name }) => name);`;
  return {
    entry: "manyarms",
    before: armNames
      ? ["// The player takes arms in order, so they are shuffled, as in the simulation.", shuffled]
      : [],
    options: { arms: armNames ? new Code("arms.length") : job.arms },
    after: [
      "This player makes one trial at a time. For each trial:",
      `  const arm = ${armNames ? "arms[player.choose()]" : "player.choose()"};`,
      "  player.observe(succeeded);",
    ],
  };
}

type Source = Pick<Case, "job" | "heading" | "armNames">;

export function snippetOf(source: Source, { values, parameters: own, prior }: TunedPlayer): string {
  const { job, heading } = source;
  const isNamed = rankingRuleOf(job.strategy.type) !== undefined;
  const { entry, before, options, after } = (isNamed ? namedUsage : oneAtATimeUsage)(source);
  const file = moduleOf(job) && String(heading.written.file).replaceAll("\\", "/");
  const parameters = Object.keys(own).length > 0 ? own : null;
  // A formula is given as it was written.
  const keys = Object.entries(values).map(([key, value]) => [
    key,
    typeof value === "object" ? heading.written[key] : value,
  ]);
  // Only a strategy of the main entry can be told another horizon than the one that is played.
  const [horizon, assumedHorizon] = isNamed || file ? [horizonTold(job)] : [job.horizon, job.assumedHorizon];
  const strategy = file
    ? { strategy: new Code("strategy"), parameters }
    : { strategy: { type: job.strategy.type, ...Object.fromEntries(keys), parameters, assumedHorizon } };
  return [
    `import { createPlayer } from "${entry}";`,
    ...(file ? [`import strategy from ${literal(/^\.*\//.test(file) ? file : `./${file}`)};`] : []),
    "",
    ...before,
    `const player = createPlayer(${literal({ ...strategy, prior, horizon: horizon < Infinity ? horizon : null, ...options })});`,
    "",
    ...after.map((line) => `// ${line}`),
    "",
  ].join("\n");
}
