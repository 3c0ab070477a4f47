// Format Document, Format Selection and the outline.
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { applyEdits } from "../../src/spec/edits";
import { formattingEdits } from "../../src/spec/typing/formatting";
import { symbolsOf } from "../../src/spec/typing/symbols";

const spaces = { tabSize: 2, insertSpaces: true };
const formatted = (text, within, indentation = spaces) => applyEdits(text, formattingEdits(text, indentation, within));

describe("formatting", () => {
  test.each([
    ['{\n"experiments":[\n{"horizon":5} // Mine\n]\n}', '{\n  "experiments": [\n    { "horizon": 5 } // Mine\n  ]\n}'],
    ['{"a":[ 100,300 ],"b":{ },"c":[{"d":[ ]}]}', '{ "a": [100, 300], "b": {}, "c": [{ "d": [] }] }'],
    ['{"a":1,\n\n\n"b":[1,/* Two */2,],}', '{\n  "a": 1,\n\n  "b": [1, /* Two */ 2,],\n}'],
    ['// Mine\r\n{"a":\r\n1}\r\n', '// Mine\r\n{\r\n  "a": 1\r\n}\r\n'],
    ['{"a":[1 2]}', '{"a":[1 2]}'],
  ])("turns %j into %j", (text, expected) => expect(formatted(text)).toBe(expected));

  test("indents with tabs if asked", () => {
    expect(formatted('{\n"a":1}', undefined, { tabSize: 4, insertSpaces: false })).toBe('{\n\t"a": 1\n}');
  });

  test.each(readdirSync("examples").filter((name) => name.endsWith(".bandit.json")))("restores %s", (name) => {
    const text = readFileSync(`examples/${name}`, "utf8");
    expect(formatted(text.replace(/^ +/gm, ""))).toBe(text);
  });

  test("breaks a line that is too long, and fills lines with a long list of numbers", () => {
    const horizon = Array.from({ length: 40 }, (_, index) => 1000 + index);
    const lines = formatted(JSON.stringify({ experiments: [{ prior: { type: "uniform" }, horizon }] })).split("\n");
    expect(lines).toContain('      "prior": { "type": "uniform" },');
    expect(lines.filter((line) => /10\d\d/.test(line)).map(({ length }) => length)).toEqual([115, 115, 30]);
  });

  test("of a selection leaves the rest alone", () => {
    const text = '{\n"a":[ 1,2 ],\n"b":[ 3,4 ],\n"c":[ 5,6 ]\n}';
    const line = { offset: text.indexOf('"b"'), length: '"b":[ 3,4 ],\n'.length };
    expect(formatted(text, line)).toBe('{\n"a":[ 1,2 ],\n  "b": [3, 4],\n"c":[ 5,6 ]\n}');
  });

  test("keeps any value, and has nothing to do a second time", () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 4 }), fc.nat(1), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(parse(formatted(text))).toEqual(parse(text));
      expect(formattingEdits(formatted(text), spaces)).toEqual([]);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

test("the outline has every key and item, each under a name that is not blank", () => {
  const text = `{ "experiments": [{ "name": "Mine", "prior": { "type": "beta", "a": 1 }, " ": [{}], "horizon": [100],
    "strategies": ["cbt", { "type": "m-run", "label": "Short" }], "seed": }] }`;
  const linesOf = (symbols, indent = "") =>
    symbols.flatMap(({ name, detail, children }) => [
      `${indent}${name} ${detail}`.trimEnd(),
      ...linesOf(children, `${indent}-`),
    ]);
  expect(linesOf(symbolsOf(text))).toEqual([
    ...["Mine", '-name "Mine"', "-prior beta", '--type "beta"', "--a 1", '-" "', "--1", "-horizon", "--100"],
    ...["-strategies", '--"cbt"', "--Short m-run", '---type "m-run"', '---label "Short"'],
  ]);
});
