// Checks an experiment's charts against its rows: the names in expressions, and the sides of heat maps.
import type { Node } from "jsonc-parser";
import { functions } from "../engine/expression";
import { sweptNumbers } from "../engine/game/conditions";
import { strategyOf } from "../engine/strategies/catalogue";
import { figures } from "../figures/catalogue";
import { gridKeysOf, sidesOf, type GridKey } from "../figures/grid-keys";
import type { WrittenChart } from "./charts";
import { changeTo } from "./edits";
import type { Case } from "./experiment";
import { readFormula } from "./formula";
import type { ChartFormula, ChartRequest } from "./presentation";
import type { Reading } from "./reading";
import { advice, likeliest, oneOf, quoted } from "./wording";

/** An interval is no number. */
const figureNames = figures.filter(({ ends }) => !ends).map(({ key }) => key);

/** `cases` are unset while the experiment has another problem, as any name might then be right. */
export function chartRequestsOf(charts: WrittenChart[], cases: Case[] | undefined, reading: Reading): ChartRequest[] {
  let keys: string[] | undefined, gridKeys: GridKey[] | undefined;
  const formulaIn = (node: Node, more: string[]): ChartFormula | undefined => {
    const names = cases ? [...(keys ??= keyNames(cases)), ...more] : wordsIn(node.value);
    const formula = readFormula(node, names, reading);
    return formula && { text: formula.text, expression: formula.expression };
  };
  return charts.map((chart) => {
    const { curves, ...request }: Omit<ChartRequest, "curves"> & WrittenChart["values"] = chart.values;
    if (request.x || request.y) request.kind ??= "heatMap";
    if (request.kind === "heatMap" && cases && chart.sound) {
      checkSides(chart, (gridKeys ??= gridKeysOf(cases.map(({ heading }) => heading))), reading);
    }
    if (request.figure && !figureNames.includes(request.figure)) {
      request.expression = formulaIn(chart.nodes.figure!, figureNames)?.expression;
    }
    return { ...request, ...(curves && { curves: curves.flatMap((node) => formulaIn(node, []) ?? []) }) };
  });
}

/** An expression may use n, the strategies' numbers, the conditions and the priors' numbers. */
function keyNames(cases: Case[]): string[] {
  const names = new Set(["n"]);
  for (const { job, heading } of cases) {
    const { keys } = strategyOf(job.strategy.type);
    const { written, priorKeys } = heading;
    for (const name in written) if (typeof written[name] === "number" || keys[name]?.kind === "number") names.add(name);
    for (const { key, read } of sweptNumbers) if (read(heading) !== undefined) names.add(key);
    for (const name in priorKeys) if (typeof priorKeys[name] === "number") names.add(name);
  }
  // A prior's `min` would hide the function.
  return [...names].filter((name) => !Object.hasOwn(functions, name));
}

/** Every word that is not called as a function. */
function wordsIn(text: string): string[] {
  return ["n", ...(text.match(/[\p{L}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$]|\s*\()/gu) ?? [])];
}

const otherNames = new Map([
  ["n", "horizon"],
  ["series", "strategy"],
]);

function checkSides({ node, values, nodes }: WrittenChart, keys: GridKey[], reading: Reading): void {
  const names = keys.map(({ name }) => name);
  if (!sidesOf(keys)) {
    const swept = names.length === 0 ? "nothing sweeps here" : `only ${quoted(names[0])} does`;
    return reading.report(nodes.kind ?? node, `A heat map needs two keys that sweep independently, and ${swept}.`);
  }
  const unknown = (["x", "y"] as const).filter((side) => values[side] && !names.includes(values[side]));
  for (const side of unknown) {
    const word = values[side]!;
    const plain = [otherNames.get(word), `prior.${word}`].find((name) => names.includes(name!));
    const meant = plain ?? likeliest(word, names);
    reading.report(nodes[side]!, `${quoted(word)} is not a key that sweeps here: ${advice(meant ?? word, names)}`, {
      fix: meant === undefined ? undefined : changeTo(nodes[side]!, JSON.stringify(meant)),
    });
  }
  if (unknown.length > 0 || sidesOf(keys, values)) return;
  const side = values.y ? "y" : "x";
  const fitting = names.filter((name) => sidesOf(keys, { ...values, [side]: name }));
  const other = side === "y" && values.x ? quoted(values.x) : "any other key";
  const choices = fitting.length > 0 ? `: use ${oneOf(fitting)}` : "";
  reading.report(nodes[side]!, `${quoted(values[side]!)} does not sweep independently of ${other}${choices}.`);
}
