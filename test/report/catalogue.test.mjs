import { expect, test } from "vitest";
import { figures } from "../../src/figures/catalogue";
import { row } from "./fixtures.mjs";

test.each(["failures", "successes", "regret"])("a row with nothing computed has no figure in %s", (quantity) => {
  expect(figures.filter(({ read }) => read(row({ finished: false }), quantity) !== null)).toEqual([]);
});
