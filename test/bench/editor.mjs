// The packaged extension in a real VS Code, timed from the mouse button to the side panel's page.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchEditor } from "../editor/harness/launch.mjs";

const examples = ["lin-shiau.bandit.json", "lin-shiau-table-1.csv", "lin-shiau-table-2.csv"];
const sweep = {
  prior: { type: "beta", a: 2, b: 5 },
  horizon: { from: 101, to: 200, step: 1 },
  strategies: [{ type: "non-recalling-m-run", m: { from: 1, to: 100, step: 1 } }],
  replicates: 1000,
};
const files = {
  ...Object.fromEntries(examples.map((name) => [name, readFileSync(join("examples", name))])),
  "sweep.bandit.json": JSON.stringify({ experiments: [sweep] }, null, 2),
};

export async function benchEditor() {
  const editor = await launchEditor({ files, open: examples[0], probe: resolve("test/bench/editor-probe") });
  try {
    const seen = await watch(editor.page);
    const runs = {};
    runs["Table 2, opening the panel"] = await measure(editor, seen, 1, /^beta\(0\.5.*0\.\d{3}/);
    runs["Table 1"] = await measure(editor, seen, 0, /^beta\(1, 1.*0\.\d{3}/);
    await editor.open("sweep.bandit.json");
    runs["10,000 rows"] = await measure(editor, seen, 0, /^beta\(2, 5.*0\.\d{3}/);
    console.log("The editor, in milliseconds");
    console.table({ ...runs, Target: { "First rows": 300, "Longest block of the host": 50, Cancel: 200 } });
  } finally {
    await editor.close();
  }
}

/** Runs an experiment to its end, then reruns it to cancel it. */
async function measure(editor, seen, experiment, firstLine) {
  await editor.lens(/Run$/).waitFor();
  // As a reader would, let start-up and the rates at the line ends finish.
  await sleep(4000);
  const lenses = await editor.lenses(/Run$/).all();
  const boxes = (await Promise.all(lenses.map((lens) => lens.boundingBox()))).sort((a, b) => a.y - b.y);
  const { x, y, width, height } = boxes[experiment];
  const clicked = await seen.click(() => editor.page.mouse.click(x + width / 2, y + height / 2));
  const shown = await seen.first(clicked, (sight) => firstLine.test(sight.line));
  await seen.first(shown, (sight) => sight.running === false);
  // The lens, the inline result and the store follow.
  await sleep(2000);
  const block = longestWait(editor, clicked);

  const button = editor.panel.locator("header").getByRole("button").first();
  const rerun = await seen.click(() => button.click());
  await seen.first(rerun, (sight) => sight.running);
  const cancel = await seen.click(() => editor.page.mouse.down().then(() => editor.page.mouse.up()));
  const stopped = await seen.first(cancel, (sight) => sight.running === false);
  await editor.lens("Cancelled").waitFor();
  return { "First rows": shown - clicked, "Longest block of the host": block, Cancel: stopped - cancel };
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
  async function click(action) {
    const since = Date.now();
    await action();
    return first(since, (sight) => sight.click);
  }
  return { first, click };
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
    if (!document.querySelector("main > header")) return;
    const line = document.querySelector("[role=grid] tbody [role=row]")?.textContent ?? "";
    const running = document.querySelector("header progress") !== null;
    if (`${line} ${running}` !== last) tell({ line, running });
    last = `${line} ${running}`;
  }, 10);
}
