// Whatever is offered is accepted.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { priorFamilies } from "../../src/engine/priors/catalogue";
import { strategies, strategyOf } from "../../src/engine/strategies/catalogue";
import { applyEdits } from "../../src/spec/edits";
import { tokensOf } from "../../src/spec/syntax/tokens";
import { fileToName } from "../../src/spec/trial-files";
import { completionsAt } from "../../src/spec/typing/completion";
import { helpAt } from "../../src/spec/typing/help";
import { filesOf, problemsIn } from "./helpers.mjs";

const files = {
  "EXPORT.CSV": "link,packets,dropped\na,100,3\nb,200,9\nc,150,30",
  "rates.csv": "rate\n0.5\n0.9\n0.7",
  "paper.csv": 'prior,series,horizon,figure,value\n"beta(1, 1)",m-run,1000,simulated,0.07',
  "my $1 {own}.mjs": "",
};
const beta = '{ "type": "beta", "a": 1, "b": 1 }';
const specWith = ({ prior = beta, horizon = "1000", strategies = '"m-run"', more = "" }) =>
  `{ "experiments": [{\n  "prior": ${prior},\n  "horizon": ${horizon},\n  "strategies": [${strategies}]${more}\n}] }`;

const placeholders = /\\(.)|\$\{\d+:((?:\\.|[^}])*)\}/g;

/** Each offer at the ‸, with the text once it is accepted and `type` has gone over each placeholder. */
function offersAt(marked, nearby = files, type = String) {
  const text = marked.replace("‸", "");
  return completionsAt(text, marked.indexOf("‸"), filesOf(nearby), Object.keys(nearby)).map((item) => {
    const { span, edits } = item;
    const inserted = item.snippet.replace(
      placeholders,
      (_, escaped, inside) => escaped ?? type(inside.replace(/\\(.)/g, "$1")),
    );
    return { ...item, result: applyEdits(text, [...edits, { span, text: inserted }]) };
  });
}

const labelsAt = (parts, nearby) => offersAt(specWith(parts), nearby).map(({ label }) => label);
const resultOf = (parts, label, ...typing) =>
  offersAt(specWith(parts), ...typing).find((offer) => offer.label === label).result;

/** Returns those that need no typing. Where no file nearby fits, the placeholder for one must be the only problem. */
function expectAllAccepted(marked) {
  const offers = offersAt(marked);
  const refusals = ({ result }) =>
    problemsIn(result, files)
      .filter(({ at }) => at !== `"${fileToName}"`)
      .map(({ message }) => ({ result, message }));
  expect(offers.flatMap(refusals)).toEqual([]);
  return offers.filter(({ result }) => !result.includes(fileToName));
}

/** The ways to ask for a completion in a sound text: in place of any value, and after any item or key. */
function placesIn(text, from = 0, to = text.length) {
  const tokens = tokensOf(text).filter(({ kind }) => kind !== "skipped");
  return tokens.flatMap(({ kind, offset, length }, index) => {
    if (offset < from || offset >= to) return [];
    const [before, after] = [text.slice(0, offset), text.slice(offset + length)];
    if (kind === "}" || kind === "]") return [`${before} ‸${kind}${after}`];
    if (kind === "{" || kind === "[") return [`${before}${kind}‸ ${after}`];
    if (tokens[index + 1].kind === ":" || (kind !== "string" && kind !== "scalar")) return [];
    return [`${before}‸${after}`, `${before}"‸"${after}`];
  });
}

describe("every offer is accepted", () => {
  test.each([
    ...priorFamilies.map(({ type }) => ["prior", type]),
    ...strategies.map(({ type }) => ["strategies", type]),
  ])("at every place in %s %s, and in each of its keys", (key, type) => {
    const inside = (text) =>
      placesIn(text, text.indexOf(`"${key}"`), text.indexOf(key === "prior" ? '"horizon"' : "\n}] }"));
    const withType = resultOf({ [key]: '{ "type": ‸ }' }, type);
    const places = new Set(inside(withType));
    const end = withType.lastIndexOf("}", withType.indexOf(key === "prior" ? '"horizon"' : "\n}] }"));
    const keys = offersAt(`${withType.slice(0, end)}‸${withType.slice(end)}`);
    for (const { result } of keys) {
      for (const place of placesIn(result, end, end + result.length - withType.length)) places.add(place);
    }
    for (const place of places) expectAllAccepted(place);

    const declared = Object.keys(
      (key === "prior" ? priorFamilies : strategies).find((each) => each.type === type).keys,
    );
    const offered = keys.map(({ label }) => label);
    if (key === "strategies") declared.push("assumedHorizon");
    expect(declared.filter((name) => !offered.includes(name) && !withType.includes(`"${name}"`))).toEqual([]);
  });

  test("in a spec that is written by completion alone", () => {
    const property = fc.property(fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 10, maxLength: 10 }), (steps) => {
      let [{ result: text }] = expectAllAccepted("‸");
      for (const [place, offer] of steps) {
        const places = placesIn(text);
        const offers = expectAllAccepted(places[place % places.length]);
        text = offers[offer % offers.length]?.result ?? text;
      }
    });
    fc.assert(property, { seed: 8, numRuns: 40 });
  });

  test("for every key of an experiment", () => {
    const keys = expectAllAccepted(specWith({ more: "‸" }));
    expect(keys.map(({ label }) => label)).toEqual(
      expect.arrayContaining(["name", "replicates", "seed", "precision", "arms", "published", "charts"]),
    );
    expect(keys.map(({ label }) => label)).toEqual(expect.arrayContaining(["delay", "batch", "breakRate"]));
    for (const { result } of keys) placesIn(result, result.indexOf('"m-run"]') + 8).forEach(expectAllAccepted);
  });
});

test.each([
  ["prior", "data", "rates.csv", '{ "type": "data", "file": "rates.csv" }'],
  ["prior", "density", "p", '{ "type": "density", "pdf": "p" }'],
  ["prior", "beta", "2", '{ "type": "beta", "a": 2, "b": 2 }'],
  ["strategies", "module", "mine.mjs", '{ "type": "module", "file": "mine.mjs" }'],
  ["strategies", "threshold", "f", '{ "type": "threshold", "successes": "f" }'],
])("the placeholders of %s %s keep their quotes when typed over", (key, label, typed, expected) => {
  for (const nearby of [files, {}]) {
    expect(resultOf({ [key]: "‸" }, label, nearby, () => typed)).toBe(specWith({ [key]: expected }));
  }
});

test.each([
  [{ prior: '{ "type": "data", "file": ra‸ }' }, "rates.csv", { prior: '{ "type": "data", "file": "rates.csv" }' }],
  [{ prior: '{ "type": "data", "file": "ra‸ }' }, "rates.csv", { prior: '{ "type": "data", "file": "rates.csv" }' }],
  [
    { prior: '{ "type": "data", "file": "‸" }' },
    "EXPORT.CSV",
    { prior: '{ "type": "data", "file": "EXPORT.CSV", "columns": { "failures": "dropped", "trials": "packets" } }' },
  ],
  [{ prior: '{ "type": "‸" }' }, "beta", {}],
  [{ prior: '{ "a": 1, "b": 1, ‸ }' }, "type", { prior: '{ "a": 1, "b": 1, "type": "beta" }' }],
  [{ horizon: "{ ‸ }" }, "from", { horizon: '{ "from": 1000 }' }],
  [{ horizon: "[1000, ‸]" }, "2000", { horizon: "[1000, 2000]" }],
  [{ strategies: '\n"m-run" // Mine\n‸\n' }, "cbt", { strategies: '\n"m-run", // Mine\n"cbt"\n' }],
  [{ strategies: '"m-‸x", "cbt"' }, "m-run", { strategies: '"m-run", "cbt"' }],
  [{ more: ', "se‸": 5' }, "seed", { more: ', "seed": 5' }],
])("%j completes %s", (parts, label, expected) => expect(resultOf(parts, label)).toBe(specWith(expected)));

test.each([
  [{ prior: '{ "type": "data", "file": "‸" }' }, ["rates.csv", "EXPORT.CSV", "paper.csv"]],
  [{ more: ', "published": { "replicates": 9, "file": ‸ }' }, ["paper.csv"]],
  [{ prior: '{ "type": "data", "file": "EXPORT.CSV", "columns": { "trials": "‸" } }' }, ["packets", "dropped"]],
  [
    { prior: '{ "type": "data", "file": "EXPORT.CSV", "columns": { "trials": "packets", "failures": ‸ } }' },
    ["dropped"],
  ],
  [{ prior: '{ "type": "beta", "a": 2, "b": 3 }', strategies: '{ "type": "m-run", "m": "a‸" }' }, ["auto", "best"]],
  [{ strategies: '{ "type": "two-target", "firstTarget": "best", "secondTarget": "b‸" }' }, ["auto"]],
  [{ more: ', "arms": ‸' }, ["10", "range by step", "range by factor", "list"]],
  [{ horizon: "‸" }, ["1000", "range by step", "range by factor", "list"]],
  [
    { prior: '{ "type": "mixture", "components": [{ "weight": 1, "prior": { "type": "uniform", "max": ‸ } }] }' },
    ["1"],
  ],
  [{ prior: '{ "type": "mixture", "components": [‸] }' }, ["component"]],
  [{ horizon: "10‸" }, []],
  [{ more: ', "name": "My‸"' }, []],
  [{ more: " // se‸" }, []],
])("%j offers just %j", (parts, labels) => expect(labelsAt(parts)).toEqual(labels));

test("a test completes its headers, their values and its own keys", () => {
  const log = { "log.csv": 'arm,"the ""result""",ms\na,ok,5\na,failed,7\nb,ok,9\nb,ok,3' };
  const labels = (successes) =>
    labelsAt(
      { prior: `{ "type": "data", "file": "log.csv", "columns": { "arm": "arm", "successes": ${successes} } }` },
      log,
    );
  expect(labels("‸")).toContain('{ "the \\"result\\"": "ok" }');
  expect(labels("{ ‸ }")).toEqual(["arm", 'the "result"', "ms"]);
  expect(labels('{ "the \\"result\\"": "‸" }')).toEqual(["ok", "failed"]);
  expect(labels('{ "ms": { "below": 6, ‸ } }')).toEqual(["atLeast", "not"]);
});

test("a file that could be read in several ways brings no columns, and `columns` offers each way", () => {
  const log = { "log.csv": "country,gateway,success\nx,a,1\nx,b,0\ny,a,1\ny,b,1\ny,a,0" };
  const prior = (keys) => ({ prior: `{ "type": "data", "file": ${keys} }` });
  expect(resultOf(prior('"‸"'), "log.csv", log)).toBe(specWith(prior('"log.csv"')));
  expect(offersAt(specWith(prior('"log.csv", "columns": ‸')), log)).toMatchObject(
    ["gateway", "country"].map((arm) => ({
      label: expect.stringContaining(arm),
      detail: "2 arms, 3 successes in 5 trials",
    })),
  );
});

test("a key that excludes one that is there is not offered", () => {
  expect(labelsAt({ more: ', "replicates": 5, ‸' })).not.toContain("precision");
  expect(labelsAt({ more: ', "precision": 0.01, ‸' })).not.toContain("replicates");
});

test("a mistake elsewhere takes no offer away", () => {
  const all = strategies.map(({ type }) => type);
  for (const parts of [{ horizon: "0" }, { horizon: "1,000" }, { more: ', "arms": "data"' }]) {
    expect(labelsAt({ ...parts, strategies: "‸" })).toEqual(all);
  }
  expect(offersAt('{ "experiments": [{ "strategies": [‸').map(({ label }) => label)).toEqual(all);
});

test.each([
  [{ strategies: '"two-‸target"' }, strategyOf("two-target").citation],
  [{ strategies: '{ "type": "c‸bt" }' }, strategyOf("cbt").citation],
  [{ strategies: '{ "type": "m-run", "‸m": 3 }' }, strategyOf("m-run").keys.m.help],
  [{ more: ', "replicates": 5‸0' }, "Default: `10000`"],
])("a hover at %j gives its help", (parts, help) => {
  const marked = specWith(parts);
  expect(helpAt(marked.replace("‸", ""), marked.indexOf("‸"), filesOf()).text).toContain(help);
});

test("a formula's parameter offers \"best\", alone or in a range, and a module's does not", () => {
  const formula = (value) => ({
    strategies: `{ "type": "threshold", "successes": "c * f", "parameters": { "c": ${value} } }`,
  });
  expect(labelsAt(formula("‸"))).toEqual(expect.arrayContaining(["best", "best in a range", "range by step"]));
  expect(labelsAt(formula("[1, ‸]"))).toContain("best");
  expect(labelsAt(formula('{ "best": { ‸ } }'))).toEqual(["from", "to"]);
  const text = specWith(formula('{ "best": { "from": 1 } }'));
  expect(JSON.stringify(helpAt(text, text.indexOf("best")))).toContain("least exact failure rate");
  const module = '{ "type": "module", "file": "my $1 {own}.mjs", "parameters": { "c": ‸ } }';
  expect(labelsAt({ strategies: module })).toContain("range by step");
  expect(labelsAt({ strategies: module })).not.toContain("best");
});

describe("the type of an object that has keys", () => {
  test("can become any other, and those that keep the keys come first", () => {
    const offers = expectAllAccepted(specWith({ prior: '{ "type": "‸", "a": 2, "b": 3 }' }));
    expect(offers[0]).toMatchObject({ label: "beta", detail: undefined });
    expect(new Set(offers.map(({ label }) => label))).toEqual(new Set(priorFamilies.map(({ type }) => type)));
    expect(offers.find(({ label }) => label === "uniform").detail).toBe("removes a and b");
  });

  test.each([
    ['{ "type": "uni‸", "a": 2, "b": 3 }', '{ "type": "uniform" }'],
    ['{ "type": uni‸, "a": 2, "b": 3 }', '{ "type": "uniform" }'],
    ['{ "a": 2, "type": "beta‸", "b": 3, "max": 0.5 }', '{ "type": "uniform", "max": 0.5 }'],
    ['{\n"type": "‸",\n"a": 2,\n"b": 3,\n}', '{\n"type": "uniform",\n}'],
    ['{ "type": "‸", // Mine\n"a": 2 }', '{ "type": "uniform" // Mine\n }'],
  ])("%j becomes %j", (prior, expected) => expect(resultOf({ prior }, "uniform")).toBe(specWith({ prior: expected })));

  test("a strategy keeps the keys that all strategies have", () => {
    const result = resultOf({ strategies: '{ "type": "‸", "m": 3, "label": "Mine" }' }, "cbt");
    expect(result).toBe(specWith({ strategies: '{ "type": "cbt", "label": "Mine" }' }));
  });
});

describe.each([
  [files, "my $1 {own}.mjs"],
  [{}, fileToName],
])("a module, among the files %#", (nearby, file) => {
  test.each([
    [', "delay": 5', ', "late": true'],
    [', "batch": [1, 10]', ', "late": true'],
    [', "delay": 0', ""],
    ["", ""],
  ])("under %j brings %j", (more, flag) => {
    const expected = specWith({ strategies: `{ "type": "module", "file": "${file}"${flag} }`, more });
    for (const strategies of ["‸", '"mod‸"', '{ "type": "‸" }']) {
      const offers = offersAt(specWith({ strategies, more }), nearby).filter(({ label }) => label === "module");
      expect(offers.map(({ result }) => result)).toEqual([expected]);
    }
  });
});

test("a module is not offered where no flag would let it play", () => {
  const prior = '{ "type": "data", "file": "counts.csv" }';
  const nearby = { "counts.csv": "successes,trials\n3,100\n9,200\n30,150" };
  const labels = labelsAt({ prior, strategies: "‸", more: ', "arms": "data", "warmStart": true' }, nearby);
  expect(labels).toContain("thompson");
  expect(labels).not.toContain("module");
});

test("a strategy's flag is offered turned on", () => {
  const module = (keys) => ({ strategies: `{ "type": "module", "file": "my $1 {own}.mjs", ${keys} }` });
  expect(resultOf(module("‸"), "late")).toBe(specWith(module('"late": true')));
});

test("a word is completed between its quotes, where a placeholder lies", () => {
  const text = specWith({ strategies: '"cb"' });
  const span = { offset: text.indexOf('cb"'), length: 2 };
  const offers = offersAt(specWith({ strategies: '"cb‸"' }));
  expect(offers.find(({ label }) => label === "cbt")).toMatchObject({ span, snippet: "cbt", edits: [] });
  expect(new Set(offers.map(({ span }) => span.offset))).toEqual(new Set([span.offset]));
});
