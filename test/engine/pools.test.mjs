// The short cuts on finite pools: many trials in one draw, and the fast simulator where the pool cannot run out.
import { expect, test } from "vitest";
import { gameSimulator, ReplicateInPlay } from "../../src/engine/game/simulator";
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { jobOf } from "../../src/library/question";
import { directory, file } from "../run/support.mjs";
import { judge } from "./judge.mjs";
import { beta, expectSameLaw, simulate, uniform } from "./support.mjs";

const strategies = [
  { type: "k-failure", k: 6 },
  { type: "beta-rate", rate: 0.3 },
  { type: "non-recalling-m-run", m: 12 },
  { type: "m-run", m: 6 },
  { type: "i-i" },
  { type: "round-robin" },
];

const stepped = [{ type: "empirical-cbt" }, { type: "empirical-non-recalling-m-run", k: 2, rule: "lesser" }];

test.each([...strategies, ...stepped])("$type on a pool, with long stays on one arm, against the judge", (strategy) => {
  for (const [prior, arms] of [
    [beta(3, 1), 3],
    [uniform, 40],
    [beta(1, 4), 7],
  ]) {
    const question = { prior, horizon: 400, strategy, arms };
    expectSameLaw(simulate(question, 6000), judge(question, 1500));
  }
});

test.each(strategies)("$type plays a pool with an arm for each trial as it plays endless arms", (strategy) => {
  const question = { prior: uniform, horizon: 400, strategy };
  expect(simulate({ ...question, arms: 400 }, 50)).toEqual(simulate(question, 50));
  // The accelerator of i–i draws each arm's chance in either case.
  if (strategy.type !== "i-i") expect(simulate({ ...question, arms: 399 }, 50)).not.toEqual(simulate(question, 50));
});

const links = { type: "data", fit: "empirical", file: file("links.csv", "rate\n0.05\n0.1\n0.2\n0.35\n0.5") };

test.each([
  // To it, all arms that ever succeed are alike, so it often keeps a poor one.
  [{ type: "i-i", assumedPrior: { type: "discrete", values: [0, 0.5] } }, 600],
  [{ type: "i-i" }, 600],
  [{ type: "i-i" }, 4],
  [{ type: "round-robin" }, 603],
  [{ type: "round-robin" }, 4],
])("%j at n = %i plays a file's own arms as its player does", (strategy, horizon) => {
  const question = { prior: links, horizon, strategy, directory };
  const job = jobOf(question, { arms: "data" });
  const [next, random] = [
    gameSimulator(worldOf(job), planOf(job, tuneOrThrow(job)).player, new ReplicateInPlay()),
    new Random(2),
  ];
  const byPlayer = Array.from({ length: 4000 }, () => next(random));
  expectSameLaw(simulate({ ...question, arms: "data" }, 8000), byPlayer);
});
