// The terms and the digits in which an experiment's rates are shown.
import type { FigureDefinition } from "../figures/figure";
import { inQuantity, type Quantity, rateOf } from "../figures/quantity";
import type { Measure } from "../spec/experiment";
import { beats, type Contest } from "./contest";
import { digitsToTellApart, failuresFormat, formatNumber, formatPercent, formatPlaces, rateFormat } from "./numbers";

export interface Notation {
  measure: Measure;
  /** The measure, or regret. */
  quantity: Quantity;
  /** How many digits are added to the usual ones, so that rivals do not read alike. */
  extraDigits: number;
  /** The decimal places of rates and regrets, if they were chosen. */
  places?: number;
}

export const quantityNames: Record<Quantity, string> = {
  failures: "failure rate",
  successes: "success rate",
  regret: "regret",
};

/** Of more rivals than this, as in a sweep, only the best two have to read differently. */
const fewRivals = 8;

export function notationOf(contests: Contest[], measure: Measure, quantity: Quantity = measure): Notation {
  const pairs = contests.flatMap(({ order }) =>
    order.slice(1, order.length > fewRivals ? 2 : undefined).flatMap((row, place): [number, number][] => {
      const [one, other] = [order[place], row].map((each) => inQuantity(rateOf(each)!, quantity, each));
      return beats(order[place], row) && one !== null && other !== null ? [[one, other]] : [];
    }),
  );
  const extraDigits = digitsToTellApart(pairs, quantity === "regret" ? failuresFormat : rateFormat);
  return { measure, quantity, extraDigits };
}

/** `value` is in the notation's quantity already. */
export function formatFigure(
  value: number,
  unit: FigureDefinition["unit"],
  { quantity, extraDigits, places }: Notation,
): string {
  if (places !== undefined && unit !== "share" && unit !== "number") return formatPlaces(value, places);
  switch (unit) {
    case "rate":
    case "rateDifference":
      return (quantity === "regret" ? failuresFormat : rateFormat)(extraDigits)(value);
    case "failures":
      return failuresFormat(quantity === "regret" ? extraDigits : 0)(value);
    case "share":
      return formatPercent(value);
    case "number":
      return formatNumber(value);
  }
}
