import { grouped } from "../../text/numbers";

const largestBatch = 1e10;

export const batchAdvice = `Give a whole number of trials from 1 to ${grouped(largestBatch)}.`;

export const isBatch = (trials: number): boolean => Number.isInteger(trials) && trials >= 1 && trials <= largestBatch;

/** The size of a batch as a person types it: 20000, 20,000 or 2e4. */
export function batchIn(text: string): number | undefined {
  const trials = /^\s*(\d{1,3}(,\d{3})+|\d+|\d+(\.\d+)?e\d+)\s*$/i.test(text) ? Number(text.replaceAll(",", "")) : NaN;
  return isBatch(trials) ? trials : undefined;
}
