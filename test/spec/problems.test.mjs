import { describe, expect, test } from "vitest";
import { limits } from "../../src/spec/limits";
import { outline } from "../../src/spec/outline";
import { readSpec } from "../../src/spec/read";
import { casesOf, filesOf, fixed, onlyProblem, problemsIn, specText, uniform } from "./helpers.mjs";

const strategy = (entry) => ({ strategies: [entry] });

test("every problem comes at once, in order, at its line and column", () => {
  const text = [
    '{ "experiments": [{',
    '  "prior": { "type": "uniform", "min": 0.9, "max": 0.1 },',
    '  "horizon": [10, 10.5] "seed": 2,',
    '  "strategies": ["m-rum", { "type": "m-run", "m": "sqrt(-n)" }]',
    "}] }",
  ].join("\r\n");
  const problems = problemsIn(text);
  expect(problems.map(({ line }) => line)).toEqual([2, 3, 3, 4, 4]);
  expect(problems.slice(1).map(({ column, at }) => [column, at])).toEqual([
    [19, "10.5"],
    [23, "]"],
    [18, '"m-rum"'],
    [51, '"sqrt(-n)"'],
  ]);
});

test.each([
  [strategy("m-rum"), '"m-rum"', '"m-run"'],
  [strategy("Non recalling m run"), '"Non recalling m run"', '"non-recalling-m-run"'],
  [strategy("thompson-sampling"), '"thompson-sampling"', '"thompson"'],
  [strategy("optimal"), '"optimal"', '"optimal-non-recalling"'],
  [{ strategies: undefined, strategy: ["i-i"] }, '"strategy"', '"strategies"'],
  [strategy({ type: "n-learning", n: 5 }), '"n"', '"N"'],
  [strategy({ type: "m-run", m: "bset" }), '"bset"', '"best"'],
  [{ horizon: undefined, horizn: 5 }, '"horizn"', '"horizon"'],
  [strategy({ Type: "i-i" }), '"Type"', '"type"'],
  [{ horizon: "100" }, '"100"', "100"],
  [{ exact: "False" }, '"False"', "false"],
  [{ charts: [{ kind: "rankings" }] }, '"rankings"', '"ranking"'],
])("%j has a quick fix that gives what was meant", (keys, at, replacement) => {
  const problem = onlyProblem(keys);
  expect(problem).toMatchObject({ at });
  expect(problem.message).toMatch(/did you mean `/i);
  expect(fixed(keys)).toBe(specText(keys).replace(at, replacement));
});

test.each([
  [{ prior: undefined }, /^{\s+"horizon"$/, /`prior` is missing/],
  [{ prior: { a: 1 } }, /^{\s+"a"$/, /no `type`: use `beta`/],
  [{ prior: { type: "beta", a: 0, b: 1 } }, "0", /`a` takes a number from/],
  [{ prior: { type: "discrete", values: [0.5, 50] } }, "50", /from 0 to 1/],
  [{ prior: { type: "density", pdf: "p - 0.5" } }, '"p - 0.5"', /negative/],
  [{ prior: { type: "density", pdf: "x" } }, '"x"', /use `p`/],
  [{ prior: { type: "mixture", components: [{ weight: 1, prior: { ...uniform, a: [1, 2] } }] } }, /"a"/, /sweep/],
  [{ horizon: [] }, "[]", /empty list/],
  [{ horizon: [5, 5] }, "5", /listed twice/],
  [{ horizon: { from: 1, to: 9 } }, /"from"/, /`step` or `factor`/],
  [{ horizon: { from: 1, to: 9, step: 0 } }, "0", /`step` must be above 0/],
  [{ horizon: { from: 1, to: 9, factor: 1 } }, "1", /`factor` must be above 1/],
  [{ replicates: 5, precision: 0.1 }, "0.1", /remove one/],
  [{ arms: "data" }, '"data"', /data/],
  [{ charts: [{ name: "a" }, { name: "a" }] }, '"a"', /rename/],
  [{ name: "Caf\uFFFD" }, /Caf/, /UTF-8/],
  [{ seed: 1e20 }, /^10+$/, /from 0 to 9,007,/],
  [{ published: "paper.csv" }, '"paper.csv"', /in curly brackets with `file`/],
  [{ prior: { type: "data", file: "data\new.csv" } }, /new.csv/, /backslash/],
  [strategy("softmax"), '"softmax"', /use `k-failure`/],
  [strategy({ type: "m-run", m: "optimal" }), '"optimal"', /takes .*`"best"`/],
  [strategy("beta-rate"), '"beta-rate"', /needs `rate`/],
  [strategy({ type: "m-run", m: 0 }), "0", /from 1/],
  [strategy({ type: "threshold", successes: "sqrt(5 - f)" }), '"sqrt(5 - f)"', /not a number at f = 6/],
  [{ horizon: 1e9, ...strategy({ type: "two-target", m: "best" }) }, '"best"', /needs exact rates/],
  [strategy({ type: "beta-rate", rate: "best" }), '"best"', /no `best` value/],
  [strategy({ type: "beta-rate", rate: "n" }), '"n"', /At n = 100, `n` gives 100/],
  [strategy({ type: "m-run", m: "1 / 0" }), '"1 / 0"', /gives Infinity/],
  [strategy({ type: "two-target", firstTarget: "best", secondTarget: "best" }), '"best"', /best/],
  [strategy({ type: "threshold", successes: "c * f" }), '"c * f"', /`c` is not a name/],
  [strategy({ type: "threshold", successes: "f", parameters: { n: 1 } }), '"n"', /another name/],
  [strategy({ type: "module", file: "gone.js" }), '"gone.js"', /no file/],
])("%j is a problem at %s", (keys, at, message) => {
  const problem = onlyProblem(keys);
  expect(problem.at).toEqual(typeof at === "string" ? at : expect.stringMatching(at));
  expect(problem.message).toMatch(message);
});

test.each([
  ["", /empty/],
  ["[]", /A spec has the form/],
  ['{ "prior": "uniform" }', /A spec has the form/],
  ['{ "experiments": [1] }', /takes an experiment/],
  [specText().replace('"m-run"', "“m-run”"), /straight double/],
  [specText().replace('"horizon"', "horizon"), /double quotes/],
  [specText().replace(" 100", "\u00A0100"), /no-break space/],
  [specText().replace("100,", "100,k: 2,"), /`k` is not JSON/],
  [specText().replace("100", ".5"), /not a JSON number/],
  [specText().replace("100", "1e999"), /whole number/],
  [Buffer.from(specText(), "utf16le").toString(), /UTF-8/],
])("text that is not a spec gets one message that names the cause (%#)", (text, message) => {
  expect(onlyProblem(text).message).toMatch(message);
});

test.each(["10,000", "10,000,000", "0,5", "1_000", "1/2", "10^6", "95%", "10k", "NaN"])(
  "%s is named as a number that JSON does not have",
  (number) => {
    expect(onlyProblem(specText().replace("100", number)).message).toContain(`\`${number}\` is not a JSON number`);
  },
);

test.each([
  ["[100, 1,500]", "[100, 1500]"],
  ["[1,500, 2,500,250, 10]", "[1500, 2500250, 10]"],
  ["[\n100,\n1,500\n]", "[\n100,\n1500\n]"],
])("%s holds commas between thousands", (written, meant) => {
  expect(fixed(specText().replace("100", written))).toBe(specText().replace("100", meant));
});

test.each(["[100,300,500]", "[100, 300,1000]", "[10,30, 100]", "[1000,300, 10]"])("%s is a plain list", (written) => {
  expect(problemsIn(specText().replace("100", written))).toEqual([]);
});

test("a duplicate key is a problem", () => {
  const text = specText().replace('"horizon"', '"horizon": 5, "horizon"');
  expect(onlyProblem(text)).toMatchObject({ span: { offset: text.lastIndexOf('"horizon"') } });
});

test.each(["__proto__", "constructor", "toString"])("%s is only an unknown word", (word) => {
  expect(onlyProblem(specText({ x: { seed: 5 } }).replace('"x"', `"${word}"`)).message).toMatch(/is not a key/);
  expect(onlyProblem(strategy(word)).message).toMatch(/is not a type/);
  expect(onlyProblem(strategy({ type: "m-run", m: `${word}(n)` })).message).toMatch(/is not a function/);
});

describe("experiments stand alone", () => {
  const sound = '{ "name": "A", "prior": "uniform", "horizon": 5, "strategies": ["i-i"] }';
  const read = (text) => readSpec(text, filesOf()).experiments;

  test("a half-typed one leaves its neighbour fit to run", () => {
    const text = `{ "experiments": [${sound},\n{ "name": "B", "prior": { "ty`;
    expect(read(text).map(({ name, sound, cases }) => [name, sound, cases.length])).toEqual([
      ["A", true, 1],
      ["B", false, 0],
    ]);
    expect(read(text)).toMatchObject(outline(text));
  });

  test("a name used twice is the second one's problem, which keeps neither from running", () => {
    const text = `{ "experiments": [${sound}, ${sound}] }`;
    expect(read(text)).toMatchObject([
      { name: "A", sound: true },
      { name: "A #2", sound: true },
    ]);
    expect(onlyProblem(text).span.offset).toBe(text.lastIndexOf('"A"'));
  });
});

describe("limits", () => {
  const upTo = (to) => ({ from: 1, to, step: 1 });

  test("a sweep of 100,000 rows is within them", () => {
    expect(
      casesOf({ horizon: upTo(100), strategies: [{ type: "m-run", m: upTo(1000) }], replicates: 10 }),
    ).toHaveLength(100_000);
  });

  test.each([
    ["size", specText() + " ".repeat(limits.characters.most), "{", /characters in a spec/],
    ["nesting", "[".repeat(100_000), "[", /levels of brackets/],
    ["nesting that brackets do not show", "[},".repeat(100_000), "[", /levels of brackets/],
    ["one range", { horizon: upTo(1e9) }, '"to": 1000000000', /rows in a spec/],
    [
      "a product",
      { prior: { type: "beta", a: upTo(1e5), b: upTo(1e5) }, horizon: upTo(1e5) },
      "beta",
      /rows in a spec/,
    ],
    ["the horizon", { horizon: 1e18 }, "1000000000000000000", /from 1 to/],
    [
      "experiments",
      JSON.stringify({ experiments: Array(1001).fill(JSON.parse(specText()).experiments[0]) }),
      "{",
      /experiments in/,
    ],
    ["a label", strategy({ type: "i-i", label: "x".repeat(301) }), "xxx", /characters in a name/],
    [
      "parameters",
      strategy({ type: "threshold", successes: "f", parameters: { ...Array(31).fill(1) } }),
      "{",
      /names in/,
    ],
    ["a long expression", strategy({ type: "m-run", m: "(".repeat(5000) }), "(((", /characters in an expression/],
    ["a deep expression", strategy({ type: "m-run", m: `${"-".repeat(999)}n` }), "---", /levels of operations/],
    ["densities", { prior: Array(101).fill({ type: "density", pdf: "p" }) }, '"p"', /densities/],
    ["work", { horizon: { from: 1e6, to: 2e6, step: 10 }, strategies: ["ucb1"], replicates: 1e5 }, "100000", /work/],
  ])("%s", (_, spec, at, message) => {
    const problem = onlyProblem(spec);
    expect(problem.at).toContain(at);
    expect(problem.message).toMatch(message);
  });

  test("rows count across experiments", () => {
    const experiment = {
      prior: "uniform",
      horizon: upTo(110_000),
      strategies: ["round-robin"],
      replicates: 0,
      exact: false,
    };
    const { experiments } = readSpec(JSON.stringify({ experiments: [experiment, experiment] }), filesOf());
    expect(experiments.map(({ sound }) => sound)).toEqual([true, false]);
  });

  test("a flood of problems is cut short", () => {
    const problems = problemsIn(specText({ strategies: Array(5000).fill("nonsense") }));
    expect(problems).toHaveLength(limits.problems.most + 1);
    expect(problems.at(-1).message).toMatch(/Fix these/);
  });
});
