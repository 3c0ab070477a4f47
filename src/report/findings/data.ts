import type { DetailKey } from "../../figures/details";
import { inMeasure } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import type { Measure } from "../../spec/experiment";
import { counted } from "../../text/numbers";
import { groupsOf, inWords } from "../lists";
import { quantityNames } from "../notation";
import { formatNumber, formatPercent, formatRate } from "../numbers";

type Details = Partial<Record<DetailKey, number | null>>;

/** For each prior that comes from a data file, what was read and what was fitted to it. */
export function whatWasRead(rows: Row[], measure: Measure): { text: string; row: Row }[] {
  const read = rows.filter(({ details }: { details: Details }) => details.dataLines);
  return groupsOf(read, (row) => row.prior).map(([row]) => ({
    text: `${row.prior}: read ${contents(row.details, measure)}. ${fit(row.details)}.`,
    row,
  }));
}

function contents(details: Details, measure: Measure): string {
  const { dataLines, dataArms = dataLines, dataSuccesses, dataTrials, dataFailureRate } = details;
  const arms = counted(dataArms!, "arm");
  const rateOf = (failureRate: number): string =>
    `${quantityNames[measure]} of ${formatRate(inMeasure(failureRate, measure))}`;
  if (!dataTrials) return `${arms}, with a mean ${rateOf(dataFailureRate!)}`;
  const successes = dataSuccesses === 1 ? "1 success" : `${formatNumber(dataSuccesses ?? 0)} successes`;
  const failureRate = (dataTrials - (dataSuccesses ?? 0)) / dataTrials;
  return `${arms}, with ${successes} in ${counted(dataTrials, "trial")}, a ${rateOf(failureRate)}`;
}

function fit(details: Details): string {
  // Commas between thousands would read as more arguments.
  const shape = (key: DetailKey): number => Number(details[key]!.toPrecision(4));
  const beta = (place: "" | 1 | 2 | 3): string => `beta(${shape(`fittedA${place}`)}, ${shape(`fittedB${place}`)})`;
  const parts = ([1, 2, 3] as const).flatMap((place) => {
    const weight = details[`fittedWeight${place}`];
    return weight ? `${formatPercent(weight)} ${beta(place)}` : [];
  });
  if (parts.length > 1) return `Fitted a mixture to their chances of success: ${inWords(parts)}`;
  return details.fittedA ? `Fitted ${beta("")} to their chances of success` : "Took the rates as they stand";
}
