import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Delivery } from "../../src/extension/service/delivery";
import { pack, rowsPerMessage, unpack } from "../../src/report/protocol";
import { result, row, sweepRows } from "../report/fixtures.mjs";

// Fake timers do not reach Node's promised ones.
vi.mock("node:timers/promises", () => ({
  setTimeout: (delay, _, { signal }) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = reject;
      setTimeout(resolve, delay);
    }),
}));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const blanks = (count) => Array.from({ length: count }, (_, horizon) => row({ horizon, finished: false }));

function deliver(rows, { running = true, previous = [] } = {}) {
  const messages = [];
  const delivery = new Delivery({ result: result(rows), previous }, running, async (message) =>
    messages.push(unpack(pack(message))),
  );
  const carried = (type) => messages.filter((message) => message.type === type).flatMap(({ rows }) => rows);
  return {
    delivery,
    messages,
    carried,
    inPanel: () => carried("rows").reduce((all, { index, row }) => Object.assign(all, { [index]: row }), []),
    change(index, changes) {
      rows[index] = { ...rows[index], ...changes };
      delivery.rowChanged(index);
    },
  };
}

test("a finished run's rows go once each, in slices, and then those of the run before", async () => {
  const rows = sweepRows(600);
  const { messages, carried } = deliver(rows, { running: false, previous: rows.slice(0, 300) });
  expect(messages).toHaveLength(1);
  await vi.runAllTimersAsync();
  expect(Math.max(...messages.map(({ rows }) => rows.length))).toBe(rowsPerMessage);
  expect(carried("rows")).toEqual(rows.map((row, index) => ({ index, row })));
  expect(carried("previousRows")).toEqual(rows.slice(0, 300));
});

test("the first rate goes at once, in the first slice, and nothing goes ahead of it", async () => {
  const { messages, change, inPanel } = deliver(blanks(1000));
  change(0, { estimate: 0.2 });
  await vi.advanceTimersByTimeAsync(50);
  expect(messages).toEqual([]);
  change(0, { exact: 0.1 });
  await vi.advanceTimersByTimeAsync(0);
  expect(messages).toHaveLength(1);
  expect(inPanel()[0].exact).toBe(0.1);
});

test("blank rows go without a first rate that is slow to come", async () => {
  const rows = blanks(600);
  const { inPanel } = deliver(rows);
  await vi.runAllTimersAsync();
  expect(inPanel()).toEqual(rows);
});

test("the panel ends with the rows as they are, whenever they changed", async () => {
  const rows = blanks(1000);
  const { change, inPanel } = deliver(rows);
  for (let step = 0; step < 3000; step++) {
    change((step * 337) % rows.length, { exact: step });
    if (step % 7 === 0) await vi.advanceTimersByTimeAsync(step % 13);
  }
  await vi.runAllTimersAsync();
  expect(inPanel()).toEqual(rows);
});

test("nothing more goes once it is stopped", async () => {
  const { delivery, messages, change } = deliver(sweepRows(600), { running: false });
  delivery.stop();
  change(0, { exact: 0.5 });
  await vi.runAllTimersAsync();
  expect(messages).toHaveLength(1);
});
