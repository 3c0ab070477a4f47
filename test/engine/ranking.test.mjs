// The short cuts of the strategies that rank arms, each against the long way.
import { describe, expect, test } from "vitest";
import { Outcomes, playByLevels, pullsAboveForUcb1 } from "../../src/engine/accelerators/levels";
import { LedgerPlayer, newLedger } from "../../src/engine/game/ledger/ledger-player";
import { startGame } from "../../src/engine/game/simulator";
import { worldOf } from "../../src/engine/game/world";
import { betaLogit } from "../../src/engine/random/beta";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { indexChooser } from "../../src/engine/rules/ranking/by-index";
import { greedy } from "../../src/engine/rules/ranking/greedy";
import { thompson } from "../../src/engine/rules/ranking/thompson";
import { klUcb, ucb1, ucbF } from "../../src/engine/rules/ranking/upper-bounds";
import { jobOf } from "../../src/library/question";
import { judge, judgeRandom } from "./judge.mjs";
import { beta, expectSameLaw, expectWithin, simulate, stepwise, uniform } from "./support.mjs";

const zeros = (count) => new Array(count).fill(0);
const playerOf = (rule, arms, seed) =>
  new LedgerPlayer(indexChooser(rule), arms, new Random(seed), newLedger([], false, false), false);

/** A chooser of arms that have these records, which nothing changes. */
function chooserOn(makeChooser, successes, failures) {
  const past = successes.map((count, arm) => ({ successes: count, failures: failures[arm] }));
  return makeChooser(newLedger(past, false, false), new Random(1));
}

const indicesOf = (rule, successes, pulls, time) =>
  pulls.map((count, arm) => rule.index(successes[arm] / count, count, rule.bonus?.(time)));

describe.each([greedy, ucb1, ucbF, klUcb])("$type", (rule) => {
  test.each([1, 2, 7, 40])("chooses a highest of %i arms at every trial, whichever arms are pulled", (arms) => {
    const random = judgeRandom(arms);
    const [chances, successes, pulls] = [zeros(arms).map(random), zeros(arms), zeros(arms)];
    const player = playerOf(rule, arms, arms);
    for (let time = 0; time < 3000; time++) {
      let arm = player.pick(Math.max(0, arms - time));
      if (time >= arms) {
        const indices = indicesOf(rule, successes, pulls, time);
        expect(indices[arm]).toBe(Math.max(...indices));
        if (random() < 0.1) arm = Math.floor(random() * arms);
      }
      const success = random() < chances[arm];
      player.observe(player.start(arm), success);
      successes[arm] += Number(success);
      pulls[arm]++;
    }
  });
});

test.each([greedy, klUcb])("$type breaks ties evenly among arms, not among records", (rule) => {
  const chooser = chooserOn(indexChooser(rule), [1, 1, 1, 2, 1], [0, 0, 0, 0, 1]);
  const counts = zeros(4);
  for (let i = 0; i < 20_000; i++) counts[chooser.choose(0)]++;
  for (const count of counts) expectWithin(count, 5000, 4.5 * Math.sqrt(20_000 * 0.25 * 0.75));
});

test("greedy's leader outlasts all but the last failure of its patience", () => {
  const random = judgeRandom(3);
  let promises = 0;
  for (let seed = 0; seed < 200; seed++) {
    const player = playerOf(greedy, 3, seed);
    for (let time = 0; time < 40; time++) player.observe(player.choose(), random() < 0.6);
    const arm = player.choose();
    // It grows each time that it is asked for.
    const patience = Math.max(...zeros(6).map(() => player.shortcut.patience(arm, 0)));
    if (patience > 1) promises++;
    for (let failures = 1; failures < patience; failures++) {
      player.observe(arm, false);
      expect(player.choose()).toBe(arm);
    }
  }
  expect(promises).toBeGreaterThan(100);
});

test.each([
  ["UCB1", { ...ucb1, pullsAbove: pullsAboveForUcb1 }],
  ["UCB-F", ucbF],
])("levels reach the very records that %s has at that time, on the same outcomes", (_, rule) => {
  const horizon = 2000;
  let reached = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed);
    const arms = 1 + (seed % 20);
    const outcomes = new Outcomes(
      zeros(arms).map(() => random.uniform() ** (seed % 3)),
      random,
    );
    const records = playByLevels(rule, outcomes, arms, horizon);
    const [successes, pulls] = [zeros(arms), zeros(arms)];
    for (let time = 0; time < records.time; time++) {
      const indices = indicesOf(rule, successes, pulls, time);
      const arm = time < arms ? time : indices.indexOf(Math.max(...indices));
      successes[arm] += outcomes.successes(arm, pulls[arm]++, 1);
    }
    expect(records).toEqual({ time: records.time, successes, pulls });
    expect(records.time).toBeLessThanOrEqual(horizon);
    reached += records.time / horizon / 60;
  }
  expect(reached).toBeGreaterThan(0.7);
});

test.each([
  [1, 1],
  [0.3, 0.2],
  [0.5, 40],
  [60, 2],
  [0.001, 0.001],
  [0.001, 1],
])("Thompson sampling from beta(%d, %d) chooses each arm as often as if it drew them all", (a, b) => {
  const successes = [0, 0, 1, 3, 9, 40, 300, 0, 2, 25];
  const failures = [0, 1, 0, 1, 2, 9, 70, 6, 2, 12];
  const [arms, count, random] = [successes.length, 60_000, new Random(2)];
  const chooser = chooserOn(thompson.chooser({}, { prior: { beta: { a, b } } }), successes, failures);
  const [ours, plain] = [zeros(arms), zeros(arms)];
  for (let i = 0; i < count; i++) {
    ours[chooser.choose(0)]++;
    const draws = successes.map((won, arm) => betaLogit(random, b + failures[arm], a + won));
    plain[draws.indexOf(Math.min(...draws))]++;
  }
  ours.forEach((seen, arm) => expectWithin(seen, plain[arm], 4.5 * Math.sqrt(seen + plain[arm]), `arm ${arm}`));
});

// The logarithm of a draw from beta(ε, 1) is exponential, so the highest of several falls to each in proportion to its ε.
test("Thompson sampling tells apart draws that are too small for a double", () => {
  const successes = [0, 0, 0, 0, 0.001, 0.003];
  const chooser = chooserOn(thompson.chooser({}, { prior: { beta: { a: 0.001, b: 1 } } }), successes, zeros(6));
  const counts = zeros(6);
  for (let i = 0; i < 100_000; i++) counts[chooser.choose(0)]++;
  [1, 1, 1, 1, 2, 4].forEach((tenths, arm) => expectWithin(counts[arm], 10_000 * tenths, 700, `arm ${arm}`));
});

describe.each(["greedy", "ucb1", "ucb-f", "thompson"])("%s, for long enough to take its short cuts", (type) => {
  test.each([
    [uniform, 8],
    [beta(0.5, 0.5), 12],
    [beta(2, 30), 6],
    [{ type: "discrete", values: [0, 0.7, 1], weights: [3, 6, 1] }, 6],
  ])("on %j with %i arms, against the judge", (prior, subsample) => {
    const question = { prior, horizon: 300, strategy: { type, subsample } };
    const judged = judge(question, 600);
    expectSameLaw(simulate(question, 2000), judged, "endless");
    expectSameLaw(simulate({ ...question, arms: subsample }, 2000, 2), judged, "pool");
  });
});

test.each(["greedy", "ucb1", "ucb-f"])("%s is simulated as its player plays, one trial at a time", (type) => {
  const question = { prior: beta(2, 1), horizon: 150, strategy: { type, subsample: 5 } };
  const job = jobOf(question);
  const [world, { player }, random] = [worldOf(job), planOf(job, tuneOrThrow(job)), new Random(4)];
  const played = Array.from({ length: 20_000 }, () =>
    startGame(world, (tools) => stepwise(player(tools)), random).play(150),
  );
  expectSameLaw(simulate(question, 40_000), played);
});
