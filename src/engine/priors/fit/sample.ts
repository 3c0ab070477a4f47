// A data file's arms, in the form that a fit works on.
import { maxShape } from "../../limits";
import { clamp } from "../../numerics/rounding";
import type { DataDescription } from "../description";
import type { BetaShapes } from "../distribution";
import { likelihoodOfCounts, likelihoodOfRates, type Likelihood } from "./likelihood";
import { merged } from "./merging";
import { meanRateOf, recordsOf, type ArmRecord } from "./records";

export interface Sample {
  records: ArmRecord[];
  likelihood: Likelihood;
  /** The greatest a + b that a beta may have. */
  largestSize: number;
  /** Set if the records are merged ones: the sample that they stand for. */
  unmerged?: Sample;
}

export function sampleOf({ rates, trials }: DataDescription): Sample {
  const all = recordsOf(rates, trials ?? rates.map(() => 1));
  const mean = meanRateOf(all);
  // A beta of a very rare outcome needs a larger a + b to be as narrow.
  const largestSize = clamp(1000 / Math.min(mean, 1 - mean), maxShape, 1e9);
  const sampleWith = (records: ArmRecord[]): Sample => ({
    records,
    likelihood: (trials ? likelihoodOfCounts : likelihoodOfRates)(records),
    largestSize,
  });
  const fewer = merged(all);
  return fewer === all ? sampleWith(all) : { ...sampleWith(fewer), unmerged: sampleWith(all) };
}

/** The same records, each standing for another number of arms. */
export function withArms(sample: Sample, arms: number[]): Sample {
  return { ...sample, records: sample.records.map((record, i) => ({ ...record, arms: arms[i] })) };
}

export function logLikelihoodOf({ records, likelihood }: Sample, shapes: BetaShapes): number {
  return likelihood(shapes).logs.reduce((sum, log, i) => sum + records[i].arms * log, 0);
}
