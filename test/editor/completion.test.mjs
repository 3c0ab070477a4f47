// Completions and quick fixes under the real editor's own rules for words, snippets and marks.
import { expect, test } from "vitest";
import { textOf, useSharedEditor } from "./harness/suite.mjs";

const beta = '{ "type": "beta", "a": 1, "b": 1 }';
const spec = `{ "experiments": [{
  "prior": ${beta},
  "horizon": 1000,
  "strategies": ["m-run"]
}] }`;
const files = {
  "a.bandit.json": "",
  "rates.csv": "rate\n0.5\n0.9\n",
  "data/EXPORT.CSV": "link,packets,dropped\na,100,3\nb,200,9\nc,150,30\n",
};

let editor, keyboard;
useSharedEditor({ files, open: "a.bandit.json" }, (opened) => ([editor, keyboard] = [opened, opened.page.keyboard]));

const offers = () => editor.page.locator(".suggest-widget.visible .monaco-list-row");
const marks = () => editor.text.locator(".squiggly-error");

/** Replaces the whole text, with the cursor at the ‸. */
async function start(marked) {
  await editor.command("View: Focus First Editor Group");
  editor.write("a.bandit.json", marked.replace("‸", ""));
  await editor.command("File: Revert File");
  await shows(marked.replace("‸", ""));
  if (!marked.includes("‸")) return;
  const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
  await editor.command("Go to Line/Column...");
  await editor.page.locator(".quick-input-widget input").fill(`:${lines.length}:${lines.at(-1).length + 1}`);
  await editor.pick(`Go to line ${lines.length}`);
  await editor.text.locator(".native-edit-context:focus, .inputarea:focus").waitFor({ state: "attached" });
}

function shows(text) {
  const linesFromTop = (lines) =>
    lines.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent.replaceAll("\u00a0", " ").trimEnd());
  return expect.poll(() => editor.text.locator(".view-line").evaluateAll(linesFromTop)).toEqual(text.split(/ *\n/));
}

async function accept(label) {
  await offers()
    .filter({ has: editor.page.locator(".label-name").getByText(label, { exact: true }) })
    .first()
    .click();
}

async function complete(label) {
  await keyboard.press("Control+Space");
  await accept(label);
}

test("an empty file offers a start, which is sound", async () => {
  await editor.clickLens(/Start an experiment/);
  await editor.lens(/Run$/).waitFor();
  await expect.poll(() => editor.lineRates()).toHaveLength(2);
});

test("a placeholder keeps its quotes when typed over", async () => {
  await start(spec.replace(beta, "‸"));
  await complete("density");
  await keyboard.type("p");
  await shows(spec.replace(beta, '{ "type": "density", "pdf": "p" }'));
});

test("a half-typed file name is replaced, and brings its columns", async () => {
  await start(spec.replace(beta, '{ "type": "data", "file": ‸ }'));
  await keyboard.type("exp");
  await accept("data/EXPORT.CSV");
  const columns = '{ "failures": "dropped", "trials": "packets" }';
  await shows(spec.replace(beta, `{ "type": "data", "file": "data/EXPORT.CSV", "columns": ${columns} }`));
});

test("the key `type` opens the list of types, and a type brings its keys", async () => {
  await start(spec.replace(beta, "{ ‸ }"));
  await complete("type");
  await accept("beta");
  await shows(spec);
});

test("a new key brings its comma, colon and a value to type over", async () => {
  await start(spec.replace('["m-run"]', '["m-run"]\n  ‸'));
  await keyboard.type('"repl');
  await accept("replicates");
  await keyboard.type("50");
  await shows(spec.replace('["m-run"]', '["m-run"],\n  "replicates": 50'));
});

test("after a completion in a placeholder, Tab goes to the next one", async () => {
  await start("‸");
  await complete("Many Arms spec");
  await editor.word("non-recalling-m-run").waitFor();
  // The name, the prior's two shapes and the three horizons come before the strategies.
  for (let placeholder = 0; placeholder < 6; placeholder++) await keyboard.press("Tab");
  await keyboard.type("cb");
  await accept("cbt");
  await keyboard.press("Tab");
  await keyboard.type("gittins");
  await textOf(editor.text.locator(".view-line")).toMatch(/^ +"cbt",$/m);
  await textOf(editor.text.locator(".view-line")).toMatch(/^ +"gittins"$/m);
  await keyboard.press("Escape");
  await keyboard.press("Escape");
});

test("a word between quotes may become an object, which under a delay is a late module", async () => {
  const delayed = spec.replace("1000", '1000, "delay": 5');
  await start(delayed.replace("m-run", "‸"));
  await keyboard.type("mod");
  await accept("module");
  await shows(delayed.replace('"m-run"', '{ "type": "module", "file": "your file", "late": true }'));
});

test("another type takes the place of a prior's, and of its keys", async () => {
  await start(spec.replace("beta", "‸"));
  await keyboard.type("unif");
  await accept("uniform");
  await shows(spec.replace(beta, '{ "type": "uniform" }'));
});

test("Format Selection and Format Document keep to the style of the examples", async () => {
  const text = () => textOf(editor.text.locator(".view-line"));
  await start(spec.replace("1000", "[ 100,300 ]").replace('["m-run"]', '[ "m-run" ]'));
  await editor.select("[ 100,300 ]");
  await editor.command("Format Selection");
  await text().toContain('"horizon": [100, 300],');
  await text().toContain('"strategies": [ "m-run" ]');
  await editor.command("Format Document");
  await text().toMatch(/^ +"experiments": \[$/m);
  await text().toContain('"strategies": ["m-run"]');
});

test("the outline has an experiment's keys", async () => {
  await start(spec);
  await editor.command("Go to Symbol in Editor...");
  await editor.choice("horizon").waitFor();
  await keyboard.press("Escape");
});

test("only what fits is offered, and no stray word", async () => {
  await start(
    spec.replace('"b": 1', '"b": 3').replace('"a": 1', '"a": 2').replace('"m-run"', '{ "type": "m-run", "m": ‸ }'),
  );
  await keyboard.type('"');
  await textOf(editor.text.locator(".view-line")).toContain('"m": "" }');
  await textOf(offers().locator(".label-name")).toBe("auto\nbest\nsqrt(n)");
  await keyboard.press("Escape");
});

test.each([
  ["1000", "10,000", "10,000", "Change to 10000", "10000"],
  [beta, beta.slice(0, -2), '"b": 1', "Add }", beta],
  ['"m-run"', '"2-failure"', "2-failure", "Change to {", '{ "type": "k-failure", "k": 2 }'],
  [
    beta,
    '{ "type": "data", "file": "rate.csv" }',
    "rate.csv",
    'Change to "rates.csv"',
    '{ "type": "data", "file": "rates.csv" }',
  ],
])("in place of %s, %s gets one mark and its fix", async (part, written, word, title, meant) => {
  await start(spec.replace(part, written));
  await expect.poll(() => marks().count()).toBe(1);
  await editor.statusBar.getByRole("button", { name: /^Errors: 1$/ }).waitFor();
  await editor.quickFix(word, title);
  await shows(spec.replace(part, meant));
  await expect.poll(() => marks().count()).toBe(0);
});

test("a key's hover gives its help", async () => {
  await start(spec);
  await editor.hoverOver('"horizon"', "The number of trials");
});

test("a spec whose name is in capitals has its lenses", async () => {
  editor.write("UP.BANDIT.JSON", spec);
  await editor.open("UP.BANDIT.JSON");
  await editor.page.locator(".monaco-editor[data-uri$='JSON'] .codelens-decoration a").first().waitFor();
});
