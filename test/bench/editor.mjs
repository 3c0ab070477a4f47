// The packaged extension in a real VS Code, timed from the mouse button to the side panel's page.
import { parse } from "jsonc-parser";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchEditor } from "../editor/harness/launch.mjs";

const example = (name) => readFileSync(join("examples", name), "utf8");
const [table1, table2] = parse(example("lin-shiau.bandit.json")).experiments;
const sweep = {
  name: "Sweep",
  prior: { type: "beta", a: 2, b: 5 },
  horizon: { from: 101, to: 200, step: 1 },
  strategies: [{ type: "non-recalling-m-run", m: { from: 1, to: 100, step: 1 } }],
  replicates: 1000,
};
const cases = {
  "Table 1, on the first click, which opens the panel": table1,
  "Table 2, with the panel open": table2,
  "10,000 rows, with the panel open": sweep,
};
const targets = { "First rows": 300, "Longest block of the host": 50, Cancel: 200 };

const fileOf = ({ name }) => `${name.replace(" ", "-")}.bandit.json`;
const textOf = (experiment) => JSON.stringify({ experiments: [experiment] }, null, 2);

export async function benchEditor() {
  const files = Object.fromEntries([
    ...[table1, table2].map(({ published }) => [published.file, example(published.file)]),
    ...Object.values(cases).map((experiment) => [fileOf(experiment), textOf(experiment)]),
  ]);
  const editor = await launchEditor({ files, probe: resolve("test/bench/editor-probe") });
  try {
    const seen = await watch(editor.page);
    const runs = {};
    for (const [title, experiment] of Object.entries(cases)) runs[title] = await measure(editor, seen, experiment);
    console.log("\nThe editor, in milliseconds");
    console.table({ ...runs, Target: targets });
  } finally {
    await editor.close();
  }
}

/** Runs an experiment to its end. Then runs it with many more replicates, so that there is something to cancel. */
async function measure(editor, seen, experiment) {
  await editor.open(fileOf(experiment));
  await editor.lens(/Run$/).waitFor();
  // As a reader would, let start-up and the rates at the line ends finish.
  await sleep(5000);
  const before = seen.firstFigure();
  const clicked = await seen.click(editor.lens(/Run$/));
  const shown = await seen.first(clicked, (sight) => sight.firstFigure && sight.firstFigure !== before);
  await editor.lens("Rerun").waitFor();
  // The inline result and the store follow.
  await sleep(2000);

  editor.write(fileOf(experiment), textOf({ ...experiment, replicates: 500_000 }));
  await editor.lens("Stale").waitFor();
  await editor.clickLens(/Run$/);
  await sleep(2000);
  const cancelled = await seen.click(editor.panel.getByRole("button", { name: "Cancel" }));
  const stopped = await seen.first(cancelled, (sight) => sight.running === false);
  await editor.lens("Cancelled").waitFor();
  return {
    "First rows": shown - clicked,
    "Of which VS Code making the page": Math.max(0, (await seen.first(0, (sight) => sight.panel)) - clicked),
    "Longest block of the host": longestWait(editor, clicked),
    Cancel: stopped - cancelled,
  };
}

function longestWait(editor, since) {
  const lines = readFileSync(join(editor.home, "waits.txt"), "utf8").trim().split("\n");
  const waits = lines.map((line) => line.split(" ").map(Number));
  return Math.max(0, ...waits.filter(([time]) => time >= since).map(([, wait]) => wait));
}

/** Times are taken in the pages themselves, so that they leave out this driver's own delays. */
async function watch(page) {
  const sights = [];
  page.on("console", (message) => message.text().startsWith('{"time"') && sights.push(JSON.parse(message.text())));
  await page.addInitScript(report);
  await page.evaluate(report);

  async function first(since, matches) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(10)) {
      const sight = sights.find((sight) => sight.time >= since && matches(sight));
      if (sight) return sight.time;
    }
    throw new Error(`The panel never showed ${matches}.`);
  }
  async function click(locator) {
    const since = Date.now();
    await locator.click();
    return first(since, (sight) => sight.click);
  }
  return { first, click, firstFigure: () => sights.findLast((sight) => sight.firstFigure)?.firstFigure };
}

/** Runs in the window and in each of its frames. */
function report() {
  const tell = (sight) => console.debug(JSON.stringify({ time: Date.now(), ...sight }));
  const onClick = () => tell({ click: true });
  let last;
  setInterval(() => {
    // A webview writes its page anew, which drops listeners.
    const { document, addEventListener } = globalThis;
    addEventListener("pointerup", onClick, true);
    if (document.title !== "Many Arms") return;
    const cells = [...(document.querySelector("tbody [role=row]")?.querySelectorAll("[role=gridcell]") ?? [])];
    const sight = {
      panel: true,
      firstFigure: cells.map((cell) => cell.textContent).find((text) => /^0\.\d{4}/.test(text)),
      running: document.querySelector("header progress") !== null,
    };
    if (JSON.stringify(sight) !== last) tell(sight);
    last = JSON.stringify(sight);
  }, 10);
}
