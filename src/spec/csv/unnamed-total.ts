// A first or last line that may be a total under a name that we do not know. It is asked about, never dropped unasked.
import { fsum } from "d3-array";
import { quoted } from "../wording";
import type { Complain } from "./complaints";
import type { DataLines } from "./data-lines";
import type { ArmTally } from "./tallies";

export function unnamedTotalAmong(arms: ArmTally[], { cells }: DataLines): ArmTally | undefined {
  if (arms.length < 3) return;
  const rates = cells.successes || cells.failures ? undefined : (cells.rate ?? cells.failureRate);
  return [arms.at(-1)!, arms[0]].find((arm) => {
    const others = arms.filter((other) => other !== arm);
    if (others.some(({ successes, trials }) => successes === arm.successes && trials === arm.trials)) return false;
    const isSum = (key: "successes" | "trials"): boolean =>
      Math.abs(fsum(others, (other) => other[key]) - arm[key]) < 1e-6;
    if (arm.trials > 0) return isSum("trials") && (rates ? !!cells.trials : isSum("successes"));
    const { value, rounding } = rates![arm.place];
    const mean = fsum(others, ({ place }) => rates![place].value) / others.length;
    // Near 1, the digits that tell rates apart are those of what is left.
    const thirdDigit = 0.5 * 10 ** (Math.floor(Math.log10(Math.min(value, 1 - value))) - 2);
    const hasThreeDigits = value > 199 * rounding;
    return hasThreeDigits && Math.abs(mean - value) <= Math.max(rounding, thirdDigit) * (1 + 1e-9);
  });
}

/** Where there are other summaries, `"totals": false` would make arms of those too. */
export function askWhetherTotal(arm: ArmTally, hasOtherSummaries: boolean, complain: Complain): undefined {
  const what = `${arm.name ? quoted(arm.name) : "this line"} holds the ${arm.trials > 0 ? "sum" : "mean"} of the others.`;
  const keep = hasOtherSummaries ? "move it between them" : 'write "totals": false';
  const remedies = [
    { meaning: "Leave it out as a summary", keys: { totals: true } },
    ...(hasOtherSummaries ? [] : [{ meaning: "Keep it as an arm", keys: { totals: false } }]),
  ];
  const message = `${what} If it is a summary, write "totals": true to leave it out. If it is an arm, ${keep}.`;
  return complain(arm.line, message, { remedies, unfinished: true });
}
