// The tables of docs/spec-reference.md.
import { constants, functions } from "../engine/expression";
import { maxArms, maxExactHorizon, maxHorizon, maxInFlight, maxSteppedHorizon } from "../engine/limits";
import { maxWork } from "../engine/rows/work";
import { strategies } from "../engine/strategies/catalogue";
import { printableFigures } from "../figures/catalogue";
import { markdownTable } from "../text/markdown-table";
import { grouped } from "../text/numbers";
import { chartKeys } from "./charts";
import { helpOnColumns } from "./column-names";
import { columnKeys, ruleKeys } from "./csv/shapes";
import { experimentKeys, publishedKeys, specKeys } from "./format";
import { binaryOperators } from "./formula";
import { limits } from "./limits";
import { componentKeys, priorKeys } from "./priors";
import { describeDefault } from "./shapes/record";
import type { Field } from "./shapes/shape";
import { rangeKeys } from "./shapes/sweeps";
import { exampleOf, type Variant } from "./shapes/typed";
import { commonStrategyFields, strategyKeys } from "./strategies";
import { tableColumnKeys, tableKeys } from "./table";
import { namedValues } from "./tunable";
import { quoted } from "./wording";

function table(headers: string[], rows: string[][]): string {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  return markdownTable(
    headers.map((header) => ({ header })),
    escaped,
  );
}

function keyTable(fields: Record<string, Field<unknown>>): string {
  const rows = Object.entries(fields).map(([name, field]) => [
    quoted(name),
    field.help,
    field.shape.takes,
    describeDefault(field),
  ]);
  return rows.length > 0 ? table(["Key", "Meaning", "Takes", "Default"], rows) : "";
}

function section(variant: Variant<Record<string, unknown>>): string {
  const ownFields = Object.entries(variant.fields).filter(([name]) => !(name in commonStrategyFields));
  const example = `\`${exampleOf(variant)}\``;
  return [`### ${variant.type}`, example, variant.help, keyTable(Object.fromEntries(ownFields))].join("\n\n");
}

const codeList = (names: string[]): string => names.map(quoted).join(", ");

export const referenceParts: Record<string, string> = {
  spec: keyTable(specKeys.fields),
  experiment: keyTable(experimentKeys.fields),
  range: keyTable(rangeKeys({}).fields),
  priors: priorKeys.variants.map(section).join("\n\n"),
  component: keyTable(componentKeys.fields),
  columns: keyTable(columnKeys.fields),
  test: keyTable(ruleKeys("").fields),
  strategy: keyTable(commonStrategyFields),
  strategies: strategyKeys.variants.map(section).join("\n\n"),
  named: table(
    ["Value", "Meaning"],
    Object.entries(namedValues).map(([name, help]) => [`\`"${name}"\``, help]),
  ),
  expressions: [
    `- Operators: ${codeList([...binaryOperators, "test ? yes : no"])}`,
    `- Functions: ${codeList(Object.keys(functions))}`,
    `- Constants: ${codeList(Object.keys(constants))}`,
  ].join("\n"),
  published: keyTable(publishedKeys.fields),
  figures: `${codeList(printableFigures)}.`,
  chart: keyTable(chartKeys.fields),
  table: keyTable(tableKeys.fields),
  column: keyTable(tableColumnKeys.fields),
  columnNames: `${codeList([...helpOnColumns.keys()])}.`,
  limits: table(
    ["At most", "Of"],
    [
      [grouped(maxHorizon), "trials in a horizon"],
      ...strategies.flatMap(({ type, longestHorizon }) =>
        longestHorizon ? [[grouped(longestHorizon), `trials for ${quoted(type)}`]] : [],
      ),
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
