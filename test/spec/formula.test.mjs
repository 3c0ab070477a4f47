import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/engine/expression";
import { parseFormula } from "../../src/spec/formula";

const valueOf = (text) => evaluate(parseFormula(text, ["x"]), { x: 3 });

test.each([
  ["-x^2", -9],
  ["-2^2", -4],
  ["(-x)^2", 9],
  ["2^-1", 0.5],
  ["2^3^2", 512],
  ["2^-x^2", 2 ** -9],
  ["2 * x ^ 2 * 2", 36],
  ["(1 + x) ^ -.5", 0.5],
  ["sqrt(4)^x", 8],
  ["10 - x - 2", 5],
  ["12 / x / 2", 2],
  ["x < 2 ? 1 : x < 4 ? 2 : 3", 2],
  ["(1 < x) * (x <= 3)", 1],
  ["min(5, x, inf) + floor(pi)", 6],
  ["+1e2\u00A0− x", 97],
])("%s is %d at x = 3", (text, value) => {
  expect(valueOf(text)).toBe(value);
});

test.each([
  ["x ** 2", /did you mean `\^`/],
  ["log(x)", /did you mean `ln`/],
  ["sqr(x)", /did you mean `sqrt`/],
  ["X", /did you mean `x`/],
  ["2x", /Expected \* after the number/],
  ["2 x", /`\*` for every product/],
  ["x(2)", /`\*` for every product/],
  ["0,5", /point in decimals/],
  ["1 < x < 2", /do not chain/],
  ["sqrt(x, 2)", /takes 1 value/],
  ["sqrt(x", /Expected \)/],
  ["x ^", /after \^/],
  ["process.exit(1)", /Write one formula/],
  ["", /Write one formula/],
])("%j is refused", (text, message) => {
  expect(() => parseFormula(text, ["x"])).toThrow(message);
});

test("a formula written with the fewest brackets keeps its tree", () => {
  const levels = { "+": 1, "-": 1, "*": 2, "/": 2, negate: 3, "^": 4 };
  const write = (tree, least = 0) => {
    if (!tree.operation) return String(tree.variable ?? tree);
    const [level, [left, right]] = [levels[tree.operation], tree.operands];
    const [before, after] = tree.operation === "^" ? [5, 3] : [level, level + 1];
    const text =
      right === undefined ? `-${write(left, 3)}` : write(left, before) + tree.operation + write(right, after);
    return level < least ? `(${text})` : text;
  };
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(2, 0.5, { variable: "x" }),
      tie("binary"),
      tie("binary"),
      tie("negation"),
    ),
    binary: fc.record({ operation: fc.constantFrom(..."+-*/^"), operands: fc.tuple(tie("tree"), tie("tree")) }),
    negation: fc.record({ operation: fc.constant("negate"), operands: fc.tuple(tie("tree")) }),
  }));
  const property = fc.property(tree, (tree) => void expect(parseFormula(write(tree), ["x"])).toEqual(tree));
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("any run of tokens is a formula that can be evaluated, or is refused in our own words", () => {
  const token = fc.constantFrom(..."x1.e^-+*/()<=?:,[]'! ", "sqrt", "min(", "inf", "this", "null", "1e999", "?.");
  const property = fc.property(fc.array(token, { maxLength: 9 }), (tokens) => {
    let tree;
    try {
      tree = parseFormula(tokens.join(""), ["x"]);
    } catch (error) {
      expect(error.name).toBe("Error");
      expect(error.cause?.constructor ?? Error).toBe(Error);
      return;
    }
    expect(JSON.parse(JSON.stringify(tree))).toEqual(tree);
    expect(evaluate(tree, { x: 3 })).toBeTypeOf("number");
  });
  fc.assert(property, { seed: 2, numRuns: 20_000 });
});
