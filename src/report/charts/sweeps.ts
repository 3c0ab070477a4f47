// Finds what an experiment sweeps, other than the horizon.
import { greatest, group } from "d3-array";
import { conditionsSuffix, sweptNumbers } from "../../engine/game/conditions";
import type { Row } from "../../run/rows";
import { distinct, groupsOf } from "../lists";
import { formatNumber } from "../numbers";
import { settingName } from "../rates";
import type { Across } from "./lines";

/** A swept key, and how rows fall into the plots and lines of a chart against it. */
export interface ChartSweep extends Across {
  title: string;
  /** Whether it is a key of the prior or a condition, and not of a strategy. */
  ofSetting: boolean;
  /** How many values it takes. */
  size: number;
  /** The rows that have a place along it. */
  rows: Row[];
  /** Rows that do not depend on it, to be drawn level for comparison. */
  level: Row[];
  plotOf(row: Row): string;
}

/** The strategies' sweeps, the priors' or a condition's, whichever has the longest. */
export function sweepsOf(rows: Row[]): ChartSweep[] {
  return greatest(
    [strategySweeps(rows), priorSweeps(rows), ...conditionSweeps(rows).map((sweep) => [sweep])],
    longest,
  )!;
}

export function longest(sweeps: ChartSweep[]): number {
  return Math.max(0, ...sweeps.map((sweep) => sweep.size));
}

/** The keys that take several values, the one with most first. */
function varyingKeys(records: Record<string, number | string>[]): { key: string; size: number }[] {
  return distinct(records.flatMap(Object.keys))
    .map((key) => ({ key, size: distinct(records.map((record) => record[key])).length }))
    .filter(({ size }) => size > 1)
    .sort((one, other) => other.size - one.size);
}

function strategySweeps(rows: Row[]): ChartSweep[] {
  const families = groupsOf(rows, (row) => row.family).map((own) => ({
    own,
    keys: varyingKeys(groupsOf(own, (row) => row.series).map(([row]) => row.written)),
  }));
  const swept = families.filter(({ keys }) => keys.length > 0);
  const sweeps = [...group(swept, ({ keys }) => keys[0].key)].flatMap(([name, sharing]) => {
    // A named value, such as "auto", has its place once it is worked out.
    const at = (row: Row): number => Number(row.parameters[name] ?? row.written[name]);
    const placed = sharing.flatMap(({ own }) => own).filter((row) => Number.isFinite(at(row)));
    const otherKeys = new Map(sharing.map(({ own, keys }) => [own[0].family, keys.slice(1)]));
    const assumptions = distinct(placed.map((row) => row.assumedPrior)).length > 1;
    const lineOf = (row: Row): string => {
      const others = otherKeys.get(row.family)!.map(({ key }) => `${key} = ${row.written[key]}`);
      const assumes = assumptions && row.assumedPrior && !row.family.includes(row.assumedPrior);
      return [row.family, ...others, ...(assumes ? [`assumes ${row.assumedPrior}`] : [])].join(", ");
    };
    const size = Math.max(...sharing.map(({ keys }) => keys[0].size));
    return placed.length > 0
      ? [{ name, title: name, ofSetting: false, size, rows: placed, at, plotOf: settingName, lineOf }]
      : [];
  });
  const placed = new Set(sweeps.flatMap((sweep) => sweep.rows));
  const level = rows.filter((row) => !placed.has(row));
  return sweeps.map((sweep) => ({ ...sweep, level }));
}

function conditionSweeps(rows: Row[]): ChartSweep[] {
  return sweptNumbers.flatMap(({ key, title, read }) => {
    const at = (row: Row): number => read(row)!;
    const size = distinct(rows.map(at)).length;
    const plotOf = (row: Row): string => settingName({ ...row, [key]: undefined });
    const lineOf = (row: Row): string => row.series;
    const sweep = { name: key, title: `The ${title.toLowerCase()}`, ofSetting: true, size, rows, level: [] };
    return size > 1 ? { ...sweep, at, plotOf, lineOf } : [];
  });
}

function priorSweeps(rows: Row[]): ChartSweep[] {
  return groupsOf(rows, (row) => row.priorKeys.type).flatMap((own) => {
    const keys = varyingKeys(groupsOf(own, (row) => row.prior).map(([row]) => row.priorKeys));
    const swept = keys.find(({ key }) => own.every((row) => typeof row.priorKeys[key] === "number"));
    if (!swept) return [];
    const { key: name, size } = swept;
    const plotOf = (row: Row): string => {
      const { priorKeys, horizon } = row;
      const others = keys.filter(({ key }) => key !== name).map(({ key }) => `${key} = ${priorKeys[key]}`);
      return [`${priorKeys.type} prior`, ...others, `n = ${formatNumber(horizon)}`].join(", ") + conditionsSuffix(row);
    };
    // Priors that merely differ, with no two in line, are no sweep.
    const plots = groupsOf(own, plotOf).map((plot) => distinct(plot.map((row) => row.prior)).length);
    if (plots.some((priors) => priors < 2)) return [];
    const at = (row: Row): number => row.priorKeys[name] as number;
    const lineOf = (row: Row): string => row.series;
    return [{ name, title: `The prior's ${name}`, ofSetting: true, size, rows: own, level: [], at, plotOf, lineOf }];
  });
}
