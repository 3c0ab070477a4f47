import { figureCalled } from "../figures/catalogue";
import { type FigureSource, rateOf } from "../figures/quantity";
import type { PrintedFigure } from "../spec/experiment";
import type { PrintedCheck } from "./rows";

const standardErrors = 3.5;
/** Exact rates are good to this, and the other figures to this share of themselves. No more digits can be checked. */
const ourAccuracy = 1e-9;

/** A printed simulation is judged against the exact rate where there is one, as that adds no noise of ours. */
export function checkPrinted({ figure, value, rounding, replicates }: PrintedFigure, row: FigureSource): PrintedCheck {
  const { simulated, exact } = row;
  const claim = { figure, printed: value, rounding };
  const ours = ourValue(figure, row);
  const scatter = Object.hasOwn(row.parameters, figure) ? undefined : figureCalled(figure)?.scatter;
  const deviation = scatter ? scatter(row) : 0;
  // The slack is for a figure that lies exactly half-way between two printed ones.
  let tolerance = rounding * (1 + 1e-9);
  if (typeof ours !== "number" || typeof deviation !== "number")
    return { ...claim, ours: null, tolerance, agrees: null };

  tolerance = Math.max(tolerance, ourAccuracy * Math.max(1, Math.abs(ours)));
  const theirs = replicates > 0 ? 1 / replicates : 0;
  const mine = !simulated || (figure === "simulated" && exact !== null) ? 0 : 1 / simulated.replicates;
  tolerance += standardErrors * deviation * Math.sqrt(theirs + mine);
  return { ...claim, ours, tolerance, agrees: Math.abs(value - ours) <= tolerance };
}

function ourValue(name: string, row: FigureSource): number | string | null | undefined {
  if (name === "simulated") return rateOf(row);
  // A parameter may have any name, "constructor" too.
  return Object.hasOwn(row.parameters, name) ? row.parameters[name] : figureCalled(name)?.read(row, "failures");
}
