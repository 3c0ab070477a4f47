// Worlds in which outcomes come late, arms break or records are known, and strategies that are told another horizon.
import { describe, expect, test } from "vitest";
import { allowance } from "../../src/engine/budget";
import { startGame } from "../../src/engine/game/simulator";
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { timelineOf } from "../../src/engine/rows/chart-data/from-replicates";
import { boundFigure, exactFigure, theoryOf } from "../../src/engine/rows/figures";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { exactRate, theory } from "../../src/library/figures";
import { jobOf } from "../../src/library/question";
import { rowKey } from "../../src/run/keys";
import { fadingMeans, judgeUnder, sampler } from "./judge-conditions.mjs";
import { beta, expectMean, expectSameLaw, expectWithin, momentsOf, simulate, stepwise, uniform } from "./support.mjs";

const jobWith = (more) => ({ ...jobOf({ prior: uniform, horizon: 1, strategy: "round-robin" }), ...more });

function failuresOf(job, plan, replicates) {
  const [next, random] = [new Replicates(worldOf(job), plan).simulate, new Random(1)];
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
    const game = startGame(worldOf(jobWith({ horizon: 7, ...conditions })), player, new Random(1));
    game.play(4);
    game.play(3);
    expect(events.join(" ")).toBe(order);
  });

  test.each([
    { delay: 9 },
    { batch: 16 },
    { delay: 5, batch: 7 },
    { failureDelay: 12 },
    { delay: 12, failureDelay: 0 },
    { delay: 2, failureDelay: 9, batch: 4 },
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
    const [world, random] = [worldOf(job), new Random(1)];
    const lastTrials = Array.from({ length: 20_000 }, () => {
      const game = startGame(world, player, random);
      game.play(10);
      return game.play(1);
    });
    expectMean(lastTrials, (1 - 0.9 ** 10) * 0.75, 1);
  });

  test("a timeline starts a new spell when the arm in play breaks", () => {
    const player = () => ({ choose: () => 0, observe() {} });
    const game = startGame(worldOf(jobWith({ horizon: 50, breakRate: 1 })), player, new Random(1));
    expect(new Set(timelineOf(game, 50).spells.map(({ successRate }) => successRate)).size).toBe(50);
  });
});

const rowWith = (strategy, more) => ({ ...jobOf({ prior: uniform, horizon: 1000, strategy }), ...more });
const played = (job, replicates) => failuresOf(job, planOf(job, tuneOrThrow(job)), replicates);

describe("strategies under conditions", () => {
  test.each([
    { delay: 10, breakRate: 0.01 },
    { batch: 20, records, warmStart: true },
  ])("thompson agrees with the judge's: case %#", ({ records, ...conditions }) => {
    const world = { horizon: 60, ...conditions };
    const prior = records ? fitted : beta(1, 1);
    const job = rowWith("thompson", { ...world, ...(records ? { prior: measured, arms: "data" } : { arms: 5 }) });
    const judged = judgeUnder({ ...world, records, arms: 5, prior }, (tools) => sampler(5, prior, tools), 2000);
    expectSameLaw(played(job, 2000), judged);
  });

  test.each([
    [{ assumedHorizon: "unknown" }, 57],
    [{ delay: 20 }, 66],
    [{ batch: 50 }, 94],
  ])("with %j, gittins has about %i failures in 1,000 trials, and beats thompson", (conditions, most) => {
    const { mean, standardError } = momentsOf(played(rowWith("gittins", conditions), 1000));
    expect(mean).toBeLessThan(most + 0.5 + 3 * standardError);
    expect(mean).toBeGreaterThan(52);
    expect(mean).toBeLessThan(momentsOf(played(rowWith({ type: "thompson", subsample: 32 }, conditions), 500)).mean);
  });
});

test.each(
  ["gittins", "empirical-gittins", "greedy", "two-target", "m-run"].flatMap((type) =>
    [{ delay: 7 }, { delay: 3, batch: 20 }, { breakRate: 0.002 }].map((conditions) => [type, conditions]),
  ),
)("%s with %j makes the very same trials if it is not asked about each", (type, conditions) => {
  const job = rowWith(type, { arms: 12, horizon: 2000, ...conditions });
  const { player } = planOf(job, tuneOrThrow(job));
  let choices = 0;
  const counted = (tools) => {
    const own = player(tools);
    return { ...stepwise(own), shortcut: own.shortcut, choose: () => (choices++, own.choose()) };
  };
  expect(failuresOf(job, { player: counted }, 20)).toEqual(
    failuresOf(job, { player: (tools) => stepwise(player(tools)) }, 20),
  );
  const waits = "delay" in conditions && ["two-target", "m-run"].includes(type);
  if (!waits) expect(choices).toBeLessThan(0.6 * 20 * 2000);
});

describe("an assumed horizon", () => {
  const types = ["m-run", "non-recalling-m-run", "n-learning", "two-target", "cbt", "optimal-non-recalling"];

  test.each(types.flatMap((type) => [20, 900].map((told) => [type, told])))(
    "tunes %s to %i, and its exact rate, fast simulator and player agree",
    (type, assumedHorizon) => {
      const question = { prior: beta(2, 1), horizon: 150, strategy: { type, assumedHorizon } };
      const believed = { ...question, horizon: assumedHorizon, strategy: type };
      expect(theory(question).parameters).toEqual(theory(believed).parameters);
      const failures = 150 * exactRate(question);
      expectMean(simulate(question, 10_000), failures, 150);
      // The strategy's own player, which knows nothing of the real horizon. That of cbt is only made for its own.
      const job = jobOf(type === "cbt" ? question : believed);
      const { player } = planOf(job, tuneOrThrow(job));
      expectMean(failuresOf(jobOf(question), { player }, 4000), failures, 150);
    },
  );

  test('is what "best" is best at, and the n of an expression', () => {
    const used = (m, more) => theory({ prior: uniform, horizon: 1000, strategy: { type: "m-run", m, ...more } });
    expect(used("sqrt(n)", { assumedHorizon: 49 }).parameters.m).toBe(7);
    const short = theory({ prior: uniform, horizon: 49, strategy: { type: "m-run", m: "best" } });
    expect(used("best", { assumedHorizon: 49 }).parameters).toEqual(short.parameters);
    expect(used("auto", { assumedHorizon: 49 }).asymptotic).toBeNull();
  });

  test.each(["greedy", "ucb1", "thompson", "empirical-non-recalling-m-run"])(
    "may be so long that %s never leaves its opening",
    (type) => {
      const failures = simulate({ prior: uniform, horizon: 10, strategy: { type, assumedHorizon: 1e6 } }, 2000);
      expect(Math.max(...failures)).toBeLessThanOrEqual(10);
      expectWithin(momentsOf(failures).mean, 5, 0.35);
    },
  );
});

describe("the figures that still hold", () => {
  const figuresOf = (more) => {
    const job = rowWith("round-robin", { horizon: 50, ...more });
    const tuning = tuneOrThrow(job);
    const [exact, bound] = [exactFigure(job, tuning, allowance.exact), boundFigure(job, allowance.lowerBound)];
    return { ...theoryOf(job, tuning), exact, bound };
  };
  const pool = { prior: measured, arms: "data" };

  test.each([{ delay: 3 }, { failureDelay: 3 }, { batch: 3 }, { breakRate: 0.1 }])(
    "with %j, the bounds do and formulas do not",
    (more) => {
      const { exact, whyNull, bound, bestArmRate } = figuresOf(more);
      expect([exact.reason, whyNull.estimate, whyNull.asymptotic]).toEqual(
        Array(3).fill(expect.stringContaining("late outcomes or breaking arms")),
      );
      expect([bound, bestArmRate]).toEqual([figuresOf({}).bound, 0]);
      expect(figuresOf({ ...more, arms: 4 }).bestArmRate).toBeCloseTo(1 / 5, 9);
    },
  );

  test("a warm start has the bound of the same arms without it, which grants their records", () => {
    const { bound, bestArmRate } = figuresOf({ ...pool, warmStart: true });
    expect(bound).toEqual(figuresOf(pool).bound);
    expect(bound.rate).toBeGreaterThanOrEqual(bestArmRate);
    const failures = played(rowWith("gittins", { ...pool, horizon: 50, warmStart: true }), 2000);
    expect(momentsOf(failures).mean).toBeGreaterThan(50 * bound.rate);
  });

  test("the data's own arms have no bound and no regret once they break", () => {
    const { bound, bestArmRate, whyNull } = figuresOf({ ...pool, breakRate: 0.1 });
    expect([bound.rate, bestArmRate]).toEqual([null, null]);
    expect(whyNull.regret).toBe(bound.reason);
  });
});

test("each condition is part of a row's key, and a row without any keeps the key that it had", () => {
  const changes = [
    {},
    { delay: 2 },
    { failureDelay: 2 },
    { batch: 2 },
    { breakRate: 1 },
    { warmStart: true },
    { assumedHorizon: 2 },
  ];
  const keys = changes.map((change) => rowKey(jobWith(change)));
  expect(new Set(keys).size).toBe(changes.length);
  expect(keys[0]).toBe("6XN8w68Cy5eMsnJAg1UxdO5r");
});
