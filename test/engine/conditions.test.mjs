// Worlds in which outcomes come late, arms break or records are known, and strategies that are told another horizon.
import { describe, expect, test } from "vitest";
import { timelineOf } from "../../src/engine/chart-data/timeline";
import { Random } from "../../src/engine/random/generator";
import { gameStarter } from "../../src/engine/simulation/game";
import { Replicates } from "../../src/engine/simulation/replicates";
import { worldOf } from "../../src/engine/world";
import { jobOf } from "../../src/library/question";
import { rowKey } from "../../src/run/keys";
import { fadingMeans, judgeUnder } from "./judge-conditions.mjs";
import { beta, expectMean, expectSameLaw, uniform } from "./support.mjs";

const jobWith = (more) => ({ ...jobOf({ prior: uniform, horizon: 1, strategy: "round-robin" }), ...more });

function failuresOf(job, plan, replicates) {
  const [next, random] = [new Replicates(worldOf(job), plan).simulator(), new Random(1)];
  return Array.from({ length: replicates }, () => next(random));
}

const counts = [
  [1, 5],
  [9, 3],
  [2, 2],
  [30, 4],
  [3, 17],
];
const records = counts.map(([successes, failures]) => ({ successes, failures }));
const measured = {
  type: "data",
  fit: "beta",
  rates: counts.map(([s, f]) => s / (s + f)),
  trials: counts.map(([s, f]) => s + f),
};
const { fittedA, fittedB } = worldOf(jobWith({ prior: measured })).prior.distribution.details;
const fitted = beta(fittedA, fittedB);

describe("the world", () => {
  test.each([
    [{ delay: 2 }, "a b c A d B e C f D g E"],
    [{ batch: 3 }, "a b c A B C d e f D E F g"],
    [{ delay: 1, batch: 3 }, "a b c A B d e f C D E g"],
    [{ delay: 7 }, "a b c d e f g"],
    [{ batch: 1e6 }, "a b c d e f g"],
    [{ breakRate: 0.5 }, "a A b B c C d D e E f F g G"],
  ])("with %j, trials and their outcomes come as %s", (conditions, order) => {
    const [events, letters] = [[], "abcdefg"];
    let arm = 0;
    const player = () => ({
      choose: () => (events.push(letters[arm]), arm++),
      observe: (arm) => events.push(letters[arm].toUpperCase()),
    });
    const game = gameStarter(worldOf(jobWith({ horizon: 7, ...conditions })), { player })(new Random(1));
    game.play(4);
    game.play(3);
    expect(events.join(" ")).toBe(order);
  });

  test.each([
    { delay: 9 },
    { batch: 16 },
    { delay: 5, batch: 7 },
    { breakRate: 0.05 },
    { breakRate: 1 },
    { breakRate: 0.02, delay: 3, batch: 2 },
    { records, warmStart: true },
    { records, breakRate: 0.04 },
    { records, warmStart: true, breakRate: 0.02, delay: 4 },
  ])("agrees with the judge's: case %#", ({ records, ...conditions }) => {
    const world = { horizon: 60, ...conditions };
    const job = jobWith({ ...world, ...(records ? { prior: measured, arms: "data" } : { arms: 5 }) });
    const player = ({ past }) => fadingMeans(5, past);
    const judged = judgeUnder({ ...world, records, arms: 5, prior: records ? fitted : uniform }, player, 4000);
    expectSameLaw(failuresOf(job, { player }, 4000), judged);
  });

  const sure = { type: "data", fit: "empirical", rates: [0, 0, 1, 0], trials: [3, 4, 5, 6] };

  test("an arm breaks while it rests, and each record goes with its own arm", () => {
    // The perfect arm is pulled only at the last trial. Whether broken or not, the others are pulled at the first 10.
    const player = ({ past }) => {
      const perfect = past.findIndex(({ failures }) => failures === 0);
      let trial = 0;
      return { choose: () => (++trial <= 10 ? (perfect + 1) % 4 : perfect), observe() {} };
    };
    const job = jobWith({ prior: sure, arms: "data", horizon: 11, warmStart: true, breakRate: 0.1 });
    const [start, random] = [gameStarter(worldOf(job), { player }), new Random(1)];
    const lastTrials = Array.from({ length: 20_000 }, () => {
      const game = start(random);
      game.play(10);
      return game.play(1);
    });
    expectMean(lastTrials, (1 - 0.9 ** 10) * 0.75, 1);
  });

  test("a timeline starts a new spell when the arm in play breaks", () => {
    const player = () => ({ choose: () => 0, observe() {} });
    const game = gameStarter(worldOf(jobWith({ horizon: 50, breakRate: 1 })), { player })(new Random(1));
    expect(new Set(timelineOf(game, 50).spells.map(({ successRate }) => successRate)).size).toBe(50);
  });
});

test("each condition is part of a row's key, and a row without any keeps the key that it had", () => {
  const changes = [{}, { delay: 2 }, { batch: 2 }, { breakRate: 1 }, { warmStart: true }, { assumedHorizon: 2 }];
  const keys = changes.map((change) => rowKey(jobWith(change)));
  expect(new Set(keys).size).toBe(changes.length);
  expect(keys[0]).toBe("6XN8w68Cy5eMsnJAg1UxdO5r");
});
