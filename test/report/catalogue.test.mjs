import { expect, test } from "vitest";
import { chartedFigures, figures } from "../../src/figures/catalogue";
import { chartFigures } from "../../src/spec/experiment";
import { row } from "./fixtures.mjs";

test("a spec's charts may plot just the figures that the catalogue offers", () => {
  expect(chartedFigures).toEqual([...chartFigures]);
});

test.each(["failures", "successes", "regret"])("a row with nothing computed has no figure in %s", (quantity) => {
  expect(figures.filter(({ read }) => read(row({ finished: false }), quantity) !== null)).toEqual([]);
});
