// Columns and digits that a spec or a reader chooses.
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { exportResults } from "../../src/report/export";
import { inlineTable } from "../../src/report/inline";
import { availableColumns, columnsOnShow, columnsToMark, withoutFigure } from "../../src/report/tables/choices";
import { fieldNamed } from "../../src/report/tables/chosen-fields";
import { columnName } from "../../src/report/tables/columns";
import { sheetOf } from "../../src/report/tables/sheet";
import { cellAt, tableOf } from "../../src/report/tables/table";
import { helpOnColumns } from "../../src/spec/column-names";
import { options, paperRows, result, results, row, simulated, viewed } from "./fixtures.mjs";

const listed = (...columns) => columns.map((each) => (typeof each === "string" ? { figure: each } : each));
const sheet = (view, rows = paperRows(), changes = {}) => sheetOf(tableOf(viewed(rows, view, changes)));
const titles = (...given) => sheet(...given).map(columnName);
const firstLine = (...given) => sheet(...given).map(({ cells }) => cells[0].text);
const write = (format, table, view) =>
  exportResults(results(result(paperRows(), { table })), format, { ...options, view });
const csv = async (...given) => Papa.parse((await write("csv", ...given)).trim(), { header: true }).data;

test("columns keep their order, and each strategy has those that it has a value for", () => {
  const columns = listed("c_n", "m", "m_n", { figure: "estimate", title: "E" }, "exact", "lowerBound");
  expect(titles({ columns }).join()).toBe(
    "Prior,n,c_n,m-run: m,m-run: E,m-run: Exact,n-learning: m_n,n-learning: E,n-learning: Exact,i-i: Exact,Lower bound",
  );
  expect(titles({ columns, layout: "results" }).join()).toBe("Prior,n,Strategy,c_n,m,m_n,E,Exact,Lower bound");
});

test("a column may be one strategy's, and a name may have another title", () => {
  const own = ["m-run", "i-i"].map((series) => ({ figure: "exact", series, title: `${series[0]}_n` }));
  const columns = listed("simulated", ...own, { figure: "prior", title: "F" });
  expect(titles({ columns }).filter((title) => !title.endsWith("Simulated"))).toEqual([
    "F",
    "n",
    "m-run: m_n",
    "i-i: i_n",
  ]);
  expect(titles({ columns, layout: "results" })).toEqual(["F", "n", "Strategy", "Simulated", "Exact"]);
});

test("no strategy is lost for lack of a figure, and a figure that no row has says why", () => {
  expect(titles({ columns: listed("m_n") })).toEqual(["Prior", "n", "m-run: m_n", "n-learning: m_n", "i-i: m_n"]);
  const rows = [row({ exact: 0.1, whyNull: { asymptotic: "No theorem." } })];
  expect(sheet({ columns: listed("asymptotic") }, rows)[1].cells).toMatchObject([
    { text: "–", whyEmpty: "No theorem." },
  ]);
});

test("the table's digits are those of rates, and a column's own are of anything", () => {
  const own = (figure, digits) => ({ figure, digits });
  const columns = listed("exact", "interval", "margin", "m", own("simulated", 5), own("aboveBound", 1), own("c_n", 2));
  expect(firstLine({ columns, digits: 2, layout: "results" }).slice(3).join(" ")).toBe(
    "0.20 0.20–0.20 ±0.001 10 0.20050 100.0% 13.00",
  );
  expect(firstLine({ columns: listed("regret"), digits: 2 }, [row({ exact: 0.1, bestArmRate: 0.100001 })])[1]).toBe(
    "0.00",
  );
});

test("the table's digits leave charts and inline results alone", () => {
  const [plain, rounded] = [undefined, { digits: 0 }].map((table) => result(paperRows(), { table }));
  expect(inlineTable(rounded)).toBe(inlineTable(plain));
  expect(viewed(paperRows(), { digits: 0 }).notation).toEqual(viewed(paperRows()).notation);
});

test("every name that a spec accepts is no parameter", () => {
  const { notation } = viewed(paperRows());
  expect([...helpOnColumns.keys()].filter((name) => fieldNamed(name, notation).isParameter)).toEqual([]);
  const rows = [row({ exact: 0.1, parameters: { rate: 2 } })];
  expect(firstLine({ columns: listed("rate", "parameters.rate") }, rows)).toEqual(["m-run", "0.1000", "2"]);
});

describe("a printed value", () => {
  const check = { figure: "simulated", printed: 0.07, rounding: 0.0005, ours: 0.1, tolerance: 0.01, agrees: false };
  const rows = [row({ exact: 0.1, estimate: 0.1, verdicts: [check] })];
  const marked = (...columns) =>
    sheet({ columns: listed(...columns) }, rows).flatMap(({ title, cells }) => cells[0].disputes.map(() => title));

  test("keeps its digits, in any quantity", () => {
    const columns = listed("printed.simulated");
    expect(firstLine({ columns, digits: 1 }, rows)[1]).toBe("0.070");
    expect(firstLine({ columns }, rows, { measure: "successes" })[1]).toBe("0.930");
    expect(firstLine({ columns, regret: true }, rows)[1]).toBe("70.0");
  });

  test("that disagrees is never marked on another figure", () => {
    expect(marked("exact", "printed.simulated")).toEqual(["Printed simulated"]);
    expect(marked("estimate", "exact")).toEqual(["Exact"]);
    expect(marked("estimate")).toEqual([]);
  });
});

test.each([
  { filter: "standardDeviation<1" },
  { filter: "standard deviation < 1" },
  { sort: { key: "standardDeviation" } },
])("the figure that %j names is shown", (view) => {
  expect(titles({}).join()).not.toContain("Standard deviation");
  expect(titles(view)).toContain("i-i: Standard deviation");
  expect(titles({ ...view, columns: listed("exact"), layout: "results" }).slice(3)).toEqual([
    "Exact",
    "Standard deviation",
  ]);
});

test("the filter finds what chosen columns show, by their titles too", () => {
  const view = { columns: listed({ figure: "simulated", title: "Our mean (S)", digits: 6 }) };
  for (const filter of ["0.200500", "our mean (s)=0.200500", "simulated=0.200500"]) {
    expect(viewed(paperRows([1]), { ...view, filter }).rows).toMatchObject([{ series: "m-run", horizon: 100 }]);
  }
});

test.each(["paper", "brief", "results"])("the menu starts from the %s table that is on show", (layout) => {
  const usual = viewed(paperRows(), { layout });
  const table = tableOf(usual, layout, true);
  const columns = columnsOnShow(usual, table, layout);
  const chosen = tableOf(viewed(paperRows(), { columns }), layout === "brief" ? "paper" : layout, true);
  expect(chosen.columns.map(columnName)).toEqual(table.columns.map(columnName));
});

test("the menu's columns have distinct titles, in regrets too", () => {
  const { result: whole, notation } = viewed(paperRows(), { regret: true });
  const offered = availableColumns(whole, notation).map(({ title }) => title);
  expect(offered).toEqual([...new Set(offered)]);
});

test.each([false, true])("among successes, the menu names a quantile as its column does (regret: %s)", (regret) => {
  const rows = [row({ simulated: { ...simulated(0.2), quantiles: { 0.99: 0.4 } } })];
  const { result: whole, notation } = viewed(rows, { regret }, { measure: "successes" });
  const { title } = availableColumns(whole, notation).find(({ key }) => key === "quantile99");
  expect(title).toBe(regret ? "99% quantile" : "1% quantile");
  expect(titles({ regret, columns: listed("quantile99") }, rows, { measure: "successes" }).at(-1)).toContain(title);
});

describe("exports", () => {
  const table = { columns: listed("m", "exact"), digits: 2 };

  test("hold the cells of the table, whatever is chosen", async () => {
    const { result: whole, notation } = viewed(paperRows());
    const names = availableColumns(whole, notation).map(({ request }) => request.figure);
    const view = fc.record({
      columns: fc.shuffledSubarray(names, { maxLength: 8 }).map((some) => listed(...some)),
      digits: fc.option(fc.nat(15), { nil: undefined }),
      layout: fc.constantFrom("paper", "results"),
      regret: fc.boolean(),
    });
    const holds = async (chosen, format) => {
      const text = await write(format, undefined, chosen);
      const figures = sheet(chosen).flatMap(({ cells }) => cells.flatMap((cell) => cell.text.match(/[\d,.]+/g) ?? []));
      expect(figures.filter((figure) => !text.includes(figure))).toEqual([]);
      expect(text).not.toMatch(/NaN|undefined|null/);
    };
    const formats = fc.constantFrom("table", "markdown", "latex", "html");
    await fc.assert(fc.asyncProperty(view, formats, holds), { seed: 1, numRuns: 60 });
  });

  test.each(["table", "markdown", "latex", "html"])(
    "%s follows the spec, unless the reader chooses",
    async (format) => {
      expect(await write(format, table)).toMatch(/[ >]0\.20[ <]/);
      expect(await write(format, table)).not.toContain("Simulated");
      expect(await write(format, table, { columns: listed("simulated"), digits: 5 })).toContain("0.20050");
    },
  );

  test("CSV has everything until it is asked", async () => {
    expect(await csv(table)).toEqual(await csv(undefined));
    const names = { experiment: "Trial", prior: "beta(1, 1)", horizon: "100", series: "m-run" };
    expect((await csv({ ...table, csv: true }))[0]).toEqual({ ...names, m: "10", exact: "0.2" });
    const [line] = await csv(undefined, {
      columns: listed("simulated", "interval", "parameters"),
      digits: 3,
    });
    expect(Object.values(line).slice(4)).toEqual(["0.201", "0.2", "0.202", "10", ""]);
    expect((await csv(undefined, { digits: 1 }))[1]).toMatchObject({ simulated: "0.2", replicates: "10000" });
  });
});

describe("a CSV that follows the table", () => {
  const parsed = async (view, ...experiments) =>
    Papa.parse((await exportResults(results(...experiments), "csv", { view })).trim(), { header: true }).data;
  const rows = [row({ exact: 0.383, simulated: simulated(0.38, 0.01), bestArmRate: 0.292, lowerBound: 0.3 })];
  const inSuccesses = result(rows, { measure: "successes" });

  test("holds its regrets, and says so", async () => {
    const [line] = await parsed({ regret: true, digits: 1 }, result(rows));
    expect(line).toMatchObject({ "exact.regret": "91", "intervalLow.regret": "78", regret: "91", replicates: "10000" });
    expect(line).not.toHaveProperty("exact");
  });

  test("holds its successes, printed ones too", async () => {
    const checked = { ...rows[0], verdicts: [{ figure: "estimate", printed: 0.25, ours: 0.25, agrees: true }] };
    const columns = listed("exact", "interval", "printed.estimate", "replicates");
    const [line] = await parsed({ columns, digits: 3 }, { ...inSuccesses, rows: [checked] });
    expect(Object.entries(line).slice(4)).toEqual([
      ["exact.successes", "0.617"],
      ["intervalLow.successes", "0.61"],
      ["intervalHigh.successes", "0.63"],
      ["printed.estimate.successes", "0.75"],
      ["replicates", "10000"],
    ]);
  });

  test("keeps apart experiments of two measures", async () => {
    expect(await parsed({ columns: listed("exact"), digits: 3 }, result(rows), inSuccesses)).toMatchObject([
      { exact: "0.383", "exact.successes": "" },
      { exact: "", "exact.successes": "0.617" },
    ]);
  });

  test("is not the default, which holds failure rates", async () => {
    expect(await parsed({ regret: true }, inSuccesses)).toMatchObject([{ exact: "0.383" }]);
    expect(await parsed({ regret: true, digits: 1, csv: false }, inSuccesses)).toMatchObject([{ exact: "0.383" }]);
  });
});

test("a margin goes when its mean is unticked, and says whose it is when it stands elsewhere", () => {
  const columns = listed("estimate", "simulated", "margin");
  expect(withoutFigure(columns, "simulated")).toEqual(listed("estimate"));
  expect(titles({ columns, layout: "results" }).slice(3)).toEqual(["Estimate", "Simulated", "95%"]);
  expect(titles({ columns: listed("estimate", "margin"), layout: "results" }).at(-1)).toBe("Simulated ±");
});

test.each(["simulated", "m", "berryBound"])("a disagreement on %s brings back a column for its mark", (figure) => {
  const check = { figure, printed: 1, ours: 2, tolerance: 0.1, agrees: false };
  const rows = paperRows().map((each, place) => (place === 0 ? { ...each, verdicts: [check] } : each));
  const before = viewed(rows, { columns: listed("estimate") });
  const after = viewed(rows, columnsToMark(before, { row: rows[0], check }));
  expect(tableOf(before).disputes.size).toBe(0);
  expect(tableOf(after).disputes.get(rows[0])).toMatchObject([{ check, column: { key: figure } }]);
  expect(after.view.columns).toHaveLength(2);
  expect(columnsToMark(after, { row: rows[0], check })).toEqual({});
});

describe("the usual columns", () => {
  const shown = (changes, layout = "paper") => {
    const rows = paperRows([1]).map((each) => ({ ...each, ...changes }));
    const table = tableOf(viewed(rows), layout);
    return table.columns.map((column) => `${column.title} ${cellAt(table, table.lines[0], column).text}`).join();
  };

  test.each([{ arms: 8 }, { delay: 5 }, { breakRate: 0.01 }])("leave out Berry's bound with %j", (changes) => {
    expect(shown({ delay: 0 })).toMatch(/c_n.*Berry/);
    expect(shown(changes)).not.toMatch(/c_n|Berry/);
    expect(shown(changes)).toContain("Lower bound");
    expect(shown({ ...changes, verdicts: [{ figure: "berryBound", agrees: true }] })).toContain("Berry");
  });

  test.each(["paper", "results"])("of the %s layout have a subsample only if it leaves arms out", (layout) => {
    const pool = { arms: "data", details: { dataArms: 500 }, parameters: { subsample: 317 } };
    expect(shown(pool, layout)).toMatch(/subsample (= )?317/);
    expect(shown({ ...pool, warmStart: true }, layout)).not.toContain("subsample");
    expect(shown({ ...pool, details: { dataArms: 317 } }, layout)).not.toContain("subsample");
    expect(shown({ ...pool, arms: 317 }, layout)).not.toContain("subsample");
  });
});
