// The report on arms, as the service hands it to the panel and to inline results.
import { beforeEach, expect, test } from "vitest";
import { newMachine, openWindow, sourceOf, specText } from "./window.mjs";

const prior = { type: "data", file: "ads.csv" };
const A = { name: "A", prior, horizon: 100, strategies: ["round-robin"], replicates: 2, fitInterval: false };
const path = "/w/a.bandit.json";
const source = sourceOf(path);

let machine, window;
beforeEach(async () => {
  machine = newMachine({ "/w/ads.csv": "ad,successes,trials\nred,5,100\nblue,12,100\n" });
  window = openWindow(machine);
  await window.write(path, A);
});

/** Lets the workers answer. */
const answered = async (asked) => (await Promise.all([asked, window.workers.work()]))[0];
const inline = async (drawn = new Map()) => (await answered(window.service.inlineResults(source, "dark", drawn)))[0];

test("the panel has it without a run, and is told when the file changes but not when the horizon does", async () => {
  await window.rowsOf(path, "A");
  const { key } = window.panel.status.arms;
  expect((await answered(window.page.arms(10))).arms).toMatchObject([{ arm: "blue", next: 10 }, { arm: "red" }]);

  await window.write(path, { ...A, horizon: 200 });
  await window.rowsOf(path, "A");
  expect(window.panel.status.arms.key).toBe(key);
  await answered(window.page.arms(10));
  expect(window.workers.done.filter((task) => task === "assess")).toHaveLength(1);

  machine.disk.set("/w/ads.csv", "ad,successes,trials\nred,50,200\nblue,12,100\n");
  await window.service.checkFiles();
  await window.rowsOf(path, "A");
  expect(window.panel.status.arms.key).not.toBe(key);
  expect((await answered(window.page.arms())).arms[0].arm).toBe("red");
});

test("a half-typed experiment keeps its report, and still splits a batch of another size", async () => {
  await window.rowsOf(path, "A");
  const { key } = window.panel.status.arms;
  await window.write(path, specText(A).replace("100", ""));
  await window.rowsOf(path, "A");
  expect(window.panel.status).toMatchObject({ notice: expect.stringContaining("cannot run yet"), arms: { key } });
  expect((await answered(window.page.arms(7))).arms).toMatchObject([{ arm: "blue", next: 7 }, { arm: "red" }]);
});

test("a run turns the panel to its strategies", async () => {
  await window.service.show(source, "A", "arms");
  await window.rowsOf(path, "A");
  expect(window.panel.status.tab).toBe("arms");
  await window.run(path);
  expect(window.panel.status.tab).toBe("strategies");
});

test("an inline result has the leader, and keeps it while the experiment is half typed", async () => {
  await window.run(path);
  const { id, renderKey, parts } = await inline();
  expect(parts[0]).toMatchObject({ title: "Arms", markdown: expect.stringMatching(/^blue leads/) });
  await window.write(path, specText({ ...A, horizon: "ten" }));
  expect((await inline(new Map([[id, renderKey]]))).parts).toBeUndefined();
});
