/** A formula as plain data: a number, a variable, or one of `operators` or `functions` applied to operands. */
export type Expression = number | { variable: string } | { operation: string; operands: Expression[] };

export type Variables = Record<string, number>;

interface Operation {
  /** The fewest and the most operands. */
  arity: [number, number];
  apply(...operands: number[]): number;
}

const unary = (apply: (x: number) => number): Operation => ({ arity: [1, 1], apply });
const binary = (apply: (x: number, y: number) => number): Operation => ({ arity: [2, 2], apply });
// NaN must surface as a problem, not pass for "false".
const comparison = (holds: (x: number, y: number) => boolean): Operation =>
  binary((x, y) => (Number.isNaN(x) || Number.isNaN(y) ? NaN : Number(holds(x, y))));

/** Underflow must not pass for 0, since where a density ends decides how good the best arm is. */
function keptFromZero(result: number, x: number, y: number): number {
  if (result !== 0 || x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y)) return result;
  return Object.is(result, -0) ? -Number.MIN_VALUE : Number.MIN_VALUE;
}

export const operators: Record<string, Operation> = {
  "+": binary((x, y) => x + y),
  "-": binary((x, y) => x - y),
  "*": binary((x, y) => keptFromZero(x * y, x, y)),
  "/": binary((x, y) => keptFromZero(x / y, x, y)),
  "^": binary((x, y) => keptFromZero(x ** y, x, y)),
  "<": comparison((x, y) => x < y),
  "<=": comparison((x, y) => x <= y),
  ">": comparison((x, y) => x > y),
  ">=": comparison((x, y) => x >= y),
  "==": comparison((x, y) => x === y),
  "!=": comparison((x, y) => x !== y),
  negate: unary((x) => -x),
  "?:": { arity: [3, 3], apply: (test, yes, no) => (Number.isNaN(test) ? NaN : test ? yes : no) },
};

export const functions: Record<string, Operation> = {
  abs: unary(Math.abs),
  sqrt: unary(Math.sqrt),
  ln: unary(Math.log),
  exp: unary((x) => keptFromZero(Math.exp(x), x, 1)),
  sin: unary(Math.sin),
  cos: unary(Math.cos),
  floor: unary(Math.floor),
  ceil: unary(Math.ceil),
  min: { arity: [2, Infinity], apply: Math.min },
  max: { arity: [2, Infinity], apply: Math.max },
};

/** Trees name these as variables, because infinity would not survive JSON. */
export const constants: Variables = { pi: Math.PI, inf: Infinity };

export function evaluate(expression: Expression, variables: Variables): number {
  if (typeof expression === "number") return expression;
  if ("variable" in expression) {
    return (Object.hasOwn(constants, expression.variable) ? constants : variables)[expression.variable];
  }
  const { apply } = operators[expression.operation] ?? functions[expression.operation];
  const { operands } = expression;
  // Most operations have two operands, and those need no array.
  if (operands.length === 2) return apply(evaluate(operands[0], variables), evaluate(operands[1], variables));
  return apply(...operands.map((operand) => evaluate(operand, variables)));
}

/** Each once, and without the constants. */
export function variablesIn(expression: Expression): string[] {
  if (typeof expression === "number") return [];
  if ("operands" in expression) return [...new Set(expression.operands.flatMap(variablesIn))];
  return Object.hasOwn(constants, expression.variable) ? [] : [expression.variable];
}

/** The values of the largest parts of a formula that hold no variable. */
export function constantParts(expression: Expression): number[] {
  if (isConstant(expression)) return [evaluate(expression, {})];
  return typeof expression === "object" && "operands" in expression ? expression.operands.flatMap(constantParts) : [];
}

function isConstant(expression: Expression): boolean {
  if (typeof expression === "number") return true;
  return "variable" in expression
    ? Object.hasOwn(constants, expression.variable)
    : expression.operands.every(isConstant);
}
