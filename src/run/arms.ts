// From an experiment to the report on its arms.
import { assess, type Assessment, type CountedArms } from "../engine/arms/assessment";
import type { Experiment, Measure } from "../spec/experiment";

/** The arms that an experiment's `data` prior counted, with what the experiment says of them. */
export interface ArmsSource {
  /** The experiment's name. */
  name: string;
  measure: Measure;
  data: CountedArms;
  armNames: string[];
  /** The experiment's `batch`, if it has just one. */
  batch?: number;
  /** How the file was read. Plain text. */
  notes: string[];
}

export interface ArmsReport extends Assessment, Pick<ArmsSource, "name" | "measure" | "batch" | "notes"> {}

/** Of the experiment's first `data` prior with counts. */
export function armsSourceOf({ name, measure, cases }: Experiment): ArmsSource | undefined {
  const counted = cases.filter(({ job: { prior } }) => prior.type === "data" && prior.trials);
  if (counted.length === 0) return undefined;
  const [{ job, heading, armNames, notes }] = counted;
  const isOnly = counted.every((other) => other.armNames === armNames);
  const hasBatch = (job.batch ?? 1) > 1 && counted.every((other) => other.job.batch === job.batch);
  return {
    name,
    measure,
    data: job.prior as CountedArms,
    armNames: armNames!,
    batch: hasBatch ? job.batch : undefined,
    notes: isOnly ? notes : [`These are the arms of ${heading.prior}, the first of the experiment's priors.`, ...notes],
  };
}

/** Unless it is handed the assessment, this computes it on the caller's thread. */
export function armsReportOf(
  { name, measure, data, armNames, notes }: ArmsSource,
  batch: number | undefined,
  assessment = assess(data, armNames, batch),
): ArmsReport {
  return { name, measure, batch, notes, ...assessment };
}
