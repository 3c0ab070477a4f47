import { expect, test } from "vitest";
import { jobOf } from "../../src/library/question";
import { WorkerPool } from "../../src/run/pool";
import { fakeClock, fakeWorkers, settle } from "./fakes.mjs";

const job = jobOf({ prior: "uniform", horizon: 10, strategy: "m-run" });

function poolOf(machine) {
  const [workers, clock, started] = [fakeWorkers(), fakeClock(), []];
  const pool = new WorkerPool({ ...workers, clock, threads: 2, megabytes: 1000, ...machine });
  const ask = (name, options) =>
    pool.ask("bound", [job], { onStart: () => started.push(name), ...options }).catch((error) => error.message);
  return { pool, workers, clock, started, ask };
}

test("runs share its threads, and a preview or a chart does not wait for them", async () => {
  const { ask, started, workers } = poolOf();
  for (const name of ["a", "b", "c"]) ask(name);
  for (const priority of ["chart", "preview"]) ask(priority, { priority });
  expect(started).toEqual(["a", "b", "chart", "preview"]);
  await workers.work();
  expect([started.at(-1), workers.alive.size]).toEqual(["c", 4]);
});

test("tasks that would need too much memory together take turns, and one that is too large alone still runs", async () => {
  const { ask, started, workers } = poolOf();
  for (const name of ["a", "b"]) ask(name, { megabytes: 1500 });
  expect(started).toEqual(["a"]);
  await workers.work();
  expect(started).toEqual(["a", "b"]);
});

test("an abort ends only its own tasks and their workers", async () => {
  const { ask, workers } = poolOf();
  const controller = new AbortController();
  const { signal } = controller;
  const answers = [ask("a", { signal }), ask("b"), ask("c", { signal }), ask("d")];
  controller.abort(new Error("Stopped"));
  await workers.work();
  const bound = { rate: expect.any(Number) };
  expect(await Promise.all(answers)).toEqual(["Stopped", bound, "Stopped", bound]);
});

test("a module that does not return stops holding up others, and its worker serves no one else", async () => {
  const { pool, ask, started, clock, workers } = poolOf({ threads: 1 });
  const sandbox = {};
  for (const name of ["loops", "same module"]) ask(name, { sandbox });
  ask("other");
  await clock.advance(1000);
  expect(started).toEqual(["loops", "other"]);
  await workers.work();
  pool.release(sandbox);
  expect(workers.alive.size).toBe(1);
});

test("idle workers end", async () => {
  const { pool, clock, workers } = poolOf();
  pool.warmUp();
  await settle();
  expect(workers.alive.size).toBe(1);
  await clock.advance(60_000);
  expect(workers.alive.size).toBe(0);
});
