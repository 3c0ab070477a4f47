import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Notebook } from "../../src/extension/service/notebook";
import { PanelFeed } from "../../src/extension/service/panel-feed";
import { run } from "../../src/extension/service/runs";
import { SpecFile } from "../../src/extension/service/spec-file";

const ignore = () => {};
const listener = { stateChanged: ignore, rowChanged: ignore, answered: ignore, progressed: ignore, log: ignore };

/** Runs a spec, and says of each row whether it was computed. What is cached is then marked, to tell it next time. */
async function computed(file, horizon, afresh) {
  const experiment = { prior: { type: "uniform" }, horizon, strategies: ["m-run"], replicates: 10 };
  file.update({ ...file.source, text: JSON.stringify({ experiments: [experiment] }) });
  await run(file, { afresh, allowModules: false }, listener);
  const { cache, pages } = file.notebook;
  for (const [key, figures] of [...cache.entries()]) cache.set(key, { ...figures, notes: ["cached"] });
  return pages[0].last.result.rows.map(({ notes }) => !notes.includes("cached"));
}

const fileWith = (notebook) => new SpecFile({ uri: "file:///a", path: "/a" }, notebook, ignore);

test("after an edit only the new rows are computed, and a rerun with no edit computes them all", async () => {
  const file = fileWith(new Notebook());
  expect(await computed(file, [10, 20], false)).toEqual([true, true]);
  expect(await computed(file, [10, 30, 20], true)).toEqual([false, true, false]);
  expect(await computed(file, [10, 30, 20], false)).toEqual([false, false, false]);
  expect(await computed(file, [10, 30, 20], true)).toEqual([true, true, true]);
});

test("rows that were stored are not computed again after a restart", async () => {
  const before = fileWith(new Notebook());
  await computed(before, [10], false);
  const after = fileWith(new Notebook(JSON.parse(JSON.stringify(before.notebook.toStored()))));
  expect(await computed(after, [10, 20], false)).toEqual([false, true]);
});

test("a run reads a file that was saved before the watcher could say so", async () => {
  const folder = mkdtempSync(join(tmpdir(), "manyarms-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const experiment = { prior: { type: "data", file: "links.csv" }, horizon: 10, strategies: ["m-run"], replicates: 0 };
  const source = { uri: "file:///a", path: join(folder, "a"), text: JSON.stringify({ experiments: [experiment] }) };
  const file = new SpecFile(source, new Notebook(), ignore);
  file.update(source);
  async function linesRead(csv) {
    writeFileSync(join(folder, "links.csv"), csv);
    await run(file, { afresh: false, allowModules: false }, listener);
    return file.notebook.pages[0].last.result.rows[0].details.dataLines;
  }
  expect(await linesRead("successes,trials\n9,10\n5,10\n2,10\n")).toBe(3);
  expect(await linesRead("successes,trials\n9,10\n5,10\n2,10\n7,10\n")).toBe(4);
});

test("the panel hears an experiment's name after its old rows are dropped, and before the new ones come", async () => {
  const file = fileWith(new Notebook());
  await computed(file, [10], false);
  const messages = [];
  const feed = new PanelFeed(async (message) => messages.push(message), "1.2.3");
  feed.setListening(true);
  feed.show(file);
  expect(messages.map(({ type }) => type)).toEqual(["result", "status", "rows"]);
  expect(messages[0]).toMatchObject({ rowCount: 1, result: { rows: [] } });
});
