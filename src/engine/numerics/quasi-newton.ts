/** Returns the height at a point, and writes the slope there into `gradient`. */
export type Landscape = (point: number[], gradient: number[]) => number;

export interface Summit {
  point: number[];
  height: number;
  /** The estimate H of the inverse of minus the Hessian. */
  inverse: number[][];
}

const mostSteps = 300;
const longestStep = 2;

const dot = (x: number[], y: number[]): number => x.reduce((sum, value, i) => sum + value * y[i], 0);

/**
 * The top of the hill that `start` is on, by BFGS with backtracking. It stops once steps gain less than `enough`.
 * The `inverse` of a like hill's summit saves most of the steps.
 */
export function climb(landscape: Landscape, start: number[], enough: number, known?: Summit["inverse"]): Summit {
  let point = start;
  let gradient = start.map(() => 0);
  let height = landscape(point, gradient);
  const inverse = start.map((_, i) => start.map((_, j) => known?.[i][j] ?? Number(i === j)));
  for (let steps = 0, idle = 0; steps < mostSteps && idle < 2; steps++) {
    const direction = inverse.map((row) => dot(row, gradient));
    const slope = dot(direction, gradient);
    const nextGradient = start.map(() => 0);
    let next: number[], nextHeight: number;
    for (let length = Math.min(1, longestStep / Math.hypot(...direction)); ; length /= 3) {
      if (!(length * slope > enough / 100)) return { point, height, inverse };
      next = point.map((x, i) => x + length * direction[i]);
      nextHeight = landscape(next, nextGradient);
      if (nextHeight >= height + 1e-4 * length * slope) break;
    }
    const step = next.map((x, i) => x - point[i]);
    const bend = gradient.map((x, i) => x - nextGradient[i]);
    update(inverse, step, bend);
    idle = nextHeight - height < enough ? idle + 1 : 0;
    [point, gradient, height] = [next, nextGradient, nextHeight];
  }
  return { point, height, inverse };
}

/** H += (1 + yᵀHy/sᵀy)·ssᵀ/sᵀy − (Hysᵀ + syᵀH)/sᵀy, for a step s over which the gradient fell by y. */
function update(inverse: number[][], s: number[], y: number[]): void {
  const sy = dot(s, y);
  // Where the hill does not curve down, longer steps get past sooner.
  if (!(sy > 0)) return inverse.forEach((row) => row.forEach((_, j) => (row[j] *= 2)));
  const hy = inverse.map((row) => dot(row, y));
  const scale = 1 + dot(y, hy) / sy;
  inverse.forEach((row, i) =>
    row.forEach((_, j) => (row[j] += (scale * s[i] * s[j] - hy[i] * s[j] - s[i] * hy[j]) / sy)),
  );
}
