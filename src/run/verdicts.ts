import type { PrintedFigure } from "../spec/experiment";
import type { Figures, Verdict } from "./rows";

const standardErrors = 3.5;

/** A printed simulation is judged against the exact rate where there is one, as that adds no noise of ours. */
export function verdictOn({ figure, value, rounding, replicates }: PrintedFigure, figures: Figures): Verdict {
  const { simulated, exact, estimate, berryBound, parameters, details } = figures;
  const ours = new Map(
    Object.entries({ ...details, ...parameters, simulated: exact ?? simulated?.mean, estimate, berryBound }),
  ).get(figure);
  // The slack is for a figure that lies exactly half-way between two printed ones.
  let tolerance = rounding * (1 + 1e-9);
  if (typeof ours !== "number") return { figure, printed: value, ours: null, tolerance, agrees: null };

  const noise = figure === "simulated" ? simulated?.standardDeviation : 0;
  if (typeof noise !== "number") return { figure, printed: value, ours: null, tolerance, agrees: null };
  if (noise > 0)
    tolerance += standardErrors * noise * Math.sqrt(1 / replicates + (exact === null ? 1 / simulated!.replicates : 0));
  return { figure, printed: value, ours, tolerance, agrees: Math.abs(value - ours) <= tolerance };
}
