import { expect, test } from "vitest";
import { inlineResults } from "../../src/extension/service/inline";
import { Notebook } from "../../src/extension/service/notebook";
import { run, stop } from "../../src/extension/service/runs";
import { SpecFile } from "../../src/extension/service/spec-file";

const ignore = () => {};
const experiment = { prior: { type: "uniform" }, horizon: [10, 20], strategies: ["m-run"], replicates: 10 };

/** An editor that asks for its inline result at every turn of a run, and notes each new body. */
function editor() {
  const source = { uri: "file:///a", path: "/a", text: JSON.stringify({ experiments: [experiment] }) };
  const file = new SpecFile(source, new Notebook(), ignore);
  file.update(source);
  const shown = new Map();
  function look(theme = "dark") {
    const results = inlineResults(file, theme, shown);
    for (const { id, edition } of results) shown.set(id, edition);
    return results.flatMap(({ markdown }) => markdown ?? []);
  }
  async function bodiesOfRun({ cancel = false } = {}) {
    const bodies = [];
    const note = () => bodies.push(...look());
    const rowChanged = cancel ? stop : ignore;
    const listener = { stateChanged: note, answered: note, rowChanged, progressed: ignore, log: ignore };
    await run(file, { afresh: true, allowModules: false }, listener);
    return bodies;
  }
  return { look, bodiesOfRun };
}

test("a first run fills in from its first rate, and gains its chart at the end", async () => {
  const bodies = await editor().bodiesOfRun();
  expect(bodies[0]).toMatch(/^So far[^]*0\.\d{4}/);
  expect(bodies.length).toBeGreaterThan(2);
  expect(bodies.filter((body) => body.includes("image/svg"))).toEqual([bodies.at(-1)]);
});

test("a complete result stays through a rerun, and is made again only when something changed", async () => {
  const { look, bodiesOfRun } = editor();
  const first = await bodiesOfRun();
  expect(await bodiesOfRun()).toEqual([first.at(-1)]);
  expect(look()).toEqual([]);
  expect(look("light")).toHaveLength(1);
});

test("the run after a cancelled one fills in too, from its first rate", async () => {
  const { bodiesOfRun } = editor();
  expect(await bodiesOfRun({ cancel: true })).toEqual([expect.stringContaining("No failure rates yet")]);
  expect((await bodiesOfRun())[0]).toMatch(/^So far[^]*0\.\d{4}/);
});
