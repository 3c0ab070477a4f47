// A chart's expressions, worked out for rows.
import { sum } from "d3-array";
import { evaluate, variablesIn, type Expression, type Variables } from "../../engine/expression";
import { sweptNumbers } from "../../engine/game/conditions";
import { figureCalled } from "../../figures/catalogue";
import type { FigureDefinition, Interval } from "../../figures/figure";
import { errorBarFromMean } from "../../figures/mean-error";
import type { Row } from "../../run/rows";
import type { Measure } from "../../spec/experiment";
import type { ChartFormula } from "../../spec/presentation";
import { shorten } from "../escape";
import { inWords } from "../lists";

/** Past this, the length of an axis could overflow. */
const largest = 1e300;

/** An expression's value, or null if that is not finite or a name in it has no value. */
export function valueOf(expression: Expression, variables: Variables): number | null {
  const value = Object.values(variables).some(Number.isNaN) ? NaN : evaluate(expression, variables);
  return Math.abs(value) < largest ? value + 0 : null;
}

/** Reads n, a parameter, a condition or a key of the prior: whichever of them comes first that any of the rows has. */
export function keyReader(name: string, rows: Row[]): (row: Row) => number {
  const own = (record: Record<string, unknown>): unknown => (Object.hasOwn(record, name) ? record[name] : undefined);
  const condition = sweptNumbers.find(({ key }) => key === name);
  const readers: ((row: Row) => unknown)[] = [
    (row) => (name === "n" ? row.horizon : undefined),
    (row) => own(row.parameters) ?? own(row.written),
    (row) => condition?.read(row),
    (row) => own(row.priorKeys),
  ];
  const read = readers.find((each) => rows.some((row) => each(row) !== undefined));
  return (row) => Number(read?.(row));
}

/** Its rates are in the experiment's measure, even while a view shows regrets. */
export function formulaFigure({ text, expression }: ChartFormula, rows: Row[], measure: Measure): FigureDefinition {
  const names = variablesIn(expression);
  const readers = names.map((name) => {
    const figure = figureCalled(name);
    return figure ? (row: Row) => figure.read(row, measure) ?? NaN : keyReader(name, rows);
  });
  const variablesOf = (row: Row): Variables => {
    const variables: Variables = {};
    names.forEach((name, place) => (variables[name] = readers[place](row)));
    return variables;
  };
  const read = (row: Row): number | null => valueOf(expression, variablesOf(row));

  // Figures that follow the simulated mean move together. The reach of any other is added to theirs.
  const fromMean = errorBarFromMean(read as FigureDefinition["read"]);
  const counts = names.flatMap((name) => figureCalled(name) ?? []).filter(({ isDetail }) => isDetail);
  const errorBar = (row: Row): Interval | null => {
    const value = row.simulated && read(row);
    if (value === null) return null;
    const fromCounts = counts.map(({ key, errorBar }) =>
      (errorBar?.(row, measure) ?? []).map((end) => valueOf(expression, { ...variablesOf(row), [key]: end }) ?? value),
    );
    const ranges = [fromMean(row, measure) ?? [], ...fromCounts];
    const [low, high] = [Math.min, Math.max].map((end) => value + sum(ranges, (ends) => end(value, ...ends) - value));
    return low < high ? [low, high] : null;
  };
  const title = shorten(text.trim(), 80);
  return { key: text, title, help: text, unit: "number", scope: "row", read, errorBar } as FigureDefinition;
}

/** A quantile's key is of the failure rate, so among successes it would be misread. */
export function remarkOnSuccesses(expression: Expression): string {
  const opposites = variablesIn(expression)
    .flatMap((name) => figureCalled(name) ?? [])
    .filter(({ unit, title, asSuccesses }) => unit === "rate" && (asSuccesses?.title ?? title) !== title)
    .map(({ key, asSuccesses }) => `${key} is their ${asSuccesses!.title.toLowerCase()}`);
  return `The expression's rates are success rates${opposites.length > 0 ? `, so ${inWords(opposites)}` : ""}.`;
}

/** Whether any figure in it is a rate, and so follows the measure. */
export function hasRates(expression: Expression): boolean {
  return variablesIn(expression).some((name) => figureCalled(name)?.unit === "rate");
}
