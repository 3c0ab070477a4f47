// "best" for the parameters of a threshold formula.
import type { Budget } from "../budget";
import type { Parameter, Sought } from "../game/job";
import type { Beliefs } from "../game/world";
import { leastOfSteps, roundings, type Probe } from "../numerics/step-search";
import { UndefinedNeed, type Need } from "../rules/one-arm/threshold";
import { thresholdFailures } from "./exact/threshold";

type Numbers = Record<string, number>;

/** Each one multiplies the work by about fifty. */
export const mostSought = 2;

export const soughtIn = (parameters: Record<string, Parameter>): [name: string, range: Sought][] =>
  Object.entries(parameters).filter((entry): entry is [string, Sought] => typeof entry[1] !== "number");

/** Where a search begins, plainest first: both signs, at every scale that a formula in n could need. */
function startingValues({ from = -Infinity, to = Infinity }: Sought, horizon: number): number[] {
  const sizes = [1, 2, 0.5, 5, 0.2];
  for (let power = 1; 10 ** power <= 100 * horizon ** 2; power++)
    sizes.push(Number(`1e${power}`), Number(`1e-${power}`));
  const even = to - from < Infinity ? [1, 2, 3, 4, 5, 6, 7].map((eighths) => from + ((to - from) * eighths) / 8) : [];
  const values = [...sizes, 0, ...sizes.map((size) => -size), from, to, ...even];
  return [...new Set(values.filter((value) => Number.isFinite(value) && value >= from && value <= to))];
}

/** Every combination of those. */
export function* startingParameters(given: Record<string, Parameter>, horizon: number): Generator<Numbers> {
  const [first] = soughtIn(given);
  if (!first) return yield given as Numbers;
  for (const x of startingValues(first[1], horizon)) yield* startingParameters({ ...given, [first[0]]: x }, horizon);
}

/** A rule, and its expected failures. They are Infinity where the formula is not a number. */
interface RuleProbe extends Probe {
  parameters: Numbers;
  /** The pulls that an arm needs by each of its first failures. */
  bars: number[];
}

/** The values with the least exact rate, or undefined if the formula is a number at none. */
export function bestParameters(
  needOf: (parameters: Numbers) => Need,
  given: Record<string, Parameter>,
  beliefs: Beliefs,
  budget: Budget,
): Numbers | undefined {
  const sought = soughtIn(given);
  const probeRule = ruleProber(needOf, beliefs, budget);
  let least = Infinity;

  /** Each value of one parameter is judged with the best values of those after it. */
  const search = (parameters: Numbers, index: number): RuleProbe => {
    const [name, range] = sought[index];
    const isLast = index === sought.length - 1;
    const best = leastOfSteps({
      grid: startingValues(range, beliefs.horizon),
      probe: (x) =>
        isLast
          ? probeRule({ ...parameters, [name]: x }, x)
          : { ...search({ ...parameters, [name]: x }, index + 1), x, settled: true },
      mostDip: isLast ? mostDip : (one, other) => Math.max(0.05, mostDip(one, other)),
      mostDepth: isLast ? 20 : 7,
      mostSplits: isLast ? 250 : 40,
      rival: least,
    });
    if (best.settled) least = Math.min(least, best.cost);
    return best;
  };

  const { parameters, cost } = search(given as Numbers, 0);
  if (cost === Infinity) return undefined;
  const isAsGood = (tried: Numbers): boolean => {
    const probe = probeRule(tried, 0);
    while (!probe.settled && probe.cost <= cost * (1 + 1e-4)) probe.refine();
    return probe.cost <= cost * (1 + 1e-4);
  };
  return sought.reduce(
    (found, [name, { from = -Infinity, to = Infinity }]) =>
      roundings(found[name])
        .filter((value) => value >= from && value <= to)
        .map((value) => ({ ...found, [name]: value }))
        .find(isAsGood)!,
    parameters,
  );
}

/** The failures by which two rules are compared. */
const mostCompared = 40;

/**
 * Near its least, a rate is about the cosh of the logarithm of the needs, so between two rules it dips by less than the
 * square of their distance. Needs are whole, and each of their steps can add to that.
 */
function mostDip(one: RuleProbe, other: RuleProbe): number {
  if (one.bars.length !== other.bars.length) return Infinity;
  let distance = 0,
    step = 0;
  one.bars.forEach((bar, i) => {
    if (bar === other.bars[i]) return;
    distance = Math.max(distance, Math.abs(Math.log(bar / other.bars[i])));
    step = Math.max(step, 1 / Math.min(bar, other.bars[i]));
  });
  return distance ** 2 / 2 + step / 8 + step ** 2;
}

/**
 * A poor rule can cost n² to work out, but shows itself in a short game. So a probe starts with a few trials, counts the
 * rest at the rate of the best arm there can be, and plays six times as many at each refinement.
 */
function ruleProber(
  needOf: (parameters: Numbers) => Need,
  { prior, horizon }: Beliefs,
  budget: Budget,
): (parameters: Numbers, x: number) => RuleProbe {
  const known = new Map<string, number>();
  const failuresIn = (trials: number, need: Need): number => {
    const needs: number[] = [];
    for (let f = 1; f <= trials && need(f) + f < trials; f++) needs.push(need(f));
    budget.spend(20_000 + 200 * (trials < horizon ? needs.length : horizon));
    // The whole formula must be a number, even where no arm gets to.
    if (trials === horizon) need(horizon);
    const rule = `${trials} ${needs}`;
    if (!known.has(rule)) known.set(rule, thresholdFailures(prior, trials, need, budget));
    return known.get(rule)!;
  };

  return (parameters, x) => {
    const need = needOf(parameters);
    let shortenings = Math.max(0, Math.floor(Math.log(horizon / 20) / Math.log(6)));
    const probe: RuleProbe = { x, parameters, cost: 0, settled: false, bars: [], refine };
    function refine(): void {
      const trials = Math.ceil(horizon / 6 ** shortenings--);
      try {
        const failures = failuresIn(trials, need) + (horizon - trials) * prior.distribution.bestArmRate;
        // Rates of 0, give or take rounding, tie.
        probe.cost = Math.max(1e-6, failures);
        probe.settled = trials === horizon;
        if (probe.bars.length > 0) return;
        probe.bars = Array.from({ length: Math.min(horizon, mostCompared) }, (_, i) =>
          Math.min(horizon, need(i + 1) + i + 1),
        );
      } catch (error) {
        if (!(error instanceof UndefinedNeed)) throw error;
        Object.assign(probe, { cost: Infinity, settled: true });
      }
    }
    refine();
    return probe;
  };
}
