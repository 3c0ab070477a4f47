/** The least whole number in [from, to] that passes a test which stays passed, or to + 1. Quickest near `from`. */
export function firstWhere(from: number, to: number, passes: (x: number) => boolean): number {
  let low = from;
  let high = from;
  for (let stride = 1; high <= to && !passes(high); stride *= 2) {
    low = high + 1;
    high += stride;
  }
  high = Math.min(high, to + 1);
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Where an increasing function reaches a level: to the last bit, or to a share of the distance from `start`. */
export function solveIncreasing(
  f: (x: number) => number,
  level: number,
  start: number,
  end: number,
  share = 0,
): number {
  let low = start,
    high = end;
  for (let middle = (low + high) / 2; middle > low && middle < high; middle = (low + high) / 2) {
    if (high - low < share * (low - start)) break;
    if (f(middle) < level) low = middle;
    else high = middle;
  }
  return high;
}

/** Where a function with one peak between `near` and `far` has it, to within `tolerance`. */
export function peakOf(f: (x: number) => number, near: number, far: number, tolerance: number): number {
  const golden = (3 - Math.sqrt(5)) / 2;
  let best = near + golden * (far - near);
  let height = f(best);
  while (Math.abs(far - near) > tolerance) {
    const probe = best + golden * (far - best);
    const value = f(probe);
    if (value > height) [near, best, height] = [best, probe, value];
    else [near, far] = [probe, near];
  }
  return best;
}
