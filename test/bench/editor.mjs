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
const rounds = +process.env.R || 5;

const fileOf = ({ name }) => `${name}.bandit.json`;
const textOf = (experiment) => JSON.stringify({ experiments: [experiment] }, null, 2);

export async function benchEditor() {
  // Each click is on a spec of its own, so that none finds a stored result.
  const clicks = Array.from({ length: rounds }, () => Object.entries(cases))
    .flat()
    .map(([title, experiment], place) => ({ title, experiment: { ...experiment, name: `spec-${100 + place}` } }));
  const opener = { ...table1, name: "opener" };
  const files = Object.fromEntries([
    ...[table1, table2].map(({ published }) => [published.file, example(published.file)]),
    ...[opener, ...clicks.map(({ experiment }) => experiment)].map((each) => [fileOf(each), textOf(each)]),
  ]);
  const editor = await launchEditor({ files, probe: resolve("test/bench/editor-probe") });
  try {
    const seen = await watch(editor.page);
    const samples = { "First click": [await measure(editor, seen, opener)] };
    for (const { title, experiment } of clicks) (samples[title] ??= []).push(await measure(editor, seen, experiment));
    const rows = Object.entries(samples).map(([title, all]) => [title, summary(all)]);
    print("The editor, in milliseconds: the median, and the range", Object.fromEntries(rows));
  } finally {
    await editor.close();
  }
}

function summary(samples) {
  return Object.fromEntries(
    Object.keys(samples[0]).map((what) => {
      const times = samples.map((sample) => sample[what]);
      return [what, `${median(times)} (${Math.min(...times)}–${Math.max(...times)})`];
    }),
  );
}

/** Runs an experiment to its end. Then runs it with many more replicates, so that there is something to cancel. */
async function measure(editor, seen, experiment) {
  await editor.open(fileOf(experiment));
  await editor.lens(/Run$/).waitFor();
  // As a reader would, let the rates at the line ends finish.
  await sleep(4000);
  const clicked = await seen.click(editor.lens(/Run$/));
  const shown = await seen.first(clicked, ({ panel }) => panel === experiment.name);
  const inline = await seen.first(clicked, ({ inline }) => inline);
  await editor.lens("Rerun").waitFor();
  // The store follows.
  await sleep(1500);

  editor.write(fileOf(experiment), textOf({ ...experiment, replicates: 500_000 }));
  await editor.lens("Stale").waitFor();
  await editor.clickLens(/Run$/);
  await sleep(2000);
  const cancelled = await seen.click(editor.panel.getByRole("button", { name: "Cancel" }));
  const stopped = await seen.first(cancelled, ({ running }) => running === false);
  await editor.lens("Cancelled").waitFor();
  return {
    "Rows in the panel": shown - clicked,
    "Rows inline": inline - clicked,
    "Longest block of the host": longestWait(editor, clicked),
    Cancel: stopped - cancelled,
  };
}

function longestWait(editor, since) {
  const lines = readFileSync(join(editor.home, "waits.txt"), "utf8").trim().split("\n");
  const waits = lines.map((line) => line.split(" ").map(Number));
  return Math.max(0, ...waits.filter(([time]) => time >= since).map(([, wait]) => wait));
}
