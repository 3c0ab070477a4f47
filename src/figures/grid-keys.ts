// The keys that an experiment sweeps, as the sides of a heat map. Specs are checked against them, and charts drawn by them.
import { group, union } from "d3-array";
import { sweptNumbers } from "../engine/game/conditions";
import type { Heading } from "../spec/experiment";

export type GridValue = number | string;

export interface GridKey {
  /** Its name as a chart's `x` or `y`. */
  name: string;
  title: string;
  /** What it is a key of: "prior", "strategy", or else its own name. Keys of different subjects sweep independently. */
  subject: string;
  /** A row for each prior, series or value. */
  samples: Heading[];
  /** How many values it takes. */
  size: number;
  /** A row's value, which is undefined if the row does not sweep this key. */
  valueOf(row: Heading): GridValue | undefined;
}

const strategyTitles = new Map([
  ["assumedPrior", "Assumed prior"],
  ["assumedHorizon", "Assumed horizon"],
]);

/** The keys that take several values. The longer come first, and whole priors and strategies last. */
export function gridKeysOf(rows: Heading[]): GridKey[] {
  const whole = (name: string, title: string, valueOf: GridKey["valueOf"]): GridKey => {
    const samples = new Map<GridValue | undefined, Heading>();
    for (const row of rows) samples.set(valueOf(row), row);
    return { name, title, subject: name, samples: [...samples.values()], size: samples.size, valueOf };
  };
  const assumes = rows.some((row) => row.assumedPrior !== null);
  const prior = whole("prior", assumes ? "True prior" : "Prior", (row) => row.prior);
  const strategy = whole("strategy", "Strategy", (row) => row.series);
  const keys = [
    ...partsOf(strategy, strategyParts).map((key) => ({ ...key, title: strategyTitles.get(key.name) ?? key.name })),
    ...partsOf(prior, priorParts).map((key) => ({
      ...key,
      name: `prior.${key.name}`,
      title: `The prior's ${key.name}`,
    })),
    whole("horizon", "Horizon, n", (row) => row.horizon),
    ...sweptNumbers.map(({ key, title, read }) => whole(key, title, read)),
  ];
  return [...keys.sort((one, other) => other.size - one.size), prior, strategy].filter(({ size }) => size > 1);
}

/** How to read the keys of a strategy or a prior. */
interface Parts {
  typeOf(row: Heading): GridValue;
  namesOf(row: Heading): string[];
  read(row: Heading, name: string): GridValue | undefined;
}

const strategyParts: Parts = {
  typeOf: (row) => row.strategy,
  namesOf: (row) => ["assumedPrior", ...Object.keys(row.written)],
  read({ assumedPrior, written }, name) {
    if (name === "assumedPrior") return assumedPrior ?? "the true prior";
    return Object.hasOwn(written, name) ? written[name] : undefined;
  },
};

const priorParts: Parts = {
  typeOf: (row) => row.priorKeys.type,
  namesOf: (row) => Object.keys(row.priorKeys),
  read: (row, name) => row.priorKeys[name],
};

/** A row sweeps the keys that differ among the rows of its type. */
function partsOf({ subject, samples }: GridKey, { typeOf, namesOf, read }: Parts): GridKey[] {
  const names = new Set<string>();
  for (const row of samples) for (const name of namesOf(row)) names.add(name);
  const byType = [...group(samples, typeOf)];
  return [...names].map((name) => {
    const valuesIn = (rows: Heading[]): Set<unknown> => {
      const values = new Set(rows.map((row) => read(row, name)));
      values.delete(undefined);
      return values;
    };
    const sweeping = new Map(
      byType.map(([type, own]) => [type, valuesIn(own)] as const).filter(([, { size }]) => size > 1),
    );
    const valueOf = (row: Heading): GridValue | undefined => (sweeping.has(typeOf(row)) ? read(row, name) : undefined);
    return { name, title: name, subject, samples, size: union(...sweeping.values()).size, valueOf };
  });
}

/** Whether some value of each meets several of the other. A prior and its own `a` never do. */
function makeGrid(x: GridKey, y: GridKey): boolean {
  const meetsSeveral = (one: GridKey, other: GridKey): boolean => {
    const met = new Map<GridValue, GridValue>();
    return one.samples.some((row) => {
      const [value, partner] = [one.valueOf(row), other.valueOf(row)];
      if (value === undefined || partner === undefined) return false;
      if (!met.has(value)) met.set(value, partner);
      return met.get(value) !== partner;
    });
  };
  return x.subject !== y.subject || (x !== y && meetsSeveral(x, y) && meetsSeveral(y, x));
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
