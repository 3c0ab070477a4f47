// The short cuts on finite pools: many trials in one draw, and the fast simulator where the pool cannot run out.
import { expect, test } from "vitest";
import { judge } from "./judge.mjs";
import { beta, expectSameLaw, simulate, uniform } from "./support.mjs";

const strategies = [
  { type: "k-failure", k: 6 },
  { type: "beta-rate", rate: 0.3 },
  { type: "non-recalling-m-run", m: 12 },
  { type: "m-run", m: 6 },
];

test.each(strategies)("$type on a pool, with long stays on one arm, against the judge", (strategy) => {
  for (const [prior, arms] of [
    [beta(3, 1), 3],
    [uniform, 40],
  ]) {
    const question = { prior, horizon: 400, strategy, arms };
    expectSameLaw(simulate(question, 6000), judge(question, 1500));
  }
});

test.each(strategies)("$type plays a pool with an arm for each trial as it plays endless arms", (strategy) => {
  const question = { prior: uniform, horizon: 400, strategy };
  expect(simulate({ ...question, arms: 400 }, 50)).toEqual(simulate(question, 50));
  expect(simulate({ ...question, arms: 399 }, 50)).not.toEqual(simulate(question, 50));
});
