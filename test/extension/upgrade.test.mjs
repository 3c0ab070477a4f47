// fixtures/0.1.0/results was written by the build of 0.1.0, from the specs beside it. "Edited" was changed afterwards.
import { parse } from "jsonc-parser";
import { readdirSync, readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { runSpec } from "../../src";
import { runnableFrom } from "../../src/run/store/meaning";
import { storageIn } from "../../src/platform/storage";
import { jobOf } from "../../src/library/question";
import { isOutdated } from "../../src/run/changes";
import { newMachine, openWindow } from "./window.mjs";

const fixture = "test/extension/fixtures/0.1.0";
const path = "/specs/a.bandit.json";
const storage = storageIn(`${fixture}/results`);
const [name] = await storage.list();
const oldResults = (await storage.read(name)).pages.map(({ result }) => result);

const oldMachine = () => {
  const names = readdirSync(`${fixture}/specs`);
  return newMachine(
    Object.fromEntries(names.map((each) => [`/specs/${each}`, readFileSync(`${fixture}/specs/${each}`, "utf8")])),
  );
};

let machine, window;
beforeEach(async () => {
  machine = oldMachine();
  await machine.store.write(name, await storage.read(name));
  window = openWindow(machine);
});

const standingOf = async (experiment) => (await window.views(path)).find((view) => view.name === experiment);
const isMarked = ({ notes }) => notes.some((note) => note.startsWith("Computed by Many Arms 0.1.0"));

async function expectWhole({ name, rows }) {
  const shown = await window.rowsOf(path, name);
  expect(shown).toMatchObject(rows.map((row) => ({ ...row, written: expect.any(Object), notes: expect.any(Array) })));
  rows.forEach(({ notes }, index) =>
    expect([...shown[index].notes, ...Object.values(shown[index].whyNull)]).toEqual(expect.arrayContaining(notes)),
  );
  expect(window.panel.header.version).toBe("0.1.0");
}

test("every result opens whole, and again after a restart", async () => {
  expect(oldResults).toHaveLength(9);
  for (const result of oldResults) await expectWhole(result);
  window = openWindow(machine);
  for (const result of oldResults) await expectWhole(result);
});

test("one is stale if it was edited, or if its module has imports, which 0.1.0 did not follow", async () => {
  expect((await window.views(path)).filter(({ stale }) => stale).map(({ name }) => name)).toEqual(["Module", "Edited"]);
  expect((await standingOf("Cancelled")).state).toBe("partial");
});

test("one whose files have changed since opens whole too, as stale", async () => {
  machine.disk.set("/specs/links.csv", "rate\n0.5").delete("/specs/printed.csv");
  for (const result of oldResults.filter(({ name }) => name === "Data" || name === "Printed")) {
    await expectWhole(result);
    expect((await standingOf(result.name)).stale).toBe(true);
  }
});

test.each(["Plain", "Unbounded", "Pool", "Data", "Far"])(
  "%s: the rows that this version computes otherwise are marked, and Run renews them",
  async (experiment) => {
    const today = openWindow(oldMachine());
    await today.run(path, experiment);
    const [old, fresh] = [await window.rowsOf(path, experiment), await today.rowsOf(path, experiment)];
    const figuresOf = ({ parameters, simulated, exact, lowerBound, bestArmRate, details }) =>
      JSON.stringify([parameters, simulated, exact, lowerBound, bestArmRate, details], (_, value) =>
        typeof value === "number" ? Number(value.toPrecision(8)) : value,
      );
    const named = (rows) => rows.map(({ prior, series, horizon }) => `${prior} ${series} ${horizon}`);
    const differing = old.filter((row, index) => figuresOf(row) !== figuresOf(fresh[index]));
    expect(old.map((row) => row.readsPrior)).toEqual(fresh.map((row) => row.readsPrior));
    expect(named(old.filter(isMarked))).toEqual(named(differing));
    expect((await standingOf(experiment)).outdated).toBe(differing.length > 0);

    await window.run(path, experiment);
    expect((await window.rowsOf(path, experiment)).map(figuresOf)).toEqual(fresh.map(figuresOf));
    expect(await standingOf(experiment)).toMatchObject({ state: "done", outdated: false });
  },
);

test("of the rows that 0.2.0 stored, only those with other draws are marked", () => {
  const marked = (strategy, horizon, more, simulated = {}) =>
    isOutdated(jobOf({ prior: "uniform", horizon, strategy }, more), { simulated }, "0.2.0");
  expect([marked("i-i", 100), marked("m-run", 1e5), marked("round-robin", 100, { arms: 5 })]).toEqual([
    true,
    true,
    true,
  ]);
  const same = [
    marked("m-run", 1000),
    marked("round-robin", 100),
    marked("cbt", 1e5),
    marked("i-i", 100, { delay: 2 }),
  ];
  expect([...same, marked("i-i", 100, {}, null)]).not.toContain(true);
});

test("of the rows that 0.2.1 stored, those that play on a fitted prior or assume one are marked", () => {
  const plain = jobOf({ prior: "uniform", horizon: 100, strategy: "cbt" });
  const data = (fit) => ({ type: "data", fit, rates: [0.2, 0.6] });
  const mixed = { type: "mixture", components: [plain.prior, data("beta")].map((prior) => ({ weight: 1, prior })) };
  const marked = (more) => isOutdated({ ...plain, ...more }, { simulated: {} }, "0.2.1");
  expect([{ prior: data("beta") }, { assumedPrior: data("mixture") }, { prior: mixed }].map(marked)).not.toContain(
    false,
  );
  expect([{}, { prior: data("empirical") }].map(marked)).not.toContain(true);
});

test("an experiment's meaning keeps its hash, since stored results are found by it", () => {
  const definition = '{"prior":"uniform","horizon":100,"strategies":["m-run",{"type":"cbt","assumedPrior":"uniform"}]}';
  expect(runnableFrom(definition, {}).outline.meaning).toBe("ab8312292aa5141d8f9e2bd593898936");
});

// The build of 0.2.1 wrote fixtures/0.2.1 from the same specs. `shown` is what its panel then showed.
describe("a store of 0.2.1", async () => {
  const written = storageIn("test/extension/fixtures/0.2.1/results");
  const shown = await storageIn("test/extension/fixtures/0.2.1").read("shown");
  beforeEach(async () => {
    machine = oldMachine();
    for (const name of await written.list()) await machine.store.write(name, await written.read(name));
    window = openWindow(machine);
  });

  test("opens whole, with its stale and its unfinished result", async () => {
    expect(shown).toHaveLength(9);
    for (const { name, state, stale, rows } of shown) {
      expect(await standingOf(name)).toMatchObject({ state, stale });
      const withNotes = rows.map((row) => ({ ...row, notes: expect.arrayContaining(row.notes) }));
      expect(await window.rowsOf(path, name)).toMatchObject(withNotes);
      expect(window.panel.header.version).toBe("0.2.1");
    }
  });

  test("serves the library too, which computes only the rows that have changed since", async () => {
    const [{ name, rows }] = shown;
    const { experiments } = parse(machine.disk.get(path));
    const cache = machine.stored;
    const taken = await runSpec({ experiments: [experiments[0]] }, { cache, signal: AbortSignal.abort() });
    const current = (await window.rowsOf(path, name)).map(
      ({ notes }) => !notes.some((note) => /^Computed by/.test(note)),
    );
    expect(current).toContain(true);
    expect(taken.experiments[0].rows.map(({ finished }) => finished)).toEqual(current);
    expect(taken.experiments[0].rows.filter(({ finished }) => finished)).toMatchObject(
      rows.filter((_, index) => current[index]),
    );
  });
});
