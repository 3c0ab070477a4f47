// Reading a result on a laptop: the view and its exports, the keyboard, narrow panels and every kind of theme.
import axe from "axe-core";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const sweep = {
  name: "Sweep",
  prior: { type: "beta", a: 1, b: [1, 2], max: 0.9 },
  horizon: [100, 1000],
  strategies: [{ type: "non-recalling-m-run", m: { from: 1, to: 30, step: 1 } }, "k-failure"],
  replicates: 100,
  published: { file: "printed.csv" },
  charts: [
    { kind: "parameter" },
    { name: "poster", kind: "ranking", width: 8000, height: 6000 },
    { figure: "regret / sqrt(n)" },
  ],
};
const spec = specOf(sweep, { name: "Other", prior: "uniform", horizon: 10, strategies: ["m-run"] });
const printed = 'prior,series,horizon,figure,value\n"beta(1, 2, max = 0.9)",k-failure,1000,k,2.0\n';
const laptop = { width: 1280, height: 800 };

let editor;
useSharedEditor(
  { files: { "a.bandit.json": spec, "printed.csv": printed }, open: "a.bandit.json", viewport: laptop },
  (opened) => (editor = opened),
);

const table = () => editor.panel.getByRole("grid");
const title = (name) => table().getByRole("columnheader", { name, exact: true });
const filter = () => editor.panel.getByRole("textbox", { name: "Filter" });
const menu = (name) => editor.panel.getByRole("combobox", { name, exact: true });
const button = (name) => editor.panel.getByRole("button", { name, exact: true });
const regret = () => editor.panel.getByRole("checkbox", { name: "Regret" });
const chartTitle = () => expect.poll(() => editor.panel.getByRole("figure").getAttribute("aria-label"));

async function press(...keys) {
  for (const key of keys) await editor.page.keyboard.press(key);
}

async function exported(format, name) {
  await button(format).click();
  await editor.saveAs(name);
  const bytes = () => readFileSync(join(editor.folder, name));
  await expect.poll(() => bytes().length).toBeGreaterThan(0);
  return bytes();
}

async function violations() {
  const frame = await (await editor.panel.locator("body").elementHandle()).ownerFrame();
  await frame.evaluate(axe.source);
  const found = await frame.evaluate(async () => (await globalThis.axe.run()).violations);
  return found.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

test("in a menu, Tab takes the choice under the cursor and Escape takes none", async () => {
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await chartTitle().toBe("Failure rate against m");
  await menu("Figure").focus();
  await press("Enter", "ArrowDown", "Tab");
  await chartTitle().toBe("Exact rate against m");
  await menu("Figure").focus();
  await press("Enter", "ArrowDown", "Escape");
  await expect.poll(() => menu("Figure").evaluate(({ value, open }) => [value, open])).toEqual(["exact", false]);
  await chartTitle().toBe("Exact rate against m");
});

test("Regret keeps the sort, and outlasts a change of figure", async () => {
  await title("Regret").click();
  await regret().click();
  await editor.choose("Figure", "Simulated");
  await chartTitle().toBe("Simulated regret against m");
  await textOf(editor.panel.getByRole("region", { name: "Table" })).toContain("Regret, in failures");
  expect(await title("Regret").getAttribute("aria-sort")).toBe("ascending");
});

test("the filter says when it does not know a key, and all rows are one click away", async () => {
  await filter().fill("horizn>500");
  await textOf(editor.panel.getByRole("region", { name: "View" })).toContain('no key "horizn"');
  await button("Show all").click();
  await textOf(editor.panel.getByRole("region", { name: "Table" })).toContain("failures. 124 rows");
});

test("keys pressed in the table never reach the spec", async () => {
  await table().getByRole("gridcell").first().click();
  await press("Enter", "Enter", "Space", "ArrowDown", "Enter");
  await expect.poll(() => table().locator("tbody tr").nth(1).getAttribute("aria-selected")).toBe("true");
  expect(await editor.text.getAttribute("class")).not.toContain("focused");
  expect(await editor.page.locator(".tab.dirty").count()).toBe(0);
});

test("the view is still there after a look at another experiment", async () => {
  await filter().fill("m=3");
  await editor.choose("Experiment", "Other");
  await filter().waitFor({ state: "detached" });
  await editor.choose("Experiment", "Sweep");
  await textOf(editor.panel.getByRole("region", { name: "Table" })).toContain("Regret, in failures. 4 of 124 rows");
});

test("an export holds the view and says so, or all rows on request", async () => {
  await filter().fill("beta(1, 1, max = 0.9) m<=3");
  await button("Export").click();
  const some = String(await exported("Markdown", "some.md"));
  expect(some).toMatch(/Regret, in failures.*Filtered by.*6 of 124 rows/);
  expect(some).toMatch(/\| 100 \| non-recalling-m-run \(m = 3\)[^]*\| 100 \| non-recalling-m-run \(m = 1\)/);
  await editor.panel.getByRole("checkbox", { name: "Export all rows" }).click();
  expect(
    String(await exported("CSV", "all.csv"))
      .trim()
      .split("\n"),
  ).toHaveLength(1 + 124);
});

test("a click on a printed figure that disagrees leads to its mark, through the filter", async () => {
  await editor.panel.getByText(/Printed figures/).click();
  await editor.panel.getByRole("button", { name: /k is printed as 2\.0/ }).click();
  await textOf(table().locator(".active.disputed")).toBe("k = 1");
  expect(await filter().inputValue()).toBe("");
  await textOf(editor.panel.getByRole("region", { name: "Table" })).toContain("† marks");
});

test("a chart that is exported at once waits for all its plots", async () => {
  await editor.choose("Chart", "Spread");
  const svg = String(await exported("SVG", "spread.svg"));
  expect(svg).not.toContain("Computing");
  expect(svg.match(/>Share</g)).toHaveLength(8);
});

test("a chart is exported as a PDF", async () => {
  expect(String(await exported("PDF", "spread.pdf"))).toMatch(/^%PDF-[^]*Arimo/);
});

test("columns are chosen and moved from the keyboard, and exports have them", async () => {
  const titles = () => expect.poll(() => table().getByRole("columnheader").allInnerTexts());
  await button("Columns").focus();
  await press("Enter");
  for (const name of ["Regret", "Median"]) {
    await editor.panel.getByRole("group", { name: "Columns" }).getByRole("checkbox", { name, exact: true }).focus();
    await press("Space");
  }
  await button("Move Median left").focus();
  await press("Enter", "Enter");
  await editor.choose("Digits", "2 places");
  await titles().toSatisfy((all) => all.at(-3) === "Median" && !all.includes("Regret"));
  const cells = table().locator("tbody [role=row]").first().getByRole("gridcell");
  await expect.poll(async () => (await cells.allInnerTexts()).at(-3)).toMatch(/^\d+\.\d\d$/);
  const shown = await cells.allInnerTexts();
  const markdown = String(await exported("Markdown", "chosen.md"));
  for (const cell of shown) expect(markdown).toContain(cell);
  expect(markdown).not.toContain("| Regret");
  await button("Reset").click();
  await titles().toSatisfy((all) => all.includes("Regret") && !all.includes("Median"));
});

test("a PNG too large for a canvas at three times its size is made smaller", async () => {
  await editor.choose("Chart", "poster");
  expect((await exported("PNG", "poster.png")).readUInt32BE(16)).toBeGreaterThanOrEqual(8000);
});

test.each(["Light 2026", "Dark Modern", "Light High Contrast", "Dark High Contrast"])(
  "in %s, axe finds no fault, and an open menu marks its choice",
  async (theme) => {
    await editor.setTheme(theme);
    await menu("Chart").click();
    await expect.poll(violations).toEqual([]);
    const look = (option) => {
      const { backgroundColor, borderTopColor } = option.ownerDocument.defaultView.getComputedStyle(option);
      return `${backgroundColor} ${borderTopColor}`;
    };
    const [chosen, other] = ["poster", "No chart"].map((name) => editor.panel.getByRole("option", { name }));
    expect(await chosen.evaluate(look)).not.toBe(await other.evaluate(look));
    // The webview would pass an Escape on late, and so close the next test's palette.
    await chosen.click();
  },
);

test("at 320 px the names stay put beside a figure while the table scrolls, and the page does not", async () => {
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.page.setViewportSize({ width: 688, height: 800 });
  const page = editor.panel.locator("html");
  await expect.poll(() => page.evaluate((html) => html.ownerDocument.defaultView.innerWidth)).toBeLessThanOrEqual(320);
  await textOf(table().getByRole("rowheader").first()).toMatch(/^non-rec.*\(m = \d+\)\s+beta\(1, \d.*0$/);
  const edges = (scroller) => {
    scroller.scrollLeft = 200;
    const [frame, name] = [scroller, scroller.querySelector("[role=rowheader]")].map((box) =>
      box.getBoundingClientRect(),
    );
    return { scrolled: scroller.scrollLeft, shift: name.left - frame.left, room: frame.right - name.right > 80 };
  };
  await expect.poll(() => table().evaluate(edges)).toEqual({ scrolled: 200, shift: 0, room: true });
  expect(await page.evaluate((html) => html.scrollWidth <= html.clientWidth)).toBe(true);
  await expect.poll(violations).toEqual([]);
});

test("a heat map tells a screen reader of its cells and colours, and takes the spec's expression", async () => {
  await editor.choose("Chart", "Heat map");
  await editor.choose("Figure", "regret / sqrt(n)");
  await chartTitle().toBe("regret / sqrt(n) by m and the prior's b");
  const image = (name) => editor.panel.getByRole("img", { name }).first();
  await image(/n = 100\. Least at m = \d+, prior\.b = 1: [\d.]+\. Greatest at/).waitFor();
  await image(/^regret \/ sqrt\(n\), from [\d.]+ in dark/).waitFor();
  await expect.poll(violations).toEqual([]);
});
