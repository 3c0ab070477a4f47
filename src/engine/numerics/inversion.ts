import { Complex } from "./complex";

/** The terms that wrap around the circle are damped by e^−32. */
const damping = 32;
/** The partial sums that Euler's method averages, less one. */
const order = 24;
/** The chances of 0 to `order` heads in as many tosses. */
const binomialWeights = [2 ** -order];
for (let i = 0; i < order; i++) binomialWeights.push((binomialWeights[i] * (order - i)) / (i + 1));

/** The real part of every s at which `coefficientOf` asks for a value. */
export const decayFor = (n: number): number => damping / (4 * Math.max(1, n));

/**
 * The coefficient of z^n in a real power series, given its value at z = e^−s, good to about 1e-12 of its neighbours.
 * This is the lattice inversion of Abate, Choudhury and Whitt: a sum over 4n points of a circle just inside |z| = 1.
 * Taken in pairs its terms alternate, so if the coefficients are smooth near n, Euler's method needs only the first few
 * dozen. If they are not, the pairs are doubled until the result moves by less than `tolerance`, or up to `mostPairs`.
 */
export function coefficientOf(
  valueAt: (s: Complex) => Complex,
  n: number,
  tolerance = Infinity,
  mostPairs = 0,
): number {
  const points = 4 * Math.max(1, n);
  const term = (j: number): number => {
    const s = new Complex(damping / points, (2 * Math.PI * j) / points);
    const { re, im } = valueAt(s);
    // Times e^(sn), which turns by a quarter from each point to the next.
    return (Math.exp(s.re * n) * [re, -im, -re, im][n > 0 ? j % 4 : 0]) / points;
  };

  const sums = [term(0)];
  let last = Infinity;
  for (let pairs = 16; ; pairs *= 2) {
    while (sums.length <= pairs + order) {
      const j = 2 * sums.length;
      const sum = sums[sums.length - 1] + 2 * term(j - 1);
      if (j === points / 2) return sum + term(j);
      sums.push(sum + 2 * term(j));
    }
    const mean = binomialWeights.reduce((total, weight, i) => total + weight * sums[pairs + i], 0);
    if (pairs >= mostPairs || Math.abs(mean - last) < tolerance) return mean;
    last = mean;
  }
}
