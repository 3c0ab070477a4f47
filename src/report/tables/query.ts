// Sorting and filtering.
import type { Row } from "../../run/rows";
import { rowName } from "../rates";
import * as fields from "./fields";
import { type Column, type Line, rowAt } from "./table";

const comparisons: Record<string, (value: number, limit: number) => boolean> = {
  "<": (value, limit) => value < limit,
  "<=": (value, limit) => value <= limit,
  "=": (value, limit) => value === limit,
  ">=": (value, limit) => value >= limit,
  ">": (value, limit) => value > limit,
};

const comparison = /([A-Za-z]\w*)\s*([<>]=?|=)\s*(-?(?:\d+(?:,\d{3})*\.?\d*|\.\d+)(?:e[-+]?\d+)?)/g;
/** It is left out until its number is typed, so that the table does not empty meanwhile. */
const unfinished = /\b[A-Za-z]\w*\s*([<>]=?|=)\s*-?\.?$/;
/** A word, with any brackets that follow it, so that "beta(1, 2)" is one term. */
const term = /[^\s(]*\([^)]*\)?|\S+/g;

/** Keeps the rows that meet every comparison in the query, such as `n >= 500`, and whose names hold its other terms. */
export function filterRows(rows: Row[], query: string, quantity: fields.Quantity = "rate"): Row[] {
  const { ofSetting, ...figures } = fields.figureFields(quantity);
  const known = [fields.horizon, fields.regret, ...ofSetting, ...Object.values(figures)];
  const tests: ((row: Row) => boolean)[] = [];
  const words = query.replace(unfinished, "").replace(comparison, (_, key: string, sign: string, number: string) => {
    const field = known.find((candidate) => candidate.key === key);
    const parameter = fields.parameter(key);
    const limit = Number(number.replaceAll(",", ""));
    tests.push((row) => {
      const value = parameter.value(row) ?? field?.value(row) ?? row.priorKeys[key];
      return typeof value === "number" && comparisons[sign](value, limit);
    });
    return "";
  });
  // A comparison inside a pasted label leaves its brackets behind.
  for (const wanted of (words.replace(/\([\s,]*\)/g, "").match(term) ?? []).map(squeezed)) {
    tests.push((row) => squeezed(`${rowName(row)} ${row.horizon} ${row.strategy}`).includes(wanted));
  }
  return tests.length === 0 ? rows : rows.filter((row) => tests.every((test) => test(row)));
}

function squeezed(text: string): string {
  return text.toLowerCase().replaceAll(", ", ",");
}

/** Empty cells go last either way. Numbers within names count as numbers. */
export function sortLines(lines: Line[], column: Column, descending: boolean): Line[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const valued = lines.map((line) => {
    const row = rowAt(line, column);
    return { line, value: row ? column.value(row) : null };
  });
  valued.sort(({ value: one }, { value: other }) => {
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    const order = typeof one === "number" && typeof other === "number" ? one - other : compare(`${one}`, `${other}`);
    return descending ? -order : order;
  });
  return valued.map(({ line }) => line);
}
