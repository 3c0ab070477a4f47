// How `columns`, and a test of a line, are written in a spec.
import { list } from "../shapes/lists";
import { keysOf, propertiesOf } from "../shapes/objects";
import { record, type RecordShape } from "../shapes/record";
import { number, text } from "../shapes/scalars";
import { type Field, keyOf, offering, refined, reportMismatch, type JsonShape } from "../shapes/shape";
import { quoted } from "../wording";
import {
  boundOffers,
  cellTestOffers,
  columnsOffers,
  headerOffers,
  lineTestOffers,
  outcomeTestOffers,
  profilesAround,
} from "./column-offers";
import { type Columns, repeatsHeader, type Role } from "./columns";
import type { CellRule, CellTest, CellValue, LineTest } from "./line-tests";

const takesCellTest = "a value, a list of values, or an object with `below`, `atLeast` or `not`";

function valueShape(header: string): JsonShape<CellValue> {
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

function cellTestShape(header: string): JsonShape<CellTest> {
  const value = valueShape(header);
  // It is made on use, as a rule may hold a rule.
  const rule = (): JsonShape<CellRule> =>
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
    read(node, reading) {
      const shape = node.type === "object" ? rule() : node.type === "array" ? list(value, "a list of values") : value;
      return shape.read(node, reading);
    },
  };
}

const fieldFor = (header: string): Field<CellTest> => ({
  shape: cellTestShape(header),
  help: "What the cell under this header must be, for a line to pass.",
});

export const lineTestShape: JsonShape<LineTest> = {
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

const header = (role: Role): JsonShape<string> => offering(text(), (place) => headerOffers(role, place));

const count = (role: Role): JsonShape<string | LineTest> => ({
  ...lineTestShape,
  takes: `text, or ${lineTestShape.takes}`,
  offers: (place) => [...headerOffers(role, place), ...outcomeTestOffers(role, place)],
  read: (node, reading) => (node.type === "object" ? lineTestShape : header(role)).read(node, reading),
});

const trialsOfAll = number({ whole: true, min: 1, example: 100 });
const trialsOfEach = count("trials");
const trials: JsonShape<string | number | LineTest> = {
  ...trialsOfEach,
  takes: `text, ${lineTestShape.takes}, or ${trialsOfAll.takes}`,
  offers: (place) => [
    ...trialsOfEach.offers(place),
    ...trialsOfAll.offers(place).map((offer) => ({ ...offer, detail: "on every line", group: "trials" })),
  ],
  read: (node, reading) => (node.type === "number" ? trialsOfAll : trialsOfEach).read(node, reading),
};

const orTest = "or a test, which counts 1 for each line that passes";

export const columnKeys = record<Required<Columns>>("the columns", {
  arm: {
    shape: header("arm"),
    help: "The header above the names of arms. Lines with the same name are summed, and without `trials`, each is one trial.",
  },
  rate: { shape: header("rate"), help: "The header above each arm's success rate." },
  failureRate: { shape: header("failureRate"), help: "The header above each arm's failure rate." },
  successes: { shape: count("successes"), help: `The header above the successes, which need not be whole, ${orTest}.` },
  failures: { shape: count("failures"), help: `The header above the failures, which need not be whole, ${orTest}.` },
  trials: { shape: trials, help: `The header above the trials, one count for every line, ${orTest}.` },
  weight: {
    shape: header("weight"),
    help: "The header above how many times each line counts, in a table with a line for each arm and outcome.",
  },
});

export const columnsShape = refined(
  { ...columnKeys, takes: "other names for the headers", offers: columnsOffers },
  ({ values, sound }, node, reading) => {
    if (repeatsHeader(values)) return reading.report(node, "Give each key a header of its own.");
    return sound ? values : undefined;
  },
);
