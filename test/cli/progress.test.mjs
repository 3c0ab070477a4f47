import { expect, test } from "vitest";
import { ProgressBar, progressLine } from "../../src/cli/progress";

test("the line shows how far the run is and the time left, and never wraps", () => {
  expect(progressLine({ done: 0.5, secondsLeft: 12 }, 80)).toMatch(/^█{15}░{15} {2}50% {2}12 s left$/);
  for (const columns of [5, 20, 40]) {
    expect(progressLine({ done: 0.1, secondsLeft: 1e5 }, columns).length).toBeLessThan(columns);
  }
});

test.each([
  [true, [expect.stringContaining("25%"), ""]],
  [false, []],
])("with isTTY %s, the bar is drawn only when it changes, and then wiped", (isTTY, expected) => {
  const written = [];
  const bar = new ProgressBar({ isTTY, write: (text) => written.push(text), cursorTo() {}, clearLine() {} });
  for (const done of [0.25, 0.251]) bar.show({ done, secondsLeft: null });
  bar.clear();
  expect(written).toEqual(expected);
});
