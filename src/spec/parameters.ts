// The user's own named numbers, for a formula or a module.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { constants, functions } from "../engine/expression";
import type { Parameter, Sought } from "../engine/game/job";
import type { Key, NumberKey } from "../engine/keys";
import { addKeys, replacing } from "./edits";
import { type Formula, readFormula } from "./formula";
import { limits, pastLimit } from "./limits";
import type { Reading } from "./reading";
import { keySweepsOf, type KeySweeps } from "./catalogue-entry";
import { headOf, keysOf, propertiesOf } from "./shapes/objects";
import { blank, examples, withBlanks, wordOffer } from "./shapes/offers";
import { record } from "./shapes/record";
import { number } from "./shapes/scalars";
import { keyOf, offering, refined, reportMismatch, type JsonShape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { tunableShape } from "./tunable";
import { likeliest, quoted } from "./wording";

const bestHelp = "The value with the least exact failure rate, to 0.1%, for infinitely many arms.";
const exampleRange = { from: 0, to: 10 };

const searchRange = refined(
  offering(
    record<Sought>("a range to search", {
      from: { shape: number({ example: exampleRange.from }), help: "The least value to try." },
      to: { shape: number({ example: exampleRange.to }), help: "The greatest value to try." },
    }),
    () => examples("range", [exampleRange]),
  ),
  ({ node, nodes, values: { from, to }, sound }, _, reading): Sought | undefined => {
    if (!sound) return;
    if (!(from! > to!)) return { ...(from !== undefined && { from }), ...(to !== undefined && { to }) };
    const edits = [replacing(nodes.from!, String(to)), replacing(nodes.to!, String(from))];
    return reading.report(node, "`from` must not be above `to`.", { fix: { title: "Swap its ends", edits } });
  },
);

const bestInRange = refined(
  record<{ best: Sought }>('`"best"` in a range', { best: { shape: searchRange, required: true, help: bestHelp } }),
  ({ values, sound }) => (sound ? values.best : undefined),
);

const plain = number({ example: 1 });

const numberOrBest: JsonShape<Parameter> = {
  ...bestInRange,
  takes: 'a number, `"best"`',
  schema: { ...bestInRange.schema, examples: ["best"] },
  offers: (place) => [
    ...plain.offers(place),
    wordOffer("best", bestHelp),
    ...examples("best in a range", [{ best: exampleRange }]),
  ],
  read(node, reading) {
    if (node.type === "object") return bestInRange.read(node, reading);
    if (node.value === "best") return {};
    if (node.type !== "string" || /\d/.test(node.value)) return plain.read(node, reading);
    if (likeliest(node.value, ["best"])) return reading.reportUnknown(node, node.value, "a named value", ["best"]);
    return reportMismatch(node, reading, 'a number or `"best"`');
  },
};

/** A module's parameter is read like a built-in strategy's key that takes any number. */
export const moduleParameter = { kind: "number", example: 1 } as NumberKey;
const inHorizon = tunableShape(moduleParameter) as JsonShape<number | Formula>;

const numberAlone: JsonShape<Parameter | Formula> = {
  ...inHorizon,
  read: (node, reading) =>
    node.value === "best" || findNodeAtLocation(node, ["best"])
      ? reading.report(node, `"best" needs exact rates, and a module has none. Sweep ${keyOf(node)} instead.`)
      : inHorizon.read(node, reading),
};

function shown(value: Parameter | Formula): number | string {
  if (typeof value === "number") return value;
  if ("text" in value) return value.text;
  return ["best", ...Object.entries(value).flat()].join(" ");
}

export function parametersShape(keys: Record<string, Key>): JsonShape<KeySweeps> {
  const variables = Object.values(keys).flatMap((key) => (key.kind === "formula" ? key.variables : []));
  const taken = [
    "assumedHorizon",
    ...Object.keys(keys),
    ...variables,
    ...Object.keys(constants),
    ...Object.keys(functions),
  ];
  const ofFormula = variables.length > 0;
  const values = sweepOf<Parameter | Formula>(ofFormula ? numberOrBest : numberAlone, { example: 1 }, "best");
  const takes = `names, each with a number${ofFormula ? ', `"best"`' : ", an expression in `n`"} or a sweep`;
  return {
    takes,
    schema: { additionalProperties: values.schema },
    offers: () => [{ label: "named numbers", text: `{ ${blank("c")}: ${withBlanks([0.5, 1, 2])} }`, isExample: true }],
    fieldsOf: (object) =>
      Object.fromEntries(keysOf(object).map((name) => [name, { shape: values, help: "A parameter of your own." }])),
    read(node, reading) {
      if (node.type !== "object") return reportMismatch(node, reading, `${takes}, such as { "c": 2 }`);
      if (node.children!.length > limits.parameters.most)
        return reading.report(headOf(node), pastLimit(limits.parameters));
      return [...propertiesOf(node, reading)].flatMap(([name, [key, value]]) => {
        if (taken.includes(name)) reading.report(key, `${quoted(name)} has a meaning already: use another name.`);
        if (!/^\p{L}[\p{L}\p{N}_]{0,39}$/u.test(name)) {
          reading.report(key, "A parameter's name is a letter, and then up to 39 letters, digits and `_`.");
        }
        const sweep = value && values.read(value, reading);
        return sweep ? keySweepsOf(name, sweep, shown, true) : [];
      });
    },
  };
}

/** Reads a strategy's formula, which may also use the names under that strategy's `parameters`. */
export function readFormulaWithParameters(node: Node, variables: string[], reading: Reading): Formula | undefined {
  const strategy = node.parent!.parent!;
  const parameters = findNodeAtLocation(strategy, ["parameters"]);
  return readFormula(node, [...variables, ...keysOf(parameters)], reading, (name) => {
    const pair = `${JSON.stringify(name)}: 1`;
    if (!parameters) return addKeys(reading.text, strategy, `"parameters": { ${pair} }`);
    return parameters.type === "object" ? addKeys(reading.text, parameters, pair) : undefined;
  });
}
