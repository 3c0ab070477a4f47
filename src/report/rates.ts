// Rows by their rates and settings. A "setting" is a prior, a horizon and any conditions: the rows of one setting compete.
import { conditionsSuffix } from "../engine/game/conditions";
import { rateOf } from "../figures/quantity";
import type { Figures, Row } from "../run/rows";
import type { Heading } from "../spec/experiment";
import { distinct, groupsOf } from "./lists";
import { formatNumber } from "./numbers";

/** Whether a row has a rate, or has said why it has none. */
export function hasAnswer(row: Figures): boolean {
  return rateOf(row) !== null || row.finished;
}

/** The rows that have a rate, best first. */
export function ranked(rows: Row[]): Row[] {
  return rows.filter((row) => rateOf(row) !== null).sort((one, other) => rateOf(one)! - rateOf(other)!);
}

export function seriesIn(rows: Row[]): string[] {
  return distinct(rows.map((row) => row.series));
}

/** A setting but for its horizon. */
export function worldName(row: Heading): string {
  return row.prior + conditionsSuffix(row);
}

export function settingKey(row: Row): string {
  return `${row.horizon} ${worldName(row)}`;
}

/** Settings with the same key differ only in their conditions, so their plots are drawn to one scale. */
export function scaleKey(row: Heading): string {
  return `${row.horizon} ${row.prior}`;
}

/** The rows of each setting, in order of first appearance. */
export function bySetting(rows: Row[]): Row[][] {
  return groupsOf(rows, settingKey);
}

/** For each prior and its conditions, the rows at the longest horizon. */
export function longestSettings(rows: Row[]): Row[][] {
  return groupsOf(rows, worldName).map((ofPrior) => {
    const longest = ofPrior.reduce((horizon, row) => Math.max(horizon, row.horizon), 0);
    return ofPrior.filter((row) => row.horizon === longest);
  });
}

export function settingName(row: Heading): string {
  return `${row.prior}, n = ${formatNumber(row.horizon)}${conditionsSuffix(row)}`;
}

/** A row's name is unique in its experiment, and the same from one run to the next. */
export function rowName(row: Heading): string {
  return `${settingName(row)}, ${row.series}`;
}
