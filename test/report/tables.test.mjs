import { describe, expect, test } from "vitest";
import { sectionsOf } from "../../src/report/findings";
import { filterRows, sortLines } from "../../src/report/tables/query";
import { slimmed } from "../../src/report/tables/slim";
import { cellAt, columnName, fittingLayout, tableOf } from "../../src/report/tables/table";
import { paperRows, row, simulated, sweepRows } from "./fixtures.mjs";

const read = (table, line) =>
  Object.fromEntries(
    table.columns.map((column) => [columnName(column), cellAt(table, table.lines[line], column).text]),
  );

describe("the paper's layout", () => {
  test("has a line for each prior and horizon, and no empty column", () => {
    const table = tableOf(paperRows());
    expect(table.lines).toHaveLength(6);
    expect(Object.entries(read(table, 0))).toEqual([
      ["Prior", "beta(1, 1)"],
      ["n", "100"],
      ["c_n", "13"],
      ["Berry's bound", "0.0900"],
      ["Lower bound", "0.1000"],
      ["m-run: m", "10"],
      ["m-run: Estimate", "0.1600"],
      ["m-run: Exact", "0.2000"],
      ["m-run: Simulated", "0.2005"],
      ["m-run: 95% interval", "0.1995–0.2015"],
      ["n-learning: N", "50"],
      ["n-learning: m_n", "9"],
      ["n-learning: Estimate", "0.1200"],
      ["n-learning: Exact", "0.1500"],
      ["n-learning: Simulated", "0.1505"],
      ["n-learning: 95% interval", "0.1495–0.1515"],
      ["i-i: Exact", "0.3000"],
      ["i-i: Simulated", "0.3005"],
      ["i-i: 95% interval", "0.2995–0.3015"],
    ]);
  });

  test("marks the winner's rate alone", () => {
    const table = tableOf(paperRows());
    const leading = table.columns.filter((column) => cellAt(table, table.lines[0], column).leads);
    expect(leading.map(columnName)).toEqual(["n-learning: Exact"]);
  });

  test("does not take a parameter named rate for the rate", () => {
    const rows = [row({ series: "A", parameters: { rate: 0.3 }, exact: 0.1 }), row({ series: "B", exact: 0.2 })];
    const table = tableOf(rows, "paper");
    const leading = table.columns.filter((column) => cellAt(table, table.lines[0], column).leads);
    expect(leading.map(columnName)).toEqual(["A: Exact"]);
  });

  test("is slimmed for the panel: a shared prior goes to the caption, and an interval to its longer side", () => {
    const rows = [row({ series: "A", horizon: 100, simulated: { ...simulated(0.01), interval: [0.009, 0.0142] } })];
    const slim = (measure) => slimmed(tableOf(rows, "paper", measure), measure);
    expect(read(slim("rate"), 0)).toEqual({ n: "100", "A: Simulated": "0.0100", "A: 95%": "±0.0042" });
    expect(read(slim("regret"), 0)["A: 95%"]).toBe("±0.42");
    expect(slim("rate").caption).toBe("Failure rates; prior beta(1, 1).");
  });

  test("labels the empirical strategy's mean m and its rate after learning", () => {
    const rows = [row({ series: "E", simulated: simulated(0.095), details: { meanM: 19.9, afterLearning: 0.068 } })];
    expect(read(tableOf(rows, "paper"), 0)).toMatchObject({ "E: Mean m": "19.9", "E: After learning": "0.0680" });
  });

  test("tells a failed row from a pending one, and finds the bound on another row", () => {
    const rows = [
      row({ series: "A", error: "It threw." }),
      row({ series: "B", finished: false }),
      row({ series: "C", exact: 0.1, lowerBound: 0.05 }),
    ];
    expect(read(tableOf(rows, "paper"), 0)).toMatchObject({
      "A: Simulated": "failed",
      "B: Simulated": "…",
      "Lower bound": "0.0500",
    });
  });

  test("gives way to a line for each row where it would be absurdly wide", () => {
    expect(fittingLayout([...sweepRows(5, 100), ...sweepRows(5, 200)])).toBe("paper");
    expect(fittingLayout([...sweepRows(6, 100), ...sweepRows(6, 200)])).toBe("results");
  });
});

test("a line for each row has regret and the distance from the bound; what all share is in the caption", () => {
  const rows = [row({ exact: 0.3, bestArmRate: 0.2, lowerBound: 0.25, asymptotic: 0.28, parameters: { m: 9 } })];
  const table = tableOf(rows);
  expect(table.caption).toBe("Failure rates; prior beta(1, 1); n = 1,000; lower bound 0.2500.");
  expect(read(table, 0)).toEqual({
    Strategy: "m-run",
    Exact: "0.3000",
    "Above bound": "20%",
    Regret: "100.0",
    Parameters: "m = 9",
    Asymptotic: "0.2800",
  });
  expect(read(tableOf(rows, "paper", "regret"), 0)).toMatchObject({ "m-run: Exact": "100.0", "Lower bound": "50.0" });
});

test.each([
  ["", 18],
  ["LEARN", 6],
  ["beta(1, 2)", 9],
  ["beta(1,2) i-i", 3],
  ["n>=400", 12],
  ["n = 1,600 m-run", 2],
  ["m=10", 2],
  ["b>1 exact<0.1", 1],
  ["regret<=20", 2],
  ["constructor=1", 0],
  ["nothing", 0],
])("the filter %j keeps %i rows", (query, count) => {
  expect(filterRows(paperRows(), query)).toHaveLength(count);
});

test("a comparison counts only once its number is typed", () => {
  expect(filterRows(paperRows(), "learning n >=")).toEqual(filterRows(paperRows(), "learning"));
});

test("a pasted label finds its row", () => {
  expect(filterRows(sweepRows(50), "m-run (m = 3)").map(({ series }) => series)).toEqual(["m-run (m = 3)"]);
});

test("sorting is numeric, within names too, and leaves empty cells last", () => {
  const table = tableOf([10, 9, 100].map((m) => row({ series: `m = ${m}`, exact: m === 9 ? null : 1 / m })));
  const order = (title, descending) => {
    const column = table.columns.find((each) => each.title === title);
    return sortLines(table.lines, column, descending).map(([{ series }]) => series);
  };
  expect(order("Strategy", false)).toEqual(["m = 9", "m = 10", "m = 100"]);
  expect(order("Exact", false)).toEqual(["m = 100", "m = 10", "m = 9"]);
  expect(order("Exact", true)).toEqual(["m = 10", "m = 100", "m = 9"]);
});

describe("findings", () => {
  const texts = (rows) =>
    sectionsOf(rows).flatMap(({ title, findings }) => [title, ...findings.map(({ text }) => text)]);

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
        "data(a.csv), n = 1,000, m-run: simulated is printed as 0.179; ours is 0.1934 (tolerance 0.012).",
        "Data",
        "data(a.csv): read 12 lines with a mean failure rate of 0.0310, and fitted a beta with a = 40.5 and b = 1.25 to their success rates.",
      ],
    );
  });

  test("thousands are cut short, and counted", () => {
    const all = texts(sweepRows(999).map((each, index) => ({ ...each, notes: [`Note ${index}.`] })));
    expect(all).toHaveLength(202);
    expect(all.at(-1)).toContain("800 more");
  });
});
