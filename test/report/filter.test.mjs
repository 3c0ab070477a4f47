import fc from "fast-check";
import { expect, test } from "vitest";
import { sheetOf } from "../../src/report/tables/sheet";
import { tableOf } from "../../src/report/tables/table";
import { awkward, paperRows, row, sweepRows, viewed } from "./fixtures.mjs";

const kept = (rows, filter, regret) => viewed(rows, { filter, regret }).rows.map(({ series }) => series);

test.each([
  ["", 18],
  ["LEARN", 6],
  ["beta(1, 2)", 9],
  ["beta(1,2) i-i", 3],
  ["beta(1, 2), n = 400", 3],
  ["n>=400", 12],
  ["horizon>=500", 6],
  ["n!=100", 12],
  ["n = 1,600 m-run", 2],
  ["m=10", 2],
  ["m=auto", 6],
  ["N=100", 2],
  ["b>1 exact<0.1", 1],
  ["regret<=20", 2],
  ["Regret<20", 1],
  ["lowerbound<0.05", 3],
  ["Lower bound < 0.05", 3],
  ["aboveBound<60%", 6],
  ["strategy=i-i", 6],
  ["100<n<1600", 6],
  ["10 <= m < 40", 4],
  ["400<=n", 12],
  ["400 < n m-run", 2],
  ["n≥400", 12],
  ["n ≤ 400", 12],
  ["n≠400", 12],
  ["n=100,400", 12],
  ["n=100, 400 i-i", 4],
  ["n=400,1,600", 12],
  ["n=400,1600", 12],
  ["n!=100,400", 6],
  ["n=100, 7", 6],
  ["n=100, m=10", 2],
  ["n=400, 10<m<40", 2],
  ["n=100, i-i", 2],
  ["strategy=m-run,i-i", 12],
  ["strategy = m-run, i-i", 12],
  ["strategy=m-run, beta(1, 2)", 3],
  ["prior.b=2", 9],
  ["prior=beta", 18],
  ["prior = beta(1, 2)", 9],
  ["prior!=beta(1, 2) n=100", 3],
  ["i-i 100 <", 6],
  ["100<n<", 12],
  ["0.0375", 1],
  ["nothing", 0],
])("the filter %j keeps %i rows", (filter, count) => {
  expect(viewed(paperRows(), { filter })).toMatchObject({ rows: { length: count }, filterProblems: [] });
});

test("a comparison counts only once its value is typed", () => {
  expect(kept(paperRows(), "learning n >=")).toEqual(kept(paperRows(), "learning"));
});

test("it says what it cannot make out", () => {
  const problems = (filter) => viewed(paperRows(), { filter }).filterProblems.join();
  expect(problems("constructor=1")).toMatch(/^The filter has no key "constructor"\. It knows n, rate, m, .*exact/);
  expect(problems("n<many")).toBe('After "n<" the filter needs a number.');
  expect(problems("n=100..400")).toBe('After "n=" the filter needs a number.');
  expect(problems("n=100,200")).toBe("No row has n = 100,200. For a list, put a space after each comma.");
  expect(problems("<500")).toMatch(/^The filter cannot read "<500"/);
  expect(problems("10<x<20")).toMatch(/^The filter has no key "x"\.[^"]*$/);
});

test("a comma parts a list only if no row has the whole number", () => {
  const horizons = (filter) => viewed(paperRows([1], [1, 600, 1600]), { filter }).rows.map((row) => row.horizon);
  expect(horizons("i-i n=1,600")).toEqual([1600]);
  expect(horizons("i-i n=1, 600")).toEqual([1, 600]);
  expect(horizons("i-i n=1,000")).toEqual([]);
});

test("`strategy` is a series, all of a sweep, or all of a type, and never part of a name", () => {
  const rows = [
    ...sweepRows(2),
    row({ series: "non-recalling-m-run (m = 2)", family: "non-recalling-m-run" }),
    row({ series: "My own rule", strategy: "m-run" }),
  ];
  const [one, two, ii, nonRecalling, own] = rows.map(({ series }) => series);
  expect(kept(rows, "strategy=m-run")).toEqual([one, two, own]);
  expect(kept(rows, "Strategy!=m-run")).toEqual([ii, nonRecalling]);
  expect(kept(rows, "strategy=m-run (m = 2)")).toEqual([two]);
  expect(kept(rows, "strategy != m-run (m = 2), My own rule")).toEqual([one, ii, nonRecalling]);
});

test("no query throws, and one with a fault keeps no row", () => {
  const pieces = fc.constantFrom(
    ..."n m strategy exact m-run beta(1, 2) 100 1,600 0.1 % < = ! ≥ , ( ) -".split(" "),
    " ",
  );
  const check = (parts) => {
    const { rows, filterProblems } = viewed(paperRows([1]), { filter: parts.join("") });
    expect(filterProblems.length === 0 || rows.length === 0).toBe(true);
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 9 }), check), { seed: 1, numRuns: 500 });
});

test("a pasted name finds its own rows, and no others", () => {
  const rows = [
    ...sweepRows(50),
    row({ series: "non-recalling-m-run (m = 3)", parameters: { m: 3 } }),
    row({ series: awkward }),
    row({ series: "capped", prior: "beta(1, 1, max = 0.9)" }),
  ];
  expect(kept(rows, "m-run (m = 3)")).toEqual(["m-run (m = 3)"]);
  expect(kept(rows, `n=1000 ${awkward}`)).toEqual([awkward]);
  expect(kept(rows, "beta(1, 1, max = 0.9)")).toEqual(["capped"]);
  expect(kept(rows, "beta(1, 1, max = 0.")).toEqual(["capped"]);
});

test("rate is the rate, beside a parameter of that name and while regrets are shown", () => {
  const rows = [
    row({ series: "A", parameters: { rate: 0.05 }, exact: 0.216 }),
    row({ series: "B", parameters: { rate: 0.3 }, exact: 0.079 }),
  ];
  expect(kept(rows, "rate<0.1")).toEqual(["B"]);
  expect(kept(rows, "rate<0.1", true)).toEqual(["B"]);
  expect(kept(rows, "exact<100", true)).toEqual(["B"]);
  expect(kept(rows, "parameters.rate<0.1")).toEqual(["A"]);
  expect(kept(rows, "rate = 0.05")).toEqual(["A"]);
});

test.each([
  ["results", "failures", false],
  ["results", "successes", false],
  ["paper", "failures", true],
  ["brief", "successes", true],
])("every cell of the %s layout in %s finds its row, alone or after its title", (layout, measure, regret) => {
  const rows = paperRows([1, 7], [300, 17_000]);
  const found = (filter) => viewed(rows, { filter, regret }, { measure }).rows;
  for (const column of sheetOf(tableOf(viewed(rows, { regret }, { measure }), layout))) {
    for (const { text, row } of column.cells.filter((cell) => cell.text !== "–")) {
      expect(found(text), text).toContain(row);
      if (column.kind !== "name") expect(found(`${column.title}=${text}`), column.title).toContain(row);
    }
  }
});
