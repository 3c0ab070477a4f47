import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { replicateWork } from "../../src/engine/rows/work";
import { jobOf } from "../../src/library/question";
import { formatLikelyTime } from "../../src/report/likely-time";
import { mayBeLong, RunTimer } from "../../src/run/likely-time";
import { timeRow } from "../../src/run/pilot";
import { blankFigures } from "../../src/run/results";
import { sampleOf } from "../../src/run/sample";
import { moduleFiles, newMachine, openWindow, sourceOf } from "../extension/window.mjs";
import { tickingNow } from "./fakes.mjs";

const uniform = { type: "uniform" };
const job = (strategy, horizon, more, prior = uniform) => ({
  ...jobOf({ prior, horizon, strategy }, {}),
  replicates: 10_000,
  exact: false,
  ...more,
});

/** The time foretold where each pilot finds these milliseconds. */
async function timeOf(rows, { threads = 1, timeBound = 0, timeRefit = 0, ...times }) {
  const answers = {
    timeBound,
    timeRefit,
    timeRow: { tuning: 0, exact: null, replicate: 0, setup: 0, deviation: 0, ...times },
  };
  const pool = { machine: { threads }, ask: async (name) => answers[name] };
  return new RunTimer(pool).likelyTime(rows.map((row) => (row.job ? row : { job: row })));
}

async function secondsOf(rows, times) {
  const time = await timeOf(rows, times);
  return time && Math.round(time.seconds);
}

describe("a likely time", () => {
  const slow = job("thompson", 1e5);

  test("is shared between threads, as far as the work can be", async () => {
    expect(await secondsOf([slow], { replicate: 50 })).toBe(500);
    expect(await secondsOf([slow], { replicate: 50, threads: 4 })).toBe(125);
    expect(await secondsOf([{ ...slow, replicates: 2 }], { replicate: 30_000, threads: 8 })).toBe(30);
    expect(await secondsOf([slow], { tuning: 40_000, threads: 8 })).toBe(40);
    expect(await secondsOf([slow], { exact: 20_000, threads: 8 })).toBe(20);
    expect(await secondsOf([slow], { replicate: 8, setup: 5000, threads: 8 })).toBe(15);
  });

  test("names the key that causes most of it, if one does", async () => {
    const causeOf = async (row, times) => (await timeOf([row], times)).cause;
    expect(await causeOf(slow, { replicate: 50 })).toBe("replicates");
    expect(await causeOf({ ...slow, precision: 0.1 }, { replicate: 50 })).toBe("precision");
    expect(await causeOf({ ...slow, exact: true }, { timeBound: 20_000 })).toBe("exact");
    expect(await causeOf(job({ type: "m-run", m: "best" }, 1e5), { tuning: 20_000 })).toBe("m");
    expect(await causeOf(slow, { replicate: 2, exact: 20_000 })).toBeUndefined();
  });

  test("is not given for a short run", async () => {
    expect(await secondsOf([slow], { replicate: 0.9 })).toBeUndefined();
  });

  test("counts the replicates that a precision needs", async () => {
    expect(await secondsOf([{ ...slow, precision: 1e-4 }], { replicate: 50, deviation: 0.01 / 1.96 })).toBe(500);
    expect(await secondsOf([{ ...slow, precision: 0.1 }], { replicate: 50, deviation: 0.01 })).toBe(50);
  });

  test("counts a shared bound once, and no row or bound that is stored", async () => {
    const rows = [1, 2].map((seed) => ({ job: { ...slow, exact: true, seed } }));
    const times = { replicate: 10, timeBound: 7000 };
    expect(await secondsOf(rows, times)).toBe(207);
    rows[0].known = { ...blankFigures(), lowerBound: 0.1, finished: true };
    expect(await secondsOf(rows, times)).toBe(100);
  });

  test("counts the refits of a fitted prior", async () => {
    const fitted = { ...slow, fitInterval: true, prior: { type: "data", fit: "beta", rates: [0.2, 0.6] } };
    expect(await secondsOf([fitted], { replicate: 4, timeRefit: 1000 })).toBe(40 + 40 + 79);
  });

  test.each([
    [12, "about 10 seconds"],
    [58, "about 1 minute"],
    [1300, "about 20 minutes"],
    [3 * 3600, "about 3 hours"],
  ])("of %d seconds reads %s", (seconds, words) => expect(formatLikelyTime({ seconds })).toBe(words));
});

test("pilots are called for only where the model suspects a long run", () => {
  const suspects = (...given) => mayBeLong([{ job: job(...given) }]);
  expect(suspects("gittins", 1000, { exact: true })).toBe(false);
  expect(suspects("cbt", 1e5, { replicates: 1e5 })).toBe(false);
  expect(suspects("cbt", 1e5, { replicates: 1e5 }, { type: "beta", a: 2, b: 100 })).toBe(true);
  expect(suspects("m-run", 1e5, { precision: 1e-5 })).toBe(true);
  expect(suspects("m-run", 1000, { precision: 1e-3 })).toBe(false);
  expect(suspects("k-failure", 1e10, { replicates: 1000 })).toBe(true);
  expect(suspects("optimal-non-recalling", 8000, { replicates: 0 })).toBe(true);
});

test("a sample stands for all the rows, and holds the heaviest and each strategy that matters", () => {
  const rows = Array.from({ length: 3000 }, (_, i) => ({ job: { strategy: { type: "abc"[i % 3] } }, work: 1 + i }));
  rows.push({ job: { strategy: { type: "d" } }, work: 1e9 });
  const sample = sampleOf(rows, 12);
  expect(sample).toHaveLength(12);
  expect(sample[0]).toEqual([rows.at(-1), 1]);
  expect(new Set(sample.map(([row]) => row.job.strategy.type)).size).toBe(4);
  const share = sum(sample.slice(1), ([{ work }, count]) => work * count) / ((3000 * 3001) / 2);
  expect(Math.abs(share - 1)).toBeLessThan(0.1);
});

test("a pilot plays a horizon that it can afford, and scales that up", () => {
  const [long, longer] = [job("kl-ucb", 1e6), job("kl-ucb", 8e6)];
  const [one, other] = [long, longer].map((each) => timeRow(each, tickingNow(200)).replicate);
  // Nothing that it played took more than one tick.
  expect(one).toBeGreaterThan(10 * 200);
  expect(other / one).toBeCloseTo(replicateWork(longer) / replicateWork(long));
});

test("a pilot takes no pace from work that was charged before it was begun", () => {
  // The policy's whole table is charged at once, and is more than a pilot can afford.
  const long = job("optimal-non-recalling", 6000, {}, { type: "beta", a: 2, b: 30 });
  // A tick at n = 667, and the work grows faster than n².
  expect(timeRow(long, tickingNow(200)).tuning).toBeGreaterThan(200 * (6000 / 667) ** 2);
});

describe("the lens", () => {
  const path = "/w/a.bandit.json";
  const slow = { name: "a", prior: uniform, horizon: 1e5, strategies: ["thompson"], exact: false };

  async function timed(experiment, window = openWindow(newMachine(moduleFiles("/w", 1)))) {
    await window.write(path, experiment);
    const words = async () => (await window.service.lenses(sourceOf(path)))[0].likelyTime;
    expect(await words()).toBeUndefined();
    window.said.length = 0;
    await window.clock.advance(500);
    await window.workers.work();
    return { window, words };
  }

  test("is told of a long run's time, and more replicates need no new pilot", async () => {
    const { window, words } = await timed(slow);
    const before = await words();
    expect(before).toMatch(/^about \d+ \w+, mostly for "replicates"$/);
    expect(window.said).toContainEqual(["standingChanged", sourceOf(path).uri]);
    await timed({ ...slow, replicates: 100_000 }, window);
    expect(await words()).toMatch(/^about/);
    expect(await words()).not.toBe(before);
    expect(window.workers.done).toEqual(["timeRow"]);
    await window.start(path);
    expect(await words()).toBeUndefined();
  });

  test("times nothing of a quick experiment", async () => {
    const { window, words } = await timed({ ...slow, horizon: 100 });
    expect([await words(), window.workers.done]).toEqual([undefined, []]);
  });

  test("never times a module, and says so", async () => {
    const { window, words } = await timed({ ...slow, strategies: ["thompson", { type: "module", file: "mine.mjs" }] });
    expect(await words()).toMatch(/, not counting modules$/);
    expect(window.workers.done).toEqual(["timeRow"]);
  });
});
