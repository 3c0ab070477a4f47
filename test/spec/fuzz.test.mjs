import fc from "fast-check";
import { expect, test } from "vitest";
import { strategies } from "../../src/engine/strategies/catalogue";
import { thisMachine } from "../../src/platform/spawn-worker";
import { WorkerPool } from "../../src/run/pool";
import { runExperiments } from "../../src/run/run";
import { outline } from "../../src/spec/outline";
import { readSpec } from "../../src/spec/read";
import { filesOf } from "./helpers.mjs";

const files = filesOf({ "rates.csv": "rate\n0\n0.3\n0.9\n1", "counts.csv": "successes,trials\n1,9\n40,50\n7,7\n0,3" });

const among = (...values) => fc.constantFrom(...values);
const chance = among(0, 1e-9, 0.2, 0.5, 0.9, 0.999999, 1);
const shape = among(0.001, 0.5, 1, 2.5, 40, 1e6);
const typed = (type, keys, required = []) =>
  fc.record({ type: among(type), ...keys }, { requiredKeys: ["type", ...required] });

const { prior } = fc.letrec((tie) => ({
  prior: fc.oneof(
    typed("beta", { a: shape, b: shape, min: among(0, 0.2), max: among(0.8, 1) }, ["a", "b"]),
    typed("uniform", { min: chance, max: chance }),
    typed("discrete", { values: fc.array(chance, { minLength: 1, maxLength: 3 }) }, ["values"]),
    typed("density", { pdf: among("1", "p ^ -0.5", "p < 0.3", "sin(pi * p)", "exp(-200 * p)") }, ["pdf"]),
    typed("data", { file: among("rates.csv", "counts.csv"), fit: among("empirical", "beta") }, ["file"]),
    typed(
      "mixture",
      {
        components: fc.array(fc.record({ weight: among(0, 1, 1e-6), prior: tie("prior") }), {
          minLength: 1,
          maxLength: 2,
        }),
      },
      ["components"],
    ),
  ),
}));

function valuesOf(key) {
  if (key.kind === "choice") return among(...key.choices);
  if (key.kind === "formula") return among("0", "inf", "-f", "f * sqrt(n)", "f == 2 ? inf : 0.5", "n / f");
  const plain = key.whole ? among(key.min, 2, 5, 1000, "sqrt(n)", "n + 1") : among(key.min, 0.1, 1, "1 / n");
  return key.named?.length ? fc.oneof(plain, among(...key.named)) : plain;
}

const strategy = fc.oneof(
  ...strategies
    .filter(({ runsUserCode }) => !runsUserCode)
    .map(({ type, keys }) => {
      const used = Object.entries(keys).filter(([, { kind }]) => kind !== "parameters");
      const required = used.filter(([, key]) => key.default === undefined).map(([name]) => name);
      return typed(
        type,
        { ...Object.fromEntries(used.map(([name, key]) => [name, valuesOf(key)])), assumedPrior: prior },
        required,
      );
    }),
);

const experiment = fc.record(
  {
    prior,
    horizon: among(1, 2, 3, 17, [4, 60], { from: 1, to: 30, factor: 5 }),
    strategies: fc.array(strategy, { minLength: 1, maxLength: 3 }),
    replicates: among(0, 1, 2, 30),
    arms: among(undefined, undefined, 1, 2, 100, "data"),
    exact: among(true, true, false),
    seed: fc.maxSafeNat(),
  },
  { requiredKeys: ["prior", "horizon", "strategies", "replicates"] },
);
const specText = experiment.map((experiment) => JSON.stringify({ experiments: [experiment] }, null, 1));

function expectResultOrLocatedProblem(text) {
  const { experiments, problems } = readSpec(text, files);
  const lines = text.split(/\r\n?|\n/);
  for (const { span, line, column, message } of problems) {
    expect(span.offset >= 0 && span.length >= 0 && span.offset + span.length <= text.length).toBe(true);
    expect(column >= 1 && column <= lines[line - 1].length + 1).toBe(true);
    expect(message).not.toMatch(/undefined|NaN|\[object/);
  }
  expect(experiments).toMatchObject(outline(text));
  if (problems.length === 0) expect(experiments.length > 0 && experiments.every(({ sound }) => sound)).toBe(true);
  for (const { sound, cases } of experiments) {
    expect(cases.length > 0).toBe(sound);
    expect(JSON.parse(JSON.stringify(cases))).toEqual(cases);
  }
}

test("a spec with a stretch cut out or typed over gives rows or located problems", () => {
  const typing = among("", "", ...'{}[],:"\\\n-e0', "//", "/*", "null", '"type"', "\uFEFF", "\uD83D");
  const property = fc.property(
    specText,
    fc.nat(),
    among(0, 1, 2, 20, Infinity),
    typing,
    (text, place, length, typed) => {
      const start = place % text.length;
      expectResultOrLocatedProblem(text.slice(0, start) + typed + text.slice(start + length));
    },
  );
  fc.assert(property, { seed: 4, numRuns: 1500 });
});

test("a spec with any value in any place gives rows or located problems", () => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    prior,
    among(-0, 1e308, 0.5, [], {}, "best", [[1]], { from: 1, to: 0, factor: 0 }),
  );
  const property = fc.property(specText, fc.nat(40), odd, (text, place, value) => {
    expectResultOrLocatedProblem(JSON.stringify(JSON.parse(text), (_, original) => (place-- === 0 ? value : original)));
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
});

test("whatever is accepted runs, and gives rates from 0 to 1 and never NaN", async () => {
  const read = fc.sample(specText, { seed: 6, numRuns: 400 }).map((text) => readSpec(text, files).experiments[0]);
  const sound = read.filter(({ sound }) => sound);
  expect(sound.length).toBeGreaterThan(150);
  const pool = new WorkerPool(thisMachine());
  const results = await runExperiments(pool, sound, {}).finally(() => pool.close());
  const faults = results.experiments.flatMap(({ rows, definition }) =>
    rows.flatMap((row) => {
      const rates = [row.simulated?.mean, ...(row.simulated?.interval ?? []), row.exact, row.estimate, row.lowerBound];
      let finite = true;
      JSON.stringify(row, (_, value) => ((finite &&= typeof value !== "number" || Number.isFinite(value)), value));
      const fine = row.finished && !row.error && finite && rates.every((rate) => (rate ?? 0) >= 0 && (rate ?? 0) <= 1);
      return fine ? [] : [{ definition, row }];
    }),
  );
  expect(faults).toEqual([]);
});
