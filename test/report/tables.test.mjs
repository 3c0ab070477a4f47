import { describe, expect, test } from "vitest";
import { columnName } from "../../src/report/tables/columns";
import { fittingLayout } from "../../src/report/tables/layouts";
import { sheetOf } from "../../src/report/tables/sheet";
import { cellAt, tableOf as tableOfView } from "../../src/report/tables/table";
import { paperRows, row, simulated, sweepRows, viewed } from "./fixtures.mjs";

const tableOf = (rows, layout, view, changes) => tableOfView(viewed(rows, view, changes), layout);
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
    const slim = (regret) => tableOfView(viewed(rows, { regret }), "paper", true);
    expect(read(slim(false), 0)).toEqual({ n: "100", "A: Simulated": "0.0100", "A: 95%": "±0.0042" });
    expect(read(slim(true), 0)["A: 95%"]).toBe("±0.42");
    expect(slim(false).caption).toBe("Failure rates; prior beta(1, 1).");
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
  expect(read(tableOf(rows, "paper", { regret: true }), 0)).toMatchObject({
    "m-run: Exact": "100.0",
    "Lower bound": "50.0",
  });
});

test("regret stands above the bound's regret, and keeps its own column", () => {
  const rows = [row({ exact: 0.3, bestArmRate: 0.2, lowerBound: 0.25 })];
  expect(read(tableOf(rows, "results", { regret: true }), 0)).toMatchObject({ "Above bound": "100%", Regret: "100.0" });
});

test("in successes, rates and intervals are turned round and the bound is an upper one", () => {
  const figures = { exact: 0.9997, lowerBound: 0.9996, fitInterval: [0.9994, 0.99985] };
  const table = tableOf(
    [row({ ...figures, simulated: simulated(0.9997, 1e-5) })],
    "results",
    {},
    { measure: "successes" },
  );
  expect(table.caption).toBe("Success rates; prior beta(1, 1); n = 1,000; upper bound 0.000400.");
  expect(read(table, 0)).toMatchObject({
    Exact: "0.000300",
    "95% interval": "0.000290–0.000310",
    "Fit interval": "0.000150–0.000600",
    "Below bound": "25%",
  });
});

test("rivals that differ read differently", () => {
  const rates = (...exact) => {
    const table = tableOf(exact.map((each, place) => row({ series: `${place}`, exact: each })));
    return exact.map((_, line) => read(table, line).Exact);
  };
  expect(rates(0.999785, 0.999812)).toEqual(["0.999785", "0.999812"]);
  expect(rates(0.1, 0.30001, 0.30003)).toEqual(["0.10000", "0.30001", "0.30003"]);
  expect(rates(0.3, 0.3)).toEqual(["0.3000", "0.3000"]);
});

test("a dash says why it has no figure", () => {
  const whyNull = { estimate: "It has no formula.", exact: "Too costly." };
  const table = tableOf([row({ series: "A", exact: 0.1, estimate: 0.1 }), row({ whyNull })]);
  const reasons = table.columns.map((column) => [column.title, cellAt(table, table.lines[1], column).whyEmpty]);
  expect(Object.fromEntries(reasons)).toMatchObject({ Exact: "Too costly.", Estimate: "It has no formula." });
});

describe("sorting", () => {
  test("is numeric, within names too, and leaves empty cells last", () => {
    const rows = [10, 9, 100].map((m) => row({ series: `m = ${m}`, exact: m === 9 ? null : 1 / m }));
    const order = (key, descending) =>
      tableOf(rows, "results", { sort: { key, descending } }).lines.map(([{ series }]) => series);
    expect(order("series", false)).toEqual(["m = 9", "m = 10", "m = 100"]);
    expect(order("exact", false)).toEqual(["m = 100", "m = 10", "m = 9"]);
    expect(order("exact", true)).toEqual(["m = 10", "m = 100", "m = 9"]);
  });

  test("by one strategy's column moves whole settings, in any layout and quantity", () => {
    const sort = { key: "rate", series: "i-i", descending: true };
    const settings = (layout, regret) =>
      tableOf(paperRows(), layout, { sort, regret }).lines.map(([{ horizon }]) => horizon);
    expect(settings("paper", false)).toEqual([100, 100, 400, 400, 1600, 1600]);
    expect(settings("brief", true)).toEqual([1600, 1600, 400, 400, 100, 100]);
  });
});

describe("each printed figure that disagrees has one mark", () => {
  const wrong = (figure) => ({ figure, printed: 1, ours: 0.5, tolerance: 0.01, agrees: false });
  const disputed = (rows) =>
    rows.map((each) =>
      each.series === "m-run" && each.horizon === 100
        ? { ...each, verdicts: ["simulated", "estimate", "m", "berryBound", "c_n", "asymptoticC_n"].map(wrong) }
        : each,
    );
  const marks = (table) =>
    sheetOf(table).flatMap((column) =>
      column.cells.flatMap(({ disputes }) => disputes.map(({ check }) => `${check.figure} at ${columnName(column)}`)),
    );

  test.each(["paper", "brief", "results"])("in the %s layout", (layout) => {
    expect(marks(tableOf(disputed(paperRows([1])), layout))).toHaveLength(6);
    expect(marks(tableOf(disputed(paperRows([1], [100])), layout))).toHaveLength(6);
  });

  test("on the figure itself, where that is shown", () => {
    expect(marks(tableOf(disputed(paperRows([1], [100])), "results"))).toEqual(
      expect.arrayContaining(["m at Parameters", "berryBound at Berry's bound", "estimate at Estimate"]),
    );
  });

  test("and a bound keeps it when the row that it was printed beside is filtered out", () => {
    expect(marks(tableOf(disputed(paperRows([1])), "paper", { filter: "i-i" }))).toEqual([
      "asymptoticC_n at n",
      "c_n at c_n",
      "berryBound at Berry's bound",
    ]);
  });
});
