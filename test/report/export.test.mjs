import fc from "fast-check";
import { marked } from "marked";
import Papa from "papaparse";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { escapeHtml } from "../../src/report/escape";
import { exportFormats, exportResults } from "../../src/report/export";
import { inlineChart, inlineTable, priorSketchSvg } from "../../src/report/inline";
import { escapeLatex } from "../../src/report/writers/latex-text";
import { chartedFigures } from "../../src/figures/catalogue";
import { measures } from "../../src/spec/experiment";
import { chartKinds, chartScales } from "../../src/spec/presentation";
import {
  awkward,
  chartDataSets,
  formulas,
  options,
  paperRows,
  result,
  results,
  row,
  simulated,
  sweepRows,
} from "./fixtures.mjs";

const write = (format, experiment, more) => exportResults(results(experiment), format, { ...options, ...more });
const paper = result(paperRows());
const renamed = (name) =>
  result(
    paperRows().map((each) => (each.series === "i-i" ? { ...each, series: name, family: name, notes: [name] } : each)),
    { name, definition: JSON.stringify({ name }) },
  );

/** The texts of an SVG. It throws unless the SVG is well formed. */
function textsOf(svg) {
  const texts = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  return texts;
}

describe("the terminal's table", () => {
  test.each([80, 120, 300])("fits %i columns, and loses no figure", async (width) => {
    const text = await write("table", paper, { width });
    expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(width);
    for (const { exact, simulated } of paper.rows) {
      expect(text).toContain(exact.toFixed(4));
      expect(text).toContain(simulated.mean.toFixed(4));
    }
  });

  test("lines up wide characters", async () => {
    const text = await write(
      "table",
      result([row({ series: "腕腕", exact: 0.1 }), row({ series: "abcd", exact: 0.2 })]),
    );
    expect(text).toContain("腕腕      0.1000*");
    expect(text).toContain("abcd      0.2000 ");
  });
});

test("JSON is the results as they are", async () => {
  expect(JSON.parse(await write("json", renamed(awkward)))).toEqual(results(renamed(awkward)));
});

test("CSV has a line for each row, with every digit", async () => {
  const rows = [row({ exact: 1 / 3, simulated: simulated(0.25), parameters: { exact: -2 } }), row({ series: "B" })];
  const { data } = Papa.parse((await write("csv", result(rows))).trim(), { header: true, dynamicTyping: true });
  expect(data).toMatchObject([
    { experiment: "Trial", exact: 1 / 3, intervalLow: 0.249, "parameters.exact": -2, seed: 7, version: "1.2.3" },
    { series: "B", exact: null, "parameters.exact": null },
  ]);
});

test("CSV keeps failure rates in any measure, and has the fit's interval", async () => {
  const experiment = result([row({ exact: 0.99, fitInterval: [0.98, 0.995] })], { measure: "successes" });
  const { data } = Papa.parse((await write("csv", experiment)).trim(), { header: true, dynamicTyping: true });
  expect(data).toMatchObject([{ exact: 0.99, fitIntervalLow: 0.98, fitIntervalHigh: 0.995 }]);
});

test.each(["table", "markdown", "latex", "svg", "html"])("%s follows the measure", async (format) => {
  const text = await write(format, { ...paper, measure: "successes" });
  expect(text).toMatch(/Success rate[^]*Upper bound/);
  expect(text).not.toMatch(/failure|lower bound/i);
});

test("a dash in HTML says why on hover, and not among the notes", async () => {
  const rows = [
    row({ series: "A", exact: 0.1, estimate: 0.1 }),
    row({ exact: 0.2, whyNull: { estimate: "No <formula>." } }),
  ];
  expect((await write("html", result(rows))).match(/.{11}No &lt;formula.{9}/g)).toEqual([
    '<td title="No &lt;formula&gt;.">–<',
  ]);
});

describe("a view", () => {
  const view = { filter: "m-run n>100", regret: true, sort: { key: "n", descending: true } };

  test.each(["markdown", "latex", "svg", "html"])("makes %s, which says that it is filtered", async (format) => {
    const text = await write(format, paper, { view });
    expect(text).toMatch(/Filtered by .*m-run n.*100.*: 4 of 18 rows/);
    expect(text).toContain("Regret");
    expect(text.replace(/^.*wins.*$/gm, "")).not.toMatch(/n-learning|Failure rate/);
  });

  test("filters and sorts CSV and JSON, which keep their failure rates", async () => {
    const { data } = Papa.parse((await write("csv", paper, { view })).trim(), { header: true, dynamicTyping: true });
    const [json] = JSON.parse(await write("json", paper, { view })).experiments;
    for (const rows of [data, json.rows]) expect(rows.map(({ exact }) => exact)).toEqual([0.05, 0.1, 0.1, 0.2]);
    expect([data[0].filter, json.filter]).toEqual([view.filter, view.filter]);
  });

  test("with no row is refused", async () => {
    await expect(write("markdown", paper, { view: { filter: "nothing" } })).rejects.toThrow("No row matches");
  });
});

test("every line of a LaTeX table has as many cells as it has columns", async () => {
  const latex = await write("latex", renamed("a & b \\\\"));
  const tabulars = [...latex.matchAll(/\\begin\{tabular\}\{(\w+)\}([^]*?)\\end\{tabular\}/g)];
  expect(tabulars.length).toBeGreaterThan(1);
  for (const [, columns, body] of tabulars) {
    for (const line of body.split("\n").filter((each) => each.endsWith("\\\\"))) {
      const spans = line.split(" & ").map((cell) => Number(/multicolumn\{(\d+)/.exec(cell)?.[1] ?? 1));
      expect(spans.reduce((sum, span) => sum + span)).toBe(columns.length);
    }
  }
});

test("LaTeX breaks names that would push a table off the page", async () => {
  const long = (name) => `${name} ${"mixture(0.5 × beta(1, 2)) ".repeat(4)}`;
  const rows = ["A", "B"].flatMap((prior) =>
    ["C", "D"].map((series) => row({ prior: long(prior), series: long(series), exact: 0.1 })),
  );
  for (const layout of ["paper", "results"]) {
    const lines = (await write("latex", result(rows), { view: { layout } }))
      .split("\n")
      .filter((line) => /^[^%].*mixture/.test(line));
    const widths = lines.map((line) =>
      [...line.matchAll(/parbox\[.\]\{(\d+)pt/g)].reduce((sum, [, width]) => sum + Number(width), 0),
    );
    expect(Math.min(...widths)).toBeGreaterThan(0);
    expect(Math.max(...widths)).toBeLessThan(300);
  }
});

test.each(["markdown", "latex", "svg", "html"])("%s records the spec, the seed and the version", async (format) => {
  const text = (await write(format, paper)).replaceAll("&quot;", '"');
  expect(text).toContain('{"experiments":[{"horizon":1000}]}');
  expect(text).toContain("Many Arms 1.2.3, seed 7");
});

describe("users' text stays text", () => {
  const experiment = renamed(awkward);

  test("in a spreadsheet", async () => {
    const cells = Papa.parse(await write("csv", experiment)).data.flat();
    expect(cells).toContain(`'${awkward}`);
    expect(cells.filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
  });

  test("in Markdown, inline too", async () => {
    for (const markdown of [await write("markdown", experiment), inlineTable(experiment)]) {
      const html = marked.parse(markdown);
      expect(html).toContain(`<th align="right">${escapeHtml(awkward)}`);
      expect(html).not.toContain("<b>");
    }
  });

  test("in LaTeX", async () => {
    const latex = (await write("latex", experiment)).replace(/^%.*$/gm, "");
    expect(latex).toContain(`{c}{${escapeLatex(awkward)}}`);
    expect(latex).not.toMatch(/<b>|[^\\]%|a_b/);
  });

  test("in SVG and HTML", async () => {
    expect(textsOf(await write("svg", experiment))).toContain(awkward);
    expect(textsOf(inlineChart(experiment, "dark"))).toContain(awkward);
    const html = await write("html", experiment);
    expect(html).toContain(`<h1>${escapeHtml(awkward)}</h1>`);
    expect(html).not.toMatch(/<b>|<script|\b(src|href)=/);
  });

  test.each(Object.keys(exportFormats))("and control characters do not reach %s", async (format) => {
    expect(await write(format, renamed("a\u001b[2J\u0000\rb"))).not.toMatch(/[^\P{Cc}\n]/u);
  });
});

describe("SVG", () => {
  test.each(chartKinds)("draws a %s chart as vectors", async (kind) => {
    const rows = paperRows([1, 2, 3]).map((each) => ({ ...each, hasBoundary: true }));
    const svg = await write("svg", result(rows, { charts: [{ name: "it", kind, title: "Mine" }] }), { chart: "it" });
    expect(textsOf(svg)).toContain("Mine");
    expect(svg.match(/<path /g).length).toBeGreaterThan(20);
    expect(svg).not.toMatch(/NaN|Infinity|undefined|<image/);
  });

  test("has the size asked for", async () => {
    expect(await write("svg", { ...paper, charts: [{ width: 500, height: 320 }] })).toContain('viewBox="0 0 500 320"');
  });

  test("many plots in a small size are drawn smaller, not flat", async () => {
    const svg = await write("svg", { ...paper, charts: [{ kind: "spread", width: 300, height: 200 }] });
    const heights = [...svg.matchAll(/<g transform="translate\(0 (\d+)\)">\n<path/g)].map(([, top]) => Number(top));
    expect(svg).toMatch(/viewBox="0 0 300 200"[^]*scale\(0\./);
    expect(heights[1] - heights[0]).toBeGreaterThanOrEqual(110);
  });

  test("an unknown chart is refused, with the names there are", async () => {
    await expect(write("svg", paper, { chart: "pie" })).rejects.toThrow(/no chart named "pie".*"horizon", /);
  });

  test("an empty chart is refused, with the reason", async () => {
    const chartData = async () => ({ kind: "none", reason: "Too costly." });
    await expect(write("svg", paper, { chart: "spread", chartData })).rejects.toThrow(/nothing to draw.*Too costly/);
  });
});

test("any figures on any axes give a report with no NaN in it", async () => {
  const rate = fc.option(fc.oneof(fc.constantFrom(0, 1, 1e-300), fc.double({ min: 0, max: 1, noNaN: true })));
  const figures = fc.record({
    series: fc.constantFrom("A", "B"),
    horizon: fc.constantFrom(1, 2, 1e9),
    exact: rate,
    lowerBound: rate,
    simulated: rate.map((mean) => (mean === null ? null : { ...simulated(mean), interval: [0, 1] })),
    finished: fc.boolean(),
  });
  const rows = fc.uniqueArray(figures, { minLength: 1, selector: ({ series, horizon }) => series + horizon });
  const chart = fc.record({
    kind: fc.constantFrom(...chartKinds),
    figure: fc.constantFrom(...chartedFigures, "1 / rate", "ln(regret)", "-(n ^ 30)", "rate ^ 30"),
    curves: fc.subarray(["0", "1 / (n - 1)", "exp(n)", "-n"], { maxLength: 1 }),
    scale: fc.constantFrom(...chartScales),
  });
  const sound = async (some, request, measure) => {
    const experiment = result(some.map(row), { charts: [formulas(request)], measure });
    const texts = [await write("html", experiment), await write("table", experiment), inlineTable(experiment)];
    expect(texts.join() + (inlineChart(experiment, "light") ?? "")).not.toMatch(/NaN|Infinity|undefined|null/);
  };
  await fc.assert(fc.asyncProperty(rows, chart, fc.constantFrom(...measures), sound), { seed: 1, numRuns: 200 });
});

describe("inline", () => {
  test("an unfinished table shows the settings that have a rate, not blank ones", () => {
    const blank = { exact: null, simulated: null, lowerBound: null, finished: false };
    const rows = paperRows([1, 2, 3]).map((each, index) => (index < 4 ? each : { ...each, ...blank }));
    const table = inlineTable(result(rows));
    expect(table).toMatch(/0\.2000.*0\.1500.*0\.3000.*\n.*0\.1000.*…/);
    expect(table).toContain("in 2 of 9 settings");
    expect(inlineTable(result(rows.slice(6)))).toBe("");
  });

  test("a table of thousands of rows is a few lines, best first", () => {
    const lines = inlineTable(result(sweepRows(5000))).split("\n");
    expect(lines.length).toBeLessThan(12);
    expect(lines[2]).toMatch(/m-run \(m = 30\).*\*\*0.06000\*\*/);
    expect(lines.at(-1)).toContain("the best 6 of 5,001");
  });

  test("there is no chart until there is a rate", () => {
    expect(inlineChart(result([row({ finished: false })]), "light")).toBeUndefined();
  });

  test("a prior's sketch suits the theme", () => {
    expect(textsOf(priorSketchSvg(chartDataSets.prior, "uniform", "dark"))).toContain("Chance of success");
    expect(priorSketchSvg(chartDataSets.prior, "uniform", "dark")).not.toBe(
      priorSketchSvg(chartDataSets.prior, "uniform", "light"),
    );
  });
});

test("JSON and CSV that are written in pieces have no seams", async () => {
  const many = result(Array.from({ length: 123 }, (_, i) => ({ ...paperRows()[0], horizon: i + 1 })));
  const tricky = { ...renamed('\n      "rows": ['), name: '\n      "rows": [' };
  const all = { ...results(many), experiments: [many, { ...many, rows: [] }, tricky] };
  expect(await exportResults(all, "json", options)).toBe(`${JSON.stringify(all, null, 2)}\n`);
  const { data } = Papa.parse((await write("csv", many)).trimEnd(), { header: true, dynamicTyping: true });
  expect(data.map(({ horizon }) => horizon)).toEqual(many.rows.map(({ horizon }) => horizon));
});
