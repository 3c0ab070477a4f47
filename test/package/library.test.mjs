import { expect, test } from "vitest";
import {
  berryBound,
  checkSpec,
  createPlayer,
  createPrior,
  exactRate,
  exportResults,
  runSpec,
  SpecError,
} from "../../src";
import { beta, expectWithin, uniform } from "../engine/support.mjs";

test("a prior answers for itself", () => {
  const prior = createPrior(beta(2, 1));
  expect(prior.best).toBe(1);
  expectWithin(prior.mean, 2 / 3, 1e-15);
  expectWithin(prior.moment(3, 1), 1 / 15, 1e-15);
  expectWithin(prior.shareAtLeast(0.5), 0.75, 1e-15);
  expectWithin(berryBound({ prior: uniform, horizon: 100 }), (13 / 2 + 87 / 14) / 100, 1e-13);
  expect(() => prior.moment(-1)).toThrow(RangeError);
});

test("bad input throws every problem, located if it was text", async () => {
  const text = '{ "experiments": [\n{ "prior": { "type": "uniform" }, "horizon": 0, "strategies": ["mrun"] }] }';
  expect(checkSpec(text)).toHaveLength(2);
  await expect(runSpec(text)).rejects.toThrow(/^2:46: .*\n2:64: .*`m-run`/);
  expect(() => exactRate({ prior: beta(NaN, 1), horizon: 10, strategy: "i-i" })).toThrow(SpecError);
  expect(() => exactRate({ prior: uniform, horizon: [10, 20], strategy: "i-i" })).toThrow(/sweeps 2 rows/);
});

test("results become a table with chosen columns, or a figure, even once their rows are filtered", async () => {
  const results = await runSpec({ experiments: [{ prior: uniform, horizon: 100, strategies: ["i-i", "m-run"] }] });
  const columns = ["m", { figure: "exact", title: "Ours" }];
  expect(await exportResults(results, "latex", { columns, digits: 2 })).toMatch(
    /\$m\$ & Ours[^]*m-run & 9 & \\textbf\{0\.19\}/,
  );
  await expect(exportResults(results, "csv", { columns: ["exakt"] })).rejects.toThrow("did you mean `exact`?");
  await expect(exportResults(results, "csv", { digits: NaN })).rejects.toThrow("`digits` takes a whole number");
  await expect(exportResults(results, "tex")).rejects.toThrow("`tex` is not a format");

  const alone = await runSpec({ experiments: [{ prior: uniform, horizon: 100, strategies: ["m-run"] }] });
  results.experiments[0].rows.shift();
  const drawn = async (some) => (await exportResults(some, "svg", { chart: "spread" })).match(/ d="[^"]*"/g);
  expect(await drawn(results)).toEqual(await drawn(alone));
  expect(Buffer.from(await exportResults(results, "pdf")).toString("latin1")).toMatch(/^%PDF-[^]*%%EOF\n$/);
});

test("nothing that a caller asks for is silently ignored", () => {
  const setup = { prior: "uniform", horizon: 100, strategy: "m-run" };
  expect(() => exactRate({ ...setup, arms: 3 })).toThrow(/`arms` is not an option/);
  expect(() => exactRate({ ...setup, assumedPrior: beta(5, 1) })).toThrow(/inside `strategy`/);
  expect(() => exactRate({ ...setup, strategy: { type: "m-run", m: (n) => n / 2 } })).toThrow(SpecError);
  expect(() => createPlayer({ ...setup, links: 3 })).toThrow(/`links` is not an option/);
  expect(() => createPlayer({ ...setup, parameters: { m: 3 } })).toThrow(/inside `strategy`/);
});

test("a live player with `arms: Infinity` never runs out", () => {
  const player = createPlayer({ strategy: "k-failure", horizon: 3, arms: Infinity });
  for (const arm of [0, 1, 2]) {
    expect(player.choose()).toBe(arm);
    player.observe(false);
  }
});

test("a live player keeps its choice until it is observed, and stops at the horizon", () => {
  const player = createPlayer({ strategy: "thompson", horizon: 2 });
  expect(() => player.observe(true)).toThrow(/choose\(\) before/);
  expect(new Set(Array.from({ length: 20 }, player.choose)).size).toBe(1);
  expect(() => player.observe(1)).toThrow(TypeError);
  player.observe(true);
  player.choose();
  player.observe(false);
  expect(() => player.choose()).toThrow(/All 2 trials/);
});

test("a live player that runs out of arms keeps the best", () => {
  const player = createPlayer({ strategy: "k-failure", horizon: 1e9, arms: 3 });
  const chosen = [false, true, false, true, false, false, false].map((success) => {
    const arm = player.choose();
    player.observe(success);
    return arm;
  });
  expect(chosen).toEqual([0, 1, 1, 2, 2, 1, 1]);
});

test("a live player can be the user's own", () => {
  const strategy = ({ parameters }) => ({ choose: () => parameters.arm, observe() {} });
  expect(createPlayer({ strategy, horizon: 5, parameters: { arm: 0 } }).choose()).toBe(0);
  expect(() => createPlayer({ strategy, horizon: 5, parameters: { arm: 3 } }).choose()).toThrow(/no such arm/);
});
