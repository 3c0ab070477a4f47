// Carries the error of a simulated mean over to whatever is worked out from it.
import { extent, range } from "d3-array";
import type { FigureDefinition, Interval } from "./figure";

/** The standard errors that a normal 95% interval reaches each way. */
export const normalReach = 1.96;

/** A figure may turn within the interval, as a distance does at zero, so the ends alone would not do. */
const shares = range(17).map((step) => step / 16);

/** The values that a figure takes as the mean runs over its 95% interval. Null if it does not depend on the mean. */
export function errorBarFromMean(read: FigureDefinition["read"]): NonNullable<FigureDefinition["errorBar"]> {
  return (row, quantity) => {
    const value = row.simulated && read(row, quantity);
    if (value === null) return null;
    const moved = { ...row, simulated: { ...row.simulated! } };
    const [low, high] = moved.simulated.interval;
    const at = (share: number): number => {
      moved.simulated.mean = low + share * (high - low);
      return read(moved, quantity) ?? value;
    };
    return at(0) === value && at(1) === value ? null : (extent([value, ...shares.map(at)]) as Interval);
  };
}

/** For a detail that is the mean of a count over replicates: the normal 95% interval, which stops at zero. */
export function errorBarOfCount(key: string): NonNullable<FigureDefinition["errorBar"]> {
  return ({ details, simulated }) => {
    const [mean, deviation] = [details[key], simulated?.detailDeviations?.[key]];
    if (!mean || !deviation) return null;
    const reach = (normalReach * deviation) / Math.sqrt(simulated!.replicates);
    return [Math.max(0, mean - reach), mean + reach];
  };
}
