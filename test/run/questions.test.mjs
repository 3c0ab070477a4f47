import { afterAll, expect, test } from "vitest";
import { exactRate } from "../../src";
import { jobOf } from "../../src/library/question";
import { thisMachine } from "../../src/platform/spawn-worker";
import { WorkerPool } from "../../src/run/pool";
import { chartDataOf, previewOf } from "../../src/run/questions";
import { beta, expectWithin, uniform } from "../engine/support.mjs";
import { directory, file } from "./support.mjs";

const pool = new WorkerPool(thisMachine(1));
afterAll(() => pool.close());
const question = { prior: uniform, horizon: 500, strategy: "m-run", directory };
const job = (more) => jobOf({ ...question, ...more });
const total = (bins) => bins.reduce((sum, { share }) => sum + share, 0);

test("a preview has the exact rate only where that is cheap", async () => {
  expect(await previewOf(pool, job())).toMatchObject({
    parameters: { m: 21 },
    exact: exactRate(question),
    simulated: null,
  });
  expect((await previewOf(pool, job({ horizon: 1e6, strategy: "cbt" }))).exact).toBeNull();
  expect((await previewOf(pool, job({ horizon: 20_000, strategy: "optimal-non-recalling" }))).whyNull.exact).toMatch(
    /waits for a run/,
  );
});

test("an aborted question says so, and the next is answered", async () => {
  const controller = new AbortController();
  const asked = chartDataOf(pool, job({ horizon: 20_000, strategy: "optimal-non-recalling" }), "boundary", {
    signal: controller.signal,
  });
  controller.abort();
  expect((await asked).reason).toMatch(/stopped/);
  expect((await chartDataOf(pool, job(), "timeline")).kind).toBe("timeline");
});

test("the spread and the build-up end at the exact rate", async () => {
  const spread = await chartDataOf(pool, job(), "spread");
  const buildUp = await chartDataOf(pool, job(), "buildUp");
  // A replicate's failure rate has a standard deviation of 0.095 here.
  expectWithin(spread.mean, exactRate(question), (4.5 * 0.095) / Math.sqrt(spread.replicates));
  expectWithin(buildUp.points.at(-1).mean / 500, exactRate(question), (4.5 * 0.095) / Math.sqrt(buildUp.replicates));
  expectWithin(total(spread.bins), 1, 1e-9);
  expect(spread.quantiles.map(({ rate }) => rate)).toEqual(spread.quantiles.map(({ rate }) => rate).sort());
});

test("a timeline covers every trial, or samples the whole horizon", async () => {
  const { spells } = await chartDataOf(pool, job(), "timeline");
  expect(spells.map(({ from }) => from)).toEqual([1, ...spells.slice(0, -1).map(({ to }) => to + 1)]);
  expect(spells.at(-1).to).toBe(500);
  const busy = await chartDataOf(pool, job({ horizon: 50_000, strategy: "round-robin" }), "timeline");
  expect([busy.spellCount, busy.spells.length, busy.spells.at(-1).to > 49_000]).toEqual([50_000, 1000, true]);
});

test("a sketch of the prior has its shape, and zooms in on a narrow one", async () => {
  const { bins } = await chartDataOf(pool, job({ prior: beta(2, 1) }), "prior");
  for (const { from, to, share } of bins) expectWithin(share, to ** 2 - from ** 2, 1e-9);
  const narrow = await chartDataOf(pool, job({ prior: { type: "discrete", values: [0.99, 1] } }), "prior");
  expect(narrow.bins[0].from).toBeGreaterThan(0.97);
  expectWithin(total(narrow.bins), 1, 1e-9);
});

test("the optimal policy asks less of an arm as the trials run out", async () => {
  const { curves } = await chartDataOf(pool, job({ strategy: "optimal-non-recalling" }), "boundary");
  const needs = curves[0].points.map(({ successes }) => successes);
  expect(needs).toEqual(needs.toSorted((x, y) => x - y));
  expect(needs.at(-1)).toBeGreaterThan(needs[0]);
  expect((await chartDataOf(pool, job(), "boundary")).kind).toBe("none");
});

test("a module is not run for a preview, nor for chart data unless allowed", async () => {
  const strategy = { type: "module", file: file("throws.mjs", 'throw new Error("It ran");') };
  expect((await previewOf(pool, job({ strategy }))).berryBound).toBeGreaterThan(0);
  expect((await chartDataOf(pool, job({ strategy }), "spread", { modulesRefusal: "No." })).reason).toBe("No.");
  expect((await chartDataOf(pool, job({ strategy }), "spread")).reason).toMatch(/It ran/);
});
