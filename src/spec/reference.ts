// The tables of docs/spec-reference.md.
import { groups } from "d3-array";
import { constants, functions } from "../engine/expression";
import { maxArms, maxExactHorizon, maxHorizon, maxInFlight, maxSteppedHorizon } from "../engine/limits";
import { maxWork } from "../engine/rows/work";
import { subsampled } from "../engine/rules/ranking/rule";
import { strategies, strategyOf } from "../engine/strategies/catalogue";
import { printableFigures } from "../figures/catalogue";
import { markdownTable } from "../text/markdown-table";
import { grouped } from "../text/numbers";
import { chartKeys } from "./charts";
import { helpOnColumns } from "./column-names";
import { columnKeys, ruleKeys } from "./csv/shapes";
import { experimentKeys, publishedKeys, specKeys } from "./format";
import { binaryOperators } from "./formula";
import { limits } from "./limits";
import { priorKeys } from "./priors";
import { describeDefault } from "./shapes/record";
import type { Field } from "./shapes/shape";
import { rangeKeys } from "./shapes/sweeps";
import { exampleOf, type Variant } from "./shapes/typed";
import { background, commonStrategyFields, strategyKeys } from "./strategies";
import { tableColumnKeys, tableKeys } from "./table";
import { namedValues } from "./tunable";
import { joined, quoted } from "./wording";

function table(headers: string[], rows: string[][]): string {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  return markdownTable(
    headers.map((header) => ({ header })),
    escaped,
  );
}

type Fields = Record<string, Field<unknown>>;

const codeList = (names: string[]): string => names.map(quoted).join(", ");

function keyTable(fields: Fields): string {
  const rows = Object.entries(fields).map(([name, field]) => [
    quoted(name),
    field.help,
    field.shape.takes,
    describeDefault(field),
  ]);
  const width = rows.some((cells) => cells.at(-1)) ? 4 : 3;
  return table(
    ["Key", "Meaning", "Takes", "Default"].slice(0, width),
    rows.map((cells) => cells.slice(0, width)),
  );
}

/** For a few keys, which a table would only pad. */
function keyList(fields: Fields): string {
  const items = Object.entries(fields).map(([name, field]) => {
    const need = field.required
      ? " (required)"
      : field.default === undefined
        ? ""
        : ` (default ${describeDefault(field)})`;
    return `- ${quoted(name)}${need}: ${field.help} It takes ${field.shape.takes}.`;
  });
  return items.join("\n");
}

/** Several strategies have each of these, so the page defines them once. */
const sharedKeys = ["subsample", "adapt"];

function section(variant: Variant<Record<string, unknown>>, help = variant.help): string {
  const isOwn = (name: string): boolean => !(name in commonStrategyFields) && !sharedKeys.includes(name);
  const own = Object.fromEntries(Object.entries(variant.fields).filter(([name]) => isOwn(name)));
  const example = Object.values(own).some(({ required }) => required) ? `\`${exampleOf(variant)}\`` : "";
  return [`### ${variant.type}`, example, help, keyList(own)].join("\n\n");
}

/** The formulas of the estimates are in docs/mathematics.md. */
function strategySection(variant: Variant<Record<string, unknown>>): string {
  const strategy = strategyOf(variant.type);
  const autoRule = strategy.autoRule === subsampled.autoRule ? undefined : strategy.autoRule;
  return section(variant, `${strategy.help}\n\n${background({ ...strategy, autoRule, estimateFormula: undefined })}`);
}

function sharedKey(name: string): string {
  const holders = strategyKeys.variants.filter(({ fields }) => name in fields);
  const auto =
    name in subsampled.keys ? ` Unless the strategy says otherwise, \`"auto"\` is ${subsampled.autoRule}.` : "";
  const types = joined(
    holders.map(({ type }) => quoted(type)),
    "and",
  );
  return `${keyList({ [name]: holders[0].fields[name] })}${auto} It is a key of ${types}.`;
}

function horizonLimits(): string[][] {
  const limited = strategies.filter(({ longestHorizon }) => longestHorizon);
  return groups(limited, ({ longestHorizon }) => longestHorizon!).map(([most, alike]) => {
    const types = alike.map(({ type }) => quoted(type));
    const exception = most === maxSteppedHorizon ? ", unless they are [simulated in batches](#conditions)" : "";
    return [grouped(most), `trials for ${joined(types, "and")}${exception}`];
  });
}

export const referenceParts: Record<string, string> = {
  spec: keyList(specKeys.fields),
  experiment: keyTable(experimentKeys.fields),
  range: keyList(rangeKeys({}).fields),
  priors: priorKeys.variants.map((variant) => section(variant)).join("\n\n"),
  columns: keyTable(columnKeys.fields),
  test: keyList(ruleKeys("").fields),
  strategy: keyList(commonStrategyFields),
  shared: sharedKeys.map(sharedKey).join("\n"),
  strategies: strategyKeys.variants.map(strategySection).join("\n\n"),
  named: table(
    ["Value", "Meaning"],
    Object.entries(namedValues).map(([name, help]) => [`\`"${name}"\``, help]),
  ),
  expressions: [
    `- Operators: ${codeList([...binaryOperators, "test ? yes : no"])}`,
    `- Functions: ${codeList(Object.keys(functions))}`,
    `- Constants: ${codeList(Object.keys(constants))}`,
  ].join("\n"),
  published: keyList(publishedKeys.fields),
  figures: `${codeList(printableFigures)}.`,
  chart: keyTable(chartKeys.fields),
  table: keyTable(tableKeys.fields),
  column: keyTable(tableColumnKeys.fields),
  columnNames: `${codeList([...helpOnColumns.keys()].filter((name) => !printableFigures.includes(name)))}.`,
  limits: table(
    ["At most", "Of"],
    [
      [grouped(maxHorizon), "trials in a horizon"],
      ...horizonLimits(),
      [
        grouped(maxSteppedHorizon),
        "trials on a finite pool, or under a [condition](#conditions), unless they are simulated in batches",
      ],
      [
        grouped(maxInFlight),
        "trials in flight for `gittins` and its like, on more arms than that or with a `failureDelay`",
      ],
      [grouped(maxExactHorizon), 'trials for `"best"`, except in `m-run` and `non-recalling-m-run`'],
      [grouped(maxArms), "arms in a pool"],
      [maxWork.toExponential(), "steps of work in an experiment, estimated from its rows before they run"],
      ...Object.values(limits).map(({ most, of }) => [grouped(most), of]),
    ],
  ),
};
