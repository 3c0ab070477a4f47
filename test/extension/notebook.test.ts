import { expect, test } from "vitest";
import { Notebook } from "../../src/extension/service/notebook";
import { outline } from "../../src/spec/outline";

const outlined = (...experiments) => outline(JSON.stringify({ experiments }));

/** Runs the first of `before`, edits the spec to `after`, and says which experiments then have its result. */
function holders(before, after) {
  const notebook = new Notebook();
  const page = notebook.addPage(outlined(...before)[0]);
  notebook.attach(outlined(...before));
  return notebook.attach(outlined(...after)).map((attached) => attached === page);
}

const a = { name: "A", horizon: 10 };
const b = { name: "B", horizon: 20 };

test("a result follows its experiment when it is edited, moved or renamed", () => {
  expect(holders([a, b], [{ ...a, horizon: 11 }, b])).toEqual([true, false]);
  expect(holders([a, b], [b, { ...a, horizon: 11 }])).toEqual([false, true]);
  expect(holders([a, b], [{ ...a, name: "C" }, b])).toEqual([true, false]);
});

test("a result follows an unnamed experiment when another is put above it", () => {
  expect(holders([{ horizon: 10 }], [{ horizon: 20 }, { horizon: 10 }])).toEqual([false, true]);
});

test("a deleted experiment's result does not pass to the next", () => {
  expect(holders([a, b], [b])).toEqual([false]);
});
