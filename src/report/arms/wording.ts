// The report on arms in words. All of it is plain text.
import { greatest, sum } from "d3-array";
import type { ArmAssessment } from "../../engine/arms/assessment";
import type { ArmsReport } from "../../run/arms";
import { counted, grouped } from "../../text/numbers";
import { shorten } from "../escape";
import { capitalised, inWords } from "../lists";
import { armColumns, formatChance, rateName } from "./columns";

const nameOf = ({ arm }: ArmAssessment): string => shorten(arm, 60);

/** Names the leader, how sure that is, and what settling for it would cost. */
export function leaderSentence(report: ArmsReport): string {
  const { arms, measure } = report;
  const [leader] = arms;
  const [, estimate, interval] = armColumns(report).map((column) => column.text(leader));
  const rate = `an estimated ${rateName(measure)} of ${estimate} (${interval})`;
  if (arms.length === 1) return `${nameOf(leader)} is the only arm, with ${rate}.`;
  if (arms.every(({ successes }) => successes === 0))
    return "No arm has had a success, so none leads. Measure for longer.";

  const tied = arms.filter((arm) => arm.estimate === leader.estimate);
  const chance = `its chance of being the best of the ${counted(arms.length, "arm")} is ${formatChance(leader.chanceBest, report)}`;
  const rival = greatest(arms.slice(tied.length), (arm) => arm.chanceBest);
  const against =
    rival && rival.chanceBest >= Math.min(0.01, leader.chanceBest)
      ? `, against ${formatChance(rival.chanceBest, report)} for ${nameOf(rival)}`
      : "";
  const cost = `is expected to cost ${costOf(leader, report)}`;
  return tied.length > 1
    ? `${inWords(tied.map(nameOf))} share the lead, with ${rate}. For each, ${chance}${against}. Settling for one ${cost}.`
    : `${nameOf(leader)} leads, with ${rate}. ${capitalised(chance)}${against}. Settling for it ${cost}.`;
}

/** In as many trials as make it a count that can be pictured. */
function costOf({ expectedLoss }: ArmAssessment, { measure }: ArmsReport): string {
  const [one, many] = measure === "successes" ? ["success", "successes"] : ["extra failure", "extra failures"];
  if (expectedLoss < 1e-6) return `less than 1 ${one} in 1,000,000 trials`;
  const trials = 10 ** Math.max(2, Math.ceil(-Math.log10(expectedLoss)));
  const count = Number((expectedLoss * trials).toPrecision(2));
  return `${count} ${count === 1 ? one : many} in ${counted(trials, "trial")}`;
}

/** Who gets the next batch, and if the leader gets little of it, why. It is empty if the batch has no size. */
export function batchSentence(report: ArmsReport): string {
  const { arms, batch } = report;
  if (batch === undefined) return "";
  const given = arms.filter(({ next }) => next).sort((one, other) => other.next! - one.next!);
  if (given.length === 1 && given[0] === arms[0]) {
    const doubt =
      arms[0].chanceBest < 0.95
        ? " Another arm may still be better, but trying it now would cost more than it teaches. Look again after this batch."
        : " No other arm is likely enough to be better to repay a trial yet.";
    const why = arms.length > 1 ? doubt : "";
    return `Give ${batch > 1 ? `all the next ${counted(batch, "trial")}` : "the next trial"} to ${nameOf(given[0])}.${why}`;
  }
  const named = given.slice(0, given.length > 3 ? 2 : 3);
  const rest = given.slice(named.length);
  const shares = [
    ...named.map((arm) => `${grouped(arm.next!)} to ${nameOf(arm)}`),
    ...(rest.length > 0 ? [`${grouped(sum(rest, ({ next }) => next))} to ${counted(rest.length, "other arm")}`] : []),
  ];
  const split = `Of the next ${counted(batch, "trial")}, give ${inWords(shares)}.`;
  const others = given.filter(({ estimate }) => estimate < arms[0].estimate);
  if (sum(others, ({ next }) => next) <= (2 * batch) / 3) return split;
  const few = `${split} ${nameOf(arms[0])} gets ${arms[0].next ? `only ${grouped(arms[0].next)}` : "none"}`;
  const widthOf = ({ interval: [low, high] }: ArmAssessment): number => high - low;
  if (others.every((arm) => widthOf(arm) < widthOf(arms[0]))) return `${few}, since its lead is too slight to rely on.`;
  const [who, which] = others.length > 1 ? ["arms that are", "one of them"] : ["an arm that is", "it"];
  const chance = formatChance(
    sum(others, ({ chanceBest }) => chanceBest),
    report,
  );
  return (
    `${few}, since more is to be learnt from ${who} ` +
    `less well known. The chance that ${which} is the best is ${chance}, and finding that out pays in later batches.`
  );
}

export function armsCaption({ arms, measure, isFitted }: ArmsReport): string {
  const how = isFitted
    ? "Estimates allow for the other arms, so a short record counts for little."
    : "No prior can be fitted to these counts, so each arm is judged alone, under a uniform prior.";
  const trials = counted(Math.round(sum(arms, (arm) => arm.trials)), "trial");
  return `${capitalised(rateName(measure))}s of ${counted(arms.length, "arm")}, from ${trials}. ${how}`;
}
