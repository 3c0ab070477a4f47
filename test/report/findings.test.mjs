import { describe, expect, test } from "vitest";
import { findingsOf } from "../../src/report/findings/findings";
import { inlineTable } from "../../src/report/inline";
import { paperRows, result, row, sweepRows } from "./fixtures.mjs";

describe("findings", () => {
  const texts = (rows) =>
    findingsOf(result(rows)).flatMap(({ title, findings }) => [title, ...findings.map(({ text }) => text)]);

  test("a note is given once, with the rows that it is about", () => {
    const rows = paperRows().map((each) => ({
      ...each,
      notes: [
        "Everywhere.",
        ...(each.series === "i-i" ? ["No estimate."] : []),
        ...(each.series === "m-run" && each.horizon === 1600 ? ["Too costly."] : []),
      ],
    }));
    expect(texts(rows)).toEqual(["Notes", "Everywhere.", "i-i: No estimate.", "m-run (2 rows): Too costly."]);
  });

  test("errors, printed figures and what a data prior read", () => {
    const verdicts = [
      { figure: "simulated", printed: 0.179, ours: 0.19339, tolerance: 0.0123, agrees: false },
      { figure: "m", printed: 9, ours: 9, tolerance: 0.5, agrees: true },
    ];
    const details = { dataLines: 12, dataFailureRate: 0.031, fittedA: 40.5, fittedB: 1.25 };
    expect(texts([row({ prior: "data(a.csv)", verdicts, details }), row({ series: "B", error: "It threw." })])).toEqual(
      [
        "1 row failed",
        "beta(1, 1), n = 1,000, B: It threw.",
        "Printed figures: 1 agrees with ours, 1 disagrees",
        "data(a.csv), n = 1,000, m-run: simulated is printed as 0.179; ours is 0.1934, which is 0.014 away (tolerance 0.012).",
        "Data",
        "data(a.csv): read 12 arms, with a mean failure rate of 0.0310. Fitted beta(40.5, 1.25) to their chances of success.",
      ],
    );
  });

  test("a printed figure is quoted as written, and a near miss reads as a miss", () => {
    const check = {
      figure: "estimate",
      printed: 0.5,
      rounding: 0.0005,
      ours: 0.499496,
      tolerance: 0.0005,
      agrees: false,
    };
    expect(texts([row({ verdicts: [check] })])[1]).toContain(
      "estimate is printed as 0.500; ours is 0.499496, which is 0.000504 away (tolerance 0.0005).",
    );
  });

  test("lines left out of a file stand with what was read and fitted, and inline", () => {
    const details = {
      ...{ dataLines: 10, dataArms: 10, dataSuccesses: 800, dataTrials: 900, dataFailureRate: 0.11 },
      ...{
        fittedComponents: 2,
        fittedWeight1: 0.9,
        fittedA1: 99,
        fittedB1: 1,
        fittedWeight2: 0.1,
        fittedA2: 1,
        fittedB2: 50,
      },
    };
    const notes = ["Line 12 is a total, and was left out."];
    const rows = ["A", "B"].flatMap((series) => [
      row({ series, prior: "data(a.csv)", exact: 0.1, details, notes }),
      row({ series, exact: 0.2 }),
    ]);
    expect(texts(rows)).toEqual([
      "Data",
      "data(a.csv): read 10 arms, with 800 successes in 900 trials, a failure rate of 0.1111. " +
        "Fitted a mixture to their chances of success: 90% beta(99, 1) and 10% beta(1, 50).",
      "data(a.csv): Line 12 is a total, and was left out.",
    ]);
    expect(inlineTable(result(rows))).toContain("Line 12 is a total");
  });

  test("thousands are cut short, and counted", () => {
    const all = texts(sweepRows(999).map((each, index) => ({ ...each, notes: [`Note ${index}.`] })));
    expect(all).toHaveLength(202);
    expect(all.at(-1)).toContain("800 more");
  });
});
