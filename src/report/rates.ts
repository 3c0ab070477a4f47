// What is read off a row. A "setting" is a prior and a horizon: the rows of one setting compete with each other.
import type { Row } from "../run/rows";
import { distinct, groupsOf } from "./lists";
import { formatNumber } from "./numbers";

/** A rate below this is zero but for rounding. */
export const negligible = 1e-14;

/** The best figure there is for a row: exact, or else simulated. */
export function rateOf(row: Row): number | null {
  return row.exact ?? row.simulated?.mean ?? null;
}

/** Whether a row has a rate, or has said why it has none. */
export function hasAnswer(row: Row): boolean {
  return rateOf(row) !== null || row.finished;
}

/** A rate of this row as failures beyond those of the best arm there can be. */
export function regretOf(row: Row, rate: number | null): number | null {
  return rate === null || row.bestArmRate === null ? null : row.horizon * (rate - row.bestArmRate);
}

/** As a fraction of the bound. */
export function aboveBound(row: Row): number | null {
  const rate = rateOf(row);
  if (rate === null || row.lowerBound === null || row.lowerBound < negligible) return null;
  return sameRate(rate, row.lowerBound) ? 0 : rate / row.lowerBound - 1;
}

/** Whether two exact rates differ by no more than the rounding in their computation. */
export function sameRate(one: number, other: number): boolean {
  return Math.abs(one - other) <= negligible + 1e-9 * Math.abs(one);
}

/** Best first, without the rows that have no rate. */
export function ranked(rows: Row[]): Row[] {
  return rows.filter((row) => rateOf(row) !== null).sort((one, other) => rateOf(one)! - rateOf(other)!);
}

export function seriesIn(rows: Row[]): string[] {
  return distinct(rows.map((row) => row.series));
}

export function bySetting(rows: Row[]): Row[][] {
  return groupsOf(rows, (row) => row.prior).flatMap((ofPrior) => groupsOf(ofPrior, (row) => row.horizon));
}

/** For each prior, its rows at the longest horizon. */
export function longestSettings(rows: Row[]): Row[][] {
  return groupsOf(rows, (row) => row.prior).map((ofPrior) => {
    const longest = ofPrior.reduce((horizon, row) => Math.max(horizon, row.horizon), 0);
    return ofPrior.filter((row) => row.horizon === longest);
  });
}

export function settingName(row: Row): string {
  return `${row.prior}, n = ${formatNumber(row.horizon)}`;
}

/** Unique in an experiment, and the same from one run to the next. */
export function rowName(row: Row): string {
  return `${settingName(row)}, ${row.series}`;
}
