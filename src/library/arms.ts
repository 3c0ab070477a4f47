import { assess, type ArmAssessment } from "../engine/arms/assessment";
import { batchAdvice, isBatch } from "../report/arms/batch";
import { armsSourceOf, type ArmsSource } from "../run/arms";
import { limits, pastLimit } from "../spec/limits";
import { quoted } from "../spec/wording";
import { anyStrategy, type PriorSpec } from "./question";
import { readOrThrow, type SpecOptions } from "./specs";

/** An arm's record. Without a name, it is called by its place in the list, from 1. */
export interface ArmCounts {
  arm?: string;
  successes: number;
  trials: number;
}

export interface AssessOptions extends SpecOptions {
  /** The size of the next batch. With it, each arm has its `next`. */
  next?: number;
}

type DataPrior = Extract<PriorSpec, { type: "data" }>;
type Counted = Pick<ArmsSource, "data" | "armNames">;

/** What `manyarms arms --format json` prints. It computes on the caller's thread. */
export function assessArms(
  arms: readonly ArmCounts[] | DataPrior,
  { next, directory, ...unknown }: AssessOptions = {},
): { arms: ArmAssessment[] } {
  const [stray] = Object.keys(unknown);
  if (stray) throw new TypeError(`${quoted(stray)} is not an option here. The options are \`next\` and \`directory\`.`);
  if (next !== undefined && !isBatch(next)) throw new RangeError(`\`next\` is ${next}. ${batchAdvice}`);
  const { data, armNames } = Array.isArray(arms) ? fromRecords(arms) : fromPrior(arms as DataPrior, directory);
  return { arms: assess(data, armNames, next).arms };
}

function fromPrior(prior: DataPrior, directory: string | undefined): Counted {
  if (prior?.type !== "data") throw new TypeError("Give a list of { arm, successes, trials }, or a `data` prior.");
  // Counts to which no prior can be fitted still have a report.
  const experiment = { prior: { fit: "empirical", ...prior }, horizon: 1, strategies: [anyStrategy] };
  const source = armsSourceOf(readOrThrow({ experiments: [experiment] }, { directory }).experiments[0]);
  if (!source) throw new RangeError(`${quoted(prior.file)} has rates alone. Name its \`trials\` in \`columns\`.`);
  return source;
}

function fromRecords(records: readonly ArmCounts[]): Counted {
  if (records.length === 0) throw new RangeError("The list has no arms.");
  if (records.length > limits.dataArms.most) throw new RangeError(pastLimit(limits.dataArms, "The list"));
  const names = new Set<string>();
  for (const [place, record] of records.entries()) {
    const { arm = `${place + 1}`, successes, trials } = record ?? {};
    if (typeof arm !== "string") throw new TypeError(`Record ${place + 1}: \`arm\` must be a string.`);
    const refusal = (message: string): Error => new RangeError(`Arm ${quoted(arm)}: ${message}`);
    if (names.has(arm)) throw refusal("it is listed twice. Add up its counts.");
    if (!(Number.isFinite(trials) && trials >= 1 && trials <= 1e15))
      throw refusal(`\`trials\` must be a number from 1 to 1e15, not ${JSON.stringify(trials)}.`);
    if (!(Number.isFinite(successes) && successes >= 0 && successes <= trials))
      throw refusal(`\`successes\` must be a number from 0 to its ${trials} trials, not ${JSON.stringify(successes)}.`);
    names.add(arm);
  }
  const [rates, trials] = [records.map((each) => each.successes / each.trials), records.map((each) => each.trials)];
  return { data: { type: "data", fit: "mixture", rates, trials }, armNames: [...names] };
}
