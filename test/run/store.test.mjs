import { createHash } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { storageInMap } from "../../src/run/store/storage";
import { ResultStore } from "../../src/run/store/store";
import { newMachine, openWindow } from "../extension/window.mjs";
import { directory, file, rowsOf } from "./support.mjs";

/** A run that is stopped before it starts has only what it takes from the store. */
const stopped = { signal: AbortSignal.abort() };
const taken = async (experiment, options) =>
  (await rowsOf(experiment, { ...options, ...stopped })).map(({ finished }) => finished);

test.each([
  ["folder", { store: join(directory, "made/here") }],
  ["Map", { cache: new Map() }],
])("a %s serves the rows that an edit leaves alone, and they are those of an unbroken run", async (_, store) => {
  await rowsOf({ strategies: ["m-run"] }, store);
  const edited = { strategies: ["cbt", { type: "m-run", label: "Renamed" }] };
  expect(await taken(edited, store)).toEqual([false, true]);
  expect(await taken(edited, { ...store, afresh: true })).toEqual([false, false]);
  expect(await taken({ ...edited, seed: 2 }, store)).toEqual([false, false]);
  expect(JSON.stringify(await rowsOf(edited, store))).toBe(JSON.stringify(await rowsOf(edited)));
  expect(await taken(edited, store)).toEqual([true, true]);
});

test("a run that is stopped at any point is taken up, and ends as an unbroken one does", async () => {
  const prior = { type: "data", file: file("few.csv", "successes,trials\n5,10\n9,10\n7,10\n2,10\n3,10\n8,10") };
  const experiment = { prior, horizon: 30, strategies: ["round-robin"], replicates: 50 };
  let changes = 0;
  const whole = JSON.stringify(await rowsOf(experiment, { threads: 1, onRow: () => changes++ }));
  for (let last = 2; last < Math.min(changes, 7); last++) {
    const [cache, controller] = [new Map(), new AbortController()];
    let left = last;
    await rowsOf(experiment, {
      cache,
      threads: 1,
      signal: controller.signal,
      onRow: () => --left || controller.abort(),
    });
    expect(JSON.stringify(await rowsOf(experiment, { cache, threads: 1 }))).toBe(whole);
  }
});

test("a module's rows are kept by its code, and are not served unless modules are allowed", async () => {
  const code = (arm) => `export default () => ({ choose: () => ${arm}, observe() {} });`;
  const experiment = { strategies: [{ type: "module", file: file("kept.mjs", code("0")) }] };
  const store = { cache: new Map(), allowModules: true };
  await rowsOf(experiment, store);
  const [refused] = await rowsOf(experiment, { cache: store.cache });
  expect(refused).toMatchObject({ simulated: null, error: expect.stringContaining("allowModules") });
  expect(await taken(experiment, store)).toEqual([true]);
  file("kept.mjs", code("1 - 1"));
  expect(await taken(experiment, store)).toEqual([false]);
});

test("rows are not kept once their module has changed under the run", async () => {
  const code = "export default () => ({ choose: () => 0, observe() {} });";
  const experiment = { strategies: [{ type: "module", file: file("changing.mjs", code) }] };
  const [store, log] = [{ cache: new Map(), allowModules: true }, []];
  await rowsOf(experiment, {
    ...store,
    onRow: () => file("changing.mjs", `${code} `),
    onLog: (text) => log.push(text),
  });
  expect([store.cache.size, log]).toEqual([0, [expect.stringContaining("module changed")]]);
});

test("a damaged file is computed again, and files that are not the store's are left alone", async () => {
  const store = join(directory, "damaged");
  const rows = await rowsOf({ strategies: ["m-run"] }, { store });
  for (const name of [...readdirSync(store), "mine.json.gz"]) writeFileSync(join(store, name), "not gzip");
  expect(await rowsOf({ strategies: ["m-run"] }, { store })).toEqual(rows);
  expect(readdirSync(store)).toContain("mine.json.gz");
});

test("a store that cannot be used is refused before the run", async () => {
  const run = (options) => rowsOf({ strategies: ["m-run"] }, options);
  await expect(run({ store: join(directory, file("plain", "")) })).rejects.toThrow(/it is a file, not a folder/);
  await expect(run({ store: new Map() })).rejects.toThrow(/path of a folder/);
  await expect(run({ cache: {} })).rejects.toThrow(/must be a Map/);
});

test("the editor shows what the library stored", async () => {
  const machine = newMachine();
  const experiment = { prior: { type: "uniform" }, horizon: 200, replicates: 500, strategies: ["m-run"] };
  const rows = await rowsOf(experiment, { cache: machine.stored });
  const window = openWindow(machine);
  await window.write("/w/a.bandit.json", experiment);
  expect(await window.rowsOf("/w/a.bandit.json")).toEqual(rows);
});

test("many small writes are merged, and a program that listed them before still finds every row", async () => {
  const [files, meaning] = [new Map(), "0".repeat(32)];
  const [writer, reader, searcher] = [1, 2, 3].map(() => new ResultStore(storageInMap(files), expect.unreachable));
  const result = await writer.open(meaning);
  for (let key = 0; key < 40; key++) {
    result.put(String(key), { figures: { finished: true }, resumable: true });
    await writer.save(result, false);
    if (key === 20) await Promise.all([reader.refresh(), searcher.refresh()]);
  }
  expect(files.size).toBeLessThan(10);
  expect((await reader.open(meaning)).rows.size).toBe(40);
  let found = 0;
  for await (const { rows } of searcher.allParts()) found += rows.length;
  expect(found).toBe(40);
});

test("rows are written at once, however long the storage takes over what was asked before", async () => {
  const [files, meaning] = [new Map(), "0".repeat(32)];
  const store = new ResultStore({ ...storageInMap(files), list: () => new Promise(() => {}) }, expect.unreachable);
  const result = await store.open(meaning);
  void store.refresh();
  result.put("key", { figures: { finished: true }, resumable: true });
  void store.save(result, true);

  const next = new ResultStore(storageInMap(files), expect.unreachable);
  await next.refresh();
  expect([...(await next.open(meaning)).rows.keys()]).toEqual(["key"]);
});

test("without Node, keys and seeds are hashed alike", async () => {
  vi.resetModules();
  const spy = vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);
  onTestFinished(() => spy.mockRestore());
  const { sha256, seedWords } = await import("../../src/run/hash");
  expect(spy).toHaveBeenCalledWith("node:crypto");
  for (const text of ["", "β → 😀 \ud800", "x".repeat(1000)]) {
    const digest = (as) => createHash("sha256").update(text).digest(as);
    for (const as of ["hex", "base64", "base64url"]) expect(sha256(text, as)).toBe(digest(as));
    expect(seedWords(text)).toEqual([0, 4, 8, 12].map((offset) => digest().readUInt32LE(offset)));
  }
});
