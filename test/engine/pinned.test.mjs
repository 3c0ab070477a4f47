// Seeded figures, which must not move unnoticed. If you mean to move some, mark their rows in src/run/changes.ts and run
// this with --update. released.json is what the last release gave, and is rewritten only at a release.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { strategies } from "../../src/engine/strategies/catalogue";
import { readOrThrow } from "../../src/library/specs";
import { isOutdated } from "../../src/run/changes";
import { boundKey } from "../../src/run/keys";
import { RowWork } from "../../src/run/row-work";
import { createTasks } from "../../src/run/tasks";
import { pinnedOf, spec } from "./pinned/spec.mjs";
import { expectWithin } from "./support.mjs";

const directory = "test/engine/pinned";
const released = JSON.parse(readFileSync(`${directory}/released.json`, "utf8"));
const rows = [];

beforeAll(async () => {
  const [tasks, bounds] = [createTasks(), new Map()];
  for (const { name, cases } of readOrThrow(spec, { directory }).experiments) {
    for (const { job, heading } of cases) {
      const work = new RowWork(job, undefined, () => {});
      await work.computeOwn(async (task, args) => tasks[task](...args), 1);
      if (job.exact && !bounds.has(boundKey(job))) bounds.set(boundKey(job), tasks.bound(job));
      if (job.exact) work.setBound(bounds.get(boundKey(job)));
      const title = `${name}: ${heading.series}`;
      rows.push({ title, job, figures: work.figures, now: pinnedOf(work.figures), before: released.rows[title] });
    }
  }
});

test("every built-in strategy is pinned, and so is every row of the last release", () => {
  const builtIn = strategies.filter(({ runsUserCode }) => !runsUserCode).map(({ type }) => type);
  expect(new Set(rows.map(({ job }) => job.strategy.type))).toEqual(new Set(builtIn));
  expect(rows.map(({ title }) => title)).toEqual(expect.arrayContaining(Object.keys(released.rows)));
});

test("a seed gives the figures that it gave", async () => {
  const lines = rows.map(({ title, now }) => `${title}\t${now.join("\t")}`.trimEnd());
  const table = ["row\tmean\tstandard error\texact\tlower bound", ...lines, ""].join("\n");
  await expect(table).toMatchFileSnapshot("pinned/figures.tsv");
});

test("a stored row is marked if the last release gave other figures", () => {
  const changed = rows.filter(({ now, before }) => before && String(now) !== String(before));
  const unmarked = changed.filter(({ job, figures }) => !isOutdated(job, figures, released.version));
  expect(unmarked.map(({ title }) => title)).toEqual([]);
});

test("other draws come from the same distribution", () => {
  for (const { title, now, before } of rows.filter(({ before }) => before))
    expectWithin(now[0], before[0], 4 * Math.hypot(now[1], before[1]), title);
});
