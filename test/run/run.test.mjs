import { describe, expect, test } from "vitest";
import { expectWithin } from "../engine/support.mjs";
import { file, rowsOf, threadCount } from "./support.mjs";

describe("the same bits", () => {
  const links = { type: "data", file: file("links.csv", "rate\n0.5\n0.9\n0.7\n0.99\n0.2") };

  test.each([
    ["many blocks", { strategies: ["m-run", "cbt", "i-i"], replicates: 350_000 }],
    ["a precision", { strategies: ["n-learning", "empirical-cbt"], replicates: undefined, precision: 0.001 }],
    ["a shuffled pool", { prior: links, arms: "data", strategies: ["greedy", "k-failure"], replicates: 25_000 }],
    ["recorded details", { strategies: ["empirical-non-recalling-m-run"], replicates: 8000 }],
  ])("for any number of threads, with %s", async (_, experiment) => {
    const [one, three] = [await rowsOf(experiment, { threads: 1 }), await rowsOf(experiment, { threads: 3 })];
    expect(one.every(({ finished, simulated }) => finished && simulated.mean > 0)).toBe(true);
    expect(JSON.stringify(three)).toBe(JSON.stringify(one));
  });

  test("whatever the other rows, the label, the order of keys, or how a value was arrived at", async () => {
    const [alone] = await rowsOf({ prior: { type: "density", pdf: "p" }, strategies: ["m-run"] });
    const among = await rowsOf({
      name: "Another",
      prior: [{ type: "uniform" }, { pdf: " p ", type: "density" }],
      horizon: [5000, 200],
      strategies: ["n-learning", { label: "Mine", m: alone.parameters.m, type: "m-run" }],
    });
    expect([among.at(-1).simulated, among.at(-1).exact]).toEqual([alone.simulated, alone.exact]);
  });

  test("whatever the last bit of a computed value, which differs between versions of Node", async () => {
    const strategies = [1000 ** -0.37, 1000 ** -0.37 * (1 + Number.EPSILON)].map((rate) => ({
      type: "beta-rate",
      rate,
    }));
    const [one, other] = await rowsOf({ strategies });
    expect(one.parameters).not.toEqual(other.parameters);
    expect(one.simulated).toEqual(other.simulated);
  });

  test("but not for another seed", async () => {
    const [[one], [other]] = await Promise.all([1, 2].map((seed) => rowsOf({ strategies: ["m-run"], seed })));
    expect(other.simulated.mean).not.toBe(one.simulated.mean);
  });
});

describe("precision", () => {
  const halfWidth = ({ simulated: { interval } }) => (interval[1] - interval[0]) / 2;

  test("is reached, without going far past it", async () => {
    const [row] = await rowsOf({ strategies: ["m-run"], replicates: undefined, precision: 0.0005 });
    expect(halfWidth(row)).toBeLessThanOrEqual(0.0005);
    expect(halfWidth(row)).toBeGreaterThan(0.0004);
  });

  test("does not stop early on a rate that is nearly always 0", async () => {
    const prior = { type: "discrete", values: [0, 1], weights: [1, 9999] };
    const [row] = await rowsOf({
      prior,
      strategies: [{ type: "beta-rate", rate: 1 }],
      replicates: undefined,
      precision: 2e-5,
    });
    expect(row.simulated.replicates).toBeGreaterThan(500_000);
    expectWithin(row.simulated.mean, 1e-4, 4.5 * row.simulated.standardError);
  });
});

test("a figure that is too costly is null with a note, and one that does not apply only with its reason", async () => {
  const [far] = await rowsOf({ horizon: 1e9, strategies: ["cbt"], replicates: 10 });
  expect(far).toMatchObject({
    exact: null,
    lowerBound: expect.closeTo(Math.sqrt(2e-9), 7),
    error: null,
    finished: true,
  });
  expect(far.notes).toEqual([expect.stringMatching(/exact rate is too costly/)]);

  const [pooled] = await rowsOf({ strategies: ["m-run"], arms: 5 });
  expect([pooled.exact, pooled.estimate, pooled.lowerBound > 0]).toEqual([null, null, true]);
  expect([pooled.notes, pooled.whyNull.exact]).toEqual([[], expect.stringMatching(/do not apply to a finite pool/)]);
});

test('"best" works without exact rates, and no replicates turns simulation off', async () => {
  const [row] = await rowsOf({
    horizon: 1000,
    strategies: [{ type: "m-run", m: "best" }],
    exact: false,
    replicates: 0,
  });
  expect(row).toMatchObject({ exact: null, lowerBound: null, simulated: null, finished: true });
  expect(row.parameters.m).toBeGreaterThan(31);
});

test("the after-learning rate is null if learning leaves no trial or the pool is too small", async () => {
  const strategies = [{ type: "empirical-non-recalling-m-run", k: 10 }];
  const afterLearning = async (more) => (await rowsOf({ strategies, ...more }))[0].details.afterLearning;
  expect([await afterLearning({ horizon: 100 }), await afterLearning({ arms: 9 })]).toEqual([null, null]);
  expect(await afterLearning({ arms: 10 })).toBeGreaterThan(0);
});

test("a printed figure is held to no more digits than ours are good to", async () => {
  const printed = (value) =>
    file("printed.csv", `prior,series,horizon,figure,value\n"uniform(0, 1)",m-run,200,estimate,${value}`);
  const [{ estimate }] = await rowsOf({ strategies: ["m-run"] });
  const agrees = async (value) =>
    (await rowsOf({ strategies: ["m-run"], published: { file: printed(value.toFixed(17)) } }))[0].verdicts[0].agrees;
  expect([await agrees(estimate + 1e-13), await agrees(estimate + 1e-7)]).toEqual([true, false]);
});

test("a formula that fails late fails its own row only", async () => {
  const [broken, sound] = await rowsOf({ strategies: [{ type: "threshold", successes: "sqrt(50 - f)" }, "m-run"] });
  expect(broken.error).toMatch(/not a number at f = 51/);
  expect(sound).toMatchObject({ error: null, finished: true });
});

test("long simulations all have their exact rates and bounds before any of them begins", async () => {
  const controller = new AbortController();
  const onRow = (_, __, { simulated }) => simulated && controller.abort();
  const strategies = [{ type: "m-run", m: [3, 4, 5, 6] }];
  const rows = await rowsOf({ strategies, replicates: 5_000_000 }, { onRow, signal: controller.signal, threads: 1 });
  const whole = await rowsOf({ strategies, replicates: 0 });
  expect(rows).toMatchObject(whole.map(({ exact, lowerBound }) => ({ exact, lowerBound, finished: false })));
});

test("a table of short and long simulations fills from the top", async () => {
  const controller = new AbortController();
  const onRow = (_, __, { exact }) => exact !== null && controller.abort();
  const experiment = { horizon: [100, 400, 10_000], strategies: ["m-run"], replicates: 500_000 };
  const rows = await rowsOf(experiment, { onRow, signal: controller.signal, threads: 1 });
  expect(rows.map(({ exact }) => exact !== null)).toEqual([true, false, false]);
});

test("progress rises to 1, and a row's own figures come before its lower bound", async () => {
  const [shares, rows] = [[], []];
  const options = { onProgress: ({ done }) => shares.push(done), onRow: (_, __, row) => rows.push(row), threads: 1 };
  await rowsOf({ strategies: ["m-run", "cbt", "i-i"] }, options);
  expect(shares).toEqual(shares.toSorted((x, y) => x - y));
  expectWithin(shares.at(-1), 1, 1e-9);
  expect(rows.findIndex(({ exact }) => exact !== null)).toBeLessThan(
    rows.findIndex(({ lowerBound }) => lowerBound !== null),
  );
});

test("the rows of a wide sweep need not all wait for their bound, and each gets it", async () => {
  const finished = [];
  const onRow = (_, __, row) => finished.push(row.finished);
  const strategies = [{ type: "non-recalling-m-run", m: { from: 1, to: 120, step: 1 } }];
  const rows = await rowsOf({ strategies, replicates: 0 }, { onRow, threads: 1 });
  expect(finished.indexOf(true)).toBeLessThan(finished.lastIndexOf(false) - 60);
  expect(new Set(rows.map(({ finished, lowerBound }) => finished && lowerBound))).toEqual(
    new Set([rows[0].lowerBound]),
  );
  expect(rows[0].lowerBound).toBeGreaterThan(0);
});

test("cancelling keeps finished rows, leaves no thread, and leaves another run alone", async () => {
  const controller = new AbortController();
  const other = rowsOf({ strategies: ["m-run"], replicates: 3e6 });
  const onRow = (_, __, { finished }) => finished && controller.abort();
  const rows = await rowsOf(
    { horizon: 20_000, strategies: ["m-run", "thompson"], replicates: 1000, exact: false },
    { signal: controller.signal, onRow, threads: 2 },
  );
  expect(rows.map(({ finished, error }) => [finished, error])).toEqual([
    [true, null],
    [false, null],
  ]);
  expect((await other)[0].finished).toBe(true);
  await expect.poll(threadCount, { timeout: 20_000 }).toBe(0);
});
