import jsep from "jsep";
import type { Node } from "jsonc-parser";
import { constants, type Expression, functions, operators } from "../engine/expression";
import { changeTo } from "./edits";
import type { Fix, Span } from "./experiment";
import { limits, pastLimit } from "./limits";
import type { Reading } from "./reading";
import { likeliest, oneOf, quoted } from "./wording";

// Among jsep's binary operators, a power would bind less tightly than a minus sign and make -x^2 positive.
// So a power is part of its base's token. jsep skips the hook for a number, unless another hook has read it.
jsep.removeBinaryOp("^");
jsep.hooks.add("gobble-token", function (token) {
  if (/[\d.]/.test(this.char)) token.node = this.gobbleNumericLiteral();
});
jsep.hooks.add("after-token", function (token) {
  this.gobbleSpaces();
  if (!token.node || this.char !== "^") return;
  this.index++;
  const right = this.gobbleToken() || this.throwError("Expected expression after ^");
  token.node = { type: "BinaryExpression", operator: "^", left: token.node, right };
});

const otherSpellings = new Map(
  Object.entries({ "**": "^", "===": "==", "!==": "!=", "&&": "*", log: "ln", π: "pi", Infinity: "inf", horizon: "n" }),
);

/** Functions that are a letter away from ours, and no slip. */
const otherFunctions = /^(a(sin|cos)|(sin|cos)[hc]|sign|cot)$/;

const aName = "a name that this expression can use";

export interface Formula {
  text: string;
  expression: Expression;
  span: Span;
}

/** Where the user can have `parameters`, `declare` gives the fix that makes one of an unknown name. */
export function readFormula(
  node: Node,
  variables: string[],
  reading: Reading,
  declare?: (name: string) => Fix | undefined,
): Formula | undefined {
  try {
    return { text: node.value, expression: parseFormula(node.value, variables), span: node };
  } catch (error) {
    if (declare && error instanceof UnknownWord && error.what === aName && error.meant === undefined) {
      const message = `${error.message} If it is a number of your own, give it a value under \`parameters\`.`;
      return reading.report(node, message, { fix: declare(error.word) });
    }
    const meant = error instanceof UnknownWord ? error.correct(node.value) : undefined;
    return reading.report(node, (error as Error).message, {
      fix: meant ? changeTo(node, JSON.stringify(meant)) : undefined,
    });
  }
}

/** Throws an error fit for users if the text is not a formula in these variables. */
export function parseFormula(text: string, variables: readonly string[]): Expression {
  if (text.length > limits.formulaLength.most) throw new Error(pastLimit(limits.formulaLength));
  let tree: jsep.Expression;
  try {
    tree = jsep(text.replace(/\s/g, " ").replaceAll("−", "-"));
  } catch (error) {
    const cause = (error as Error).message.replace(/^Variable names cannot start.*\)/, "Expected * after the number");
    throw new Error(`This expression cannot be read. ${cause}.`, { cause: error });
  }
  return convert(tree, [...variables, ...Object.keys(constants)], 1);
}

function convert(tree: jsep.Expression, names: string[], depth: number): Expression {
  if (depth > limits.formulaDepth.most) throw new Error(pastLimit(limits.formulaDepth));
  const apply = (operation: string, ...operands: jsep.Expression[]): Expression => ({
    operation,
    operands: operands.map((operand) => convert(operand, names, depth + 1)),
  });
  const node = tree as jsep.CoreExpression;
  if (node.type === "Literal" && typeof node.value === "number") {
    return Number.isFinite(node.value) ? node.value : { variable: "inf" };
  }
  if (node.type === "Identifier") return { variable: known(node.name, aName, names) };
  if (node.type === "UnaryExpression" && node.operator === "-") return apply("negate", node.argument);
  if (node.type === "UnaryExpression" && node.operator === "+") return convert(node.argument, names, depth + 1);
  if (node.type === "ConditionalExpression") return apply("?:", node.test, node.consequent, node.alternate);
  if (node.type === "BinaryExpression") {
    if (isOrdering(node) && isOrdering(node.left)) {
      throw new Error("Comparisons do not chain: for `a < x < b`, write `(a < x) * (x < b)`.");
    }
    return apply(known(node.operator, "an operator", binaryOperators), node.left, node.right);
  }
  if (node.type === "CallExpression" && typeof node.callee.name === "string" && !names.includes(node.callee.name)) {
    const name = known(node.callee.name, "a function", Object.keys(functions));
    const [fewest, most] = functions[name].arity;
    if (node.arguments.length >= fewest && node.arguments.length <= most) return apply(name, ...node.arguments);
    throw new Error(`\`${name}\` takes ${fewest}${most > fewest ? " or more values" : " value"}.`);
  }
  throw new Error(
    `Write one formula, such as \`0.5 * sqrt(${names[0]})\`, with \`*\` for every product and a point in decimals.`,
  );
}

export const binaryOperators = Object.keys(operators).filter((name) => operators[name].arity[0] === 2);

function isOrdering({ operator }: jsep.Expression): boolean {
  return /^[<>]=?$/.test(String(operator));
}

class UnknownWord extends Error {
  constructor(
    readonly word: string,
    readonly what: string,
    readonly meant: string | undefined,
    message: string,
  ) {
    super(message);
  }

  /** `&&` binds less tightly than `*`, so one cannot simply take the other's place. */
  correct(formula: string): string | undefined {
    if (this.meant === undefined || this.word === "&&") return;
    return formula.replace(/[\p{L}_$][\p{L}\d_$]*|[*=!]+/gu, (token) => (token === this.word ? this.meant! : token));
  }
}

function known(word: string, what: string, options: string[]): string {
  if (options.includes(word)) return word;
  const meant = otherFunctions.test(word) ? undefined : likeliest(otherSpellings.get(word) ?? word, options);
  const advice = meant === undefined ? `use ${oneOf(options)}.` : `did you mean ${quoted(meant)}?`;
  throw new UnknownWord(word, what, meant, `${quoted(word)} is not ${what}: ${advice}`);
}
