// Where a density's formula may jump or peak, found from the formula's own parts.
import { constantParts, evaluate, type Expression } from "../expression";
import { peakOf, solveIncreasing } from "../numerics/search";

const gridSize = 1024;
const mostFeatures = 4000;
const mostPeaks = 64;

const jumpingAtEquality = ["<", "<=", ">", ">=", "==", "!=", "min", "max"];

export function featuresOf(pdf: Expression): number[] {
  const jumps = new Set<number>();
  // A peak is likely at one of the formula's own numbers, or where a difference such as 100 * p - 91.3 is 0.
  const peaks = new Set(constantParts(pdf).flatMap((x) => [x, 1 - x].filter((p) => p > 0 && p < 1)));
  const grid = Array.from({ length: gridSize + 1 }, (_, i) => Math.min(1 - 1e-12, Math.max(1e-12, i / gridSize)));

  // Operands go first, so that what they find, such as the middle of abs(p - c) < width, is looked at again.
  function search(part: Expression): void {
    if (typeof part === "number" || "variable" in part) return;
    part.operands.forEach(search);
    if (jumps.size + peaks.size > mostFeatures) return;
    const { operation, operands } = part;
    const at = (operand: Expression, p: number): number => evaluate(operand, { p });
    const points = (): number[] => [...grid, ...jumps, ...peaks].sort((x, y) => x - y);
    const add = (to: Set<number>, found: number[]): void => found.forEach((p) => to.add(p));
    const gap = (p: number): number => at(operands[0], p) - at(operands[1], p);
    if (jumpingAtEquality.includes(operation)) add(jumps, zerosOf(gap, points()));
    else if (operation === "-" || operation === "+") add(peaks, zerosOf((p) => at(part, p), points())); // prettier-ignore
    else if (operation === "floor" || operation === "ceil") add(jumps, changesOf((p) => at(part, p), points())); // prettier-ignore
  }
  search(pdf);
  const around = (p: number): number[] => [p, ...[1e-3, 1e-5, 1e-7].flatMap((step) => [p - step, p + step])];
  // Two edges a rounding apart would make a panel that stands right on a pole.
  const tidy = (found: Set<number>): number[] => [...new Set(Array.from(found, (p) => Number(p.toPrecision(15))))];
  return [...tidy(jumps), ...tidy(peaks).slice(0, mostPeaks).flatMap(around)];
}

/** Where a function changes its sign, even if it changes back before the next of the points. */
function zerosOf(f: (p: number) => number, points: number[]): number[] {
  const sizes = points.map((p) => Math.abs(f(p)));
  const turns = points.flatMap((p, i) => {
    if (!(sizes[i] < sizes[i - 1] && sizes[i] <= sizes[i + 1])) return [];
    const side = Math.sign(f(p));
    return peakOf((x) => -side * f(x), points[i - 1], points[i + 1], 1e-13);
  });
  const sorted = [...points, ...turns].sort((x, y) => x - y);
  return changesOf((p) => Number(f(p) > 0), sorted).concat(changesOf((p) => Number(f(p) < 0), sorted));
}

/** Between each two of the points at which a step function differs, a place where it steps. */
function changesOf(step: (p: number) => number, points: number[]): number[] {
  const values = points.map(step);
  return points.flatMap((p, i) =>
    i > 0 && !Object.is(values[i], values[i - 1])
      ? solveIncreasing((x) => Number(step(x) !== values[i - 1]), 1, points[i - 1], p)
      : [],
  );
}
