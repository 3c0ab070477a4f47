import type { PrintedFigure } from "../spec/experiment";
import type { Figures, PrintedCheck } from "./rows";

const standardErrors = 3.5;

/** A printed simulation is judged against the exact rate where there is one, as that adds no noise of ours. */
export function checkPrinted({ figure, value, rounding, replicates }: PrintedFigure, figures: Figures): PrintedCheck {
  const { simulated, exact, estimate, berryBound, parameters, details } = figures;
  const own = (record: object): unknown => new Map(Object.entries(record)).get(figure);
  const ours = own({ ...details, ...parameters, simulated: exact ?? simulated?.mean, estimate, berryBound });
  const deviation =
    figure === "simulated" ? simulated?.standardDeviation : (own(simulated?.detailDeviations ?? {}) ?? 0);
  // The slack is for a figure that lies exactly half-way between two printed ones.
  let tolerance = rounding * (1 + 1e-9);
  if (typeof ours !== "number" || typeof deviation !== "number")
    return { figure, printed: value, ours: null, tolerance, agrees: null };

  if (simulated && deviation > 0) {
    const theirs = replicates > 0 ? 1 / replicates : 0;
    const mine = figure === "simulated" && exact !== null ? 0 : 1 / simulated.replicates;
    tolerance += standardErrors * deviation * Math.sqrt(theirs + mine);
  }
  return { figure, printed: value, ours, tolerance, agrees: Math.abs(value - ours) <= tolerance };
}
