/** What Stirling's series adds to (x − ½) ln x − x + ½ ln 2π. Good to 1e-12 from x = 10, and to all digits from 100. */
export function stirlingRest(x: number): number {
  const y = 1 / (x * x);
  return (1 / 12 - y * (1 / 360 - y * (1 / 1260 - y / 1680))) / x;
}

/** ln B(a, b). It is for the players, as the library's ln Γ alone would be larger than all the rest of their entry. */
export function logBeta(a: number, b: number): number {
  // B(a, b) = B(a + 1, b)·(a + b)/a.
  let factor = 1;
  for (; a < 10; a++) factor *= (a + b) / a;
  for (; b < 10; b++) factor *= (a + b) / b;
  const powers = (a - 0.5) * Math.log1p(b / a) + (b - 0.5) * Math.log1p(a / b);
  const rest = stirlingRest(a) + stirlingRest(b) - stirlingRest(a + b);
  return Math.log(factor * Math.sqrt((2 * Math.PI) / (a + b))) - powers + rest;
}

/** ln Γ(x + count) − ln Γ(x) by Stirling's series, which needs both arguments to be large. */
export function stirlingRising(x: number, count: number): number {
  const end = x + count;
  return (x - 0.5) * Math.log1p(count / x) + count * (Math.log(end) - 1) + stirlingRest(end) - stirlingRest(x);
}

export const tabledCounts = 4096;

/** ln Γ(x + count) − ln Γ(x), for each count below `tabledCounts`. */
export function logRisings(x: number): Float64Array {
  const logs = new Float64Array(tabledCounts);
  for (let count = 1; count < tabledCounts; count++) logs[count] = logs[count - 1] + Math.log(x + (count - 1));
  return logs;
}

export const logFactorials = logRisings(1);
