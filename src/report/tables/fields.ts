// The things about a row that a table can show.
import type { Row } from "../../run/rows";
import { formatFailures, formatNumber, formatPercent, formatRate } from "../numbers";
import { aboveBound, rateOf, regretOf } from "../rates";

export type Quantity = "rate" | "regret";

export interface TableField {
  /** As a file of printed figures or a filter names it. */
  key: string;
  title: string;
  help: string;
  /** Names are text, and are set flush left. A symbol's title is mathematics, such as c_n. */
  kind: "name" | "symbol" | "number";
  /** A parameter's key is the user's word, and may be that of a figure too. */
  isParameter?: boolean;
  /** What it sorts by. Null where the row has none. */
  value(row: Row): number | string | null;
  /** Only for a row that has a value. */
  text(row: Row): string;
}

type About = [key: string, title: string, help: string];

function field<Value extends number | string>(
  [key, title, help]: About,
  kind: TableField["kind"],
  value: (row: Row) => Value | null | undefined,
  format: (value: Value) => string = written,
): TableField {
  return { key, title, help, kind, value: (row) => value(row) ?? null, text: (row) => format(value(row)!) };
}

function written(value: number | string): string {
  return typeof value === "number" ? formatNumber(value) : value;
}

export const prior = field(["prior", "Prior", "Where arms come from"], "name", (row) => row.prior);
export const horizon = field(["n", "n", "The horizon: the number of trials"], "symbol", (row) => row.horizon);
export const series = field(["series", "Strategy", "The strategy, or its label"], "name", (row) => row.series);

export const regret = field(
  ["regret", "Regret", "Failures beyond those of the best arm there can be"],
  "number",
  (row) => regretOf(row, rateOf(row)),
  formatFailures,
);

export const gap = field(
  ["aboveBound", "Above bound", "How far the rate is above the lower bound"],
  "number",
  aboveBound,
  formatPercent,
);

export function parameter(name: string): TableField {
  const value = (row: Row): number | string | null =>
    Object.hasOwn(row.parameters, name) ? row.parameters[name] : null;
  const about: About = [name, name, `The value of ${name} that was used`];
  return { ...field(about, name.length === 1 ? "symbol" : "number", value), isParameter: true };
}

const detail = (about: About, kind: TableField["kind"]): TableField =>
  field(about, kind, (row) => row.details[about[0]]);
const berryArms = detail(["c_n", "c_n", "The number of arms that minimises Berry's bound"], "symbol");
export const learningArms = detail(["m_n", "m_n", "The number of arms from which N is worked out"], "symbol");
export const meanRun = detail(["meanM", "Mean m", "The mean over replicates of the m that was learnt"], "number");

/** All of a row's parameters in one cell. */
export const parameters: TableField = {
  key: "parameters",
  title: "Parameters",
  help: "The values that were used",
  kind: "name",
  value: (row) => Object.values(row.parameters).at(0) ?? null,
  text: (row) =>
    [...Object.keys(row.parameters).map(parameter), learningArms]
      .filter((part) => part.value(row) !== null)
      .map((part) => `${part.key} = ${part.text(row)}`)
      .join(", "),
};

/** The fields that hold failure rates, which can be read as regrets too. */
export function figureFields(quantity: Quantity): Record<
  "rate" | "exact" | "simulated" | "interval" | "estimate" | "asymptotic" | "afterLearning" | "bound",
  TableField
> & {
  ofSetting: TableField[];
} {
  const convert = quantity === "regret" ? regretOf : (_: Row, rate: number | null) => rate;
  const format = quantity === "regret" ? formatFailures : formatRate;
  const figure = (about: About, rate: (row: Row) => number | null | undefined): TableField =>
    field(about, "number", (row) => convert(row, rate(row) ?? null), format);

  const bound = figure(["lowerBound", "Lower bound", "No strategy can do better"], (row) => row.lowerBound);
  const berryBound = figure(
    ["berryBound", "Berry's bound", "Berry's formula, which a strategy can sometimes beat"],
    (row) => row.berryBound,
  );
  return {
    bound,
    ofSetting: [berryArms, berryBound, bound],
    rate: figure(["rate", "Rate", "Exact where there is an exact rate, else simulated"], rateOf),
    exact: figure(["exact", "Exact", "The true expectation"], (row) => row.exact),
    simulated: figure(["simulated", "Simulated", "The mean over replicates"], (row) => row.simulated?.mean),
    interval: {
      ...figure(["interval", "95% interval", "Of the simulated mean"], (row) => row.simulated?.interval[0]),
      text: (row) => {
        const ends = row.simulated!.interval.map((end) => format(convert(row, end)!));
        return ends.join(ends[0].startsWith("-") ? " to " : "–");
      },
    },
    estimate: figure(["estimate", "Estimate", "The paper's formula, which is no expectation"], (row) => row.estimate),
    asymptotic: figure(["asymptotic", "Asymptotic", "The theorem's closed form"], (row) => row.asymptotic),
    afterLearning: figure(
      ["afterLearning", "After learning", "Simulated, leaving out the trials spent on learning"],
      (row) => row.details.afterLearning,
    ),
  };
}
