import { describe, expect, test } from "vitest";
import { lensSummary, verdictSentence } from "../../src/report/verdict";
import { paperRows, result, row, simulated, sweepRows } from "./fixtures.mjs";

const say = (...rows) => verdictSentence(result(rows));
const brief = (...rows) => lensSummary(result(rows));
const exactly = (series, exact, more) => row({ series, exact, lowerBound: 0.04, ...more });

describe("one setting", () => {
  test("names the winner, its margin and its distance from the bound", () => {
    const rows = [exactly("A", 0.1), exactly("B", 0.05), exactly("C", 0.0625)];
    expect(say(...rows)).toBe(
      "B wins with a failure rate of 0.0500: 20% fewer failures than C, and 25% above the lower bound.",
    );
    expect(brief(...rows)).toBe("B wins at 0.0500");
  });

  test("is too close to call while the interval of the difference holds 0, and not once it does not", () => {
    const pair = (halfWidth) =>
      [0.05, 0.052].map((mean, index) => row({ series: "AB"[index], simulated: simulated(mean, halfWidth) }));
    // 0.002 is √2 times 0.001414.
    expect(say(...pair(0.00142))).toContain("too close to call between A and B");
    expect(brief(...pair(0.00142))).toBe("too close to call");
    expect(say(...pair(0.00141))).toBe(
      "A wins with a failure rate of 0.0500: 3.8% fewer failures than B (95% interval 0.011% to 7.7%).",
    );
  });

  test("gives no interval of a lead whose ends read alike", () => {
    const rows = [0.05, 0.1].map((mean, index) => row({ series: "AB"[index], simulated: simulated(mean, 1e-6) }));
    expect(say(...rows)).toBe("A wins with a failure rate of 0.0500: 50% fewer failures than B.");
  });

  test("a wide interval further down the ranking also prevents a call", () => {
    const wide = row({ series: "C", simulated: simulated(0.07, 0.03) });
    expect(say(exactly("A", 0.05), exactly("B", 0.06), wide)).toContain("too close to call between A and C");
  });

  test("exact rates decide even where the simulations overlap", () => {
    const noisy = { simulated: simulated(0.05, 0.01) };
    expect(say(exactly("A", 0.0501, noisy), exactly("B", 0.05, noisy))).toMatch(/^B wins .* 0.2% fewer/);
  });

  test("exact rates that differ only by rounding tie", () => {
    expect(say(exactly("A", 0.05), exactly("B", 0.05 + 1e-15), exactly("C", 0.06))).toBe(
      "A and B tie with a failure rate of 0.0500, 25% above the lower bound.",
    );
  });

  test("a lone strategy does not win", () => {
    expect(say(exactly("A", 0.05))).toBe("A has a failure rate of 0.0500, 25% above the lower bound.");
    expect(say(exactly("A", 0.04))).toBe("A has a failure rate of 0.0400, at the lower bound.");
  });

  test("rates and bounds of zero give no NaN", () => {
    expect(say(exactly("A", 0, { lowerBound: 0 }), exactly("B", 0.5, { lowerBound: 0 }))).toBe(
      "A wins with a failure rate of 0: 100% fewer failures than B.",
    );
  });

  test("finds the best of thousands", () => {
    expect(say(...sweepRows(5000))).toMatch(/^m-run \(m = 30\) wins/);
  });
});

describe("several settings", () => {
  test("a clean sweep", () => {
    expect(say(...paperRows())).toContain(
      "n-learning wins in all 6 settings, with 25% fewer failures than the next best, and is 50% above the lower bound.",
    );
    expect(brief(...paperRows())).toBe("n-learning wins 6 of 6");
    expect(say(...paperRows([1]))).toMatch(/^n-learning wins at all 3 horizons/);
    expect(say(...paperRows([1, 2], [100]))).toMatch(/^n-learning wins for both priors/);
  });

  test("many winners are not listed", () => {
    const horizons = [10, 20, 30, 40];
    const rows = horizons.flatMap((horizon) =>
      horizons.map((m) => exactly(`m = ${m}`, m === horizon ? 0.05 : 0.1, { horizon })),
    );
    expect(say(...rows)).toBe(
      "The winner changes with the horizon, from m = 10 at n = 10 to m = 40 at n = 40. " +
        "The best is 25% above the lower bound.",
    );
  });

  test("a split counts wins and ties", () => {
    const rows = [
      [10, 0.05, 0.1],
      [20, 0.08, 0.1],
      [30, 0.1, 0.06],
      [40, 0.1, 0.1],
    ].flatMap(([horizon, a, b]) => [exactly("A", a, { horizon }), exactly("B", b, { horizon })]);
    expect(say(...rows)).toBe(
      "A wins at 2 of 4 horizons; B at 1 of them; the lead is tied at 1 of them. " +
        "The winner has 20% to 50% fewer failures than the next best, and is 25% to 100% above the lower bound.",
    );
  });
});

test("says when the run is unfinished, failed or has no rates", () => {
  const pending = row({ series: "C", finished: false });
  expect(say(exactly("A", 0.05), exactly("B", 0.06), pending)).toMatch(/^So far: A wins/);
  expect(say(pending)).toBe("No failure rates yet.");
  expect(say(row({ error: "It threw." }))).toBe("Every row failed.");
  expect(say(row())).toBe("No row has an exact or a simulated failure rate.");
  expect(brief(exactly("A", 0.05), row({ series: "B", error: "It threw." }), pending)).toBe(
    "rate 0.0500, 1 row failed, unfinished",
  );
});

test("a margin is not rounded up to all", () => {
  expect(say(row({ series: "A", exact: 0.0017 }), row({ series: "B", exact: 0.357 }))).toContain(
    "99.5% fewer failures",
  );
});

describe("in successes", () => {
  const of = (...exact) =>
    result(
      exact.map((rate, place) => exactly("AB"[place], rate, { lowerBound: 0.9996 })),
      { measure: "successes" },
    );

  test("rates, margins and the bound are all in those terms", () => {
    expect(verdictSentence(of(0.999724, 0.9998))).toBe(
      "A wins with a success rate of 0.000276: 38% more successes than B, and 31% below the upper bound.",
    );
    expect(lensSummary(of(0.999724, 0.9998))).toBe("A wins at success rate 0.000276");
  });

  test("a runner-up with none gives no infinite margin", () => {
    expect(verdictSentence(of(0.9998, 1))).toContain(": more successes than B");
  });
});

describe("on a fitted prior", () => {
  /** B is ahead by 0.01 in `lost` of 100 refits, and behind in the rest. */
  const pair = (lost, standardError, horizon = 1000) => [
    exactly("A", 0.05, { horizon, refits: { rates: Array(100).fill(0.05), standardError } }),
    exactly("B", 0.06, {
      horizon,
      refits: { rates: Array.from({ length: 100 }, (_, refit) => (refit < lost ? 0.04 : 0.06)), standardError },
    }),
  ];

  test("the verdict says when a rival is better in more than 5% of the refits", () => {
    expect(say(...pair(5, 0))).not.toContain("fit");
    expect(say(...pair(6, 0))).toMatch(
      /bound\. The win does not survive the fit's error: a rival does better in 6% of the prior's refits, most often B\.$/,
    );
    expect(brief(...pair(6, 0))).toBe("A wins at 0.0500, within the fit's error");
    expect(say(...pair(0, 0, 10), ...pair(30, 0, 20))).toContain(
      "the fit's error at n = 20: a rival does better in 30%",
    );
  });

  test("but not when simulation noise explains it", () => {
    expect(say(...pair(30, 0.005))).not.toContain("fit");
    expect(say(...pair(30, 0.001))).toContain("does not survive");
  });
});

test("a close call at several horizons names its contenders, if a strategy is out of the running", () => {
  const rowsOf = (rates) =>
    [100, 200].flatMap((horizon) =>
      Object.entries(rates).map(([series, rate]) =>
        row({ series, horizon, exact: null, simulated: simulated(rate, 0.001) }),
      ),
    );
  expect(say(...rowsOf({ A: 0.05, B: 0.0501, C: 0.09 }))).toMatch(/^It is too close to call between A and B at both/);
  expect(say(...rowsOf({ A: 0.05, B: 0.0501 }))).toMatch(/^It is too close to call at both/);
});
