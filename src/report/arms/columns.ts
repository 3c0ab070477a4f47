// What a table can show of an arm, in the experiment's measure.
import type { ArmAssessment } from "../../engine/arms/assessment";
import type { Interval } from "../../figures/figure";
import type { ArmsReport } from "../../run/arms";
import type { Measure } from "../../spec/experiment";
import { grouped } from "../../text/numbers";
import { capitalised } from "../lists";
import { formatPercent, formatPlaces, formatRates } from "../numbers";
import type { Column } from "../tables/columns";

export type ArmColumn = Column<ArmAssessment>;

/** An arm's figures as rates of the outcome that is measured. */
export function ratesOf(arm: ArmAssessment, measure: Measure): { estimate: number; interval: Interval; raw: number } {
  const { estimate, interval, successes, trials } = arm;
  if (measure === "successes") return { estimate, interval, raw: successes / trials };
  return { estimate: 1 - estimate, interval: [1 - interval[1], 1 - interval[0]], raw: (trials - successes) / trials };
}

export const rateName = (measure: Measure): string => (measure === "successes" ? "success rate" : "failure rate");

/** All rates get the decimal places that tell the first two arms apart. */
function placesIn({ arms, measure }: ArmsReport): number {
  const [first] = formatRates(
    arms.slice(0, 2).map(({ estimate }) => 1 - estimate),
    measure,
  );
  return /\.(\d+)$/.exec(first)?.[1].length ?? 14;
}

const formatCount = (count: number): string => grouped(Number(count.toFixed(2)));

export function armColumns(report: ArmsReport): ArmColumn[] {
  const { measure, batch } = report;
  const places = placesIn(report);
  const formatRate = (rate: number): string => formatPlaces(rate, places);
  const number = (
    [key, title, help]: string[],
    value: (arm: ArmAssessment) => number,
    format: (value: number) => string,
  ): ArmColumn => ({ key, title, help, kind: "number", scope: "row", value, text: (arm) => format(value(arm)) });
  const name = ({ arm }: ArmAssessment): string => arm;
  const intervalOf = (arm: ArmAssessment): Interval => ratesOf(arm, measure).interval;
  const next = number(["next", "Next", "Its trials in the next batch"], (arm) => arm.next!, grouped);
  return [
    {
      key: "arm",
      title: "Arm",
      help: "Its name, or else its line's number",
      kind: "name",
      scope: "row",
      names: true,
      value: name,
      text: name,
    },
    number(
      ["estimate", "Estimate", `Its ${rateName(measure)}, allowing for what the other arms show`],
      (arm) => ratesOf(arm, measure).estimate,
      formatRate,
    ),
    {
      ...number(
        ["interval", "95% interval", `Where its ${rateName(measure)} lies`],
        (arm) => intervalOf(arm)[0],
        formatRate,
      ),
      text: (arm) => intervalOf(arm).map(formatRate).join("–"),
    },
    {
      ...number(
        ["chanceBest", "Chance best", "The chance that it is the best of these arms"],
        (arm) => arm.chanceBest,
        formatPercent,
      ),
      unit: "share",
      text: (arm) => formatChance(arm.chanceBest, report),
    },
    ...(batch === undefined ? [] : [next]),
    number(
      ["expectedLoss", "Expected loss", "How much worse its rate is expected to be than the best arm's"],
      (arm) => arm.expectedLoss,
      (loss) => formatPlaces(loss, places + 1),
    ),
    number(
      [measure, capitalised(measure), `Its ${measure} so far`],
      ({ successes, trials }) => (measure === "successes" ? successes : trials - successes),
      formatCount,
    ),
    number(["trials", "Trials", "Its trials so far"], (arm) => arm.trials, formatCount),
    number(["raw", "Raw rate", `Its ${measure} over its trials`], (arm) => ratesOf(arm, measure).raw, formatRate),
  ];
}

/** Among rivals no arm is surely the best, or surely not, however the figure was rounded. */
export function formatChance(chance: number, { arms }: ArmsReport): string {
  return formatPercent(arms.length > 1 ? Math.min(1 - 1e-9, Math.max(1e-9, chance)) : chance);
}
