// What one line of a `data` prior's file says of its arm.
import { tidied } from "../sweep";
import type { NumberRole } from "./columns";
import type { WrittenNumber } from "./numbers";

export type LineCells = Partial<Record<NumberRole, WrittenNumber>>;

/** Room for the noise of binary arithmetic. */
const slack = 1e-12;

/**
 * A line's successes, or as text, why it has none. Without `trials`, that is its rate.
 * Counts say more than a rate, so they are used where a line has both; but all of its cells must agree.
 */
export function successesOf(cells: LineCells, trials: number | undefined): number | string {
  const { rate, failureRate, successes, failures } = cells;
  const claims = [rate, failureRate && { ...failureRate, value: tidied(1 - failureRate.value) }].filter(
    (claim) => !!claim,
  );
  if (trials === undefined) return disagreement(claims) ?? claims[0].value;
  if (!successes && !failures) return disagreement(claims) ?? countBehind(claims[0], trials);

  if (!Number.isInteger(trials)) return `its successes and failures add up to ${trials}, but trials must be whole.`;
  const count = successes?.value ?? (trials === failures!.value ? 0 : exactly(trials - failures!.value, trials));
  if (count < 0 || count > trials) {
    return `there are more ${count < 0 ? "failures" : "successes"} than the ${trials} trials.`;
  }
  if (successes && failures && exactly(count + failures.value, trials) !== trials) {
    return `${count} successes and ${failures.value} failures do not add up to ${trials} trials.`;
  }
  return disagreement([{ value: count / trials, rounding: 0 }, ...claims]) ?? count;
}

/** A sum of counts, without the noise that adding fractions leaves. */
export function exactly(count: number, scale = count): number {
  return Number.isInteger(count) ? count : tidied(count, scale);
}

/** The whole count that gives this rate as it was rounded, if there is one: 0.33 of 3 is 1. */
function countBehind({ value, rounding }: WrittenNumber, trials: number): number {
  const whole = Math.round(value * trials);
  return Math.abs(whole / trials - value) <= rounding + slack ? whole : exactly(value * trials, trials);
}

function disagreement([first, ...others]: WrittenNumber[]): string | undefined {
  const other = others.find(({ value, rounding }) => Math.abs(value - first.value) > rounding + first.rounding + slack);
  if (!other) return;
  return `its columns give success rates of both ${tidied(first.value)} and ${other.value}. Say which to use with \`columns\`.`;
}
