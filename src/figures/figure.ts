// What an entry in the catalogue of figures says, and the ways to read one off a row.
import { type FigureSource, inQuantity, type Quantity } from "./quantity";

export type Interval = [low: number, high: number];

export interface Wording {
  title: string;
  help: string;
}

export interface FigureDefinition extends Wording {
  /** Its name in a filter, a chart's `figure`, a `published` file and the CSV. */
  key: string;
  /** What stands before "rate" on an axis, if not its title. */
  adjective?: string;
  /** Its wording where rates are read as successes, if that differs. */
  asSuccesses?: Wording;
  /** A rate, or a difference of rates, follows the quantity. A share is shown as a percentage. */
  unit: "rate" | "rateDifference" | "failures" | "share" | "number";
  /** What it depends on: only the prior, the prior and the horizon, or the strategy too. */
  scope: "prior" | "setting" | "row";
  /** A row's value, or null if it has none. The value of an interval is its low end. */
  read(row: FigureSource, quantity: Quantity): number | null;
  /** The ends of a figure that is an interval. */
  ends?(row: FigureSource, quantity: Quantity): Interval | null;
  /** The 95% interval around a figure that is simulated. */
  errorBar?(row: FigureSource, quantity: Quantity): Interval | null;
  /** The standard error of a simulated figure times √replicates, or null if that is not known. */
  scatter?(row: FigureSource): number | null;
  /** Which tables have a column for it. "detailed" is only the layout with a line for each row. */
  tables?: "all" | "detailed";
  /** Whether a chart offers it as its `figure`. */
  charted?: boolean;
  /** Whether a `published` file may name it. */
  printable?: boolean;
  /** Whether rows hold it in their `details`. */
  isDetail?: boolean;
}

type Reading<Value> = (row: FigureSource) => Value | null | undefined;

/** How to read a figure that is held as a failure rate. */
export function rate(failureRate: Reading<number>): Pick<FigureDefinition, "unit" | "read"> {
  return {
    unit: "rate",
    read(row, quantity) {
      const value = failureRate(row) ?? null;
      return value === null ? null : inQuantity(value, quantity, row);
    },
  };
}

/** How to read a distance between failure rates, such as a deviation. */
export function rateDifference(difference: Reading<number>): Pick<FigureDefinition, "unit" | "read"> {
  return {
    unit: "rateDifference",
    read(row, quantity) {
      const value = difference(row) ?? null;
      return value !== null && quantity === "regret" ? row.horizon * value : value;
    },
  };
}

/** How to read a figure that is the same in every quantity. */
export function number(value: Reading<number>): Pick<FigureDefinition, "unit" | "read"> {
  return { unit: "number", read: (row) => value(row) ?? null };
}

/** How to read a count of failures, which stays one whatever the quantity. */
export function failures(count: Reading<number>): Pick<FigureDefinition, "unit" | "read"> {
  return { ...number(count), unit: "failures" };
}

export function rateEnds(failureRates: Reading<Interval>): NonNullable<FigureDefinition["ends"]> {
  return (row, quantity) => {
    const [one = null, other = null] = failureRates(row)?.map((end) => inQuantity(end, quantity, row)) ?? [];
    return one === null || other === null ? null : [Math.min(one, other), Math.max(one, other)];
  };
}

export function rateInterval(failureRates: Reading<Interval>): Pick<FigureDefinition, "unit" | "read" | "ends"> {
  const ends = rateEnds(failureRates);
  return { unit: "rate", ends, read: (row, quantity) => ends(row, quantity)?.[0] ?? null };
}

export function wordingOf(figure: FigureDefinition, quantity: Quantity): Wording {
  const { title, help } = (quantity === "successes" && figure.asSuccesses) || figure;
  return { title, help };
}
