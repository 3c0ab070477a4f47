// The keys that an experiment sweeps, as the sides of a heat map. Specs are checked against them, and charts drawn by them.
import { group } from "d3-array";
import type { Heading } from "../spec/experiment";
import { sweptConditions } from "./conditions";

export type GridValue = number | string;

export interface GridKey {
  /** As a chart's `x` or `y` has it. */
  name: string;
  title: string;
  /** What it is a key of: "prior", "strategy", or else its own name. Keys of different subjects sweep independently. */
  subject: string;
  /** A row for each prior, series or value. */
  samples: Heading[];
  /** How many values it takes. */
  size: number;
  /** Undefined for a row that does not sweep it. */
  valueOf(row: Heading): GridValue | undefined;
}

type Definition = Pick<GridKey, "name" | "title" | "valueOf">;

/** Those that take several values. The longer come first, and whole priors and strategies last. */
export function gridKeysOf(rows: Heading[]): GridKey[] {
  const whole = (about: Definition): GridKey =>
    keyOf(about, about.name, [...new Map(rows.map((row) => [about.valueOf(row), row])).values()]);
  const assumes = rows.some((row) => row.assumedPrior !== null);
  const prior = whole({ name: "prior", title: assumes ? "True prior" : "Prior", valueOf: (row) => row.prior });
  const strategy = whole({ name: "strategy", title: "Strategy", valueOf: (row) => row.series });
  const keys = [
    ...partsOf(
      strategy,
      (row) => row.strategy,
      (row) => ({ ...row.written, assumedPrior: row.assumedPrior ?? "the true prior" }),
    ).map((key) => ({ ...key, title: titles.get(key.name) ?? key.name })),
    ...partsOf(
      prior,
      (row) => row.priorKeys.type,
      (row) => row.priorKeys,
    ).map((key) => ({ ...key, name: `prior.${key.name}`, title: `The prior's ${key.name}` })),
    whole({ name: "horizon", title: "Horizon, n", valueOf: (row) => row.horizon }),
    ...sweptConditions.map(({ key, title }) => whole({ name: key, title, valueOf: (row) => row[key] })),
  ];
  return [...keys.sort((one, other) => other.size - one.size), prior, strategy].filter(({ size }) => size > 1);
}

const titles = new Map([
  ["assumedPrior", "Assumed prior"],
  ["assumedHorizon", "Assumed horizon"],
]);

function keyOf(about: Definition, subject: string, samples: Heading[]): GridKey {
  const values = new Set(samples.map(about.valueOf));
  values.delete(undefined);
  return { ...about, subject, samples, size: values.size };
}

/** The keys of priors or strategies. A row sweeps those that differ among the rows of its type. */
function partsOf(
  { subject, samples }: GridKey,
  typeOf: (row: Heading) => GridValue,
  recordOf: (row: Heading) => Record<string, GridValue>,
): GridKey[] {
  const nameOf = (row: Heading): string => (subject === "prior" ? row.prior : row.series);
  const valuesByKey = new Map<string, Map<string, GridValue>>();
  for (const own of group(samples, typeOf).values()) {
    const entries = own.flatMap((row) => Object.entries(recordOf(row)).map(([key, value]) => ({ row, key, value })));
    for (const [key, same] of group(entries, ({ key }) => key)) {
      if (same.every(({ value }) => value === same[0].value)) continue;
      if (!valuesByKey.has(key)) valuesByKey.set(key, new Map());
      for (const { row, value } of same) valuesByKey.get(key)!.set(nameOf(row), value);
    }
  }
  return [...valuesByKey].map(([name, values]) =>
    keyOf({ name, title: name, valueOf: (row) => values.get(nameOf(row)) }, subject, samples),
  );
}

/** Whether some value of each meets several of the other. A prior and its own `a` never do. */
export function makeGrid(x: GridKey, y: GridKey): boolean {
  if (x.subject !== y.subject) return true;
  const both = x.samples.filter((row) => x.valueOf(row) !== undefined && y.valueOf(row) !== undefined);
  const meetsSeveral = (one: GridKey, other: GridKey): boolean =>
    [...group(both, one.valueOf, other.valueOf).values()].some(({ size }) => size > 1);
  return meetsSeveral(x, y) && meetsSeveral(y, x);
}

/** What is assumed is best seen against what is true. */
const naturalPairs = [
  ["prior", "assumedPrior"],
  ["horizon", "assumedHorizon"],
];

/** The keys that are named, and in place of any that is not, the most fitting. Undefined if they make no grid. */
export function sidesOf(keys: GridKey[], named: { x?: string; y?: string } = {}): [x: GridKey, y: GridKey] | undefined {
  const called = (name?: string): GridKey[] => keys.filter((key) => name === undefined || key.name === name);
  const pairs = (x?: string, y?: string): [GridKey, GridKey][] =>
    called(x).flatMap((one) => called(y).map((other): [GridKey, GridKey] => [one, other]));
  const natural = naturalPairs
    .flatMap(([truth, belief]) => [...pairs(truth, belief), ...pairs(belief, truth)])
    .filter(([x, y]) => x.name === (named.x ?? x.name) && y.name === (named.y ?? y.name));
  return [...natural, ...pairs(named.x, named.y)].find(([x, y]) => makeGrid(x, y));
}
