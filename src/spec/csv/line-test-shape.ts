// How a test of a line is written in a spec.
import type { Node } from "jsonc-parser";
import { list } from "../shapes/lists";
import { propertiesOf } from "../shapes/objects";
import { record, type RecordShape } from "../shapes/record";
import { number, text } from "../shapes/scalars";
import { type Field, keyOf, offering, refined, reportMismatch, type Shape } from "../shapes/shape";
import { quoted } from "../wording";
import { boundOffers, cellTestOffers, lineTestOffers, profilesAround } from "./column-offers";
import type { CellRule, CellTest, CellValue, LineTest } from "./line-tests";

const takesCellTest = "a value, a list of values, or an object with `below`, `atLeast` or `not`";

function valueShape(header: string): Shape<CellValue> {
  const takes = "text, a number, `true` or `false`";
  return {
    takes,
    schema: {},
    offers: (place) => cellTestOffers(header, place).filter(({ isExample }) => !isExample),
    read(node, reading) {
      if (node.type === "null" || node.value === "") return "";
      if (node.type === "boolean") return node.value;
      if (node.type === "array" || node.type === "object") return reportMismatch(node, reading, takes);
      return (node.type === "number" ? number() : text()).read(node, reading);
    },
  };
}

export function ruleKeys(header: string): RecordShape<Required<CellRule>> {
  const bound = offering(number(), (place) => boundOffers(header, place));
  return record<Required<CellRule>>("a test of a cell", {
    below: { shape: bound, help: "The cell is a number below this." },
    atLeast: { shape: bound, help: "The cell is a number, and is this or more." },
    not: { shape: cellTestShape(header), help: "The cell fails this test." },
  });
}

function cellTestShape(header: string): Shape<CellTest> {
  const value = valueShape(header);
  // It is made on use, as a rule may hold a rule.
  const rule = (): Shape<CellRule> =>
    refined(ruleKeys(header), ({ values, sound }, node, reading) => {
      if (!sound) return;
      if (values.below! <= values.atLeast!)
        return reading.report(node, "No number is so: `atLeast` must be less than `below`.");
      if (Object.keys(values).length > 0) return values;
      return reading.report(node, `${keyOf(node)} is an empty test: add \`below\`, \`atLeast\` or \`not\`.`, {
        unfinished: true,
      });
    });
  return {
    takes: takesCellTest,
    schema: {},
    item: value,
    offers: (place) => cellTestOffers(header, place),
    fieldsOf: () => ruleKeys(header).fields,
    read: (node, reading) =>
      (node.type === "object" ? rule() : node.type === "array" ? list(value, "a list of values") : value).read(
        node,
        reading,
      ),
  };
}

const fieldFor = (header: string): Field<CellTest> => ({
  shape: cellTestShape(header),
  help: "What the cell under this header must be, for a line to pass.",
});

const keysOf = (object: Node): string[] => object.children!.map(({ children }) => children![0].value);

export const lineTestShape: Shape<LineTest> = {
  takes: "a test of a line",
  schema: {
    additionalProperties: {
      properties: Object.fromEntries(
        Object.entries(ruleKeys("").fields).map(([name, { help }]) => [name, { markdownDescription: help }]),
      ),
    },
  },
  offers: lineTestOffers,
  fieldsOf(object, place) {
    const headers = place ? profilesAround(place).map(({ header }) => header) : keysOf(object);
    return Object.fromEntries(headers.map((header) => [header, fieldFor(header)]));
  },
  read(node, reading) {
    if (node.type !== "object") return reportMismatch(node, reading, 'a test of a line, such as { "method": "GET" }');
    if (node.children!.length === 0) {
      return reading.report(node, `${keyOf(node)} is an empty test: add a header, and what its cell must be.`, {
        unfinished: true,
      });
    }
    const faults = reading.faults;
    const parts = [...propertiesOf(node, reading)].map(([header, [key, value]]) => {
      if (!header.trim()) return reading.report(key, "This key is empty: write a header between the quotes.");
      if (!value) return reading.report(key, `${quoted(header)} has no value: add ${takesCellTest}.`);
      return [header, cellTestShape(header).read(value, reading)];
    });
    return reading.faults === faults ? Object.fromEntries(parts as [string, CellTest][]) : undefined;
  },
};
