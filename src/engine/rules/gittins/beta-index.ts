// One table serves every beta posterior, as the index lies a smoothly changing number of deviations below the mean.
import { RecordChain } from "./chain";
import { solveIndex } from "./solve";

/** The table has every power of 2 from 2⁻¹⁶ to 2⁴⁷ for each shape. */
const leastPower = -16;
const powers = 64;
/** By the powers of a and b, then by that of the trials. Each is worked out when first asked for. */
const columns = new Array<number[] | undefined>(powers * powers).fill(undefined);

/** Of the logit of the failure chance, roughly. */
export const logitDeviation = (a: number, b: number): number => Math.sqrt(1 / (a + 0.5) + 1 / (b + 0.5));

/** The logit of the Gittins index of an arm whose success chance follows beta(a, b). Nothing need be whole. */
export function betaIndexLogit(a: number, b: number, trials: number): number {
  const x = Math.log2(a) - leastPower;
  const y = Math.log2(b) - leastPower;
  const z = Math.log2(trials);
  const i = Math.floor(x);
  const j = Math.floor(y);
  const low = between(depthAt(i, j, z), depthAt(i, j + 1, z), y - j);
  const high = between(depthAt(i + 1, j, z), depthAt(i + 1, j + 1, z), y - j);
  return (y - x) * Math.LN2 - between(low, high, x - i) * logitDeviation(a, b);
}

const between = (from: number, to: number, share: number): number => from + share * (to - from);

function depthAt(i: number, j: number, power: number): number {
  const k = Math.floor(power);
  const depths = (columns[i * powers + j] ??= [0]);
  if (depths.length < k + 2) extend(depths, 2 ** (i + leastPower), 2 ** (j + leastPower), k + 2);
  return between(depths[k], depths[k + 1], power - k);
}

function extend(depths: number[], a: number, b: number, length: number): void {
  const start = new RecordChain((successes, failures) => (b + failures) / (a + b + successes + failures)).at(0, 0);
  const deviation = logitDeviation(a, b);
  while (depths.length < length) {
    const lastIndex = b / (b + a * Math.exp(depths[depths.length - 1] * deviation));
    const index = solveIndex(start, 2 ** depths.length, lastIndex);
    depths.push(Math.log((b * (1 - index)) / (a * index)) / deviation);
  }
}
