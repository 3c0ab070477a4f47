import { expect, test } from "vitest";
import { casesOf, fixed, onlyProblem } from "./helpers.mjs";

const strategies = ["gittins"];
const data = { type: "data", file: "a.csv" };
const files = { "a.csv": "link,successes,trials\nnorth,3,9\nsouth,8,9\neast,1,9\n", "r.csv": "rate\n0.2\n0.7\n" };

test("conditions sweep, between the horizon and the strategy", () => {
  const cases = casesOf({ horizon: [10, 20], breakRate: [0, 0.5], delay: [0, 3], strategies: ["gittins", "ucb1"] });
  expect(cases).toHaveLength(16);
  expect(cases.slice(0, 9).map(({ heading: h }) => [h.horizon, h.delay, h.breakRate, h.series].join())).toEqual([
    ...["0,0", "0,0.5", "3,0", "3,0.5"].flatMap((both) => [`10,${both},gittins`, `10,${both},ucb1`]),
    "20,0,0,gittins",
  ]);
  expect(cases[7].job).toMatchObject({ delay: 3, breakRate: 0.5 });
});

test("defaults that are written out give the very same job", () => {
  const written = { delay: 0, batch: 1, breakRate: 0, warmStart: false };
  const [{ job }] = casesOf({ ...written, strategies: [{ type: "m-run", assumedHorizon: 100 }] });
  expect(job).toStrictEqual(casesOf({})[0].job);
});

test("an assumed horizon sweeps, and names its series", () => {
  const cases = casesOf({ strategies: [{ type: "gittins", assumedHorizon: [10, "unknown"] }] });
  expect(cases.map(({ job, heading }) => [job.assumedHorizon, heading.series])).toEqual([
    [10, "gittins (assumedHorizon = 10)"],
    ["unknown", "gittins (assumedHorizon = unknown)"],
  ]);
  expect(fixed({ strategies: [{ type: "gittins", assumedHorizon: "unkown" }] })).toContain('"unknown"');
});

test.each([
  [{ delay: -1, strategies }, "-1", "a whole number from 0"],
  [{ batch: 0, strategies }, "0", "a whole number from 1"],
  [{ breakRate: 2, strategies }, "2", "from 0 to 1"],
  [{ warmStart: true, strategies: ["gittins", "ucb1"] }, "true", '"arms": "data"'],
  [{ warmStart: true, prior: { ...data, file: "r.csv" }, arms: "data", strategies }, "true", "needs counts"],
  [{ warmStart: true, prior: data, arms: "data" }, '"m-run"', "cannot start from past records"],
  [{ delay: 2, strategies: ["empirical-non-recalling-m-run"] }, '"empirical-non-recalling-m-run"', "each outcome"],
  [{ breakRate: 0.1, horizon: 1e8 }, "0.1", "trial by trial"],
  [{ delay: { from: 0, to: 999, step: 1 }, batch: { from: 1, to: 500, step: 1 } }, '"to": 999', "500,000 rows"],
  [{ strategies: [{ type: "optimal-non-recalling", assumedHorizon: "unknown" }] }, '"unknown"', "know the horizon"],
  [{ strategies: [{ type: "optimal-non-recalling", assumedHorizon: 30_000 }] }, "30000", "up to 20,000"],
  [{ strategies: [{ type: "thompson", assumedHorizon: "unknown" }] }, '"unknown"', "Give it a number"],
  [{ strategies: [{ type: "ucb1", subsample: "n / 2", assumedHorizon: "unknown" }] }, "n / 2", "is unknown"],
])("%j is a problem at %s", (keys, at, words) => {
  const problem = onlyProblem(keys, files);
  expect(problem.message).toContain(words);
  expect(problem.at).toContain(at);
});

test("published figures find their rows by the conditions that are swept", () => {
  const keys = { delay: [0, 5], batch: 2, strategies, published: { file: "p.csv", replicates: 10 } };
  const line = '"beta(1, 1)",gittins,100,simulated,0.2';
  const header = "prior,series,horizon,figure,value";
  const cases = casesOf(keys, { "p.csv": `${header},delay\n${line},5\n` });
  expect(cases.map(({ printed }) => printed.length)).toEqual([0, 1]);
  expect(onlyProblem(keys, { "p.csv": `${header}\n${line}\n` }).message).toContain("sweeps `delay`");
  expect(onlyProblem(keys, { "p.csv": `${header},delay\n${line},6\n` }).message).toContain("100, delay = 6");
});

test.each([
  ["link,site,rate\na,x,0.1\nb,x,0.2", ["a", "b"]],
  ["site,link,rate\nx,a,0.1\nx,b,0.2", ["a", "b"]],
  ["site,link,rate\nx,a,0.1\nx,b,0.2\ny,a,0.4", ["x a", "x b", "y a"]],
  ["id,rate\n7,0.1\n9,0.2", ["7", "9"]],
  ["rate\n0.1\n0.2", ["line 2", "line 3"]],
  ["link,successes,trials\na,1,2\nidle,0,0\nb,1,3\nc,3,3", ["a", "b", "c"]],
])("the arms of %j are named %j", (text, names) => {
  expect(casesOf({ prior: data }, { "a.csv": text })[0].armNames).toEqual(names);
});
