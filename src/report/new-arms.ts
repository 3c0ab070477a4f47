// Is a new arm worth trying? Over a sweep of `newArms`, the number with which the best strategy does best.
import type { Row } from "../run/rows";
import { grouped } from "../text/numbers";
import { beats, leaderOf, type Contest } from "./contest";
import { distinct, groupsOf, inWords } from "./lists";
import { ranked, settingName } from "./rates";

/** With more settings than this, only the range of the best numbers is given. */
const mostNamed = 3;

const otherwise = (row: Row): string => settingName({ ...row, newArms: undefined });

/** Plain text. It is empty unless several numbers have rates. `rateOf` words a row's rate. */
export function newArmsSentence(contests: Contest[], rateOf: (row: Row) => string): string {
  const sweeps = groupsOf(contests.map(leaderOf), otherwise)
    .filter(({ length }) => length > 1)
    .map(ranked);
  const bestOf = (order: Row[]): number[] => order.filter((row) => !beats(order[0], row)).map((row) => row.newArms!);
  const named = (counts: number[]): string =>
    inWords(
      distinct(counts)
        .sort((one, other) => one - other)
        .map(grouped),
    );
  if (sweeps.length === 0) return "";
  if (sweeps.length > mostNamed)
    return `The numbers of new arms that do best in some setting are ${named(sweeps.map(([best]) => best.newArms!))}.`;
  const sentences = sweeps.map((order) => {
    const [best, counts] = [order[0], bestOf(order)];
    const none = order.find((row) => row.newArms === 0 && row !== best);
    const outcome = `${best.series} then has ${rateOf(best)}${none ? `, against ${rateOf(none)} with none` : ""}`;
    const where = sweeps.length > 1 ? ` for ${otherwise(best)}` : "";
    const close = counts.length > 1 ? `, though it is too close to call between ${named(counts)}` : "";
    return `The best number of new arms${where} is ${grouped(best.newArms!)}${close}: ${outcome}.`;
  });
  return sentences.join(" ");
}
