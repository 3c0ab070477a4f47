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
