// The packaged extension in a real VS Code, timed from the mouse button to the frame that shows the answer.
import { parse } from "jsonc-parser";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchEditor } from "../editor/harness/launch.mjs";
import { watch } from "./editor-watch.mjs";
import { median, print } from "./support.mjs";

const example = (name) => readFileSync(join("examples", name), "utf8");
const [table1, table2] = parse(example("lin-shiau.bandit.json")).experiments;
const sweep = {
  prior: { type: "beta", a: 2, b: 5 },
  horizon: { from: 101, to: 200, step: 1 },
  strategies: [{ type: "non-recalling-m-run", m: { from: 1, to: 100, step: 1 } }],
  replicates: 1000,
};
const cases = { "Table 1": table1, "Table 2": table2, "10,000 rows": sweep };
const rounds = 5;

const fileOf = ({ name }) => `${name}.bandit.json`;
const textOf = (experiment) => JSON.stringify({ experiments: [experiment] }, null, 2);

export async function benchEditor() {
  // Each sitting has seeds of its own, so that none finds a stored result.
  const sittings = Array.from({ length: rounds }, () => Object.entries(cases))
    .flat()
    .map(([title, experiment], place) => {
      const copy = (kind, seed) => ({ ...experiment, name: `${kind}-${100 + place}`, seed });
      return { title, opener: copy("opener", 2 * place), follower: copy("follower", 2 * place + 1) };
    });
  const files = Object.fromEntries([
    ...[table1, table2].map(({ published }) => [published.file, example(published.file)]),
    ...sittings.flatMap(({ opener, follower }) => [opener, follower]).map((each) => [fileOf(each), textOf(each)]),
  ]);
  const editor = await launchEditor({ files, probe: resolve("test/bench/editor-probe") });
  try {
    const seen = await watch(editor.page);
    const samples = {};
    for (const { title, ...specs } of sittings) (samples[title] ??= []).push(await measure(editor, seen, specs));
    print("The editor, in milliseconds: the median, and the range", summary(samples));
    print("The window's very first click", samples["Table 1"][0]);
  } finally {
    await editor.close();
  }
}

function summary(samples) {
  const table = {};
  for (const [title, all] of Object.entries(samples)) {
    for (const what of Object.keys(all[0])) {
      const times = all.map((sample) => sample[what]);
      (table[what] ??= {})[title] = `${median(times)} (${Math.min(...times)}–${Math.max(...times)})`;
    }
  }
  return table;
}

/** Runs one spec with the panel closed and one with it open. Then edits the second, to have something to cancel. */
async function measure(editor, seen, { opener, follower }) {
  async function run(experiment) {
    await editor.open(fileOf(experiment));
    await editor.lens(/Run$/).waitFor();
    // As a reader would, let the rates at the line ends finish.
    await sleep(3000);
    return seen.click(editor.lens(/Run$/));
  }
  const delay = async (clicked, place) => (await seen.newRates(clicked, place)) - clicked;

  const opened = await run(opener);
  const closed = { inline: await delay(opened, "inline"), panel: await delay(opened, "panel") };
  await editor.lens("Rerun").waitFor();
  const open = await delay(await run(follower), "panel");
  await editor.lens("Rerun").waitFor();

  editor.write(fileOf(follower), textOf({ ...follower, replicates: 500_000 }));
  await editor.lens("Stale").waitFor();
  const edited = await delay(await run(follower), "panel");
  await sleep(2000);
  const cancelled = await seen.click(editor.panel.getByRole("button", { name: "Cancel" }));
  const stopped = await seen.first(cancelled, ({ running }) => running === false);
  await editor.lens("Unfinished").waitFor();
  // The inline result and the store follow.
  await sleep(1500);
  const block = longestWait(editor, opened);
  await editor.command("View: Close All Editors");
  return {
    "First rows, with the panel open": open,
    "First rows, after an edit": edited,
    "First rows, inline, with the panel closed": closed.inline,
    "Then in the panel that the click opens": closed.panel,
    "Cancel shown": stopped - cancelled,
    "Longest block of the host": block,
  };
}

function longestWait(editor, since) {
  const lines = readFileSync(join(editor.home, "waits.txt"), "utf8").trim().split("\n");
  const waits = lines.map((line) => line.split(" ").map(Number));
  return Math.max(0, ...waits.filter(([time]) => time >= since).map(([, wait]) => wait));
}
